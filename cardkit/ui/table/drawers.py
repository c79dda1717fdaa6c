"""The table's plain drawers. Each shows only what the viewer knows."""

from ...analysis.review import at_move
from ...authoring.register import is_on_every_page
from ...engine import Cards, Zone, place_name
from ...play import Deal, grid_of, shared_moves
from ...text import N_, Plural, capitalised, shown_name, tr
from ..toolkit.faces import BACK, face, row
from ..toolkit.host import Host
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, button, button_row, choices, copy_box, link_box, tag
from .board import PACES
from .side import Side

_LOG_MOVES = 150  # the timeline reaches further back; a log of it all would slow a long game
_RULES_STAY = N_(
    "This holds the deal and the moves, but not the rules. It opens only where the game’s "
    "Python has been run."
)
_SEND_THEM = N_("To send that too, press Download under its code.")
_PACE_NAMES = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast")}


def log(side: Side) -> Child:
    game = side.game
    steps = range(len(game.steps))[-_LOG_MOVES:]
    if not steps:
        return tag("p", tr("Nobody has moved yet."))
    lines = (
        tag("li", " ".join(map(str, game.events(step, side.viewer))), data_key=f"log {step}")
        for step in steps
    )
    entries = tag("ol", lines, start=steps[0] + 1)
    return tag("div.ck-scroll.ck-log", entries, tabindex=0, role="group", aria_label=tr("Moves"))


def timeline(side: Side) -> Child:
    history = side.match.timeline
    now, end = len(side.game.steps), len(history.onward.steps)
    slider = tag(
        "input",
        type="range",
        min=0,
        max=end,
        value=now,
        aria_label=tr("Moves made"),
        data_do="seek",
        data_key="slider",
    )
    steps = ("‹", "back", tr("One move back"), not now), ("›", "on", tr("One move on"), now == end)
    back, on = (
        button(sign, "step", way, aria_label=label, disabled=stop, data_repeat=True)
        for sign, way, label, stop in steps
    )
    branches = history.all_branches()
    rows = (_branch(side, branches, number) for number in range(len(branches)))
    advice = tr("Go back and play something else. Both ways are kept.")
    return tag(
        "div.ck-rules",
        tag("p", tr("Move {number} of {total}.", number=now, total=end), " ", advice),
        tag("div.ck-timeline", back, slider, on),
        tag("ol.ck-list", rows) if len(branches) > 1 else None,
    )


def _branch(side: Side, branches: list[Deal], number: int) -> Html:
    branch, viewer = branches[number], side.viewer
    parting = max(shared_moves(branch, other) for other in branches if other is not branch)
    events = branch.events(parting, viewer) if parting < len(branch.steps) else []
    going = Plural("Still going after {count:,} move.", "Still going after {count:,} moves.")
    so_far = tr(going, count=len(branch.steps))
    result = branch.ending(viewer)
    current = branch.moves == side.match.timeline.onward.moves
    return tag(
        "li",
        tag("p", tag("b", at_move(parting), " ", map(str, events[:1])), " ", result or so_far),
        tag("b", tr("On the table")) if current else button(tr("Switch to it"), "branch", number),
        aria_current="true" if current else None,
    )


def memory(side: Side) -> Child:
    view, names = side.view, side.game.names
    known = [
        _cards(tr("{name} holds", name=shown_name(names[number])), seat.known)
        for number, seat in enumerate(view.seats)
        if number != view.seat and getattr(seat, "known", ())
    ]
    unseen = Plural("{count} card not seen", "{count} cards not seen")
    summary = tag("summary.ck-button", tr(unseen, count=len(view.unseen)))
    return [
        tag("p.ck-aside", tr("What you could have remembered. Nothing here is a secret from you.")),
        known,
        (_remembered(side, zone) for zone in side.kit.zones_for(len(names))),
        (
            _cards(tr("The {place}, top card last", place=place_name(zone)), view.sees(zone))
            for zone in side.kit.shared
            if zone not in side.kit.game.grids
        ),
        _cards(tr("Out of the game"), view.out),
        tag("details", summary, row(view.unseen)),
    ]


def _remembered(side: Side, zone: Zone) -> Html | None:
    """The cards of a face-down place that the viewer has seen, where they lie."""
    view, place = side.view, (zone.name, zone.seat)
    if zone.name == "hand" or len(known := view.knows(*place)) == len(view.sees(*place)):
        return None
    heading = capitalised(place_name(zone.name))
    if zone.seat not in (None, view.seat):
        heading = f"{shown_name(side.game.names[zone.seat])}: {place_name(zone.name)}"
    order = view.in_order(*place)
    if zone.slots:
        rows = [[pick.card for pick, _ in cells] for cells in grid_of(side.kit, view, zone)]
    elif len(known) == len([*filter(None, order)]):
        rows = [list(order[: 1 + max(n for n, card in enumerate(order) if card)])]
    else:
        rows = [list(known)]
    drawn = (tag("div.ck-row.ck-small", (face(c) if c else BACK for c in each)) for each in rows)
    return tag("div.ck-field", tag("span", heading), drawn)


def _cards(heading: str, cards: Cards) -> Html | None:
    return tag("div.ck-field", tag("span", heading), row(cards)) if cards else None


def share(side: Side, host: Host) -> Child:
    code, seats = side.game.code(), ",".join(side.match.players())
    link = host.full_link(relative_link("play.ipynb", game=code, seats=seats))
    is_on_that_page = is_on_every_page(side.kit)
    box = is_on_that_page and link_box(tr("Link to this game"), link)
    if side.keeps_secrets:  # the link opens with every hand hidden
        words = tr("The code and the file show every hand, so they wait until the deal is over.")
        return box, tag("p.ck-aside", words)
    return [
        box,
        not is_on_that_page and tag("p", tr(_RULES_STAY), host.is_static and [" ", tr(_SEND_THEM)]),
        copy_box(tr("Share code"), code),
        tag(
            "p.ck-aside", tr("Whoever has this can work out every card of the deal, hidden or not.")
        ),
        button_row(button(tr("Download as a file"), "download")),
    ]


def speed(pace: str) -> Child:
    return [
        tag("p", tr("How fast the bots play.")),
        choices("pace", [(tr(_PACE_NAMES[each]), each) for each in PACES], pace),
    ]


def new_game() -> Child:
    words = tr("Leave this game, and deal again for the same players? The scores start afresh.")
    return [tag("p", words), button_row(button(tr("Deal again"), "redeal", kind="primary"))]
