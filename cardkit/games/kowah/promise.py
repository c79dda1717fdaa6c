"""How promising a Kowah hand is: all its ways to win, counted up.

A way to win is a checki that the hand could grow into. It counts for less with every card that
is still missing, and for more with every winning card that would be left to wait for.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from cardkit.parts import Card, Cards, without

from .hands import KINDS, HouseRules, by_rank

LUCK = 0.015  # about the chance that a turn brings us one particular unseen card


class Ways(NamedTuple):
    """The ways in which the cards of one rank could become each part of a checki."""

    one_set: float
    two_sets: float
    pair: float
    five: float  # a set and the pair, or a five-card checki


def promise(hand: Cards, unseen: Counter[Card], rules: HouseRules) -> float:
    return _total([_ways(kinds, hand, unseen, rules) for kinds in _ranks(rules)])


def promise_without(nine: Cards, unseen: Counter[Card], rules: HouseRules) -> dict[Card, float]:
    """For each card that could be discarded, the promise of the other eight."""
    ranks = {kinds: _ways(kinds, nine, unseen, rules) for kinds in _ranks(rules)}
    return {
        card: _total((ranks | {kinds: _ways(kinds, without(nine, [card]), unseen, rules)}).values())
        for kinds in ranks
        for card in kinds
        if card in nine
    }


def _total(ranks: Iterable[Ways]) -> float:
    """Goes through the ranks, keeping count of the ways to have got each part so far."""
    one_set = two_sets = pair = set_and_pair = checki = 0.0
    for rank in ranks:
        checki += set_and_pair * rank.one_set + pair * rank.two_sets
        checki += two_sets * rank.pair + one_set * rank.five
        set_and_pair += pair * rank.one_set + one_set * rank.pair + rank.five
        two_sets += one_set * rank.one_set + rank.two_sets
        pair += rank.pair
        one_set += rank.one_set
    return checki


@cache
def _ranks(rules: HouseRules) -> list[Cards]:
    return by_rank(KINDS, rules)


def _ways(kinds: Cards, hand: Cards, unseen: Counter[Card], rules: HouseRules) -> Ways:
    copies = sorted([(hand.count(kind), unseen.get(kind, 0)) for kind in kinds])
    return _ways_of(tuple(copies), rules.exact_pair)


@lru_cache(maxsize=1024)
def _ways_of(copies: tuple[tuple[int, int], ...], exact_pair: bool) -> Ways:
    """`copies` says, for each card of one rank, how many we hold and how many are unseen."""
    held, unseen = map(sum, zip(*copies, strict=True))
    one_set, two_sets = _get(3 - held, unseen), _get(6 - held, unseen)
    if not exact_pair:
        pair, five = (_get(n - held, unseen) * _wait(unseen - max(0, n - held)) for n in (2, 5))
        return Ways(one_set, two_sets, pair, five)
    pair = five = 0.0
    pairs = []
    for mine, left in copies:
        kept = min(mine, 2)
        ways, outs = _get(2 - kept, left), left - (2 - kept)
        pair += ways * _wait(outs)
        five += ways * _wait(outs) * _get(3 - (held - kept), unseen - left)
        pairs.append((ways, outs, kept, left))
    for first, second in combinations(pairs, 2):  # K8
        outs, kept, left = (a + b for a, b in zip(first[1:], second[1:], strict=True))
        fifth = _get(1 - (held - kept), unseen - left)
        five += first[0] * second[0] * fifth * _wait(outs)
    return Ways(one_set, two_sets, pair, five)


def _get(missing: int, unseen: int) -> float:
    """The ways to get the missing cards out of so many unseen ones."""
    return comb(unseen, missing) * LUCK**missing if missing > 0 else 1.0


def _wait(outs: int) -> float:
    """Waiting takes up most of a deal, so every extra winning card is worth a lot."""
    return max(outs, 0) ** 4
