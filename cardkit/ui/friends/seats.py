"""Who sits where at a shared table, and how others find it."""

from ...analysis.advice import bot_label
from ...classroom.shared_match import SharedMatch
from ...text import shown_name, tr
from ..table.score_sheet import score_sheet
from ..toolkit.host import Host
from ..toolkit.links import relative_link
from ..toolkit.markup import AS_WRITTEN, Child, Html, button, copy_box, sentence, tag
from ..toolkit.qr import qr_code


def shown_code(code: str) -> Html:
    return tag("b.ck-code", code, **AS_WRITTEN)


def address(code: str) -> str:
    return relative_link("friends.ipynb", table=code)


def labels(match: SharedMatch) -> dict[int, str]:
    """What is said of each seat, after its name."""
    found = dict.fromkeys(match.away(), tr("away"))
    for number, seat in enumerate(match.record.seats):
        if seat.stood_in:
            found[number] = tr("bot playing")
        elif seat.is_new:
            found[number] = tr("next: {name}", name=shown_name(seat.name))
        elif not seat.who:
            found[number] = bot_label(match.record.level)
    return found


def invitation(code: str, host: Host) -> Child:
    link = host.invitation(address(code))
    box = copy_box(tr("Link to this table"), link)
    return link and [qr_code(link), box, sharing_a_launch(host)]


def sharing_a_launch(host: Host) -> Html | None:
    words = tr(
        "This is Binder. Whoever has your link shares this whole server with you: they can read "
        "its files, hidden cards included, and run code on it. Send it only to friends."
    )
    return tag("p.ck-notice", words) if host.is_a_launch else None


def giving_up(do: str, arg: object) -> Html:
    """Two presses, as there is no way back into the deal."""
    yes = button(tr("Yes, give it up"), do, arg)
    inside = tag("div.ck-asking", tag("p", tr("A bot will take your cards for good.")), yes)
    summary = tag("summary", tr("Give up my seat"))
    return tag("details.ck-giving-up", summary, inside, data_key=f"giving up {arg}")


def players(match: SharedMatch, host: Host) -> Child:
    scores = score_sheet(match.game, labels(match))
    if match.record.in_tournament:
        return scores
    leaving = match.seat is not None and [
        tag("p.ck-aside", tr("You can close this page, and come back to your seat.")),
        giving_up("free", match.seat),
    ]
    words = sentence("Others can watch with the code {code}.", code=shown_code(match.code))
    watching = tag("p", words)
    return scores, leaving, watching, invitation(match.code, host)
