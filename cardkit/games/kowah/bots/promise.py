"""How promising a Kowah hand is: the chances of all its ways to win, added up."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from ....engine.cards import Card, Cards
from ..hands import KINDS, HouseRules, by_rank

LUCK = 0.03  # the chance that one particular unseen card comes our way soon


class Prospects(NamedTuple):
    """What one rank could become. A pair or a five is worth more for a better wait."""

    set: float
    two_sets: float
    pair: float
    five: float  # a set and a pair, or a five-card checki


def promise(hand: Cards, unseen: Counter[Card], rules: HouseRules) -> float:
    """Goes through the ranks, adding up the ways to have got each part of a checki so far."""
    one_set = two_sets = pair = set_and_pair = checki = 0.0
    for kinds in _ranks(rules):
        copies = tuple(sorted([(hand.count(kind), unseen[kind]) for kind in kinds]))
        rank = _prospects(copies, rules.exact_pair)
        checki += set_and_pair * rank.set + pair * rank.two_sets
        checki += two_sets * rank.pair + one_set * rank.five
        set_and_pair += pair * rank.set + one_set * rank.pair + rank.five
        two_sets += one_set * rank.set + rank.two_sets
        pair += rank.pair
        one_set += rank.set
    return checki


@cache
def _ranks(rules: HouseRules) -> list[Cards]:
    return by_rank(KINDS, rules)


@lru_cache(maxsize=1024)
def _prospects(copies: tuple[tuple[int, int], ...], exact_pair: bool) -> Prospects:
    """`copies` says, for each card of the rank, how many we hold and how many are unseen."""
    held, unseen = map(sum, zip(*copies, strict=True))
    one_set, two_sets = _chance(3 - held, unseen), _chance(6 - held, unseen)
    if not exact_pair:
        pair, five = (_chance(n - held, unseen) * _wait(unseen - max(0, n - held)) for n in (2, 5))
        return Prospects(one_set, two_sets, pair, five)
    pair = five = 0.0
    pairs = []
    for mine, left in copies:
        kept = min(mine, 2)
        chance, outs = _chance(2 - kept, left), left - (2 - kept)
        pair += chance * _wait(outs)
        five += chance * _wait(outs) * _chance(3 - (held - kept), unseen - left)
        pairs.append((chance, outs, kept))
    for (chance, outs, kept), (chance_2, outs_2, kept_2) in combinations(pairs, 2):
        fifth = _chance(1 - (held - kept - kept_2), unseen - (4 - kept - kept_2))
        five += chance * chance_2 * fifth * _wait(outs + outs_2)
    return Prospects(one_set, two_sets, pair, five)


@cache
def _chance(needed: int, unseen: int) -> float:
    """That at least so many of these unseen cards come our way."""
    if needed <= 0:
        return 1.0
    lucky = range(needed, unseen + 1)
    return sum(comb(unseen, n) * LUCK**n * (1 - LUCK) ** (unseen - n) for n in lucky)


def _wait(outs: int) -> float:
    """The worth of waiting for so many winning cards. Each extra one adds a little less."""
    return outs / (outs + 3) if outs > 0 else 0.0
