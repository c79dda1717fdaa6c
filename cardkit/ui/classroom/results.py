"""What the class's work adds up to, and the result codes of those who worked elsewhere."""

from ...analysis.sheets import to_csv
from ...classroom import export, pupils, sheet
from ...engine import CardkitError
from ...teaching.results import ClassResults
from ...text import N_, Counted, tr
from ..teacher.findings import findings
from ..toolkit.markup import Child, button, button_row, tag
from .desk import Part, section


class Results(Part):
    _news: tuple[str, ...] = ()

    def draw(self) -> Child:
        desk = self._desk
        found = findings(sheet.results(desk.db, desk.now.id))
        save = button_row(button(tr("Download CSV"), "csv", disabled=not desk.pupils))
        box = desk.form.lines("codes", tr("Paste the codes, with any chat around them"), rows=3)
        about = tr("For work done elsewhere. Each goes to the pupil of its name, or to a new one.")
        return [
            tag("section.ck-box.ck-results", found, save),
            tag("p.ck-aside", tr("Show names to add result codes."))
            if desk.hides_names  # the chat around them names pupils
            else section(
                N_("Add result codes"),
                tag("p.ck-aside", about),
                box.html,
                button_row(button(tr("Add them"), "codes", data_with="codes")),
                tag("div", (tag("p", line) for line in self._news), role="status"),
            ),
        ]

    def do_codes(self, pasted: str) -> None:
        if export.is_one(pasted):
            raise CardkitError(
                "That is a class’s export. To bring it back, use Import, under Classes."
            )
        desk, found = self._desk, ClassResults(pasted)
        new = pupils.take_codes(desk.db, desk.now.id, found.pupils)
        added = tr(
            "Added the work of {pupils}. New to the class: {new}.",
            pupils=Counted(len(found.pupils), "pupil"),
            new=new,
        )
        first = added if found.pupils else tr("No code found: each starts with ckr.")
        self._news = first, *found.problems
        if found.pupils and not found.problems:
            desk.form.clear("codes")

    def do_csv(self, arg: str) -> None:
        desk = self._desk
        desk.browser.download("class-results.csv", to_csv(sheet.rows(desk.db, desk.now.id)))
