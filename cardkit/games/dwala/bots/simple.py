"""Dwala's simpler bots."""

from random import Random

from cardkit.parts import Glance, Move, forgetful

from ..moves import HEIGHT, READY

SHOWY = ("10", "A", "2")


@forgetful
def basic(view: Glance, rng: Random) -> Move:
    """Swaps its highest cards onto the table, and plays all of its lowest playable rank."""
    moves = view.legal_moves  # lowest rank first, and within a rank fewest cards first
    best = moves[0]
    if best.kind == "swap":
        highest, lowest_up = view.hand[-1], best.cards[1]
        return Move("swap", (highest, lowest_up)) if HEIGHT[highest] > HEIGHT[lowest_up] else READY
    height = HEIGHT[best.cards[0]] if best.cards else None
    for move in moves[1:]:
        if not (cards := move.cards) or HEIGHT[cards[0]] != height:
            break
        best = move
    return best


@forgetful
def easy(view: Glance, rng: Random) -> Move:
    """`basic` with a beginner's slips: it forgets to swap, shows off, and overlooks pairs."""
    moves, move = view.legal_moves, basic(view, rng)
    if move.kind == "swap" and rng.random() < 0.7:
        return READY
    if move.kind != "play" or len(moves) == 1:
        return move
    showy = [each for each in moves if len(each.cards) == 1 and each.cards[0].rank in SHOWY]
    if showy and rng.random() < 0.25:
        return showy[-1]
    return moves[0] if rng.random() < 0.5 else move
