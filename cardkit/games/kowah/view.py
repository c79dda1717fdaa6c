"""What one seat knows in Kowah. A card that it saw taken may since have been laid down."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from cardkit.parts import Card, Cards, Fact, View, joined, without

_NONE = frozenset[Card]()


class Remembered(NamedTuple):
    known: tuple[Cards, ...]  # for each seat, the cards it was seen to get and still has
    offered: tuple[frozenset[Card], ...]  # for each seat, what it could claim since it called


class Seat(NamedTuple):
    """What the viewer knows of one seat."""

    hand_size: int
    known: Cards  # cards that it surely has, in its hand or laid down
    checki_size: int  # 0 until it calls
    passed: frozenset[Card]  # cards it has let go by since its call, and so is not waiting for


class KowahView(View):
    @property
    def on_offer(self) -> Card | None:
        """The card that is waiting to be claimed."""
        return None if self.claim_from is None else self.drawn or self.top

    @property
    def holder(self) -> int | None:
        """Whose hand a `drawn` card is in."""
        return self.turn if self.claim_from is None else int(self.claim_from)

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        players, seats = len(self.points), []
        memory = self.recall(remember, Remembered(((),) * players, (_NONE,) * players))
        for seat, (known, offered) in enumerate(zip(*memory, strict=True)):
            if seat == self.seat:
                known = joined(self.hand, self.checki)
            elif self.drawn and seat == self.holder and self.drawn not in known:
                known = joined(known, (self.drawn,))
            laid = self.size("checki", seat)
            passed = offered - {self.on_offer} if laid else _NONE
            seats.append(Seat(self.size("hand", seat), known, laid, passed))
        return tuple(seats)

    def accounted_for(self) -> Iterable[Cards]:
        return self.pile, self.out, *(seat.known for seat in self.seats)


def remember(memory: Remembered, seen: list[Fact]) -> Remembered:
    known, offered = list(memory.known), list(memory.offered)
    for fact in seen:
        kind, seat, cards = fact.kind, fact.seat, fact.cards
        source, target = fact.source, fact.target
        if kind in ("checki", "checki_five"):
            offered[seat] = _NONE
        elif kind in ("single", "double", "triple"):  # the winner shows their cards
            known[seat], offered = cards, [_NONE] * len(offered)
        elif source and target:
            if source.seat is not None:
                known[source.seat] = without(known[source.seat], cards) if cards else ()
            if target.seat is not None:
                known[target.seat] = joined(known[target.seat], cards)
        if kind in ("open_draw", "discard"):
            for other, old in enumerate(offered):
                if other != seat or kind == "open_draw":  # nobody claims their own discard
                    offered[other] = old.union(cards)
    return Remembered(tuple(known), tuple(offered))
