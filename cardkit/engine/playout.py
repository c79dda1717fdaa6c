"""Bots playing a game to its end, with no history kept."""

from collections.abc import Sequence
from random import Random
from typing import Any

from .errors import CardkitError
from .events import Voice, witness
from .game import legal_move
from .moves import Move
from .protocol import Bot, Kit, Memory, State
from .scenario import MOST_MOVES


def play_out(
    kit: Kit, state: State, bots: Sequence[Bot], rng: Random, memories: Sequence[Memory] = ()
) -> tuple[State, list[Move]]:
    """The last state and the moves that led to it. `memories` is what each seat starts with."""
    legal_moves, view, step = kit.legal_moves, kit.view, kit.step
    memory = list(memories) or [kit.blank_memory(len(bots))] * len(bots)
    listeners = [
        (seat, Voice((), seat))
        for seat, bot in enumerate(bots)
        if not getattr(bot, "forgetful", False)
    ]
    moves: list[Move] = []
    for _ in range(MOST_MOVES):
        turn = state.turn
        if turn is None:
            return state, moves
        legal = legal_moves(state)
        try:
            move: Any = bots[turn](view(state, turn, memory[turn], legal), rng)
            if move not in legal:
                move = legal_move(kit, state, legal, move)
        except Exception as error:
            what = error if isinstance(error, CardkitError) else repr(error)
            problem = f"At move {len(moves) + 1}, the bot in seat {turn} failed: {what}"
            raise CardkitError(problem) from error
        state, facts = step(state, move)
        moves.append(move)
        for seat, voice in listeners:
            memory[seat] = kit.remember(memory[seat], seat, witness(facts, kit.tellings, voice))
    raise CardkitError(f"At move {MOST_MOVES}, the bots had still not ended the game.")
