"""What an experiment and a frequency share."""

from typing import Any

from ...analysis.job import Job
from ...text.wording import tr
from ..toolkit.markup import Html, button, choices, tag
from ..toolkit.panel import Panel


class Runner(Panel):
    """A panel that takes a prediction, and then does long work that can be stopped."""

    _job: Job[Any] | None = None
    _running = False
    _at_any_time = frozenset({"stop"})

    @property
    def _guess(self) -> str:
        guess = self._form.typed.get("guess", "")
        return guess if guess in self._guesses() else ""

    def _guesses(self) -> dict[str, str]:
        """By its English, which is what is kept, each as it is shown."""
        raise NotImplementedError

    def _finding(self) -> str:
        raise NotImplementedError

    def _start(self, job: Job[Any]) -> None:
        self._job, self._running = job, True
        self._tick()

    def _prediction(self, question: str) -> Html:
        options = [(shown, guess) for guess, shown in self._guesses().items()]
        guesses = choices("guess", options, self._guess)
        return tag("fieldset", tag("legend", tag("b", tr("Predict."), " "), question), guesses)

    def _progress(self, done: str) -> Html:
        assert self._job
        bar = tag("label.ck-field", done, tag("progress", value=f"{self._job.progress:.3f}"))
        return tag("div.ck-running", bar, button(tr("Stop"), "stop", data_focus=True))

    def _do_guess(self, guess: str) -> None:
        if self._job is None and guess in self._guesses():
            self._form.fill("guess", guess)

    def _do_stop(self, arg: str) -> None:
        if self._running:
            self._running = False
            self._browser.say(self._finding())

    def _next_tick(self) -> int | None:
        return 0 if self._running else None

    def _tick(self) -> None:
        assert self._job
        try:
            self._job.work()
        except Exception:
            self._running = False
            raise
        if self._job.done:
            self._do_stop("")
