"""Opening an exercise: the widget that fits it, and the page for a teacher's own."""

from collections.abc import Callable

import ipywidgets as widgets

from ...engine.reading import at, read_file
from ...engine.resources import folder
from ...teaching import exercise as files
from ...teaching.exercise import CardsExercise, Exercise, TableExercise
from ...teaching.report import report
from ..forms import discard
from ..links import query, relative_link, share_link
from ..markup import Html, button, copy_box, tag
from ..panel import Page, Panel, uploaded
from .in_a_row import CardsStep
from .on_table import TableStep
from .steps import Step


def widget_for(exercise: Exercise, step: str | None = None) -> Step:
    if isinstance(exercise, CardsExercise):
        return CardsStep(exercise, step)
    assert isinstance(exercise, TableExercise)
    return TableStep(exercise, step)


class _Editor(Panel):
    _root_class = "cardkit-workshop"
    _keep_as = "exercise"

    def __init__(self, set_exercise: Callable[[Exercise], None]) -> None:
        super().__init__()
        self._set_exercise = set_exercise
        self._edits = 0  # keys the box, as only a new box forgets what was typed in it
        self._for_pupil = False
        self._open(read_file(folder("seeds") / "sample-exercise.toml"))
        self._show()

    def _open(self, text: str) -> None:
        """Text with a mistake stays in the box, to be mended."""
        self._text, self._report = text[: files.MOST_CHARACTERS], []
        self._edits += 1
        exercise = files.read_exercise(text)
        self._report = report(exercise)
        self._set_exercise(exercise)

    def _keep(self) -> str:
        return self._text

    def _arrive(self, page: Page) -> None:
        code = query(page.url).get("exercise")
        self._for_pupil = code is not None
        with at("That exercise could not be opened, so the one shown is a sample"):
            if code is not None:
                self._open(files.text_in_code(code))
            elif page.kept is not None:
                self._open(page.kept)

    def _draw(self) -> Html:
        upload = tag("input", type="file", accept=".toml,.txt", data_do="upload")
        box = tag("textarea", self._text, name="text", rows=16, spellcheck="false")
        return tag(
            "details.ck-box.ck-carry",
            tag("summary", "Open or change an exercise"),
            tag("label.ck-field", tag("span", "Open a file"), upload),
            tag("label.ck-field", tag("span", "Or edit it here"), box, data_key=self._edits),
            tag(
                "div.ck-buttons",
                button("Check and try it", "try", kind="primary", data_with="text"),
                button("Save as a file", "save", data_with="text"),
                data_key="buttons",
            ),
            self._checked(),
            open=self._greeted and not self._for_pupil,
            data_key="editor",
        )

    def _checked(self) -> Html | None:
        if not self._report:
            return None
        target = relative_link("exercise.ipynb", exercise=files.exercise_code(self._text))
        link = share_link(self._page.url, target)
        return tag(
            "div.ck-field",
            tag("span.ck-done", "✓ The solution works. Try it on the table above."),
            (tag("p", line) for line in self._report),
            link and copy_box("Link for your pupils", link),
            data_key="checked",
        )

    def _do_upload(self, file: str) -> None:
        self._do_try(uploaded(file))

    def _do_try(self, text: str) -> None:
        self._open(text)
        self._say("The solution works. The exercise is ready above.")

    def _do_save(self, text: str) -> None:
        self._download("exercise.toml", text)


class Workshop(widgets.VBox):  # type: ignore[misc]
    def __init__(self) -> None:
        self._slot = widgets.VBox()
        super().__init__([self._slot, _Editor(self._set_exercise)])

    def __repr__(self) -> str:
        return "An exercise to try, and a box in which to open or write your own"

    def _set_exercise(self, exercise: Exercise) -> None:
        old, self._slot.children = self._slot.children, [widget_for(exercise)]
        for widget in old:
            discard(widget)
