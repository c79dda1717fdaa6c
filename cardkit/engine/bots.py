"""Bots that can play any game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from .cards import Card
from .chance import choose
from .interface import Bot
from .moves import Move

if TYPE_CHECKING:
    from .kit import Kit

B = TypeVar("B", bound=Bot)
SEARCH_MOVES = 3000  # imagined for each choice, which takes about a tenth of a second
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
    imagined = 0
    while len(worths) > 1 and imagined < SEARCH_MOVES:
        guess, seed = kit.redeal(view, rng).frozen(), int(rng.random() * 2**32)
        for move in worths:
            table, judge, luck = kit.thaw(guess, seed), kit.aim.judge(view.seat), Random(seed)
            judge.apply(table, move)
            length = 1
            while table.outcome is None and length < HORIZON:
                judge.apply(table, choose(kit.legal_moves(table), luck))
                length += 1
            worths[move] += judge.worth(table) if table.outcome else 1 / table.players
            imagined += length
    return max(worths, key=worths.__getitem__)


def within_the_rules(bot: Bot, view: Any, rng: Random) -> Move | str:
    """A bot that was written for other rules, kept to the moves that these allow."""
    try:
        move = bot(view, rng)
    except (LookupError, ValueError):
        move = ""
    return move if move in view.legal_moves else random_bot(view, rng)
