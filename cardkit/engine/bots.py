"""Bots that can play any game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, log2
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from .cards import Card
from .chance import choose
from .interface import Bot
from .moves import Move

if TYPE_CHECKING:
    from .kit import Kit

B = TypeVar("B", bound=Bot)
SEARCH_MOVES = 30_000  # imagined for each choice, which takes about a fifth of a second
_SETTING_UP = 15  # moves that take as long as a guess at the cards does
HORIZON = 150  # moves, after which an imagined game counts as undecided


@dataclass(slots=True)
class Glance:
    """The few fields of a view that the simple bots look at."""

    legal_moves: tuple[Move, ...]
    hand: Sequence[Card] = ()
    pile: Sequence[Card] = ()
    rules: Any = None


def forgetful(bot: B) -> B:
    """Mark a built-in bot that needs no more than a `Glance`, and always makes a legal move.

    A simulation keeps no memory for it, and makes its forced moves without asking. So that
    it plays the same either way, it must not use `rng` when it has only one move.
    """
    vars(bot)["forgetful"] = bot  # not True, which `functools.wraps` would copy to other bots
    return bot


def is_forgetful(bot: Bot) -> bool:
    return getattr(bot, "forgetful", None) is bot


def bound(bot: Callable[..., Move | str], first: object, name: str) -> Bot:
    """The bot that a function becomes once it has its first argument."""
    ready = partial(bot, first)
    vars(ready)["__name__"] = name
    return ready


@forgetful
def random_bot(view: Glance, rng: Random) -> Move:
    """Any legal move."""
    moves = view.legal_moves
    return choose(moves, rng) if len(moves) > 1 else moves[0]


def search(kit: "Kit", view: Any, rng: Random) -> Move:
    """Guesses the unseen cards, tries each move, and plays on at random. The best record wins."""
    worths: dict[Move, float] = dict.fromkeys(view.legal_moves, 0.0)
    rounds, judge = ceil(log2(len(worths))), kit.aim.judge(view.seat)
    for _ in range(rounds):  # after each, the worse half of the moves is dropped
        imagined = 0
        while imagined < SEARCH_MOVES / rounds:
            guess, seed = kit.redeal(view, rng).frozen(), int(rng.random() * 2**32)
            for move in worths:
                table, length = kit.run(kit.imagine, guess, move, seed, HORIZON)
                worths[move] += judge.worth(table) if table.outcome else 1 / table.players
                imagined += length + _SETTING_UP
        best = sorted(worths, key=lambda move: -worths[move])[: ceil(len(worths) / 2)]
        worths = {move: worths[move] for move in best}
    return next(iter(worths))


def within_the_rules(bot: Bot, view: Any, rng: Random) -> Move | str:
    """A bot that was written for other rules, kept to the moves that these allow."""
    try:
        move = bot(view, rng)
    except (LookupError, ValueError):
        move = ""
    return move if move in view.legal_moves else random_bot(view, rng)
