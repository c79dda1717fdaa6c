"""Lays out a fresh Kowah position round a few chosen cards."""

from copy import copy
from random import Random
from typing import Any, NamedTuple

from cardkit.parts import Card, Cards, Deal, Kit, Move, Seat, Stage

from ..hands import HAND_SIZE, KINDS


class Held(NamedTuple):
    """One seat's cards. Any will do where none are given."""

    hand: Cards = ()
    checki: Cards = ()

    def uncalled(self, *more: Card) -> "Held":
        return Held(self.hand + self.checki + more)


class KowahStage(Stage):
    def __init__(self, kit: Kit, rules: Any, rng: Random) -> None:
        super().__init__(kit, rules, rng)
        self._ranks = list(self.mixed("23456789"))

    def suits(self) -> Cards:
        """The three cards of a rank not yet used, so that no groups join up by chance."""
        rank = self._ranks.pop()
        return self.mixed(card for card in KINDS if card.rank == rank)

    def ones(self) -> Cards:
        return self.mixed(card for card in KINDS if not card.rank.isdigit())

    def card(self) -> Card:
        return self.suits()[0]

    def set(self) -> Cards:
        first, second, third = self.suits()
        return tuple(sorted((first, second, self.any(first, third))))

    def odd(self, count: int) -> Cards:
        """Cards that make no set and no pair of identical cards."""
        twos = [self.suits()[:2] for _ in range((count + 1) // 2)]
        return sum(twos, ())[:count]

    def caller(self) -> tuple[Held, Card, Card]:
        """With the card that they wait for, and one that differs only in its suit."""
        wanted, twin, _ = self.suits()
        return Held(self.set() + self.set(), (wanted, wanted)), wanted, twin

    def miss(self, twin: Card) -> Card:
        """A card that looks as if it might win."""
        return twin if self.rules.exact_pair else self.any(twin, *self.ones()[:2])

    def game(self, *seats: Held, draw: Card | None = None, **keys: Any) -> Deal:
        """Given only your seat, Ana joins you. `draw` is the top of the stock."""
        seats = seats if len(seats) > 1 else (*seats, Held())
        written = [{"hand": seat.hand or "? " * HAND_SIZE, "checki": seat.checki} for seat in seats]
        stock = keys.pop("stock", self.any(*range(12, 30)))
        top = self.card() if self._ranks else self.ones()[0]  # which wins for nobody
        pile, in_stock = [*"?" * self.any(2, 4, 6, 8), top], [draw or "?", *"?" * (stock - 1)]
        return self.laid_out(written, **{"pile": pile, "stock": in_stock} | keys)


def after(game: Deal, move: Move) -> Deal:
    """A copy with the move made, and any claim that follows."""
    later = copy(game)
    later.play(move)
    if later.table.claim_from is not None:
        later.play("claim")
    return later


def winner(game: Deal) -> Seat | None:
    seat = game.outcome.winner if game.outcome else None
    return None if seat is None else Seat(seat)
