"""Looking ahead in Dwala: guess the unseen cards, and imagine how the game would go on."""

from random import Random

from ....engine.moves import Move
from ....engine.playout import Glance
from ..legal import legal_moves
from ..play import step
from ..redeal import redeal
from ..state import State
from ..view import View
from .simple import basic

GUESSES = 3
HORIZON = 40  # moves


def escapes(view: View, plays: list[Move], rng: Random) -> dict[Move, float]:
    """For each play, the share of the imagined games in which we are not the King."""
    guesses = [redeal(view, rng) for _ in range(GUESSES)]
    return {
        play: sum(_escape(step(guess, play)[0], view.seat, rng) for guess in guesses) / GUESSES
        for play in plays
    }


def _escape(state: State, me: int, rng: Random) -> float:
    """Everybody plays as `basic` does. A game still undecided at the horizon counts a half."""
    for _ in range(HORIZON):
        if not (state.downs[me] or state.hands[me] or state.ups[me]):
            return 1
        if state.outcome:
            return 0
        glance = Glance(legal_moves(state), state.hands[state.turn], state.pile, state.rules)
        state, _ = step(state, basic(glance, rng))
    return 0.5
