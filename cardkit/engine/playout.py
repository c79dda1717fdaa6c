"""Bots playing a game to its end, with no history kept."""

from collections.abc import Callable, Sequence
from copy import copy
from random import Random
from typing import Any

from .blame import failed, going_round
from .bots import Glance, is_forgetful
from .errors import CardkitError, IllegalMove, quote
from .events import witness
from .interface import Bot
from .kit import Kit
from .moves import Move
from .places import bit_of
from .position import Position
from .scenario import MOST_MOVES
from .views import Memory
from .wording import Message, default_name, shown_name


def play_out(
    kit: Kit,
    table: Position,
    bots: Sequence[Bot],
    rng: Random,
    memories: Sequence[Memory] = (),
    names: Sequence[str] = (),
    apply: Callable[[Position, Move], None] | None = None,
) -> list[Move]:
    """Play on at this table. `memories` is what each seat knew before `table.facts`."""
    legal_moves, apply, facts = kit.legal_moves, apply or kit.apply, table.facts
    memory = {
        seat: copy(memories[seat]) if memories else kit.blank_memory(len(bots))
        for seat, bot in enumerate(bots)
        if not is_forgetful(bot)
    }
    audience = [(bit_of(seat), each.seen) for seat, each in memory.items()]
    table.is_watched = bool(audience)
    hands = getattr(table, "hand", [()] * len(bots))
    glances = [Glance((), hand, getattr(table, "pile", ()), table.rules) for hand in hands]
    moves: list[Move] = []
    move: Any
    for number in range(1, MOST_MOVES + 1):
        turn = table.turn
        if turn is None:
            return moves
        legal = legal_moves(table)
        if turn in memory:
            witness(facts, audience)
            facts.clear()
            view = kit.view(table, turn, memory[turn], legal)
            try:
                move = bots[turn](view, rng)
            except Exception as error:
                raise failed(_the_bot(number, turn, names), error) from error
            try:
                if type(move) is not Move or move not in legal:
                    move = kit.legal_move(table, legal, move)
            except IllegalMove as refusal:
                bot = _the_bot(number, turn, names)
                raise CardkitError(
                    "{bot} chose {move}. {refusal}",
                    bot=bot,
                    move=quote(move),
                    refusal=refusal.message,
                ) from refusal
        elif len(legal) == 1:
            move = legal[0]
        else:
            glance = glances[turn]
            glance.legal_moves = legal
            move = bots[turn](glance, rng)
        apply(table, move)
        moves.append(move)
    if habit := going_round(kit.aim, moves):  # only now is it certain: a bot may count its swaps
        bot, (kind, final) = _the_bot(MOST_MOVES, turn, names), habit
        raise CardkitError(
            "{bot} is still going: it {kind}s for ever. "
            "Make it return {final} when it has no good {kind} left.",
            bot=bot,
            kind=kind,
            final=quote(final),
        )
    raise CardkitError(
        "At move {number}, the bots had still not ended the game.", number=MOST_MOVES
    )


def _the_bot(number: int, seat: int, names: Sequence[str]) -> Message:
    player = shown_name(names[seat] if names else default_name(seat))
    return Message("At move {number}, the bot playing {player}", number=number, player=player)
