"""How near a Kowah hand is to checki.

That depends only on how each card of the sorted hand compares with the next, which we write
down as the hand's *outline*: `=` for a pair, `~` for the same rank, and a space otherwise.

    3H 3H 3D 5S 5D 8S QC KC   has the outline   "=~ ~  ~"

Millions of hands share a few thousand outlines, so the answers are worth remembering.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

from cardkit.parts import Card

from .hands import KINDS, HouseRules, pairs, ranks

PAIR, SAME_RANK, UNLIKE = "=", "~", " "


def outline(hand: Sequence[Card], rules: HouseRules) -> str:
    links = _links(rules)
    shape, before = "", hand[0]
    for card in hand[1:]:
        shape += links[before][card]
        before = card
    return shape


@cache
def _links(rules: HouseRules) -> dict[Card, dict[Card, str]]:
    def link(one: Card, other: Card) -> str:
        if ranks(rules)[one] != ranks(rules)[other]:
            return UNLIKE
        return PAIR if pairs((one, other), rules) else SAME_RANK

    return {one: {other: link(one, other) for other in KINDS} for one in KINDS}


def nearness(hand: Sequence[Card], rules: HouseRules) -> int:
    return useful(outline(hand, rules))


@lru_cache(maxsize=2048)
def useful(shape: str) -> int:
    """How many cards of a hand with this outline could be part of one checki, which has eight."""
    groups = shape.split(UNLIKE)
    best = 0
    for pair_rank, group in enumerate(groups):
        counts = [len(links) + 1 for links in groups]
        used = 2 if PAIR in group else 1
        counts[pair_rank] -= used
        for _ in range(2):  # each set comes from whichever rank has most cards left
            counts.sort()
            taken = min(3, counts[-1])
            counts[-1] -= taken
            used += taken
        best = max(best, used)
    return best


@lru_cache(maxsize=2048)
def spare(shape: str) -> tuple[int, ...]:
    """The places in the hand from which a card can go and leave it just as near to checki."""
    places = range(len(shape) + 1)
    return tuple(place for place in places if useful(_less(shape, place)) == useful(shape))


def _less(shape: str, place: int) -> str:
    """The outline without one card, whose neighbours are then joined by its weaker link."""
    if place in (0, len(shape)):
        return shape[:-1] if place else shape[1:]
    weaker = min(shape[place - 1 : place + 1], key=(UNLIKE + SAME_RANK + PAIR).index)
    return shape[: place - 1] + weaker + shape[place + 1 :]
