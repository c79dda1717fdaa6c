"""A beginner's hint: one move, with a reason, that test games have nothing against."""

from collections.abc import Iterator

from ..engine import in_words
from ..play import Deal, Scoring, Tip, Tutor
from ..text import Message, capitalised
from .advice import AdviceJob
from .job import Job
from .rollouts import choices

# Neither goes by the clock, so that a position has one hint however fast the computer is.
REDEALS, WORK = 100, 200_000


class HintJob(Job[Tip]):
    """It has a result only once it is done."""

    def __init__(self, game: Deal) -> None:
        self._kit, self._names = game.kit, game.setting.names
        self._view = game.view(game.turn)
        self._choices = choices(game.kit, self._view)
        self._trials = AdviceJob(game, REDEALS, work=WORK)
        self._tip: Tip | None = None

    @property
    def result(self) -> Tip:
        assert self._tip
        return self._tip

    @property
    def row(self) -> str:
        """The move that stands for the hint's among the numbers. It may differ in suit."""
        return self._row_of(self.result)

    def _row_of(self, tip: Tip) -> str:
        gist, view = Scoring.of(self._kit).aim.gist, self._view
        return next(str(move) for move in self._choices if gist(view, move) == gist(view, tip.move))

    def _steps(self) -> Iterator[float]:
        best = self._choices[0]
        sound = {str(best)}
        if len(self._choices) > 1:
            while not self._trials.done:
                self._trials.work(0)
                yield self._trials.progress
            advice = self._trials.result
            best, sound = advice.best, {each["move"] for each in advice.rows() if each["close"]}
        tips = Tutor.of(self._kit).tips(self._view)
        legal = (tip for tip in tips if tip.move in self._view.legal_moves)
        sound_tips = (tip for tip in legal if self._row_of(tip) in sound)
        named = capitalised(in_words(best, self._kit.forms, self._names))
        if len(self._view.legal_moves) == 1:
            words = Message("{move}, because it is your only move.", move=named)
        else:
            words = Message("{move}, because no move did better in test games.", move=named)
        self._tip = next(sound_tips, Tip(best, words, best.named))
