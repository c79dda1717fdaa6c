"""Looking ahead in Dwala: guess the unseen cards, and imagine how the game would go on."""

from random import Random

from ....engine.bots import Glance
from ....engine.kit import Kit
from ....engine.moves import Move
from ....engine.position import Position, State
from ....engine.views import View
from .simple import basic

GUESSES = 3
HORIZON = 40  # moves


def escapes(kit: Kit, view: View, plays: list[Move], rng: Random) -> dict[Move, float]:
    """For each play, the share of the imagined games in which we are not the King."""
    guesses = [kit.redeal(view, rng).frozen() for _ in range(GUESSES)]
    return {
        play: sum(_escape(kit, guess, play, rng) for guess in guesses) / GUESSES for play in plays
    }


def _escape(kit: Kit, guess: State, play: Move, rng: Random) -> float:
    """Everybody plays low, as `basic` does. A game undecided at the horizon counts a half."""
    table, me = kit.thaw(guess), guess.turn
    kit.apply(table, play)
    for _ in range(HORIZON):
        if not kit.rules.is_in(table, me):
            return 1
        if table.outcome:
            return 0
        moves = _with_care(kit, table) if table.turn == me else kit.legal_moves(table)
        kit.apply(table, basic(Glance(moves, table.hand[table.turn]), rng))
    return 0.5


def _with_care(kit: Kit, table: Position) -> tuple[Move, ...]:
    """Even in imagination we save a red Jack until it would rid us of the biggest hand."""
    moves, mine, passes_hands = (
        kit.legal_moves(table),
        table.hand[table.turn],
        kit.rules.passes_hands,
    )
    if not passes_hands(mine, table.rules):
        return moves
    due = len(mine) - 1 > max(len(hand) for hand in table.hand if hand is not mine)
    return tuple(move for move in moves if passes_hands(move.cards, table.rules) == due) or moves
