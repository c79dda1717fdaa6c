"""Who is holding the device, on a class server. There a name must be proved."""

from ...classroom import classes, database, pupils, signing
from ...classroom.database import Database
from ...classroom.names import stem
from ...classroom.pupils import Pupil
from ...classroom.reports import JOINED
from ...text import N_, tr
from ..toolkit.markup import Child, button, sentence, tag
from ..toolkit.page import Drawer
from .holding import Holding

KEY_PREFIX = "class:"  # a panel that reads it is told whenever the class has news


class Joining(Holding):
    """Its further stages are "secret", "new secret" and "knocked"."""

    _joins = N_("Join")
    _keeps_work = True
    _twin = ""  # the name that they asked for, if it was taken

    @property
    def _db(self) -> Database:
        return database.shared()

    @property
    def _class(self) -> classes.Class:
        return classes.current(self._db)

    @property
    def pupil(self) -> Pupil | None:
        return signing.on_device(self._db, self._class.id, self._browser.page.device)

    @property
    def _knock(self) -> signing.Knock | None:
        knocks = signing.knocks(self._db, self._class.id)
        return next((each for each in knocks if each.device == self._browser.page.device), None)

    def _people(self) -> dict[str, str]:
        return {str(id): name for id, name in pupils.names(self._db, self._class.id).items()}

    def _strays(self) -> list[Drawer]:
        """With any under her name that no class has, as after the class file was lost."""
        names = ("", stem(pupil.name)) if (pupil := self.pupil) else ("",)
        maybe = (each for each in self._shut if each.has_work and stem(each.name) in names)
        return [each for each in maybe if not signing.is_somebodys(self._db, each.device)]

    def catch_up(self) -> None:
        """The teacher may have let them in, or another tab."""
        if (pupil := self.pupil) and (self.is_asking or self._hers(pupil)):
            self._browser.store(JOINED, "1")
            self._welcome(pupil.name, self._hers(pupil))

    def _hers(self, pupil: Pupil) -> list[Drawer]:
        devices = signing.devices_of(self._db, pupil.id)
        return [each for each in self._shut if each.device in devices]

    # Drawing

    def draw(self) -> Child:
        if (pupil := self.pupil) is None:
            return self._questions()
        name, group = tag("bdi", pupil.name), tag("bdi", self._class.name)
        seen = tr(
            "Your teacher can see your name, your steps and the step that you are on. "
            "Spelt wrongly? Ask them to change it."
        )
        who = tag("summary", sentence("You are {name} in {group}", name=name, group=group))
        twin = tr("Somebody else is called {name}, so your name has a number.", name=self._twin)
        under_her_name = [each for each in self._strays() if each.name]
        return [
            self._known(tag("details.ck-joined", who, tag("p", seen))),
            self._twin not in ("", pupil.name) and tag("p.ck-aside", twin),
            self._offer(tr("Earlier work under your name"), under_her_name),
        ]

    def _questions(self) -> Child:
        if knock := self._knock:
            words = tr("Put your hand up, and show your teacher this number:")
            return [
                self._heading(tr("Your teacher will let you in")),
                tag("p", words, " ", tag("b.ck-ticket", knock.ticket)),
                button(tr("Back"), "not_me", kind="quiet"),
            ]
        return super()._questions()

    def _at_a_stage(self) -> Child:
        if self._stage == "knocked":
            return self._heading(tr("Your teacher has not let you in. Go back and try again."))
        if self._stage not in ("secret", "new secret"):
            return super()._at_a_stage()
        field = self._form.text(
            "secret", tr("Secret number"), inputmode="numeric", dir="ltr", data_focus=True
        )
        if self._stage == "secret":
            title = tr("Hello, {name}. What is your secret number?", name=self._name)
            label, more = tr("Go in"), button(tr("I forgot it"), "forgot")
        else:
            title = tr(
                "{name}, choose a new secret number"
                if self._key
                else "{name}, choose a secret number",
                name=self._name,
            )
            label = tr("Ask my teacher") if self._key else tr(self._joins)
            why = tr("4 digits that you will remember. They bring your work back, on any phone.")
            more = tag("p.ck-aside", why)
        enter = button(label, "secret", kind="primary", data_with="secret")
        kind = ".ck-masked" * (self._stage == "secret")
        return tag("h2", title), tag(f"div.ck-entry{kind}", field.html, enter), more

    @property
    def _who_are_you(self) -> str:
        return tr("Who are you in {group}?", group=self._class.name)

    def _about_joining(self) -> Child:
        group = tag("bdi", self._class.name)
        words = sentence("Join {group}, and your teacher can see your steps and help.", group=group)
        return tag("p.ck-aside", words)

    @property
    def others(self) -> list[str]:
        """What is theirs is not a pupil's to wipe."""
        return []

    def sharing(self) -> Child:
        return None

    # Presses

    def _prove(self, keeps_work: bool) -> None:
        self._keeps_work = keeps_work
        has_one = self._key and pupils.find(self._db, int(self._key)).secrets
        self._go_to("secret" if has_one else "new secret")

    def do_forgot(self, arg: str) -> None:
        if self._stage == "secret":
            self._form.clear("secret")
            self._go_to("new secret")

    def do_not_me(self, arg: str) -> None:
        if knock := self._knock:
            signing.answer(self._db, knock, is_welcome=False)
        super().do_not_me(arg)

    def do_secret(self, typed: str) -> None:
        if self._stage not in ("secret", "new secret") or not self._browser.page.device:
            return
        self._form.clear("secret")
        if not self._keeps_work:
            self._keeps_work = True
            self._browser.change_holder()
            self._go_to(self._stage)
        db, device, self._twin = self._db, self._browser.page.device, ""
        if self._stage == "secret":
            signing.sign_in(db, int(self._key), device, typed)
        elif self._key:
            signing.knock(db, int(self._key), device, typed)
            self._stage = "knocked"
        else:
            pupil = signing.join(db, self._class.id, device, self._name, typed)
            self._twin = self._name if pupil.name != self._name else ""
        self.catch_up()
