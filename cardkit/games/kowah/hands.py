"""Kowah's pack, and the shapes that a hand can make: sets, pairs and checki."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, groupby
from typing import NamedTuple

from cardkit.parts import Card, Cards, cards

# K2. Sorted, cards of one rank are neighbours, the ones (J Q K A) included.
KINDS: Cards = tuple(
    sorted(cards("JC QC KC " + " ".join(r + s for r in "A23456789" for s in "SHD")))
)
COPIES = 4
HAND_SIZE = 8


class HouseRules(NamedTuple):
    ones_together: bool = True
    exact_pair: bool = True
    points: tuple[int, ...] = (1, 2, 3)  # for a single, a double and a triple game
    copies: int = COPIES


@cache
def ranks(rules: HouseRules) -> dict[Card, str]:
    """K3: the rank that each card counts as."""
    return {
        card: "1" if rules.ones_together and card.rank in "AJQK" else card.rank for card in KINDS
    }


def by_rank(hand: Sequence[Card], rules: HouseRules) -> list[Cards]:
    """A sorted hand cut into its ranks."""
    return [tuple(alike) for _, alike in groupby(hand, ranks(rules).__getitem__)]


def pairs(alike: Cards, rules: HouseRules) -> list[Cards]:
    """K6: the distinct pairs among sorted cards of one rank."""
    twos = dict.fromkeys(combinations(alike, 2))
    return [two for two in twos if two[0] == two[1] or not rules.exact_pair]


def checki_options(eight: Cards, rules: HouseRules) -> list[Cards]:
    """K7 and K8: everything that these eight sorted cards may lay down."""
    not_sets = [alike for alike in by_rank(eight, rules) if len(alike) % 3]
    if len(not_sets) != 1:
        return []
    alike = not_sets[0]
    options = pairs(alike, rules)
    if rules.exact_pair and len(alike) == 5 and len(options) == 2:
        options.append(alike)
    return options


@cache
def waits(laid: Cards, rules: HouseRules) -> frozenset[Card]:
    """The cards that complete a laid checki."""
    if rules.exact_pair or not laid:
        return frozenset(pair[0] for pair in pairs(laid, rules))
    rank = ranks(rules)
    return frozenset(card for card in KINDS if rank[card] == rank[laid[0]])


def claimant(
    laid: Sequence[Sequence[Card]], rules: HouseRules, card: Card, source: int, drawn: bool
) -> int | None:
    """K10 and K11: who claims a card that `source` has just drawn or discarded, if anyone."""
    for step in range(0 if drawn else 1, len(laid)):
        seat = (source + step) % len(laid)
        if laid[seat] and card in waits(tuple(laid[seat]), rules):
            return seat
    return None
