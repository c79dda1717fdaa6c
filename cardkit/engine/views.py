"""What one seat knows: the places that it can see, and what it remembers of the others."""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from operator import call
from typing import Any, TypeVar

from .cards import Card, Cards, joined, without
from .events import AT_ONCE, Fact
from .moves import Move
from .places import EVERYONE, Zone, bit_of
from .position import Position

T = TypeVar("T")
Known = tuple[Cards, ...]  # by zone: the cards seen to enter it and not to leave


def remember(known: Known, seen: Iterable[Fact]) -> Known:
    now, before = list(known), known
    for fact in seen:
        cards, source, target = fact.cards, fact.source, fact.target
        if source is None or target is None:
            before = tuple(now)
        elif fact.fields == AT_ONCE:
            now[target.number] = before[source.number] if fact.unseen else cards
        elif fact.unseen:  # any of those that we knew of may have gone
            now[source.number] = ()
        else:
            if source.audience != EVERYONE:
                now[source.number] = without(now[source.number], cards)
            if target.audience != EVERYONE:
                now[target.number] = joined(now[target.number], cards)
    return tuple(now)


class Memory:
    """What a seat has seen. Few bots ever ask, so what follows is worked out only when one does."""

    def __init__(self, seen: Iterable[Fact] = ()) -> None:
        self.seen = list(seen)  # which may be added to, and nothing else
        self._latest: dict[object, tuple[int, Any]] = {}  # by fold: after so many facts, its result

    def recall(self, fold: Callable[[T, list[Fact]], T], blank: T, facts: int) -> T:
        """As it was after so many facts."""
        done, known = self._latest.get(fold, (0, blank))
        if done > facts:
            done, known = 0, blank
        if done < facts:
            self._latest[fold] = facts, (known := fold(known, self.seen[done:facts]))
        return known  # type: ignore[no-any-return]

    def cut_to(self, facts: int) -> "Memory":
        """A separate memory, of only so many facts."""
        other = Memory(self.seen[:facts])
        other._latest = {fold: last for fold, last in self._latest.items() if last[0] <= facts}
        return other

    def __copy__(self) -> "Memory":
        return self.cut_to(len(self.seen))


@dataclass(frozen=True)
class Shape:
    """What all players of a game know before it starts."""

    players: int
    zones: tuple[Zone, ...]
    notes: tuple[str, ...]
    pack: Cards

    @cached_property
    def in_order(self) -> Cards:
        return tuple(sorted(self.pack))

    @cached_property
    def looks(self) -> Mapping[int | None, list[Callable[[Any], Any]]]:
        """By seat and zone, how a view copies that place: `tuple` for its cards, or only `len`."""
        return {
            seat: [tuple if zone.audience & bit_of(seat) else len for zone in self.zones]
            for seat in (None, *range(self.players))
        }

    @cached_property
    def numbers(self) -> Mapping[tuple[str, int | None], int]:
        return {(zone.name, zone.seat): zone.number for zone in self.zones}


class View:
    """Holds nothing that the seat may not know, not even in its private fields.

    A place or a note is an attribute by its name, and so is a place's size, as `stock_size`.
    """

    def __init__(
        self, shape: Shape, table: Position, seat: Any, memory: Memory, legal: tuple[Move, ...]
    ) -> None:
        self.seat, self.legal_moves = seat, legal  # the seat is None only in an onlooker's picture
        self.turn: int | None = table.turn
        self.dealer, self.rules, self.outcome = table.dealer, table.rules, table.outcome
        self.points = tuple(table.points)
        for note in shape.notes:
            vars(self)[note] = getattr(table, note)
        self._in_sight: list[Cards | int] = [*map(call, shape.looks[seat], table.every_place)]
        self._shape, self._memory, self._facts = shape, memory, len(memory.seen)

    def sees(self, place: str, seat: int | None = None) -> Cards:
        """A place's cards, or none if they are out of sight."""
        cards = self._look(place, seat)
        return () if isinstance(cards, int) else cards

    def size(self, place: str, seat: int | None = None) -> int:
        cards = self._look(place, seat)
        return cards if isinstance(cards, int) else len(cards)

    def knows(self, place: str, seat: int | None = None) -> Cards:
        """The cards that are surely in a place, whether in sight or remembered."""
        if not isinstance(cards := self._look(place, seat), int):
            return cards
        nothing: Known = ((),) * len(self._in_sight)
        return tuple(sorted(self.recall(remember, nothing)[self._shape.numbers[place, seat]]))

    def recall(self, fold: Callable[[T, list[Fact]], T], blank: T) -> T:
        """What `fold` makes of `blank`, given the facts as this seat saw them."""
        return self._memory.recall(fold, blank, self._facts)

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

    def _look(self, place: str, seat: int | None) -> Cards | int:
        if (number := self._shape.numbers.get((place, seat))) is None:
            raise AttributeError(f"There is no such place as {place}, seat {seat}.")
        return self._in_sight[number]

    def _knowledge(self) -> tuple[Any, ...]:
        names = "seat", "legal_moves", "turn", "dealer", "rules", "outcome", "points", "seats"
        return *(getattr(self, name) for name in names + self._shape.notes), *self._in_sight

    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, View) and self._knowledge() == other._knowledge()
        return is_alike and self.unseen == other.unseen  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash((self.seat, self.legal_moves, self.turn, *self._in_sight))

    def __getstate__(self) -> dict[str, Any]:
        """Without what the seat has seen since."""
        kept = {name: value for name, value in vars(self).items() if name != "seats"}
        return kept | {"_memory": self._memory.cut_to(self._facts)}

    def __repr__(self) -> str:
        names = dict.fromkeys(
            zone.name if zone.audience else f"{zone.name}_size" for zone in self._shape.zones
        )
        shown = ["seat", "turn", "legal_moves", *names, *self._shape.notes]
        return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


@cache
def _record(fields: tuple[str, ...]) -> Any:
    return namedtuple("Seat", fields)
