"""From the check or Practice to the step that teaches a rule, and back again."""

from ...teaching import course
from ...text import tr
from ..toolkit.host import Host
from ..toolkit.links import query, relative_link
from ..toolkit.markup import Html, tag


def way_there(game: str, rule: str, host: Host, back: str) -> str | None:
    """`back` is "check" or "practice". Practice that was opened for one rule comes back to it."""
    if not (step := course.step_for(game, rule)):
        return None
    page, _, screen = step.partition("#")
    only = {"only": rule} if "rule" in query(host.url) else {}
    return relative_link(page, screen, back=back, **only)


def way_back(host: Host, game: str) -> Html | None:
    asked = query(host.url)
    if asked.get("back") == "check":
        label, target = tr("Back to the check"), f"{game}-check.ipynb"
    elif asked.get("back") == "practice":
        only = {"rule": asked["only"]} if "only" in asked else {}
        label = tr("Back to Practice")
        target = relative_link("practice.ipynb", "", new=game, **only)
    else:
        return None
    return tag("a.ck-button.ck-primary", label, href=host.link(target), data_focus=True)
