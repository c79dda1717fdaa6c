"""Pieces that both games use."""

from random import Random

from ..engine.chance import choose
from ..engine.moves import Move
from ..engine.playout import Glance, forgetful


@forgetful
def random_bot(view: Glance, rng: Random) -> Move:
    """Any legal move."""
    moves = view.legal_moves
    return choose(moves, rng) if len(moves) > 1 else moves[0]


def clockwise(players: int, after: int) -> list[int]:
    """Every seat, starting on the left of `after` and ending with it."""
    return [(after + step) % players for step in range(1, players + 1)]
