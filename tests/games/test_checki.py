"""Checki detection against a brute force written straight from K6, K7 and K8."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from cardkit.engine.cards import without
from cardkit.games.kowah.hands import KINDS, HouseRules, checki_options, waits


def brute_force(eight, rules):
    def rank(card):
        return "1" if rules.ones_together and card.rank in ("A", "J", "Q", "K") else card.rank

    def alike(cards):
        return len({rank(card) for card in cards}) == 1

    found = {}
    for pair in combinations(eight, 2):
        six = without(eight, pair)
        is_pair = pair[0] == pair[1] if rules.exact_pair else alike(pair)
        if is_pair and any(alike(s) and alike(without(six, s)) for s in combinations(six, 3)):
            wins = [c for c in KINDS if (c == pair[0] if rules.exact_pair else alike([c, *pair]))]
            found[pair] = set(wins)
    for five in combinations(eight, 5) if rules.exact_pair else ():
        paired = {card for card, copies in Counter(five).items() if copies >= 2}
        if alike(five) and alike(without(eight, five)) and not alike(eight) and len(paired) == 2:
            found[five] = paired
    return found


@pytest.mark.parametrize("ones_together", [True, False])
@pytest.mark.parametrize("exact_pair", [True, False])
@pytest.mark.slow
def test_k7_k8_checki_agrees_with_brute_force(ones_together, exact_pair):
    rules, rng, sizes = HouseRules(ones_together, exact_pair), Random(5), Counter()
    for _ in range(1500):
        # A few ranks at a time, or hardly any hand would be checki.
        ranks = rng.sample(["AJQK", "2", "5", "9"], rng.randint(1, 3))
        pool = [card for card in KINDS * 4 if any(card.rank in each for each in ranks)]
        eight = tuple(sorted(rng.sample(pool, 8)))
        options = checki_options(eight, rules)
        assert {laid: waits(laid, rules) for laid in options} == brute_force(eight, rules), eight
        sizes.update(map(len, options))
    assert sizes[2] > 100
    assert (sizes[5] > 20) == exact_pair
