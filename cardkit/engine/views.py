"""What one seat knows: the places that it can see, and what it remembers of the others."""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import Any, TypeVar

from .cards import Card, Cards, joined, without
from .events import AT_ONCE, Fact
from .moves import Move
from .places import EVERYONE, Zone, bit_of
from .position import Outcome

T = TypeVar("T")
Known = tuple[Cards, ...]  # by zone: the cards seen to enter it and not to leave


def remember(known: Known, seen: Iterable[Fact]) -> Known:
    now, before = list(known), known
    for _, _, _, cards, source, target, how in seen:
        if source is None or target is None:
            before = tuple(now)
        elif how == AT_ONCE:
            now[target.number] = before[source.number] if isinstance(cards, int) else cards
        elif isinstance(cards, int):  # any of those that we knew of may have gone
            now[source.number] = ()
        else:
            if source.audience != EVERYONE:
                now[source.number] = without(now[source.number], cards)
            if target.audience != EVERYONE:
                now[target.number] = joined(now[target.number], cards)
    return tuple(now)


class Memory:
    """What a seat has seen. Few bots ever ask, so what follows is worked out only when one does."""

    def __init__(self, blank: Any, seen: Iterable[Fact] = ()) -> None:
        self.blank, self.seen = blank, list(seen)  # which may be added to, and nothing else
        self._worked_out = {0: blank}  # by the number of facts behind it

    def recall(self, fold: Callable[[Any, list[Fact]], Any], facts: int) -> Any:
        """As it was after so many facts."""
        if facts not in self._worked_out:
            last = next(known for known in reversed(self._worked_out) if known < facts)
            self._worked_out[facts] = fold(self._worked_out[last], self.seen[last:facts])
        return self._worked_out[facts]

    def cut_to(self, facts: int) -> "Memory":
        """A separate memory, of only so many facts."""
        other = Memory(self.blank, self.seen[:facts])
        last = next(known for known in reversed(self._worked_out) if known <= facts)
        other._worked_out[last] = self._worked_out[last]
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
        """By seat and zone, what a look at that place gives: its cards, or only their number."""
        return {
            seat: [list.copy if zone.audience & bit_of(seat) else len for zone in self.zones]
            for seat in (None, *range(self.players))
        }

    @cached_property
    def numbers(self) -> Mapping[tuple[str, int | None], int]:
        return {(zone.name, zone.seat): zone.number for zone in self.zones}


class View:
    """Holds nothing that the seat may not know, not even in its private fields.

    A place or a note is an attribute by its name, and so is a place's size, as `stock_size`.
    """

    __slots__ = (
        "_facts",
        "_in_sight",
        "_memory",
        "_public",
        "_shape",
        "_worked",
        "legal_moves",
        "seat",
    )

    def __init__(
        self,
        shape: Shape,
        seat: Any,  # None only for an onlooker's picture, never for a bot
        legal_moves: tuple[Move, ...],
        in_sight: list[Any],  # by zone: its cards, or else their number
        public: tuple[Any, ...],  # turn, dealer, rules, outcome, the notes, and last the points
        memory: Memory,
    ) -> None:
        self._shape, self.seat, self.legal_moves = shape, seat, legal_moves
        self._in_sight, self._public, self._memory = in_sight, public, memory
        self._facts = len(memory.seen)
        self._worked: dict[str, Any] | None = None

    @property
    def turn(self) -> int | None:
        return self._public[0]  # type: ignore[no-any-return]

    @property
    def dealer(self) -> int:
        return int(self._public[1])

    @property
    def rules(self) -> Any:
        return self._public[2]

    @property
    def outcome(self) -> Outcome | None:
        return self._public[3]  # type: ignore[no-any-return]

    @property
    def points(self) -> tuple[int, ...]:
        return self._public[-self._shape.players :]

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

    def sees(self, place: str, seat: int | None = None) -> Cards:
        """A place's cards, or none if they are out of sight."""
        cards = self._look(place, seat)
        return () if isinstance(cards, int) else tuple(cards)

    def size(self, place: str, seat: int | None = None) -> int:
        cards = self._look(place, seat)
        return cards if isinstance(cards, int) else len(cards)

    def knows(self, place: str, seat: int | None = None) -> Cards:
        """The cards that are surely in a place, whether in sight or remembered."""
        if not isinstance(cards := self._look(place, seat), int):
            return tuple(cards)
        return tuple(
            sorted(self._memory.recall(remember, self._facts)[self._shape.numbers[place, seat]])
        )

    @property
    def seats(self) -> tuple[Any, ...]:
        return self._once("seats", self._seats)

    @property
    def unseen(self) -> Cards:
        """The cards in play whose place this seat does not know."""
        return self._once("unseen", lambda: without(self._shape.in_order, chain(*self._placed())))

    def _once(self, name: str, work: Callable[[], T]) -> T:
        self._worked = worked = self._worked or {}
        if name not in worked:
            worked[name] = work()
        return worked[name]  # type: ignore[no-any-return]

    def _seats(self) -> tuple[Any, ...]:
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

    def _placed(self) -> Iterable[Cards]:
        return (self.knows(zone.name, zone.seat) for zone in self._shape.zones)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            if name in self._shape.notes:
                return self._public[4 + self._shape.notes.index(name)]
            place = name.removesuffix("_size")
            read = self.sees if place == name else self.size
            if (place, None) in self._shape.numbers:
                return read(place)
            if (place, 0) in self._shape.numbers:
                return () if self.seat is None else read(place, self.seat)
        raise AttributeError(f"A view of this game has no {name}.")

    def _look(self, place: str, seat: int | None) -> list[Card] | int:
        if (number := self._shape.numbers.get((place, seat))) is None:
            raise AttributeError(f"There is no such place as {place}, seat {seat}.")
        return self._in_sight[number]  # type: ignore[no-any-return]

    def _knowledge(self) -> tuple[Any, ...]:
        return self.seat, self.legal_moves, *self._in_sight, self._public, self.seats, self.unseen

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._knowledge() == other._knowledge()

    def __hash__(self) -> int:
        return hash((self.seat, self.legal_moves, self._public))

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self._shape, self.seat, self.legal_moves, self._in_sight, self._public
        return type(self), (*parts, self._memory.cut_to(self._facts))

    def __repr__(self) -> str:
        names = dict.fromkeys(
            zone.name if zone.audience else f"{zone.name}_size" for zone in self._shape.zones
        )
        shown = ["seat", "turn", "legal_moves", *names, *self._shape.notes]
        return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


@cache
def _record(fields: tuple[str, ...]) -> Any:
    return namedtuple("Seat", fields)
