"""What one seat knows in Kowah."""

from dataclasses import dataclass
from typing import NamedTuple

from ...engine.cards import Card, Cards, joined, put, without
from ...engine.events import Event
from ...engine.moves import Move
from ...engine.protocol import Outcome
from .hands import HouseRules
from .state import State, pack

_NONE = frozenset[Card]()


class Memory(NamedTuple):
    known: tuple[Cards, ...]  # for each other seat, the cards it was seen to get and still has
    offered: tuple[frozenset[Card], ...]  # for each seat, what it could claim since it called


class Seat(NamedTuple):
    """What the viewer knows of one seat."""

    hand_size: int
    known: Cards  # cards that it surely has, in its hand or laid down
    checki_size: int  # 0 until it calls
    passed: frozenset[Card]  # cards it has let go by since its call, and so is not waiting for


@dataclass(slots=True, unsafe_hash=True)
class View:
    """Holds nothing that the seat may not know, not even in its private fields."""

    seat: int
    legal_moves: tuple[Move, ...]
    hand: Cards
    checki: Cards
    pile: Cards  # only its top is in sight, but everyone saw the rest go down
    stock_size: int
    turn: int | None
    rules: HouseRules
    _hand_sizes: tuple[int, ...]
    _checki_sizes: tuple[int, ...]
    _gone: Cards
    _known: tuple[Cards, ...]
    _passed: tuple[frozenset[Card], ...]
    _drawn: Card | None
    _claim_from: int | None
    _dealer: int
    _quiet: int
    _outcome: Outcome | None

    @property
    def top(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    @property
    def seats(self) -> tuple[Seat, ...]:
        known = self._known
        if self.seat is not None:
            known = put(known, self.seat, joined(self.hand, self.checki))
        return tuple(map(Seat, self._hand_sizes, known, self._checki_sizes, self._passed))

    @property
    def unseen(self) -> Cards:
        """The cards in play whose place this seat does not know."""
        seen = sum((seat.known for seat in self.seats), self.pile + self._gone)
        return tuple(sorted(without(pack(len(self._hand_sizes)), seen)))


def view(state: State, seat: int | None, memory: Memory, legal: tuple[Move, ...]) -> View:
    hands, laid, stock, pile, gone, turn, dealer, quiet, rules, drawn, claim_from, outcome = state
    known, passed = _since_the_calls(state, seat, memory) if any(laid) else (memory.known, ())
    return View(
        seat,  # type: ignore[arg-type]  # None only for an onlooker's picture, never for a bot
        legal,
        () if seat is None else hands[seat],
        () if seat is None else laid[seat],
        pile,
        len(stock),
        turn,
        rules,
        tuple(map(len, hands)),
        tuple(map(len, laid)),
        gone,
        known,
        passed or (_NONE,) * len(hands),
        drawn,
        claim_from,
        dealer,
        quiet,
        outcome,
    )


def _since_the_calls(
    state: State, me: int | None, memory: Memory
) -> tuple[tuple[Cards, ...], tuple[frozenset[Card], ...]]:
    """The known and the passed cards, allowing for a card that is on show right now."""
    known, claimed = memory.known, _NONE
    holder = state.turn if state.claim_from is None else state.claim_from
    if state.drawn and holder != me and state.drawn not in known[holder]:
        known = put(known, holder, joined(known[holder], (state.drawn,)))
    if state.claim_from is not None:
        claimed = frozenset([state.drawn or state.pile[-1]])
    seats = zip(memory.offered, state.laid, strict=True)
    return known, tuple(offered - claimed if laid else _NONE for offered, laid in seats)


def blank_memory(players: int) -> Memory:
    return Memory(((),) * players, (_NONE,) * players)


def remember(memory: Memory, me: int | None, events: list[Event]) -> Memory:
    known, offered = list(memory.known), list(memory.offered)
    for event in events:
        kind, seat, cards = event.kind, event.seat, event.cards
        if kind in ("take", "open_draw"):
            known[seat] = joined(known[seat], cards)
        elif kind in ("discard", "claim_draw"):
            known[seat] = without(known[seat], cards)
        elif kind in ("checki", "checki_five"):
            offered[seat] = _NONE
        elif kind in ("single", "double", "triple"):  # the winner shows their cards
            known[seat], offered = cards, [_NONE] * len(offered)
        if kind in ("open_draw", "discard"):
            own_discard = seat if kind == "discard" else None
            offered = [
                old if n == own_discard else old.union(cards) for n, old in enumerate(offered)
            ]
    if me is not None:
        known[me] = ()  # my own hand needs no remembering
    return Memory(tuple(known), tuple(offered))
