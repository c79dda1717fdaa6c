"""Looking ahead in Dwala: guess the unseen cards, and imagine how the game would go on."""

from random import Random
from typing import Any

from cardkit.parts import Glance, Kit, Knowledge, Move, State, View, forgetful, play_out, quickly

from .simple import basic

GUESSES = 6  # in every other one, the others save their red Jacks too
HORIZON = 40  # moves, with the play itself


def escapes(kit: Kit, view: View, plays: list[Move], rng: Random) -> dict[Move, float]:
    """For each play, the share of the imagined games in which we are not the King."""
    guesses = [Knowledge.of(kit).redeal(view, rng).frozen() for _ in range(GUESSES)]

    def share(play: Move) -> float:
        tried = (quickly(kit, _escape, guess, play, rng, n % 2) for n, guess in enumerate(guesses))
        return sum(tried) / GUESSES

    return {play: share(play) for play in plays}


def _escape(kit: Kit, guess: State, play: Move, rng: Random, are_careful: int) -> float:
    """Everybody plays low, as `basic` does. A game undecided at the horizon counts a half."""
    table, me = kit.thaw(guess), guess.turn or 0
    rules: Any = kit.rules

    @forgetful
    def careful(view: Glance, rng: Random) -> Move:
        """Saves a red Jack until it would be rid of the biggest hand."""
        if rules.passes_hands(mine := view.hand, view.rules):
            due = len(mine) - 1 > max(len(hand) for hand in table.hand if hand is not mine)
            timely = (m for m in view.legal_moves if rules.passes_hands(m.cards, view.rules) == due)
            view.legal_moves = tuple(timely) or view.legal_moves
        return basic(view, rng)

    kit.step(table, play)
    bots = [careful if seat == me or are_careful else basic for seat in range(table.players)]
    play_out(kit, table, bots, rng, most=HORIZON - 1)
    if not rules.is_in(table, me):
        return 1
    return 0 if table.outcome else 0.5
