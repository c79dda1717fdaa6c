"""Bots playing a game to its end, with no history kept."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass
from math import inf
from random import Random
from typing import Any, TypeVar

from ..engine import (
    MOST_MOVES,
    Card,
    CardkitError,
    IllegalMove,
    Kit,
    Memory,
    Move,
    Position,
    seen_by,
)
from ..text import Message, default_name, quote, shown_name
from .blame import chose_badly, failed, going_round

Bot = Callable[[Any, Random], Move | str]  # from a view to a move
Mover = Callable[[Position, Move], None]  # as `Kit.step` is
B = TypeVar("B", bound=Bot)
T = TypeVar("T")
GUARDED_GAMES = 3
_LISTING, _VIEWING = 0.25, 5  # the effort of each legal move, and of a whole view
_passed = Counter[tuple[Kit, Hashable]]()


@dataclass(slots=True)
class Glance:
    """The few fields of a view that the simple bots look at."""

    legal_moves: tuple[Move, ...]
    hand: Sequence[Card] = ()
    pile: Sequence[Card] = ()
    rules: Any = None


@dataclass
class Effort:
    """Work on imagined games, counted in plain moves and not by the clock, so that seeds repeat."""

    spent: float = 0
    limit: float = inf  # past it, a game is broken off


def forgetful(bot: B) -> B:
    """Mark a bot that needs no more than a `Glance`, and always makes a legal move.

    A simulation keeps no memory for it, and makes its forced moves without asking. So that
    it plays the same either way, it must not use `rng` when it has only one move.
    """
    vars(bot)["forgetful"] = bot  # not True, which `functools.wraps` would copy to other bots
    return bot


def is_forgetful(bot: Bot) -> bool:
    return getattr(bot, "forgetful", None) is bot


@forgetful
def random_bot(view: Glance, rng: Random) -> Move:
    """Any legal move."""
    moves = view.legal_moves
    return moves[int(rng.random() * count)] if (count := len(moves)) > 1 else moves[0]


class _BotsFault(CardkitError):
    """Guards would have nothing to add to it."""


def quickly(kit: Kit, work: Callable[..., T], *arguments: object, case: Hashable = None) -> T:
    """`work(kit, ...)` with no guards, once they have passed a few games of this `case`.

    If a rule then fails, the work is done again with them on, as they say where.
    """
    if _passed[kit, case] < GUARDED_GAMES:
        result = work(kit, *arguments)
        _passed[kit, case] += 1
        return result
    try:
        return work(kit.bare, *arguments)
    except _BotsFault:
        raise
    except Exception as error:
        failure = error
    work(kit, *arguments)
    raise failed(kit.book.title, failure) from failure


def play_out(
    kit: Kit,
    table: Position,
    bots: Sequence[Bot],
    rng: Random,
    memories: Sequence[Memory] = (),
    names: Sequence[str] = (),
    step: Mover | None = None,
    most: int | None = None,
    effort: Effort | None = None,
) -> list[Move]:
    """Play on to the end, or for `most` moves. `memories` is what came before `table.facts`."""
    legal_moves, step, facts = kit.legal_moves, step or kit.step, table.facts
    memory = {
        seat: copy(memories[seat]) if memories else Memory()
        for seat, bot in enumerate(bots)
        if not is_forgetful(bot)
    }
    shape = kit.shape(table.players, table.rules)
    caught_up = dict.fromkeys(memory, 0)  # how many of the facts each has had
    table.is_watched = bool(memory) or kit is not kit.bare  # the guards check what is told
    hands = getattr(table, "hand", [()] * len(bots))
    glances = [Glance((), hand, getattr(table, "pile", ()), table.rules) for hand in hands]
    moves: list[Move] = []
    move: Any
    for number in range(1, (most or MOST_MOVES) + 1):
        turn = table.turn
        if turn is None:
            return moves
        legal = legal_moves(table)
        if effort:
            effort.spent += 1 + len(legal) * _LISTING + (turn in memory) * _VIEWING
            if effort.spent > effort.limit:
                return moves
        if turn in memory:
            memory[turn].seen += seen_by(turn, facts[caught_up[turn] :])
            caught_up[turn] = len(facts)
            view = kit.view_class(shape, table, turn, memory[turn], legal)
            try:
                move = bots[turn](view, rng)
            except Exception as error:
                raise _BotsFault(failed(_the_bot(number, turn, names), error).message) from error
            try:
                move = kit.legal_move(table, legal, move)
            except IllegalMove as refusal:
                raise _BotsFault(
                    chose_badly(_the_bot(number, turn, names), move, refusal)
                ) from refusal
        elif len(legal) == 1:
            move = legal[0]
        else:
            glance = glances[turn]
            glance.legal_moves = legal
            move = bots[turn](glance, rng)
        step(table, move)
        moves.append(move)
    if most:
        return moves
    if habit := going_round(kit, moves):  # only now is it certain: a bot may count its swaps
        bot, (kind, final) = _the_bot(MOST_MOVES, turn, names), habit
        raise _BotsFault(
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
