"""A link and a QR code that put a whole class in the same place."""

import re
from urllib.parse import urlsplit

from ...authoring.register import titles
from ...engine import CardkitError
from ...languages import choosing
from ...play import HUMAN, Deal
from ...teaching.course import courses, title_of
from ...text import N_, cache_by_language, quote, tr
from ..table.setup import names_for
from ..toolkit.fields import Form
from ..toolkit.host import Host, binder_link
from ..toolkit.house_rules import RuleFields
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, copy_box, tag
from ..toolkit.panel import Panel
from ..toolkit.qr import qr_code
from .choices import game_choice, level_choice, number_in, step_name

_BINDER = "https://mybinder.org/v2/gh/"
_REPOSITORY = re.compile(
    r"(?:(?:https?://)?(?:www\.)?(?:github\.com|mybinder\.org/v2/gh)/)?"
    r"([\w-]+/[\w.-]+?)(?:\.git)?(?:/(?:tree/)?([\w.-]+))?/?",
    re.ASCII,
)
_PARTS = {  # of a course, by how their notebooks' names end. The rest are numbered
    "check": N_("{game} Check"),
    "game": N_("{game} Game"),
    "puzzles": N_("{game} Puzzles"),
    "strategy": N_("{game} Strategy"),
}


@cache_by_language
def steps() -> dict[str, str]:
    """Every lesson step: its link, and its name."""
    found = {}
    for course in courses():
        for lesson in course.lessons:
            game, part = titles()[course.game], lesson.notebook.removeprefix(f"{course.game}-")
            page = tr(_PARTS.get(part, "{game} {part}"), game=game, part=part)
            for number, step in enumerate(lesson.steps, start=1):
                name = step_name(page, number, title_of(step) or lesson.title)
                found[relative_link(lesson.page, f"step-{number}")] = name
    return found


class _LinkForm:
    def __init__(self, form: Form) -> None:
        targets = {"step": tr("A step of a lesson"), "deal": tr("One deal of a game")}
        self._target = form.select("target", tr("Send everyone to"), targets)
        self._step = form.select("step", tr("Step"), steps())
        self._game = game_choice(form)
        kit = self._game.value
        self._players = form.select("players", tr("Players"), {n: n for n in kit.players}, 3)
        self._level = level_choice(form, kit)
        self._number = form.text("number", tr("Deal number"), 1, inputmode="numeric")
        self._rules = RuleFields(form, kit.name, kit)
        languages = {"": tr("Each pupil’s own")} | choosing.names()
        self._language = form.select("language", tr("Language"), languages)
        self._repository = form.text(
            "repository",
            tr("Binder repository, or blank for this server"),
            placeholder=tr("owner/name"),
        )

    def rows(self) -> Child:
        fields = (each.html for each in (self._game, self._players, self._level, self._number))
        deal = tag("div.ck-fields", fields), self._rules.html
        where = self._step.html if self._target.value == "step" else deal
        return self._target.html, where, self._language.html, self._repository.html

    def relative(self) -> str:
        language = {"lang": self._language.value} if self._language.value else {}
        if self._target.value == "step":
            notebook, _, fragment = self._step.value.partition("#")
            return relative_link(notebook, fragment, **language)
        players = [HUMAN] + [self._level.value] * (self._players.value - 1)
        seed = number_in(self._number, tr("Deal number"))
        game = Deal.dealt(self._game.value, names_for(players), self._rules.value, seed)
        return relative_link("play.ipynb", game=game.code(), seats=",".join(players), **language)

    def link(self, host: Host) -> str:
        if not (typed := self._repository.value.strip()):
            return host.full_link(self.relative())
        if not (found := _REPOSITORY.fullmatch(typed[:200])):
            raise CardkitError(
                "Write a GitHub repository as owner/name, not {typed}.", typed=quote(typed)
            )
        launch = f"{_BINDER}{found[1]}/{found[2] or 'HEAD'}"
        return binder_link(launch, self.relative())


class LinkMaker(Panel):
    """Makes a link to a lesson step or a fixed deal, on this server or on Binder."""

    _keep_as = "link-maker"

    def __init__(self) -> None:
        super().__init__()
        self._show()

    def __repr__(self) -> str:
        return tr("A link and QR maker, set to {link}", link=next(iter(steps())))

    def _draw(self) -> Html:
        form = _LinkForm(self._form)
        try:
            result = link_and_qr(form.link(self._browser.host))
        except CardkitError as error:  # no link at all, rather than one for what was there before
            result = tag("p.ck-refusal", str(error), role="status")
        link = tag("div.ck-stacked", result, data_key="link")
        return tag("div.ck-box.ck-narrow", form.rows(), link)


def link_and_qr(link: str) -> Child:
    if not link:
        return tag("p", tr("Name a Binder repository, or open this page on your class server."))
    local = urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1")
    warning = tr("This address works on this computer only. For a class, run cardkit serve --lan.")
    return [
        tag("p.ck-warning", warning) if local else None,
        copy_box(tr("Link"), link),
        qr_code(link),
    ]
