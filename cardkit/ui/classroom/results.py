"""What the class's work adds up to, and the result codes of those who worked elsewhere."""

from ...analysis.sheets import to_csv
from ...classroom import export, pupils
from ...engine.cards import how_many
from ...teaching.results import ClassResults
from ..teacher.findings import Findings
from ..toolkit.markup import Child, button, tag
from .desk import Desk, section


class Results:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._news: list[str] = []

    def draw(self) -> Child:
        desk = self._desk
        found = Findings(export.results(desk.db, desk.now.id)).draw()
        save = tag("div.ck-buttons", button("Download CSV", "csv", disabled=not desk.pupils))
        box = desk.form.lines("codes", "Paste the codes, with any chat around them", rows=3)
        about = "For work done elsewhere. Each goes to the pupil of its name, or to a new one."
        return [
            tag("section.ck-box.ck-results", found, save),
            tag("p.ck-aside", "Show names to add result codes.")
            if desk.hides_names  # the chat around them names pupils
            else section(
                "Add result codes",
                tag("p.ck-aside", about),
                box.html,
                tag("div.ck-buttons", button("Add them", "codes", data_with="codes")),
                tag("div", (tag("p", line) for line in self._news), role="status"),
            ),
        ]

    def do_codes(self, pasted: str) -> None:
        desk, found = self._desk, ClassResults(pasted)
        new = pupils.take_codes(desk.db, desk.now.id, found.pupils)
        added = (
            f"Added the work of {how_many(len(found.pupils), 'pupil')}. New to the class: {new}."
        )
        if export.take_back(desk.db, desk.now.id, pasted):
            added += " Their tournament points are only in the export."
        self._news = [
            added if found.pupils else "No code found: each starts with ckr.",
            *found.problems,
        ]
        if found.pupils and not found.problems:
            desk.form.clear("codes")

    def do_csv(self, arg: str) -> None:
        desk = self._desk
        desk.browser.download("class-results.csv", to_csv(export.rows(desk.db, desk.now.id)))
