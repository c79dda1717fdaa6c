"""Dealing again the Kowah cards that one seat cannot place.

A caller must get a valid checki, and a shuffle makes one only once in a thousand tries. So we list
the checkis it could hold, rank by rank, and pick one in proportion to the ways it could be dealt.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, islice
from math import comb, prod
from random import Random
from typing import Generic, NamedTuple, TypeVar

from ...engine.cards import Card, Cards, holds, joined, without
from ...engine.chance import shuffled
from ...engine.errors import CardkitError
from .hands import KINDS, HouseRules, by_rank, checki_options, waits
from .state import State, claimant
from .view import View

T = TypeVar("T")
FAIR_TRIES, MOST_TRIES = 50, 2000


class Part(NamedTuple):
    """A caller's cards of one rank."""

    cards: Cards
    laid: Cards


class Lottery(Generic[T]):
    """Options to draw from, each as likely as its weight."""

    def __init__(self, weighted: list[tuple[T, float]]) -> None:
        self.options = [option for option, weight in weighted if weight]
        self.running = list(accumulate(weight for _, weight in weighted if weight))
        self.total = self.running[-1] if self.running else 0

    def draw(self, rng: Random) -> T:
        return rng.choices(self.options, cum_weights=self.running)[0]


def redeal(view: View, rng: Random) -> State:
    """Cards seen or remembered stay put, and a caller holds a checki that fits its play so far."""
    seats, unseen = view.seats, view.unseen
    held, laid = _deal_to_callers(view, unseen, rng)
    used = without(sum(held, ()), sum((seat.known for seat in seats), ()))
    cards = iter(shuffled(without(unseen, used), rng))
    hands = []
    for seat, has, down in zip(seats, held, laid, strict=True):
        missing = seat.hand_size + seat.checki_size - len(has)
        hands.append(without(joined(has, tuple(islice(cards, missing))), down))
    return State(
        hands=tuple(hands),
        laid=laid,
        stock=tuple(cards),
        pile=view.pile,
        gone=view._gone,
        turn=view.turn,
        dealer=view._dealer,
        quiet=view._quiet,
        rules=view.rules,
        drawn=view._drawn,
        claim_from=view._claim_from,
        outcome=view._outcome,
    )


def _deal_to_callers(
    view: View, unseen: Cards, rng: Random
) -> tuple[list[Cards], tuple[Cards, ...]]:
    """Each seat's known cards, those of the other callers made up to a checki, and what is laid."""
    seats = view.seats
    callers = [n for n, seat in enumerate(seats) if seat.checki_size and n != view.seat]
    for attempt in range(MOST_TRIES):
        held = [seat.known for seat in seats]
        laid = [view.checki if n == view.seat else () for n in range(len(seats))]
        left = unseen
        for caller in callers:
            # It is fair to pick from all the unseen cards, and start again if two callers clash.
            # In a tiny position they nearly always do, so in the end each picks from what is left.
            pool = unseen if attempt < FAIR_TRIES else left
            checkis = _checkis(view, caller, pool)
            if not checkis.total:
                break
            parts = [lottery.draw(rng) for lottery in checkis.draw(rng)]
            eight = sum((part.cards for part in parts), ())
            new = without(eight, _known_of_eight(view, caller))
            if rng.random() * _ways(new, pool) >= _ways(new, left):
                break
            left, held[caller] = without(left, new), joined(held[caller], new)
            laid[caller] = sum((part.laid for part in parts), ())
        else:
            if _explains_the_turn(view, tuple(laid)):
                return held, tuple(laid)
    raise CardkitError("No way was found to deal the unseen cards so that every call is valid.")


def _known_of_eight(view: View, seat: int) -> Cards:
    """A seat's known cards, less one that it has just drawn and may not keep."""
    holder = view.turn if view._claim_from is None else view._claim_from
    drawn = [view._drawn] if view._drawn and seat == holder else []
    return without(view.seats[seat].known, drawn)


def _explains_the_turn(view: View, laid: tuple[Cards, ...]) -> bool:
    """K10 and K11: would the card on show go to the seat that is claiming it, or to nobody?"""
    if view._claim_from is not None:
        card = view._drawn or view.pile[-1]
        return claimant(laid, view.rules, card, view._claim_from, bool(view._drawn)) == view.turn
    return all(view._drawn not in waits(each, view.rules) for each in laid)


@lru_cache(maxsize=16)
def _checkis(view: View, caller: int, pool: Cards) -> Lottery[list[Lottery[Part]]]:
    """The shapes that a caller's hand could have, and within each the cards of every rank."""
    rules, seat, known = view.rules, view.seats[caller], _known_of_eight(view, caller)
    claiming = view._claim_from is not None and view.turn == caller
    wanted = {view._drawn or view.pile[-1]} if claiming else set()

    def fits(laid: Cards) -> bool:
        winners = waits(laid, rules)
        return len(laid) == seat.checki_size and wanted <= winners and not winners & seat.passed

    @lru_cache
    def parts(rank: Cards, size: int) -> Lottery[Part]:
        weighted: list[tuple[Part, float]] = []
        for cards, ways in groups(rank, size, pool, known):
            # A hand that could be laid in several ways is taken to choose among them evenly.
            options = checki_options(cards, rules) if size % 3 else [()]
            allowed = [laid for laid in options if not laid or fits(laid)]
            weighted += [(Part(cards, laid), ways / len(options)) for laid in allowed]
        return Lottery(weighted)

    hands = [
        [parts(rank, size) for rank, size in shape.items()]
        for shape in shapes(rules)
        if holds(tuple(card for card in known if any(card in rank for rank in shape)), known)
    ]
    return Lottery([(hand, prod(part.total for part in hand)) for hand in hands])


def shapes(rules: HouseRules) -> Iterator[Counter[Cards]]:
    """K7: every way to give ranks to a pair and two sets, as the number of cards of each rank."""
    ranks = by_rank(KINDS, rules)
    for pair in ranks:
        for sets in combinations_with_replacement(ranks, 2):
            yield Counter([pair] * 2 + [*sets] * 3)


def groups(rank: Cards, size: int, pool: Cards, known: Cards = ()) -> Iterator[tuple[Cards, int]]:
    """Each group of this rank and size that has the known cards, and the ways to fill it up."""
    have = tuple(card for card in known if card in rank)
    copies = tuple(card for card in pool if card in rank)
    if size >= len(have):
        for more in combinations_with_replacement(dict.fromkeys(copies), size - len(have)):
            yield joined(have, more), _ways(more, copies)


def _ways(cards: Cards, pool: Cards) -> int:
    """In how many ways these cards can be taken from the pool, telling copies apart."""
    wanted: Counter[Card] = Counter(cards)
    return prod(comb(pool.count(card), copies) for card, copies in wanted.items())
