"""How good is each move, going only by what the seat to act knows?"""

from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import Any

from ..engine.cards import how_many
from ..engine.errors import CardkitError
from ..engine.game import Game, history_of
from ..engine.history import History
from ..engine.interface import Aim, Bot
from ..engine.moves import Move
from ..engine.scenario import SEEDS
from .arguments import a_bot, bot_name, whole
from .estimates import Estimate, amount, gap, mean, share
from .job import Job
from .rollouts import ROLLOUTS, Rollouts, choices


class Advice:
    """An estimate for each sensibly different move, best first."""

    def __init__(self, aim: Aim, bot: str, worths: Mapping[Move, Sequence[float]]) -> None:
        self._aim, self._bot = aim, bot
        ranked = sorted(worths, key=lambda move: -sum(worths[move]))
        self._estimates = {move: self._estimate(worths[move]) for move in ranked}
        self.best = ranked[0]
        self.rollouts = len(worths[self.best])
        # Any move might have come out on top by luck, so every pair counts as a comparison.
        pairs = comb(len(ranked), 2)
        self._close = [
            move
            for move in ranked
            if gap(worths[self.best], worths[move], aim.most, pairs).low <= 0
        ]

    def rows(self) -> list[dict[str, Any]]:
        """One dict a move. `close` is true of the best, and of any that may be as good."""
        return [
            {
                "move": str(move),
                "estimate": value,
                "low": low,
                "high": high,
                "close": move in self._close,
            }
            for move, (value, low, high) in self._estimates.items()
        ]

    @property
    def meaning(self) -> str:
        """What the numbers are."""
        return f"Each number is {self._aim.meaning}, with its 95% interval."

    @property
    def method(self) -> str:
        """Where they come from."""
        kinds = {move.kind for move in self._estimates} & self._aim.made_final_by.keys()
        return (
            f"The cards you cannot see were dealt again {how_many(self.rollouts, 'time')}, and "
            f"every move was tried on each deal. The {self._bot} bot played the rest, for you too."
        ) + "".join(f" A {kind} is judged as your last one." for kind in sorted(kinds))

    @property
    def verdict(self) -> str:
        """Whether the best move can be told from the others."""
        close, moves = self._close, len(self._estimates)
        if moves == 1:
            return f"There is nothing to choose here: {self.best}."
        if len(close) == 1:
            return f"Best is {self.best}: it is ahead by more than luck would explain."
        if len(close) == moves:
            return "These moves cannot be told apart: the gaps could be luck."
        if len(close) == 2:
            return f"The best two, {close[0]} and {close[1]}, cannot be told apart."
        return f"The best {len(close)} moves cannot be told apart, but the rest are behind."

    def _estimate(self, worths: Sequence[float]) -> Estimate:
        if self._aim.unit == "%":
            return share(round(sum(worths)), len(worths))
        return mean(worths, 0, self._aim.most)

    def __repr__(self) -> str:
        width = max(len(str(move)) for move in self._estimates)
        lines = []
        for move, estimate in self._estimates.items():
            value, low, high = (amount(each, self._aim.unit) for each in estimate)
            lines.append(f"  {move!s:{width}}  {value:>4}  ({low.split()[0]} to {high.split()[0]})")
        return "\n".join([self.verdict, *lines, self.meaning, self.method])


class AdviceJob(Job[Advice]):
    def __init__(
        self, game: History, rollouts: int = 200, seed: int = 1, bot: str | Bot = "basic"
    ) -> None:
        kit = game.kit
        if game.turn is None:
            raise CardkitError("The game is over, so there is no move to advise on.")
        player, moves = a_bot(kit, bot), choices(kit, game.view(game.turn))
        self._aim, self._bot = kit.aim_under(game.rules), bot_name(kit, player)
        self._wanted = whole("rollouts", rollouts, ROLLOUTS)
        self._rollouts = Rollouts(game, moves, player, whole("seed", seed, SEEDS))

    @property
    def result(self) -> Advice:
        return Advice(self._aim, self._bot, self._rollouts.worths)

    def _steps(self) -> Iterator[float]:
        return self._rollouts.run(self._wanted)


def advise(game: Game, rollouts: int = 200, seed: int = 1, bot: str | Bot = "basic") -> Advice:
    """Try each move of the seat to act on `rollouts` redeals, with `bot` playing the rest."""
    return AdviceJob(history_of(game), rollouts, seed, bot).finish()
