"""The moments of a game that mattered most, judged by what the player knew then.

Among dozens of moves some look bad by luck alone. So a quick look at every move only names
suspects. Each is then tried on fresh redeals, and that second measure is the one reported.
"""

from collections.abc import Generator, Iterator, Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple

from ..authoring.game import Game, history_of
from ..engine import Move, derive
from ..formats.reading import whole
from ..formats.scenario import SEEDS
from ..play import Aim, Bot, Deal, Scoring
from ..text import N_, Plural, Template, tr
from .advice import Shown, bot_label, shown_move
from .arguments import bot_name, rollout_bot
from .estimates import Estimate, amount
from .job import Job
from .rollouts import ROLLOUTS, Rollouts, shortlist

SUSPECTS, MOMENTS = 6, 3
QUICK_LOOK = 15  # uses one redeal for every so many of the second look


class Moment(NamedTuple):
    step: int  # how many moves came before it
    move: Move
    better: Move
    loss: Estimate


def at_move(step: int) -> str:
    """The heading of what happened after so many moves."""
    return tr("Move {number}:", number=step + 1)


class Review:
    """The moves that clearly cost something, costliest first."""

    def __init__(
        self, aim: Aim, bot: str, decisions: int, moments: Sequence[Moment], shown: Shown
    ) -> None:
        self._aim, self._bot, self._decisions, self._shown = aim, bot, decisions, shown
        self._moments = sorted(moments, key=lambda moment: -moment.loss.value)[:MOMENTS]

    def rows(self) -> list[dict[str, Any]]:
        """One dict a moment. `step` is the number of moves made before it."""
        return [
            {
                "step": step,
                "move": str(move),
                "better": str(better),
                "loss": loss.value,
                "low": loss.low,
                "high": loss.high,
                "sentence": self._sentence(move, better, loss.value),
            }
            for step, move, better, loss in self._moments
        ]

    def _sentence(self, move: Move, better: Move, loss: float) -> str:
        gain = amount(loss, self._aim.unit)
        if self._aim.unit == "%":
            gain = tr("{gap:.0f} percentage points", gap=100 * loss)
        sentence = N_("“{better}” in place of “{move}” would have added about {gain} to {meaning}.")
        moves = {"better": self._shown(better), "move": self._shown(move)}
        return tr(sentence, **moves, gain=gain, meaning=self._aim.meaning)

    @property
    def verdict(self) -> str:
        if not self._decisions:
            return tr("You had no choices to make, so there is nothing to review.")
        made = Plural("You made {count} choice.", "You made {count} choices.")
        found: Template = N_("No other move was better by more than luck would explain.")
        if self._moments:
            found = Plural(
                "Another move was clearly better at {count} moment.",
                "Another move was clearly better at {count} moments.",
            )
        return f"{tr(made, count=self._decisions)} {tr(found, count=len(self._moments))}"

    @property
    def method(self) -> str:
        judged = tr("Each move is judged by what you knew then, not by how the cards fell.")
        played = tr("The {bot} played the rest, for you too.", bot=bot_label(self._bot))
        return f"{judged} {played}"

    def __repr__(self) -> str:
        lines = [f"  {at_move(row['step'])} {row['sentence']}" for row in self.rows()]
        return "\n".join([self.verdict, *lines, self.method])


class ReviewJob(Job[Review]):
    def __init__(
        self,
        game: Deal,
        seat: int = 0,
        rollouts: int = 300,
        seed: int = 1,
        bot: str | Bot = "basic",
    ) -> None:
        self._game, self._kit = copy(game), game.kit
        self._seat = whole("seat", seat, range(len(game.names)))
        self._rollouts = whole("rollouts", rollouts, ROLLOUTS)
        self._seed, self._bot = whole("seed", seed, SEEDS), rollout_bot(self._kit, bot)
        self._decisions = 0
        self._moments: list[Moment] = []

    @property
    def result(self) -> Review:
        name = bot_name(self._kit, self._bot)
        shown = partial(shown_move, self._game)
        return Review(Scoring.of(self._kit).aim, name, self._decisions, self._moments, shown)

    def _steps(self) -> Iterator[float]:
        suspects = yield from self._quick_look()
        for number, (step, move, better, _) in enumerate(suspects):
            seed = derive(self._seed, f"second look {step}")
            tried = Rollouts(self._game.rewound(step), [better, move], self._bot, seed)
            for part in tried.run(self._rollouts):
                yield (1 + (number + part) / len(suspects)) / 2
                if tried.count == self._rollouts // 3 > 0 and tried.gap(better, move).is_faint:
                    break  # giving up early saves time, and can accuse nobody
            else:
                loss = tried.gap(better, move, comparisons=len(suspects))
                if loss.low > 0:
                    self._moments.append(Moment(step, move, better, loss))

    def _quick_look(self) -> Generator[float, None, list[Moment]]:
        made, suspects = self._game.moves, []
        for step, move in enumerate(made):
            if self._game.mover(step) != self._seat or self._kit.forms[move.kind].made_final_by:
                continue
            then = self._game.rewound(step)
            view, gist = then.view(self._seat), Scoring.of(self._kit).aim.gist
            moves = yield from shortlist(then, self._bot, self._seed, step / len(made) / 2)
            others = [m for m in moves if gist(view, m) != gist(view, move)]
            if not others:
                continue
            self._decisions += 1
            tried = Rollouts(then, [move, *others], self._bot, derive(self._seed, step))
            for part in tried.run(self._rollouts // QUICK_LOOK + 1):
                yield (step + part) / len(made) / 2
            better = max(others, key=lambda other: sum(tried.worths[other]))
            loss = tried.gap(better, move)
            if loss.value > 0:
                suspects.append(Moment(step, move, better, loss))
        return sorted(suspects, key=lambda suspect: -suspect.loss.value)[:SUSPECTS]


def review(
    game: Game, seat: int = 0, rollouts: int = 300, seed: int = 1, bot: str | Bot = "basic"
) -> Review:
    """Look back over one seat's moves, for the few where another was clearly better."""
    return ReviewJob(history_of(game), seat, rollouts, seed, bot).finish()
