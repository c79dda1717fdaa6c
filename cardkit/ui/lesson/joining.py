"""Giving a name to the class, as a part of a panel."""

from ...classroom import classes, database, pupils
from ...classroom.names import LONGEST_NAME, stem
from ...classroom.pupils import Pupil
from ...engine.wording import tr
from ..toolkit.browser import Browser
from ..toolkit.fields import Form
from ..toolkit.markup import Child, button, sentence, tag

KEY_PREFIX = "class:"  # a panel that reads it is told whenever the class has news


class Joining:
    def __init__(self, browser: Browser, form: Form) -> None:
        self._browser, self._form = browser, form

    @property
    def pupil(self) -> Pupil | None:
        db = database.shared()
        return pupils.on_device(db, classes.current(db).id, self._browser.page.device)

    def draw(self) -> Child:
        group = tag("bdi", classes.current(database.shared()).name)
        if pupil := self.pupil:
            who = sentence("You are {name} in {group}", name=tag("bdi", pupil.name), group=group)
            twin = tr("Somebody else has that name, so yours has a number."), " "
            seen = tr(
                "Your teacher can see your name, your steps and the step that you are on. "
                "Spelt wrongly? Ask them to change it. Not you? Open “Move or reset your "
                "progress” on the home page."
            )
            has_twin = stem(pupil.name) != pupil.name.casefold()
            return tag("details.ck-joined", tag("summary", who), tag("p", has_twin and twin, seen))
        name = self._form.text("first name", tr("Your first name"), maxlength=LONGEST_NAME)
        join = button(tr("Join"), "join", kind="primary", data_with="first name")
        words = sentence("Join {group}, and your teacher can see your steps and help.", group=group)
        return tag("div.ck-entry", name.html, join), tag("p.ck-aside", words)

    def do_join(self, typed: str) -> None:
        db = database.shared()
        if device := self._browser.page.device:
            pupil = pupils.join(db, classes.current(db).id, device, typed)
            self._form.clear("first name")
            self._browser.store(KEY_PREFIX + "joined", "1")  # so the form does not flash next time
            self._browser.say(tr("Welcome, {name}.", name=pupil.name))
