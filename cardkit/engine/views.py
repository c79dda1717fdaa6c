"""What one seat knows: the places that it can see, and what it remembers of the others."""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, zip_longest
from operator import call
from typing import Any, TypeVar

from .cards import Card, Cards, without
from .events import Fact
from .grids import Grid, Partly, faces_note
from .memory import Known, Memory, Order, remember
from .moves import Move
from .outcomes import Contest, Standing
from .places import EVERYONE, Zone, bit_of
from .position import Position, frozen_note

T = TypeVar("T")


def looks_of(zones: Iterable[Zone], seat: int | None) -> list[Callable[[Any], Any]]:
    """How that seat's view copies each place: `tuple` for its cards, or only `len`."""
    bit = bit_of(seat)
    return [tuple if z.audience & bit else Grid.in_sight if z.slots else len for z in zones]


@dataclass(frozen=True)
class Shape:
    """What all players of a game know before it starts."""

    players: int
    zones: tuple[Zone, ...]
    notes: tuple[str, ...]
    pack: Cards
    contest: Contest

    @cached_property
    def in_order(self) -> Cards:
        return tuple(sorted(self.pack))

    @cached_property
    def looks(self) -> Mapping[int | None, list[Callable[[Any], Any]]]:
        return {seat: looks_of(self.zones, seat) for seat in (None, *range(self.players))}

    @cached_property
    def numbers(self) -> Mapping[tuple[str, int | None], int]:
        return {(zone.name, zone.seat): zone.number for zone in self.zones}


class View(Standing):
    """Holds nothing that the seat may not know, not even in its private fields.

    A place or a note is an attribute by its name, and so is a place's size, as `stock_size`.
    """

    def __init__(
        self, shape: Shape, table: Position, seat: Any, memory: Memory, legal: tuple[Move, ...]
    ) -> None:
        self.seat, self.legal_moves = seat, legal  # the seat is None only in an onlooker's picture
        self.turn: int | None = table.turn
        self.dealer, self.rules, self.outcome = table.dealer, table.rules, table.outcome
        self.points, self.match_so_far = tuple(table.points), table.match_so_far
        for note in shape.notes:
            vars(self)[note] = frozen_note(getattr(table, note))
        self._in_sight: list[Any] = [*map(call, shape.looks[seat], table.every_place)]
        self._shape, self._contest = shape, shape.contest
        self._memory, self.facts_seen = memory, len(memory.seen)

    def sees(self, place: str, seat: int | None = None) -> Cards:
        """A place's cards, or none if they are out of sight."""
        cards = self._look(place, seat)
        if type(cards) is Partly:
            return tuple(filter(None, cards))
        return () if isinstance(cards, int) else cards

    def size(self, place: str, seat: int | None = None) -> int:
        cards = self._look(place, seat)
        return cards if isinstance(cards, int) else len(cards)

    def knows(self, place: str, seat: int | None = None) -> Cards:
        """The cards that are surely in a place, whether in sight or remembered."""
        if type(cards := self._look(place, seat)) is tuple:
            return cards
        known = self._known.cards[self._shape.numbers[place, seat]]
        if type(cards) is Partly:
            placed = tuple(filter(None, self.in_order(place, seat)))
            known = (*without(known, placed), *placed)
        return tuple(sorted(known))

    def in_order(self, place: str, seat: int | None = None) -> Order:
        """A place's cards as they lie, with None for each that is neither seen nor remembered."""
        if type(cards := self._look(place, seat)) is tuple:
            return cards
        size, seen = self.size(place, seat), () if isinstance(cards, int) else cards
        recalled = self._known.orders.get(self._shape.numbers[place, seat], ())
        either = zip_longest(range(size), seen, recalled[:size])
        return tuple(in_sight or remembered for _, in_sight, remembered in either)

    def by_slot(self, grid: str, seat: int | None = None) -> Order:
        """The same for a grid, with None for its gaps too."""
        faces, cards = getattr(self, faces_note(grid)), iter(self.in_order(grid, seat))
        faces = faces if seat is None else faces[seat]
        return tuple(next(cards) if face else None for face in faces)

    @cached_property
    def _known(self) -> Known:
        return self.recall(remember, Known(((),) * len(self._in_sight)))

    def recall(self, fold: Callable[[T, list[Fact]], T], blank: T) -> T:
        """What `fold` makes of `blank`, given the facts as this seat saw them."""
        return self._memory.recall(fold, blank, self.facts_seen)

    def accounted_for(self) -> Iterable[Cards]:
        """All that is not `unseen`."""
        return (self.knows(zone.name, zone.seat) for zone in self._shape.zones)

    @cached_property
    def unseen(self) -> Cards:
        """The cards in play whose place this seat does not know."""
        return without(self._shape.in_order, chain(*self.accounted_for()))

    @cached_property
    def seats(self) -> tuple[Any, ...]:
        """For each seat: its places that all can see, the others' sizes, and its `known` hand."""
        found: list[dict[str, Any]] = [{} for _ in self.points]
        for zone in self._shape.zones:
            name, seat = zone.name, zone.seat
            if seat is not None and zone.audience == EVERYONE:
                found[seat][name] = self.sees(name, seat)
            elif seat is not None:
                found[seat][f"{name}_size"] = self.size(name, seat)
                found[seat] |= {"known": self.knows(name, seat)} if name == "hand" else {}
        return tuple(_record(tuple(each))(*each.values()) for each in found)

    @property
    def hand(self) -> Cards:
        return self.sees("hand", self.seat) if ("hand", self.seat) in self._shape.numbers else ()

    @property
    def pile(self) -> Cards:
        return self.sees("pile")

    @property
    def top(self) -> Card | None:
        return pile[-1] if (pile := self.pile) else None

    @property
    def stock_size(self) -> int:
        return self.size("stock")

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            place = name.removesuffix("_size")
            read = self.sees if place == name else self.size
            if (place, None) in self._shape.numbers:
                return read(place)
            if (place, 0) in self._shape.numbers:
                return () if self.seat is None else read(place, self.seat)
        raise AttributeError(f"A view of this game has no {name}.")

    def _look(self, place: str, seat: int | None) -> Any:
        if (number := self._shape.numbers.get((place, seat))) is None:
            raise AttributeError(f"There is no such place as {place}, seat {seat}.")
        return self._in_sight[number]

    def _knowledge(self) -> tuple[Any, ...]:
        names = "seat", "legal_moves", "turn", "dealer", "rules", "outcome", "points", "seats"
        said = (getattr(self, name) for name in (*names, "match_so_far", *self._shape.notes))
        return *said, *(self.in_order(zone.name, zone.seat) for zone in self._shape.zones)

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, View) and self._knowledge() == other._knowledge()
        return is_alike and self.unseen == other.unseen  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash((self.seat, self.legal_moves, self.turn, *self._in_sight))

    def __getstate__(self) -> dict[str, Any]:
        """Without what the seat has seen since."""
        kept = {name: value for name, value in vars(self).items() if name != "seats"}
        return kept | {"_memory": self._memory.cut_to(self.facts_seen)}

    def __repr__(self) -> str:
        names = dict.fromkeys(
            zone.name if zone.audience else f"{zone.name}_size" for zone in self._shape.zones
        )
        shown = ["seat", "turn", "legal_moves", *names, *self._shape.notes]
        return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


@cache
def _record(fields: tuple[str, ...]) -> Any:
    return namedtuple("Seat", fields)
