"""The page on which a teacher writes an exercise, and on which their pupils play it."""

import re
from collections.abc import Mapping

from ...engine import CardkitError, at
from ...formats.reading import read_file
from ...formats.resources import folder
from ...teaching import exercise as files
from ...teaching.report import Caution, report
from ...text import N_, Message, tr
from ..toolkit.fields import file_field
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, button, button_row, join, link_box, tag
from ..toolkit.page import About, Page
from ..toolkit.panel import Panel
from ..toolkit.shelf import Shelf, WithShelf
from ..toolkit.uploads import uploaded
from .opener import widget_for

_CHANGED = N_("The text has changed. Press “Check and try it” to update the table and the link.")


class _Editor(Panel):
    _root_class = "cardkit-workshop"
    _keep_as = "exercise"

    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self._shelf = shelf
        self._from_link = False
        self._take_up(read_file(folder("seeds") / "sample-exercise.toml"))
        self._given = self._text  # not the reader's own writing
        self._show()
        self._set_table(resuming=True)

    def _take_up(self, text: str) -> None:
        """Check an exercise. If it fails, the last that worked stays on the table."""
        exercise = files.read_exercise(text)
        self._report = report(exercise)
        self._text, self._exercise = text.replace("\r\n", "\n"), exercise

    def _set_table(self, resuming: bool) -> None:
        self._shelf.held = self._adopt(widget_for(self._exercise), resuming, scroll=False)

    @property
    def _draft(self) -> str:
        return self._form.typed.get("text", self._text)

    def _open_link(self, asked: Mapping[str, str]) -> None:
        if "exercise" in asked:
            with at(Message("That exercise could not be opened, so the one shown is a sample")):
                self._take_up(files.text_in_code(asked["exercise"]))
            self._from_link, self._given = True, self._text
            self._set_table(resuming=True)

    def _keep(self) -> str:
        return self._text

    def _about(self) -> About:
        title = self._exercise.title or tr("An exercise")
        if self._draft == self._given:
            return About(title if self._from_link else "")
        return About(tr("Your exercise: {title}", title=title), "exercise", unfinished=True)

    def _arrive(self, page: Page) -> None:
        if page.kept is not None and page.kept != self._text:
            if "text" not in self._form.typed:  # it may have a mistake in it, to be mended
                self._form.fill("text", page.kept)
            self._take_up(page.kept)
            self._set_table(resuming=True)

    def _draw(self) -> Html:
        if self._from_link and self._draft == self._given:  # a pupil's: its text has the answer
            return tag("h1", self._exercise.title or tr("An exercise"))
        editor = tag(
            "details.ck-box.ck-carry",
            tag("summary", tr("Open or change an exercise")),
            self._form.lines(
                "text", tr("Its text, or a link to it"), self._text, numbered=True
            ).html,
            button_row(
                button(tr("Check and try it"), "try", kind="primary", data_with="text"),
                button(tr("Save as a file"), "save", data_with="text"),
                data_key="buttons",
            ),
            self._problem and tag("p.ck-refusal", self._problem, role="alert", data_key="verdict"),
            not self._problem and tag("div.ck-field", self._verdict(), data_key="verdict"),
            file_field(tr("Or open a file"), "upload"),
            open=True,
            data_key="editor",
        )
        return join(tag("h1", tr("An exercise of your own")), editor)

    def _alert(self) -> None:
        """A mistake is named under the text, where it covers none of it."""

    def _verdict(self) -> Child:
        if self._draft != self._text:
            return tag("p.ck-aside", tr(_CHANGED))
        target = relative_link("exercise.ipynb", exercise=files.exercise_code(self._text))
        warnings = [line for line in self._report if isinstance(line, Caution)]
        lines = (tag("p", line) for line in self._report if line not in warnings)
        return [
            tag("span.ck-done", tr("✓ The solution works. Try it on the table below.")),
            (tag("p.ck-warning", line) for line in warnings),
            link_box(tr("Link for your pupils"), self._browser.host.full_link(target)),
            tag("details", tag("summary", tr("What happens")), lines),
        ]

    def _do_upload(self, file: str) -> None:
        text = uploaded(file)
        if len(text) <= files.MOST_CHARACTERS:
            if self._draft != self._given:
                self._set_aside()
            self._form.fill("text", text.replace("\r\n", "\n").replace("\r", "\n"))
        self._do_try(self._draft if len(text) <= files.MOST_CHARACTERS else text)

    def _do_try(self, text: str) -> None:
        self._browser.scroll_to("verdict")
        if re.match(r"\s*(\S+exercise(=|%3D))?cke\d", text, re.IGNORECASE):
            self._form.fill("text", text := files.text_in_code(text))
        self._take_up(text)
        self._set_table(resuming=False)
        self._browser.say(tr("The solution works. The exercise is ready below."))

    def _do_save(self, text: str) -> None:
        if not text.strip():
            raise CardkitError("There is nothing to save yet.")
        self._browser.download("exercise.toml", text)


class Workshop(WithShelf):
    def __init__(self) -> None:
        shelf = Shelf()
        super().__init__(_Editor(shelf), shelf)

    def __repr__(self) -> str:
        return "An exercise to try, and a box in which to open or write your own"
