"""The table's plain drawers. Each shows only what the sitting's viewer knows."""

from ..engine.cards import Cards, how_many
from .board import PACES
from .faces import row
from .links import relative_link, share_link
from .markup import Child, Html, button, choices, copy_box, grid, link_box, tag
from .sitting import Sitting

_LOG_MOVES = 150  # the timeline reaches further back; a log of it all would slow a long game


def log(sitting: Sitting) -> Child:
    game = sitting.game
    steps = range(len(game._steps))[-_LOG_MOVES:]
    if not steps:
        return tag("p", "Nobody has moved yet.")
    lines = (
        tag("li", " ".join(map(str, game._events(step, sitting.viewer))), data_key=f"log {step}")
        for step in steps
    )
    entries = tag("ol", lines, start=steps[0] + 1)
    return tag("div.ck-scroll.ck-log", entries, tabindex=0, role="group", aria_label="Moves")


def memory(sitting: Sitting) -> Child:
    view, names = sitting.view, sitting.game.names
    known = [
        _cards(f"{names[number]} holds", seat.known)
        for number, seat in enumerate(view.seats)
        if number != view.seat and seat.known
    ]
    return [
        tag("p.ck-aside", "What you could have remembered. Nothing here is a secret from you."),
        known,
        _cards("The pile, top card last", view.pile),
        _cards("Out of the game", view._gone),
        tag(
            "details",
            tag("summary.ck-button", f"{how_many(len(view.unseen))} not seen"),
            row(view.unseen),
        ),
    ]


def _cards(heading: str, cards: Cards) -> Html | None:
    return tag("div.ck-field", tag("span", heading), row(cards)) if cards else None


def scores(sitting: Sitting) -> Child:
    game = sitting.game
    names = [name + (" (dealer)" * (n == game.dealer)) for n, name in enumerate(game.names)]
    return grid(["Player", sitting.kit.score_name], zip(names, game.scores, strict=True))


def share(sitting: Sitting, page_url: str) -> Child:
    code, seats = sitting.game.code(), ",".join(sitting.players())
    link = share_link(page_url, relative_link("play.ipynb", game=code, seats=seats))
    return [
        link_box("Link to this game", link),
        copy_box("Share code", code),
        tag("p.ck-aside", "Whoever has this can work out every card of the deal, hidden or not."),
        tag("div.ck-buttons", button("Download as a file", "download")),
    ]


def speed(pace: str) -> Child:
    return [
        tag("p", "How fast the bots play."),
        choices("pace", [(p.title(), p) for p in PACES], pace),
    ]


def new_game() -> Child:
    return [
        tag("p", "Leave this game, and deal again for the same players? The scores start afresh."),
        tag("div.ck-buttons", button("Deal again", "redeal", kind="primary")),
    ]
