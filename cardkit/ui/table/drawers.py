"""The table's plain drawers. Each shows only what the viewer knows."""

from ...engine.cards import Cards, how_many
from ...engine.history import History
from ...engine.timeline import shared_moves
from ...games import TAUGHT
from ..toolkit.faces import row
from ..toolkit.host import Host
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, button, choices, copy_box, grid, link_box, tag
from .board import PACES
from .side import Side

_LOG_MOVES = 150  # the timeline reaches further back; a log of it all would slow a long game


def log(side: Side) -> Child:
    game = side.game
    steps = range(len(game.steps))[-_LOG_MOVES:]
    if not steps:
        return tag("p", "Nobody has moved yet.")
    lines = (
        tag("li", " ".join(map(str, game.events(step, side.viewer))), data_key=f"log {step}")
        for step in steps
    )
    entries = tag("ol", lines, start=steps[0] + 1)
    return tag("div.ck-scroll.ck-log", entries, tabindex=0, role="group", aria_label="Moves")


def timeline(side: Side) -> Child:
    history = side.match.timeline
    now, end = len(side.game.steps), len(history.onward.steps)
    slider = tag(
        "input",
        type="range",
        min=0,
        max=end,
        value=now,
        aria_label="Moves made",
        data_do="seek",
        data_key="slider",
    )
    back, on = (
        button(sign, "step", way, aria_label=f"One move {way}", disabled=stop, data_repeat=True)
        for sign, way, stop in [("‹", "back", not now), ("›", "on", now == end)]
    )
    branches = history.all_branches()
    rows = (_branch(side, branches, number) for number in range(len(branches)))
    advice = "Go back and play something else. Both ways are kept."
    return tag(
        "div.ck-rules",
        tag("p", f"Move {now} of {end}. {advice}"),
        tag("div.ck-timeline", back, slider, on),
        tag("ol.ck-list", rows) if len(branches) > 1 else None,
    )


def _branch(side: Side, branches: list[History], number: int) -> Html:
    branch, viewer = branches[number], side.viewer
    parting = max(shared_moves(branch, other) for other in branches if other is not branch)
    events = branch.events(parting, viewer) if parting < len(branch.steps) else []
    so_far = f"Still going after {how_many(len(branch.steps), 'move')}."
    result = branch.ending(viewer)
    current = branch.moves == side.match.timeline.onward.moves
    return tag(
        "li",
        tag("p", tag("b", f"Move {parting + 1}: ", map(str, events[:1])), " ", result or so_far),
        tag("b", "On the table") if current else button("Switch to it", "branch", number),
        aria_current="true" if current else None,
    )


def memory(side: Side) -> Child:
    view, names = side.view, side.game.names
    known = [
        _cards(f"{names[number]} holds", seat.known)
        for number, seat in enumerate(view.seats)
        if number != view.seat and getattr(seat, "known", ())
    ]
    return [
        tag("p.ck-aside", "What you could have remembered. Nothing here is a secret from you."),
        known,
        (_cards(f"The {zone}, top card last", view.sees(zone)) for zone in side.kit.shared),
        _cards("Out of the game", view.out),
        tag(
            "details",
            tag("summary.ck-button", f"{how_many(len(view.unseen))} not seen"),
            row(view.unseen),
        ),
    ]


def _cards(heading: str, cards: Cards) -> Html | None:
    return tag("div.ck-field", tag("span", heading), row(cards)) if cards else None


def scores(side: Side) -> Child:
    game = side.game
    names = [name + (" (dealer)" * (n == game.dealer)) for n, name in enumerate(game.names)]
    return grid(["Player", side.kit.score_name], zip(names, game.scores, strict=True))


def share(side: Side, host: Host) -> Child:
    code, seats = side.game.code(), ",".join(side.match.players())
    link = host.full_link(relative_link("play.ipynb", game=code, seats=seats))
    return [
        side.kit.name in TAUGHT and link_box("Link to this game", link),  # no other is on that page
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
