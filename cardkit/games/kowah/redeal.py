"""Dealing again the Kowah cards that one seat cannot place.

A caller must get a valid checki, and a shuffle makes one only once in a thousand tries. So we list
the checkis it could hold, rank by rank, and pick one in proportion to the ways it could be dealt.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, combinations_with_replacement, islice
from math import comb, prod
from random import Random
from typing import Generic, NamedTuple, TypeVar

from cardkit.parts import Card, CardkitError, Cards, Knowledge, Position, joined, shuffled, without

from .hands import HouseRules, by_rank, checki_options, claimant, ranks, waits
from .view import KowahView

T = TypeVar("T")
FAIR_TRIES, MOST_TRIES = 50, 2000


class Portion(NamedTuple):
    """A caller's cards of one rank."""

    cards: Cards
    laid: Cards


class Clues(NamedTuple):
    """What a caller's play says about the cards it has laid."""

    size: int
    claimed: frozenset[Card]
    passed: frozenset[Card]
    rules: HouseRules

    def allow(self, laid: Cards) -> bool:
        winners = waits(laid, self.rules)
        return len(laid) == self.size and self.claimed <= winners and not winners & self.passed


class Lottery(Generic[T]):
    """Options to draw from, each as likely as its weight."""

    def __init__(self, weighted: list[tuple[T, float]]) -> None:
        self.options = [option for option, weight in weighted if weight]
        self.running = list(accumulate(weight for _, weight in weighted if weight))
        self.total = self.running[-1] if self.running else 0

    def draw(self, rng: Random) -> T:
        return rng.choices(self.options, cum_weights=self.running)[0]


class KowahKnowledge(Knowledge):
    view = KowahView

    def redeal(self, view: KowahView, rng: Random) -> Position:
        """Known cards stay put, and a caller holds a checki that fits its play so far."""
        table, seats, unseen = self.table_like(view), view.seats, view.unseen
        held, laid = _deal_to_callers(view, unseen, rng)
        used = without(sum(held, ()), sum((seat.known for seat in seats), ()))
        cards = iter(shuffled(without(unseen, used), rng))
        for number, (seat, has, down) in enumerate(zip(seats, held, laid, strict=True)):
            missing = seat.hand_size + seat.checki_size - len(has)
            table.hand[number].lay_out(without(joined(has, islice(cards, missing)), down))
            table.checki[number].lay_out(down)
        table.stock.lay_out(islice(cards, view.stock_size))
        table.pile.lay_out(view.pile)
        table.out.lay_out(view.out)
        return table

    def has_clues(self, view: KowahView) -> bool:
        return any(seat.checki_size for n, seat in enumerate(view.seats) if n != view.seat)

    def placed(self, view: KowahView) -> list[dict[str, Cards]]:
        """A card known to be with another caller has no place: it may be in hand or laid down."""
        seats = [{"hand": () if seat.checki_size else seat.known} for seat in view.seats]
        seats[view.seat] = {"hand": view.hand, "checki": view.checki}
        return seats


def _deal_to_callers(
    view: KowahView, unseen: Cards, rng: Random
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


def _known_of_eight(view: KowahView, seat: int) -> Cards:
    """A seat's known cards, less one that it has just drawn and may not keep."""
    drawn = [view.drawn] if view.drawn and seat == view.holder else []
    return without(view.seats[seat].known, drawn)


def _explains_the_turn(view: KowahView, laid: tuple[Cards, ...]) -> bool:
    """K10 and K11: would the card on show go to the seat that is claiming it, or to nobody?"""
    if card := view.on_offer:
        return claimant(laid, view.rules, card, view.claim_from, bool(view.drawn)) == view.turn
    return all(view.drawn not in waits(each, view.rules) for each in laid)


@lru_cache(maxsize=16)
def _checkis(view: KowahView, caller: int, pool: Cards) -> Lottery[list[Lottery[Portion]]]:
    """The shapes that a caller's hand could have, and within each the cards of every rank."""
    rules, seat = view.rules, view.seats[caller]
    wanted = frozenset([view.on_offer] if view.on_offer and view.turn == caller else [])
    clues = Clues(seat.checki_size, wanted, seat.passed, rules)
    known, copies = of_each_rank(_known_of_eight(view, caller), rules), of_each_rank(pool, rules)
    needed = {rank for rank, cards in known.items() if cards}
    hands = [
        [_parts(known[rank], copies[rank], size, clues) for rank, size in shape.items()]
        for shape in shapes(rules)
        if needed <= shape.keys()
    ]
    return Lottery([(hand, prod(part.total for part in hand)) for hand in hands])


@lru_cache(maxsize=512)
def _parts(known: Cards, copies: Cards, size: int, clues: Clues) -> Lottery[Portion]:
    weighted: list[tuple[Portion, float]] = []
    for cards, ways in groups(copies, size, known):
        # A hand that could be laid in several ways is taken to choose among them evenly.
        options = checki_options(cards, clues.rules) if size % 3 else [()]
        allowed = [laid for laid in options if not laid or clues.allow(laid)]
        weighted += [(Portion(cards, laid), ways / len(options)) for laid in allowed]
    return Lottery(weighted)


@cache
def shapes(rules: HouseRules) -> list[Counter[str]]:
    """K7: every way to give ranks to a pair and two sets, as the number of cards of each rank."""
    names = dict.fromkeys(ranks(rules).values())
    sets = list(combinations_with_replacement(names, 2))
    return [Counter([pair] * 2 + [*two] * 3) for pair in names for two in sets]


def of_each_rank(cards: Cards, rules: HouseRules) -> dict[str, Cards]:
    rank = ranks(rules)
    found = {rank[alike[0]]: alike for alike in by_rank(tuple(sorted(cards)), rules)}
    return dict.fromkeys(rank.values(), ()) | found


def groups(copies: Cards, size: int, known: Cards = ()) -> Iterator[tuple[Cards, int]]:
    """Each group of this size that the copies can make of the known cards, and in how many ways."""
    if 0 <= size - len(known) <= len(copies):
        for more in combinations_with_replacement(dict.fromkeys(copies), size - len(known)):
            if ways := _ways(more, copies):
                yield joined(known, more), ways


def _ways(cards: Cards, pool: Cards) -> int:
    """In how many ways these cards can be taken from the pool, telling copies apart."""
    return prod(comb(pool.count(card), cards.count(card)) for card in set(cards))
