"""What the tabs of the teacher's view share."""

from ...classroom import classes, database, pupils, work
from ...classroom.database import Database
from ...classroom.pupils import Pupil
from ...engine import CardkitError
from ...teaching import own
from ...text import tr
from ..toolkit.browser import Browser
from ..toolkit.fields import Form
from ..toolkit.markup import Child, Html, button, tag

HIDING = "teacher:hides-names"  # an entry on the device, so that every tab follows it
LOOKING = "looking"  # a note in the form: the class on show, if it is not the one in the room


class Desk:
    def __init__(self, browser: Browser, form: Form) -> None:
        self.browser, self.form = browser, form
        self.own = own.lessons()
        self.lessons = work.on_offer(self.own)
        self.mistakes = own.mistakes()
        self.doubting = ""  # the press that has to be made once more

    @property
    def db(self) -> Database:
        return database.shared()

    def read(self) -> None:
        """Before each drawing. Presses then act on the class that was drawn."""
        looked_at = classes.find(self.db, self.form.typed.get(LOOKING))
        self.now = looked_at or classes.current(self.db)
        self.pupils = pupils.of_class(self.db, self.now.id)
        self._numbers = {id: number for number, id in enumerate(self.pupils, start=1)}

    def look_at(self, class_id: int | None) -> None:
        """None is whichever is in the room."""
        for prefix in (LOOKING, "class", "pupil"):
            self.form.clear(prefix)
        if class_id not in (None, classes.current(self.db).id):
            self.form.fill(LOOKING, str(class_id))

    @property
    def hides_names(self) -> bool:
        return bool(self.browser.page.stored.get(HIDING))

    def in_order(self) -> list[Pupil]:
        """With names hidden, the order must not give them away."""
        everyone = list(self.pupils.values())
        return everyone if self.hides_names else sorted(everyone, key=lambda p: p.name.casefold())

    def name(self, id: int) -> str:
        if id not in self.pupils:
            return tr("Somebody")
        if self.hides_names:
            return tr("Pupil {number}", number=self._numbers[id])
        return self.pupils[id].name

    def pupil(self, id: str) -> Pupil:
        if pupil := next((each for each in self.pupils.values() if str(each.id) == id), None):
            return pupil
        raise CardkitError("That pupil is no longer in the class.")

    def grave(self, label: str, sure: str, do: str, warning: str, arg: object = "") -> Child:
        """A button for what cannot be undone, which asks first. `sure` is the answer yes."""
        if self.doubting != f"{do} {arg}":
            return button(label, "doubt", f"{do} {arg}")
        yes = button(sure, do, arg)
        no = button(tr("No"), "doubt", "", "primary", data_focus=True)
        return tag("div.ck-asking", tag("p", warning), no, yes, role="alert")


class Part:
    """A piece of the teacher's view, which draws itself and takes its own presses."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk


def section(name: str, *inside: Child, title: str = "") -> Html:
    """Its name is its key in every language and, translated, its usual title."""
    return tag("section.ck-box", tag("h2", title or tr(name)), inside, data_key=name)
