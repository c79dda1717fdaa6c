"""Kowah's simpler bots, and their measure of how near a hand is to checki."""

from functools import cache, lru_cache
from itertools import product
from random import Random

from ....engine.cards import Cards, joined, without
from ....engine.chance import choose
from ....engine.moves import Move
from ....engine.protocol import forgetful
from ..hands import HouseRules, by_rank, pairs
from ..legal import DISCARD, DRAW, TAKE
from ..view import View

Shape = tuple[int, bool]  # of one rank: how many cards, and whether two of them are a pair


@lru_cache(maxsize=1024)
def useful(hand: Cards, rules: HouseRules) -> int:
    """How many of these sorted cards could be part of one checki, which has eight."""
    shapes = [(len(alike), bool(pairs(alike, rules))) for alike in by_rank(hand, rules)]
    return _best_fit(tuple(sorted(shapes)))


@cache
def _best_fit(shapes: tuple[Shape, ...]) -> int:
    """Try every choice of ranks for the two sets and the pair."""
    best = 0
    for *set_ranks, pair_rank in product(range(len(shapes)), repeat=3):
        left = [count for count, _ in shapes]
        used = 2 if shapes[pair_rank][1] else 1
        left[pair_rank] -= used
        for rank in set_ranks:
            taken = min(3, left[rank])
            left[rank] -= taken
            used += taken
        best = max(best, used)
    return best


@forgetful
def basic(view: View, rng: Random) -> Move:
    """Takes a discard only to get nearer to checki, discards to stay nearest, calls at once."""
    moves, hand, rules = view.legal_moves, view.hand, view.rules
    if len(moves) == 1:
        return moves[0]
    if moves[0] == DRAW:
        nearer = useful(joined(hand, view.pile[-1:]), rules) > useful(hand, rules)
        return TAKE if nearer else DRAW
    if moves[-1].checki:
        return choose([move for move in moves if move.checki], rng)
    spare = [card for card in hand if useful(without(hand, [card]), rules) == useful(hand, rules)]
    return DISCARD[choose(spare, rng)]


@forgetful
def easy(view: View, rng: Random) -> Move:
    """`basic` with a beginner's slips: it overlooks the pile, and breaks up two of a rank."""
    move = basic(view, rng)
    if move == TAKE and rng.random() < 0.4:
        return DRAW
    if len(view.legal_moves) > 1 and move.cards and not move.checki and rng.random() < 0.25:
        loose = [
            card for alike in by_rank(view.hand, view.rules) if len(alike) < 3 for card in alike
        ]
        return DISCARD[choose(loose, rng)] if loose else move
    return move
