"""What the lab's widgets share."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from ...analysis.job import Job
from ...engine.errors import CardkitError
from ..forms import discard
from ..markup import Html, button, choices, tag
from ..panel import Panel


class LabPanel(Panel):
    pass


class Runner(LabPanel):
    """A panel that takes a prediction, and then does long work that can be stopped."""

    _job: Job[Any] | None = None
    _running = False
    _guess = ""

    def _guesses(self) -> list[str]:
        raise NotImplementedError

    def _finding(self) -> str:
        raise NotImplementedError

    def _start(self, job: Job[Any]) -> None:
        self._job, self._running = job, True
        self._tick()

    def _prediction(self, question: str) -> Html:
        guesses = choices("guess", [(each, each) for each in self._guesses()], self._guess)
        return tag("fieldset", tag("legend", tag("b", "Predict. "), question), guesses)

    def _progress(self, done: str) -> Html:
        assert self._job
        bar = tag("label.ck-field", done, tag("progress", value=f"{self._job.progress:.3f}"))
        return tag("div.ck-running", bar, button("Stop", "stop", data_focus=True))

    def _do_guess(self, guess: str) -> None:
        if self._job is None and guess in self._guesses():
            self._guess = guess

    def _do_stop(self, arg: str) -> None:
        if self._running:
            self._running = False
            self._say(self._finding())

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


class Shelf(widgets.VBox):  # type: ignore[misc]
    """A panel, and under it at times a form or a table."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._held: dict[str, widgets.Widget | None] = {"form": None, "table": None}
        super().__init__([panel])
        self.add_class("ck-shelf")

    def _hold(self, place: str, widget: widgets.Widget | None) -> None:
        old, self._held[place] = self._held[place], widget
        self.children = [self._panel, *filter(None, self._held.values())]
        if old is not None:
            discard(old)

    def _open_form(self, rows: Sequence[widgets.Widget], apply: Callable[[], None]) -> None:
        """Show a form until `apply` has accepted it. The panel makes room meanwhile."""
        problem = widgets.HTML()

        def close(applying: bool) -> None:
            try:
                if applying:
                    apply()
            except CardkitError as error:
                problem.value = tag("p.ck-form-problem", str(error), role="alert")
                return
            self._hold("form", None)
            self._panel._scroll_to("top")
            self._panel._show()

        done = widgets.Button(description="Done", button_style="primary")
        cancel = widgets.Button(description="Cancel")
        done.on_click(lambda _: close(applying=True))
        cancel.on_click(lambda _: close(applying=False))
        self._hold("form", widgets.VBox([*rows, problem, widgets.HBox([done, cancel])]))
        self.children[1].add_class("ck-form")
        self._panel._scroll_to("top")

    @property
    def _in_form(self) -> bool:
        return self._held["form"] is not None

    def __repr__(self) -> str:
        return repr(self._panel)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # A stock widget would cut its text short, and the text is what nbval checks.
        return super()._repr_mimebundle_(**options) | {"text/plain": repr(self)}
