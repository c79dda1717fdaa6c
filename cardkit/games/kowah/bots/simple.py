"""Kowah's simpler bots."""

from random import Random

from cardkit.parts import Glance, Move, choose, forgetful, joined

from ..hands import by_rank
from ..moves import DISCARD, DRAW, TAKE
from ..nearness import outline, spare


@forgetful
def basic(view: Glance, rng: Random) -> Move:
    """Takes a discard only to get nearer to checki, discards to stay nearest, calls at once."""
    moves, hand, rules = view.legal_moves, view.hand, view.rules
    if len(moves) == 1:
        return moves[0]
    if moves[0].kind == "draw":
        nine = joined(hand, view.pile[-1:])
        return DRAW if nine.index(view.pile[-1]) in spare(outline(nine, rules)) else TAKE
    if moves[-1].extras:
        return choose([move for move in moves if move.extras], rng)
    return DISCARD[hand[choose(spare(outline(hand, rules)), rng)]]


@forgetful
def easy(view: Glance, rng: Random) -> Move:
    """`basic` with a beginner's slips: it overlooks the pile, and breaks up two of a rank."""
    move = basic(view, rng)
    if move == TAKE and rng.random() < 0.4:
        return DRAW
    if len(view.legal_moves) > 1 and move.cards and not move.extras and rng.random() < 0.25:
        groups = by_rank(view.hand, view.rules)
        loose = [card for alike in groups if len(alike) < 3 for card in alike]
        return DISCARD[choose(loose, rng)] if loose else move
    return move
