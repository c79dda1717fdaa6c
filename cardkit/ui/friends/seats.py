"""Who sits where at a shared table, and how others find it."""

from ...classroom.shared_match import SharedMatch
from ..toolkit.host import Host
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, button, copy_box, grid, join, tag
from ..toolkit.qr import qr_code


def address(code: str) -> str:
    return relative_link("friends.ipynb", table=code)


def labels(match: SharedMatch) -> dict[int, str]:
    """What is said of each seat, after its name."""
    found = dict.fromkeys(match.away(), "away")
    for number, seat in enumerate(match.record.seats):
        if seat.stood_in:
            found[number] = "bot playing"
        elif seat.is_new:
            found[number] = f"next: {seat.name}"
        elif not seat.who:
            found[number] = f"{match.record.level} bot"
    return found


def invitation(code: str, host: Host) -> Child:
    link = host.invitation(address(code))
    return link and [qr_code(link), copy_box("Link to this table", link), sharing_a_launch(host)]


def sharing_a_launch(host: Host) -> Html | None:
    words = (
        "This is Binder. Whoever has your link shares this whole server with you: they can read "
        "its files, hidden cards included, and run code on it. Send it only to friends."
    )
    return tag("p.ck-notice", words) if host.is_a_launch else None


def giving_up(do: str, arg: object) -> Html:
    """Two presses, as there is no way back into the deal."""
    yes = button("Yes, give it up", do, arg)
    inside = tag("div.ck-asking", tag("p", "A bot will take your cards for good."), yes)
    summary = tag("summary", "Give up my seat")
    return tag("details.ck-giving-up", summary, inside, data_key=f"giving up {arg}")


def players(match: SharedMatch, host: Host) -> Child:
    game, said = match.game, labels(match)
    rows = (
        (join(tag("bdi", name), " ", tag("small", said.get(seat, ""))), score)
        for seat, (name, score) in enumerate(zip(game.names, game.scores, strict=True))
    )
    scores = grid(["Player", match.kit.score_name], rows)
    if match.record.in_tournament:
        return scores
    leaving = match.seat is not None and [
        tag("p.ck-aside", "You can close this page, and come back to your seat."),
        giving_up("free", match.seat),
    ]
    watching = tag("p", "Others can watch with the code ", tag("b.ck-code", match.code), ".")
    return scores, leaving, watching, invitation(match.code, host)
