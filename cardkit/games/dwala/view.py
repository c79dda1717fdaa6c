"""What one seat knows in Dwala."""

from dataclasses import dataclass
from typing import NamedTuple

from ...engine.cards import Card, Cards, joined, without
from ...engine.events import Event
from ...engine.moves import Move
from ...engine.protocol import Outcome
from .state import HouseRules, State, pack

Memory = tuple[Cards, ...]  # for each other seat, the cards seen to enter its hand and not leave


class Seat(NamedTuple):
    """What the viewer knows of one seat."""

    hand_size: int
    known: Cards  # cards that are surely in its hand
    up: Cards
    down_size: int


@dataclass(slots=True, unsafe_hash=True)
class View:
    """Holds nothing that the seat may not know, not even in its private fields."""

    seat: int
    legal_moves: tuple[Move, ...]
    hand: Cards
    pile: Cards
    stock_size: int
    turn: int | None
    rules: HouseRules
    _ups: tuple[Cards, ...]
    _hand_sizes: tuple[int, ...]
    _down_sizes: tuple[int, ...]
    _gone: Cards
    _known: Memory
    _swapping: bool
    _dealer: int
    _quiet: int
    _outcome: Outcome | None

    @property
    def top(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    @property
    def seats(self) -> tuple[Seat, ...]:
        known = [self.hand if n == self.seat else cards for n, cards in enumerate(self._known)]
        return tuple(map(Seat, self._hand_sizes, known, self._ups, self._down_sizes))

    @property
    def unseen(self) -> Cards:
        """The cards in play whose place this seat does not know."""
        seen = sum(self._ups + self._known, self.hand + self.pile + self._gone)
        return tuple(sorted(without(pack(len(self._ups)), seen)))


def view(state: State, seat: int | None, memory: Memory, legal: tuple[Move, ...]) -> View:
    hands, ups, downs, stock, pile, gone, turn, dealer, swapping, quiet, rules, outcome = state
    return View(
        seat,  # type: ignore[arg-type]  # None only for an onlooker's picture, never for a bot
        legal,
        () if seat is None else hands[seat],
        pile,
        len(stock),
        turn,
        rules,
        ups,
        tuple(map(len, hands)),
        tuple(map(len, downs)),
        gone,
        memory,
        swapping,
        dealer,
        quiet,
        outcome,
    )


def blank_memory(players: int) -> Memory:
    return ((),) * players


def remember(memory: Memory, me: int | None, events: list[Event]) -> Memory:
    known = list(memory)
    before_pass = memory
    for event in events:
        kind, seat, cards = event.kind, event.seat, event.cards
        if kind == "play":
            known[seat] = without(known[seat], cards)
        elif kind == "pickup":
            known[seat] = joined(known[seat], cards)
        elif kind == "swap":
            known[seat] = joined(without(known[seat], cards[:1]), cards[1:])
        elif kind == "jack":
            before_pass = tuple(known)
        elif kind == "pass" and event.other is not None:
            known[event.other] = cards if seat == me else before_pass[seat]
    if me is not None:
        known[me] = ()  # my own hand needs no remembering
    return tuple(known)
