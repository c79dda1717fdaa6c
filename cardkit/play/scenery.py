"""How any game looks on a table, going by its places and notes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..engine import (
    EVERYONE,
    LOOK,
    SUITS,
    UP,
    Card,
    Cards,
    Fact,
    Kit,
    View,
    Zone,
    faces_note,
    place_name,
    slots_of,
)
from ..text import Listed, Message, Reader, Seat, capitalised, label_of, tr
from .scene import Cell, Group, Holdings, Pick, Scene, Spot, Trick


def scene_of(kit: Kit, view: View, reader: Reader, pressable: frozenset[str]) -> Scene:
    players, has_hands = len(view.points), is_a_hand(kit, "hand")
    spots = {
        zone: spot_of(kit, view, zone) for zone in kit.zones_for(players) if _shows(kit, view, zone)
    }
    sides, points = kit.contest.sides(players), kit.contest.pooled(view.points)
    seats = tuple(
        Holdings(
            view.size("hand", seat) if has_hands else 0,
            tuple(spot for zone, spot in spots.items() if zone.seat == seat),
            " · ".join(
                _notes(kit, view, reader, seat)
                + [tr("Points: {points}", points=points[seat])] * any(points)
            ),
            _in_order(kit, view, view.sees("hand", seat)) if has_hands else (),
            seat % len(sides) if len(sides) < players else None,
        )
        for seat in range(players)
    )
    hand = _in_order(kit, view, view.hand) if has_hands else ()
    pack = kit.pack(players, view.rules)
    has_tricks = "trick" in kit.zones and kit.sight["trick"] == "everyone"
    return Scene(
        view.seat,
        view.turn,
        seats,
        (Group("", hand),) if hand else (),
        tuple(spot for zone, spot in spots.items() if zone.seat is None),
        pressable,
        notes=tuple(_notes(kit, view, reader, None)),
        is_tight=True,
        trumps=frozenset(card for card in pack if kit.rules.counts_as_trump(view, card)),
        last_trick=view.recall(_last_trick, (Trick({}), False))[0] if has_tricks else None,
    )


def is_a_hand(kit: Kit, place: str) -> bool:
    """A hand that its owner cannot look at is just a heap."""
    return place == "hand" and place in kit.zones and kit.sight[place] in ("owner", "everyone")


def _shows(kit: Kit, view: View, zone: Zone) -> bool:
    """Beside the hands."""
    if zone.name in ("out", *kit.game.unshown) or is_a_hand(kit, zone.name):
        return False
    return zone.name != "stock" or "stock" in kit.game.places or view.stock_size > 0


def _in_order(kit: Kit, view: View, cards: Cards) -> Cards:
    return tuple(sorted(cards, key=lambda card: kit.rules.hand_order(view, card)))


def spot_of(kit: Kit, view: View, zone: Zone) -> Spot:
    sight, size = kit.sight[zone.name], view.size(zone.name, zone.seat)
    cards, label = view.sees(zone.name, zone.seat), capitalised(place_name(zone.name))
    if zone.slots:
        return Spot(
            zone.name, label, cards, size - len(cards), rows=grid_of(kit, view, zone, cards)
        )
    cards = _in_order(kit, view, cards) if zone.is_sorted else cards[-1 if sight == "top" else 0 :]
    is_heap = sight == "top" or not zone.audience or not cards
    return Spot(zone.name, label, cards, size - len(cards), is_heap)


def grid_of(
    kit: Kit, view: View, zone: Zone, in_sight: Cards | None = None
) -> tuple[tuple[Cell, ...], ...]:
    """With the cards `in_sight`, or else with all that the seat remembers."""
    faces = getattr(view, faces_note(zone.name))
    faces = faces if zone.seat is None else faces[zone.seat]
    all_show = in_sight is None or len(in_sight) == view.size(zone.name, zone.seat)
    known = zip(slots_of(zone), faces, view.by_slot(zone.name, zone.seat), strict=True)
    filled = [slot for slot, face in enumerate(faces) if face]
    none: tuple[Fact, ...] = ()
    looks = (look for look in view.recall(_Looks(view.seat), none) if look.source == zone)
    shown = {n for n in filled if all_show or faces[n] == UP}
    shown |= {filled[index] for look in looks for index in look.left}
    cells = [
        Cell(Pick(zone.name, card if slot in shown else None, slot, zone.seat), not face)
        for slot, face, card in known
    ]
    columns = kit.game.grids[zone.name][1]
    return tuple(tuple(cells[first:][:columns]) for first in range(0, len(cells), columns))


@dataclass(frozen=True)
class _Looks:
    """A fold. Cards just turned down stay in sight for a move, and a peek until one's own next."""

    seat: int | None

    def __call__(self, looks: tuple[Fact, ...], facts: Iterable[Fact]) -> tuple[Fact, ...]:
        for fact in facts:
            if fact.fields == LOOK:
                looks += (fact,) * bool(fact.cards)
            elif fact.source:
                looks = tuple(
                    each for each in looks if each.source not in (fact.source, fact.target)
                )
            elif fact.kind is None and "turn" in fact.fields:
                is_own = fact.seat == self.seat
                looks = tuple(each for each in looks if each.audience != EVERYONE and not is_own)
        return looks


def notes_of(kit: Kit, view: View, seat: int | None) -> dict[str, object]:
    """As fields for a sentence: the table's notes, and that seat's."""
    values = {name: getattr(view, name) for name in kit.game.notes}
    values |= {name: getattr(view, name)[seat] for name in kit.game.seat_notes if seat is not None}
    if values.get("trumps") in SUITS:
        values["trumps"] = SUITS[values["trumps"]]
    return {name: _as_a_field(value) for name, value in values.items()}


def _as_a_field(value: object) -> object:
    if isinstance(value, tuple):
        are_cards = all(isinstance(each, Card) for each in value)
        return value if are_cards else Listed(tuple(map(_as_a_field, value)))
    return Message(value) if isinstance(value, str) else "–" if value is None else value


def _notes(kit: Kit, view: View, reader: Reader, seat: int | None) -> list[str]:
    """Those of a seat or of the table, unless they are empty or false, or a seat's 0."""
    said = []
    for name, field in notes_of(kit, view, seat).items():
        value, is_a_seats = getattr(view, name), name in kit.seat_notes
        value = value[seat] if is_a_seats else value
        is_here = is_a_seats == (seat is not None) and name not in kit.game.unshown
        if is_here and (value or type(value) is Seat or (type(value) is int and not is_a_seats)):
            said.append(tr(label_of(name)) + ("" if value is True else f": {reader.spell(field)}"))
    return said


def _last_trick(so_far: tuple[Trick, bool], facts: Iterable[Fact]) -> tuple[Trick, bool]:
    """And whether it is still being gathered."""
    trick, is_open = so_far
    for fact in facts:
        source, target = fact.source, fact.target
        if target and target.name == "trick":
            is_open = False
        elif source and target and source.name == "trick" and source.seat is not None:
            cards: Mapping[int, Cards] = trick.cards if is_open else {}
            taker = fact.fields.get("taker", target.seat)
            trick, is_open = Trick({**cards, source.seat: fact.cards}, taker), True
    return trick, is_open
