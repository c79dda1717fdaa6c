"""Looking ahead in Dwala: guess the unseen cards, and imagine how the game would go on."""

from random import Random

from ....engine.moves import Move
from ....engine.playout import Glance
from ..legal import legal_moves, passes_hands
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
    """Everybody plays low, as `basic` does. A game undecided at the horizon counts a half."""
    for _ in range(HORIZON):
        if not (state.downs[me] or state.hands[me] or state.ups[me]):
            return 1
        if state.outcome:
            return 0
        moves = _with_care(state, me) if state.turn == me else legal_moves(state)
        glance = Glance(moves, state.hands[state.turn], state.pile, state.rules)
        state, _ = step(state, basic(glance, rng))
    return 0.5


def _with_care(state: State, me: int) -> tuple[Move, ...]:
    """Even in imagination we save a red Jack until it would rid us of the biggest hand."""
    moves = legal_moves(state)
    if not passes_hands(state.hands[me], state.rules):
        return moves
    rivals = (hand for seat, hand in enumerate(state.hands) if seat != me)
    due = len(state.hands[me]) - 1 > max(map(len, rivals))
    return tuple(move for move in moves if passes_hands(move.cards, state.rules) == due) or moves
