"""Dwala's simpler bots."""

from random import Random

from ....engine.chance import choose
from ....engine.moves import Move
from ....engine.protocol import forgetful
from ..legal import HEIGHT, READY
from ..view import View


@forgetful
def basic(view: View, rng: Random) -> Move:
    """Swaps its highest cards onto the table, and plays all of its lowest playable rank."""
    moves = view.legal_moves
    if view._swapping:
        hand, up = view.hand, view._ups[view.seat]
        if hand and up and HEIGHT[hand[-1]] > HEIGHT[up[0]]:
            return Move("swap", (hand[-1], up[0]))
        return READY
    best = moves[0]  # moves come lowest rank first, and within a rank fewest cards first
    for move in moves[1:]:
        if not move.cards or move.cards[0].rank != best.cards[0].rank:
            break
        best = move
    return best


@forgetful
def easy(view: View, rng: Random) -> Move:
    """`basic` with a beginner's slips: it stops swapping early, wastes high cards, splits pairs."""
    move = basic(view, rng)
    if move.kind == "swap" and rng.random() < 0.5:
        return READY
    if move.kind == "play" and rng.random() < 0.3:
        return choose([each for each in view.legal_moves if len(each.cards) == 1], rng)
    return move
