"""Bots that can play any game."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from random import Random
from typing import Any

from ..engine import Kit, Move, Part, shuffled
from ..formats.reading import Fields
from .playout import Bot, forgetful, is_forgetful, random_bot
from .sample import Sample
from .search import HORIZON, SHORTLIST, Search

STRONG_WORK, BASIC_WORK = 60_000, 200  # effort for each choice
_NEAR = 24  # moves that `basic` looks ahead, in a game that scores only at its end
_SLIPS = 0.3


class Bots(Part):
    def usual(self) -> dict[str, Bot]:
        """By level. A game's `bots` are laid over these."""
        return {}

    @cached_property
    def _for_any_game(self) -> dict[str, Bot]:
        plain = {bot.__name__: bound(bot, self.kit, bot.__name__) for bot in (easy, basic, strong)}
        return {"random": random_bot, **plain}

    @cached_property
    def levels(self) -> Mapping[str, Bot]:
        return self._for_any_game | self.own

    @cached_property
    def own(self) -> dict[str, Bot]:
        """Those that were written for this game."""
        usual = self.usual()
        for level, bot in list(usual.items()) if self.kit.changed else ():
            kept = bound(_within_the_rules, bot, level)
            usual[level] = forgetful(kept) if is_forgetful(bot) else kept
        return usual | dict(self.kit.game.bots)

    def level(self, name: object) -> str:
        return Fields({"bot": name}, ["bot"]).choice("bot", self.levels)

    def named(self, name: object) -> Bot:
        return self.levels[self.level(name)]

    def in_imagination(self, bot: Bot) -> Bot:
        """The `basic` that suits any game searches, which is too slow inside a search."""
        return random_bot if bot is self._for_any_game["basic"] else bot


def bound(bot: Callable[..., Move | str], first: object, name: str) -> Bot:
    """The bot that a function becomes once it has its first argument."""
    ready = partial(bot, first)
    vars(ready)["__name__"] = name
    return ready


def strong(kit: Kit, view: Any, rng: Random) -> Move:
    """Tries each move on many guesses at the unseen cards, with `basic` playing the rest."""
    moves, bots = list(view.legal_moves), Bots.of(kit)
    if len(moves) == 1:
        return moves[0]  # type: ignore[no-any-return]
    rest = bots.in_imagination(bots.named("basic"))
    # Far ahead, random play only adds noise to the points that are in sight.
    is_noisy = rest is random_bot and Sample.of(kit).scores_as_it_goes
    search = Search(kit, view, rng, rest, STRONG_WORK, 2 * _NEAR if is_noisy else HORIZON)
    usual = rest(view, rng)
    first = [move for move in moves if move == usual]
    if len(moves) > SHORTLIST:
        list(search.sift(moves, share=0.5))
    return search.best(first + search.shortlist(moves))


def basic(kit: Kit, view: Any, rng: Random) -> Move:
    """Looks a little way ahead. If nothing is at stake there, it sheds its lowest cards."""
    moves = list(shuffled(view.legal_moves, rng))
    if len(moves) > 1 and rng.random() > 0.1:  # or a habit could keep a game from ending
        moves.sort(key=lambda move: (-len(move.cards), sum(map(kit.rules.height, move.cards))))
    if len(moves := moves[:SHORTLIST]) == 1:
        return moves[0]  # type: ignore[no-any-return]
    horizon = len(view.points) if Sample.of(kit).scores_as_it_goes else _NEAR
    search = Search(kit, view, rng, random_bot, BASIC_WORK, horizon)
    return search.best(moves, gives_up=True)


def easy(kit: Kit, view: Any, rng: Random) -> Move | str:
    """`basic`, with a slip now and then."""
    return (random_bot if rng.random() < _SLIPS else Bots.of(kit).named("basic"))(view, rng)


def _within_the_rules(bot: Bot, view: Any, rng: Random) -> Move | str:
    """A bot that was written for other rules, kept to the moves that these allow."""
    try:
        move = bot(view, rng)
    except (LookupError, ValueError):
        move = ""
    return move if move in view.legal_moves else random_bot(view, rng)
