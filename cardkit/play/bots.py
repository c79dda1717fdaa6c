"""Bots that can play any game."""

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from math import ceil, log2
from random import Random
from typing import Any

from ..engine import Kit, Move, Part, Position, State
from ..formats.reading import Fields
from .knowledge import Knowledge
from .playout import Bot, forgetful, is_forgetful, play_out, quickly, random_bot
from .scoring import Scoring

SEARCH_MOVES = 30_000  # imagined for each choice, which takes about a fifth of a second
_SETTING_UP = 15  # moves that take as long as a guess at the cards does
HORIZON = 150  # moves, after which an imagined game counts as undecided


class Bots(Part):
    def usual(self) -> dict[str, Bot]:
        """By level. A game's `bots` are laid over these."""
        return {"random": random_bot, "strong": bound(search, self.kit, "strong")}

    @cached_property
    def levels(self) -> Mapping[str, Bot]:
        usual = self.usual()
        for level, bot in list(usual.items()) if self.kit.changed else ():
            kept = bound(_within_the_rules, bot, level)
            usual[level] = forgetful(kept) if is_forgetful(bot) else kept
        return usual | dict(self.kit.game.bots)

    def level(self, name: object) -> str:
        """A game with no `easy` or `basic` bot of its own has `random` stand in."""
        if name in ("easy", "basic") and name not in self.levels:
            return "random"
        return Fields({"bot": name}, ["bot"]).choice("bot", self.levels)

    def named(self, name: object) -> Bot:
        return self.levels[self.level(name)]


def bound(bot: Callable[..., Move | str], first: object, name: str) -> Bot:
    """The bot that a function becomes once it has its first argument."""
    ready = partial(bot, first)
    vars(ready)["__name__"] = name
    return ready


def search(kit: Kit, view: Any, rng: Random) -> Move:
    """Guesses the unseen cards, tries each move, and plays on at random. The best record wins."""
    worths: dict[Move, float] = dict.fromkeys(view.legal_moves, 0.0)
    rounds, judge = ceil(log2(len(worths))), Scoring.of(kit).aim.judge(kit.step, view.seat)
    for _ in range(rounds):  # after each, the worse half of the moves is dropped
        imagined = 0
        while imagined < SEARCH_MOVES / rounds:
            guess, seed = Knowledge.of(kit).redeal(view, rng).frozen(), int(rng.random() * 2**32)
            for move in worths:
                table, length = quickly(kit, _imagine, guess, move, seed)
                worths[move] += judge.worth(table) if table.outcome else 1 / table.players
                imagined += length + _SETTING_UP
        best = sorted(worths, key=lambda move: -worths[move])[: ceil(len(worths) / 2)]
        worths = {move: worths[move] for move in best}
    return next(iter(worths))


def _imagine(kit: Kit, guess: State, move: Move, seed: int) -> tuple[Position, int]:
    """Where random play gets to after this move, and in how many moves."""
    table = kit.thaw(guess, seed)
    kit.step(table, move)
    rest = play_out(kit, table, [random_bot] * table.players, Random(seed), most=HORIZON - 1)
    return table, 1 + len(rest)


def _within_the_rules(bot: Bot, view: Any, rng: Random) -> Move | str:
    """A bot that was written for other rules, kept to the moves that these allow."""
    try:
        move = bot(view, rng)
    except (LookupError, ValueError):
        move = ""
    return move if move in view.legal_moves else random_bot(view, rng)
