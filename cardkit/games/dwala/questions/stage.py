"""Lays out a fresh Dwala position round a few chosen cards."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Any

from cardkit.parts import PACK, RANKS, Card, Cards, Deal, Event, Kit, Move, Stage

from ..moves import RED_JACKS, fitting

Held = Sequence[Card] | int  # so many cards, if it does not matter which


class DwalaStage(Stage):
    def __init__(self, kit: Kit, rules: Any, rng: Random) -> None:
        super().__init__(kit, rules, rng)
        self._taken: set[Card] = set()
        # Cards without a power keep other rules out of a question, if there are enough of them.
        plain = [rank for rank in RANKS if rules.powers[rank] == "none"]
        self.plain = plain if len(plain) > 3 else list(RANKS)

    def card(self, rank: str = "", red_jack: bool = False) -> Card:
        """One not yet taken, of this rank while there is one. By default a plain one."""
        rank = "J" if red_jack else rank or self.any(*self.plain)
        free = [card for card in PACK if card not in self._taken]
        alike = [card for card in free if card.rank == rank]
        card = self.any(*([c for c in alike if (c in RED_JACKS) == red_jack] or alike or free))
        self._taken.add(card)
        return card

    def alike(self, count: int) -> Cards:
        """Of one plain rank, and no Jacks, as some would be red."""
        rank = self.any(*(rank for rank in self.plain[1:] if rank != "J"))
        return tuple(sorted(self.card(rank) for _ in range(count)))

    def others(self, count: int, unlike: Card) -> Cards:
        """Plain cards of other ranks."""
        ranks = self.mixed(rank for rank in self.plain if rank != unlike.rank) * 2
        return tuple(map(self.card, ranks[:count]))

    def near(self, card: Card) -> Card:
        """A plain card of the same rank, or one just above or below."""
        gaps = {rank: abs(RANKS.index(rank) - RANKS.index(card.rank)) for rank in self.plain}
        return self.card(self.any(*sorted(gaps, key=gaps.__getitem__)[:5]))

    def pile(self, top: Card, size: int = 0) -> Cards:
        """Of up to so many cards, which rise to this one."""
        lower = self.mixed(self._below(top))[: (size or self.any(1, 2, 3, 4)) - 1]
        return (*sorted(map(self.card, lower)), top)

    def pile_for(self, card: Card, size: int = 0) -> Cards:
        """One that this card fits on. It is empty if the powers leave no plain way."""
        tops = self._below(card)[-3:] or self.rules.powers.ranks("reset")
        pile = self.pile(self.card(self.any(*tops)), size) if tops else ()
        return pile if card in fitting(self.kit.bare.rules, pile, self.rules) else ()

    def _below(self, card: Card) -> list[str]:
        left = {each.rank for each in PACK if each not in self._taken}
        return [r for r in self.plain if r in left and RANKS.index(r) < RANKS.index(card.rank)]

    def seat(self, hand: Held | None = None, up: Held = 3, down: Held = 3) -> dict[str, Held]:
        return {"hand": self.rules.hand_size if hand is None else hand, "up": up, "down": down}

    def holding(self, *cards: Card) -> dict[str, Held]:
        """A seat with these cards in a full hand."""
        more = max(0, self.rules.hand_size - len(cards))
        return self.seat(cards + self.others(more, cards[0]))

    def game(self, *seats: dict[str, Held], pile: Held = (), **keys: Any) -> Deal:
        """Given only your seat, Ana joins you. There is no stock if a hand is short."""
        seats = seats if len(seats) > 1 else (*seats, self.seat())
        written = [{zone: _written(held) for zone, held in seat.items()} for seat in seats]
        is_short = any(len(seat.get("hand", ())) < self.rules.hand_size for seat in written)
        stock = keys.pop("stock", 0 if is_short else self.any(4, 5, 6, 7, 8))
        in_stock = "*" if keys.get("phase") == "swap" else _written(stock)
        return self.laid_out(written, pile=_written(pile), stock=in_stock, **keys)


def _written(held: Held) -> list[str]:
    return ["?"] * held if isinstance(held, int) else list(map(str, held))


def play(*cards: Card) -> Move:
    return Move("play", tuple(sorted(cards)))


def after(game: Deal, move: Move) -> tuple[Deal, dict[str, Event]]:
    """A copy with the move made, and its events by kind."""
    later = copy(game)
    return later, {event.kind: event for event in later.play(move)}
