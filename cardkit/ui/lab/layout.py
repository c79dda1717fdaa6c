"""Drawing a draft: its zones on the felt, and the pack to choose a card from."""

from typing import NamedTuple

from ...engine import JOKER, SUITS, Card, place_name, spoken
from ...formats.layout import Layout
from ...play import Controls
from ...text import N_, Counted, Sense, capitalised, shown_name, tr
from ..toolkit.faces import art, called, row
from ..toolkit.markup import Child, Html, button, button_row, group, tag
from .draft import Draft, Slot, Unknown

_ZONE_NAMES = {
    "hand": Sense("Hand", "the cards that a player holds"),
    "stock": N_("Stock, top card first"),
    "pile": N_("Pile, top card last"),
}


class Cursor(NamedTuple):
    """The slot being changed. One past a zone's end adds cards to it."""

    place: str
    slot: int


def felt(draft: Draft, cursor: Cursor | None) -> Html:
    seats = (_seat(draft, seat, cursor) for seat in range(len(draft.names)))
    left = draft.left_over
    rest = button(
        tr("Then the rest of the pack: {count}", count=left)
        if draft.rest
        else tr("Add the rest of the pack"),
        "rest",
        aria_pressed=draft.rest,
    )
    out = tag(
        "details.ck-zone",
        tag("summary", tr("Out of play: {count}", count=len(draft.out))),
        row(draft.out),
        button_row(button(tr("Put them back in the pack"), "return")),
    )
    shared = draft.kit.shared[::-1]
    zones = (_zone(draft, zone, cursor, rest if zone == "stock" else None) for zone in shared)
    counted = tr(
        "Left out of this game: {cards}, counted as seen."
        if draft.others_seen
        else "Left out of this game: {cards}, counted as not seen.",
        cards=Counted(left),
    )
    others = tag("small", counted)
    notes = out if draft.out else None, others if left and not draft.rest else None
    middle = tag("div.ck-plot", tag("div.ck-zones", zones), notes)
    return tag("div.ck-mat.ck-small", middle, seats, data_key="felt")


def _seat(draft: Draft, seat: int, cursor: Cursor | None) -> Html:
    name, to_play = shown_name(draft.names[seat]), seat == draft.turn
    turn = button(
        tr("To play" if to_play else "Give the turn"),
        "turn",
        seat,
        aria_pressed=to_play,
        aria_label=tr("To play: {name}" if to_play else "Give the turn: {name}", name=name),
    )
    is_you_by_name = seat == draft.seat and draft.names[seat].lower() != "you"
    zones = (_zone(draft, f"{seat} {zone}", cursor) for zone in draft.kit.zones)
    return group(
        "div.ck-plot",
        name,
        tag(
            "div.ck-who", tag("b", tr("{name} (you)", name=name) if is_you_by_name else name), turn
        ),
        tag("div.ck-zones", zones),
    )


def _zone(draft: Draft, place: str, cursor: Cursor | None, more: Child = None) -> Child:
    zone, slots = place.split()[-1], draft.zones[place]
    labels = {**_ZONE_NAMES, **Layout.of(draft.kit).labels}
    name = tr(labels[zone]) if zone in labels else capitalised(place_name(zone))
    buttons = (
        _slot(draft, slot, Cursor(place, index), cursor)
        for index, slot in enumerate([*slots, None])
    )
    inside = tag("small", name), tag("div.ck-slots", buttons, more)
    return [
        group("div.ck-zone", name, inside, data_key=f"zone {place}"),
        _picker(draft, cursor) if cursor and cursor.place == place else None,
    ]


def _slot(draft: Draft, slot: Slot | None, at: Cursor, cursor: Cursor | None) -> Html:
    if isinstance(slot, Card):
        sign = Controls.of(draft.kit).signs(draft.rules).get(slot.rank)
        kind, inside, label = "", art(slot, sign), called(slot, sign)
    elif isinstance(slot, Unknown):
        kind, inside, label = ".ck-back", tag("span.ck-sign", "?"), tr("Unknown card")
    else:
        kind, inside, label = ".ck-add", tag("span.ck-sign", "+"), tr("Add a card")
    return tag(
        f"button.ck-card{kind}",
        inside,
        type="button",
        aria_label=label,
        aria_expanded=at == cursor,
        data_do="select",
        data_arg=f"{at.place}/{at.slot}",
        data_key=f"{at.place}/{at.slot}",
    )


def _picker(draft: Draft, cursor: Cursor) -> Html:
    adding, free = cursor.slot == len(draft.zones[cursor.place]), set(draft.unnamed)
    pack = sorted(set(draft.pack), key=draft.kit.order)
    suits = (
        tag("div.ck-suit", (_offer(each, each in free) for each in pack if each.suit == suit))
        for suit in [*SUITS, JOKER.suit]
        if any(each.suit == suit for each in pack)
    )
    buttons = button_row(
        button(tr("Unknown"), "put", "?"),
        None if adding else button(tr("Remove"), "remove"),
        button(tr("Close"), "select", "", "quiet"),
    )
    key = tag("p.ck-aside", tr("A dim card is placed already. Choosing it moves it here."))
    inside = buttons, suits, key
    return group("div.ck-box.ck-picker", tr("Choose a card"), inside, data_key="picker")


def _offer(card: Card, free: bool) -> Html:
    return tag(
        "button.ck-card" if free else "button.ck-card.ck-cannot",
        art(card),
        type="button",
        aria_label=spoken(card) if free else tr("{card}, already placed", card=spoken(card)),
        data_do="put",
        data_arg=card,
        data_key=f"put {card}",
    )
