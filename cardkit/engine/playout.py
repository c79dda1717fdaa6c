"""Bots playing a game to its end, with no history kept."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from .blame import bot_failed, going_round
from .cards import Cards
from .errors import CardkitError, IllegalMove, quote
from .events import Voice, witness
from .game import legal_move
from .moves import Move
from .protocol import Bot, Kit, Memory, State
from .scenario import MOST_MOVES, default_name

B = TypeVar("B", bound=Bot)


@dataclass(slots=True)
class Glance:
    """The few fields of a view that the simple bots look at."""

    legal_moves: tuple[Move, ...]
    hand: Cards
    pile: Cards
    rules: Any


def forgetful(bot: B) -> B:
    """Mark a built-in bot that needs no more than a `Glance`, and always makes a legal move.

    A simulation keeps no memory for it, and makes its forced moves without asking. So that
    it plays the same either way, it must not use `rng` when it has only one move.
    """
    vars(bot)["forgetful"] = bot  # not True, which `functools.wraps` would copy to other bots
    return bot


def is_forgetful(bot: Bot) -> bool:
    return getattr(bot, "forgetful", None) is bot


def play_out(
    kit: Kit,
    state: State,
    bots: Sequence[Bot],
    rng: Random,
    memories: Sequence[Memory] = (),
    names: Sequence[str] = (),
) -> tuple[State, list[Move]]:
    """The last state and the moves that led to it. `memories` is what each seat starts with."""
    legal_moves, step = kit.legal_moves, kit.step
    glance = Glance((), (), (), state.rules)  # filled in afresh for each choice
    memory = list(memories) or [kit.blank_memory(len(bots))] * len(bots)
    listeners = {seat: Voice((), seat) for seat, bot in enumerate(bots) if not is_forgetful(bot)}
    moves: list[Move] = []
    move: Any
    for number in range(1, MOST_MOVES + 1):
        turn = state.turn
        if turn is None:
            return state, moves
        legal = legal_moves(state)
        if turn in listeners:
            view = kit.view(state, turn, memory[turn], legal)
            try:
                move = bots[turn](view, rng)
            except Exception as error:
                raise bot_failed(_the_bot(number, turn, names), error) from error
            try:
                move = legal_move(kit, state, legal, move)
            except IllegalMove as refusal:
                who = _the_bot(number, turn, names)
                raise CardkitError(f"{who} chose {quote(move)}. {refusal}") from refusal
        elif len(legal) == 1:
            move = legal[0]
        else:
            glance.legal_moves, glance.hand, glance.pile = legal, state.hands[turn], state.pile
            move = bots[turn](glance, rng)
        state, facts = step(state, move)
        moves.append(move)
        if listeners:
            for seat, voice in listeners.items():
                memory[seat] = kit.remember(memory[seat], seat, witness(facts, kit.tellings, voice))
    if habit := going_round(kit, moves):  # only now is it certain, as a bot may count its swaps
        raise CardkitError(f"{_the_bot(MOST_MOVES, turn, names)} is still going: it {habit}")
    raise CardkitError(f"At move {MOST_MOVES}, the bots had still not ended the game.")


def _the_bot(number: int, seat: int, names: Sequence[str]) -> str:
    return f"At move {number}, the bot playing {names[seat] if names else default_name(seat)}"
