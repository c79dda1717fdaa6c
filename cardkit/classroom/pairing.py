"""Seating a round: like scores together, and as few repeats as can be found."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations, product
from math import ceil
from random import Random

from ..engine import shuffled

Player = int | None  # a pupil, or a bot
_REPEAT = 1000  # costs more than any gap between scores


def seat_round(
    scores: Mapping[int, int], size: int, earlier: list[list[Player]], rng: Random
) -> list[list[Player]]:
    """Tables of `size`, the leaders' first. Bots are spread out, among the lowest scores."""
    met = Counter(frozenset(two) for table in earlier for two in combinations(table, 2))
    ranked = sorted(shuffled(scores, rng), key=lambda pupil: -scores[pupil])
    count, tables = ceil(len(ranked) / size), list[list[Player]]()
    for left in range(count, 0, -1):
        people = ceil(len(ranked) / left)
        tables.append([*ranked[:people], *[None] * (size - people)])
        ranked = ranked[people:]

    def cost(table: list[Player]) -> int:
        points = [scores[each] for each in table if each is not None]
        repeats = sum(met[frozenset(two)] for two in combinations(table, 2))
        return _REPEAT * repeats + sum((a - b) ** 2 for a, b in combinations(points, 2))

    improved = True
    while improved:  # each swap lowers the cost, so it ends
        improved = False
        for one, other in combinations(tables, 2):
            for a, b in product(range(size), repeat=2):
                if one[a] is None or other[b] is None:
                    continue
                before = cost(one) + cost(other)
                one[a], other[b] = other[b], one[a]
                if cost(one) + cost(other) < before:
                    improved = True
                else:
                    one[a], other[b] = other[b], one[a]
    return [list(shuffled(table, rng)) for table in tables]
