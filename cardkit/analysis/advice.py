"""How good is each move, going only by what the seat to act knows?"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from itertools import chain
from math import comb, inf
from typing import Any

from ..authoring.game import Game, history_of
from ..engine import CardkitError, Move, Slot, in_words
from ..formats.reading import whole
from ..formats.scenario import SEEDS
from ..play import Aim, Bot, Deal, Scoring
from ..text import ENGLISH, N_, Plural, Seat, current, number, tr
from .arguments import bot_name, rollout_bot
from .estimates import Estimate, amount, gap, mean, share
from .job import Job
from .rollouts import ROLLOUTS, Rollouts, choices, shortlist

Shown = Callable[[Move], str]  # a move as its reader sees it
_LEVELS = {
    "random": N_("random bot"),
    "easy": N_("easy bot"),
    "basic": N_("basic bot"),
    "strong": N_("strong bot"),
}


def bot_label(name: str) -> str:
    return tr(_LEVELS[name]) if name in _LEVELS else tr("{name} bot", name=name)


def shown_move(game: Deal, move: Move) -> str:
    """Notation is English, so any other language has the move in words. So has a slot or a seat."""
    if current() is ENGLISH and not any(isinstance(each, Seat | Slot) for each in move.extras):
        return str(move)
    return in_words(move, game.kit.forms, game.setting.names)


def figure(value: float, unit: str) -> str:
    """As `amount`, where there is no room for a word."""
    return number(value, ".0%" if unit == "%" else ".2f")


def between(low: float, high: float, unit: str) -> str:
    return tr("{low} to {high}", low=figure(low, unit), high=figure(high, unit))


def verdict_on(close: Sequence[str], moves: int) -> str:
    """`close` has the best of so many `moves`, and then any that may be as good."""
    if moves == 1:
        return tr("There is nothing to choose here: {move}.", move=close[0])
    if len(close) == 1:
        return tr("Best is {move}: it is ahead by more than luck would explain.", move=close[0])
    if len(close) == moves:
        return tr("These moves cannot be told apart: the gaps could be luck.")
    if len(close) == 2:
        first, second = close
        return tr(
            "The best two, {first} and {second}, cannot be told apart.", first=first, second=second
        )
    return tr(
        "The best {count} moves cannot be told apart, but the rest are behind.", count=len(close)
    )


class Advice:
    """An estimate for each sensibly different move, best first."""

    def __init__(
        self,
        aim: Aim,
        bot: str,
        worths: Mapping[Move, Sequence[float]],
        shown: Shown,
        taken_as_final: Iterable[str] = (),
        passed_over: int = 0,
    ) -> None:
        self._aim, self._bot, self._shown, self._final = aim, bot, shown, set(taken_as_final)
        self._passed_over, self._bounds = passed_over, aim.bounds(chain(*worths.values()))
        ranked = sorted(worths, key=lambda move: -sum(worths[move]))
        self._estimates = {move: self._estimate(worths[move]) for move in ranked}
        self.best = ranked[0]
        self.rollouts = len(worths[self.best])
        # Any move might have come out on top by luck, so every pair counts as a comparison.
        pairs, span = comb(len(ranked), 2), self._bounds[1] - self._bounds[0]
        behind = {move: gap(worths[self.best], worths[move], span, pairs) for move in ranked}
        self._close = [move for move in ranked if behind[move].low <= 0]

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
        return tr("Each number is {meaning}, with its 95% interval.", meaning=self._aim.meaning)

    @property
    def method(self) -> str:
        """Where they come from."""
        kinds = {move.kind for move in self._estimates} & self._final
        dealt = Plural(
            "The cards you cannot see were dealt again {count:,} time, and every move was tried "
            "on each deal.",
            "The cards you cannot see were dealt again {count:,} times, and every move was tried "
            "on each deal.",
        )
        played = tr("The {bot} played the rest, for you too.", bot=bot_label(self._bot))
        moves = (self._shown(Move(kind)) for kind in sorted(kinds))
        final = (tr("A {move} is judged as your last one.", move=move) for move in moves)
        sifted = N_("{count:,} other moves looked worse in a first trial, and are left out.")
        left_out = [tr(sifted, count=self._passed_over)] * bool(self._passed_over)
        return " ".join([*left_out, tr(dealt, count=self.rollouts), played, *final])

    @property
    def verdict(self) -> str:
        """Whether the best move can be told from the others."""
        return verdict_on(list(map(self._shown, self._close)), len(self._estimates))

    def _estimate(self, worths: Sequence[float]) -> Estimate:
        if self._aim.unit == "%":
            return share(round(sum(worths)), len(worths))
        return mean(worths, *self._bounds)

    def __repr__(self) -> str:
        width, unit = max(len(self._shown(move)) for move in self._estimates), self._aim.unit
        lines = [
            f"  {self._shown(move):{width}}  {amount(value, unit):>4}  ({between(low, high, unit)})"
            for move, (value, low, high) in self._estimates.items()
        ]
        return "\n".join([self.verdict, *lines, self.meaning, self.method])


class AdviceJob(Job[Advice]):
    """Of very many moves it compares a few, and any `wanted`. It stops after so much `work`."""

    def __init__(
        self,
        game: Deal,
        rollouts: int = 200,
        seed: int = 1,
        bot: str | Bot = "basic",
        wanted: Iterable[str] = (),
        work: float = inf,
    ) -> None:
        if game.turn is None:
            raise CardkitError("The game is over, so there is no move to advise on.")
        self._game, self._bot = copy(game), rollout_bot(game.kit, bot)
        self._count, self._seed = whole("rollouts", rollouts, ROLLOUTS), whole("seed", seed, SEEDS)
        self._wanted, self._work = set(wanted), work
        self._choices = choices(game.kit, game.view(game.turn))
        self._worths: Mapping[Move, Sequence[float]] = {move: [] for move in self._choices}

    @property
    def result(self) -> Advice:
        game, kit = self._game, self._game.kit
        final = [kind for kind, form in kit.forms.items() if form.made_final_by]
        aim, name = Scoring.of(kit).aim_under(game.rules), bot_name(kit, self._bot)
        passed_over = len(self._choices) - len(self._worths)
        return Advice(aim, name, self._worths, partial(shown_move, game), final, passed_over)

    def _steps(self) -> Iterator[float]:
        moves = yield from shortlist(self._game, self._bot, self._seed)
        moves += [move for move in self._choices if str(move) in self._wanted and move not in moves]
        rollouts = Rollouts(self._game, moves, self._bot, self._seed, self._work)
        self._worths = rollouts.worths
        yield from rollouts.run(self._count)


def advise(game: Game, rollouts: int = 200, seed: int = 1, bot: str | Bot = "basic") -> Advice:
    """Try each move of the seat to act on `rollouts` redeals, with `bot` playing the rest."""
    return AdviceJob(history_of(game), rollouts, seed, bot).finish()
