"""The teacher's view of a live class: a bar that is always there, over one of several tabs."""

from collections.abc import Callable
from typing import Any

from ...classroom import classes, watching
from ...engine import CardkitError
from ...text import N_, Sense, tr
from ..toolkit.live import Live
from ..toolkit.markup import Child, Html, button, button_row, join, tag
from ..toolkit.page import is_the_teachers
from .asking import Asking
from .desk import HIDING, Desk
from .door import Door
from .keeping import Keeping
from .notices import needs_a_class, notice
from .results import Results
from .roll import Roll
from .rounds import Rounds
from .setting import Setting

_NEED_THE_ROOM = ("pause", "send", "put_up", "begin", "next_round")


class Classroom(Live):
    """For whoever has the teacher's key. For anybody else it draws nothing and does nothing."""

    _root_class = "cardkit-classroom"
    _keep_as = "classroom"
    _reads = (HIDING,)

    def __init__(self) -> None:
        super().__init__()
        self._desk = desk = Desk(self._browser, self._form)
        self._asking = Asking(desk)
        self._tabs: dict[str, Any] = {
            N_("Pupils"): Roll(desk),
            Sense("Work", "a tab: what a teacher sets"): Setting(desk),
            N_("Vote"): self._asking,
            N_("Tournament"): Rounds(desk),
            N_("Results"): Results(desk),
            N_("Classes"): Keeping(desk),
        }
        self._door = Door(desk)
        self._parts = self._door, *self._tabs.values()
        self._class_on_show = 0
        self._show()

    def __repr__(self) -> str:
        return tr("The teacher’s view of a live class shows here.")

    @property
    def _can_meet(self) -> bool:
        return super()._can_meet and is_the_teachers()

    def _elsewhere(self) -> Html:
        key = tag("a.ck-button.ck-primary", tr("Type the teacher’s key"), href="/teach")
        words = tr("This page is for your teacher.")
        return needs_a_class() or notice(self._browser.host, tr("The teacher’s view"), words, key)

    def _handler(self, do: str) -> Callable[[str], None] | None:
        if do not in ("doubt", "type", "export"):
            self._desk.doubting = ""
        if self._class_on_show and do in _NEED_THE_ROOM and not self._desk.now.is_in_the_room:
            raise CardkitError(
                "{name} is not in the room. Call it in first.", name=self._desk.now.name
            )
        return super()._handler(do) if self._class_on_show else None

    @property
    def _tab(self) -> str:
        chosen = self._form.typed.get("tab", "")
        return chosen if chosen in self._tabs else "Pupils"

    def _draw(self) -> Html:
        if not self._greeted:  # names may be hidden, which only the browser knows
            return tag("p.ck-box", tr("Opening your class…"))
        self._desk.read()
        if self._class_on_show != self._desk.now.id:
            self._class_on_show = self._desk.now.id
            self._browser.stamp += 1
        tabs = (
            button(tr(name), "tab", name, "quiet", aria_expanded=name == self._tab)
            for name in self._tabs
        )
        inside = tag("div.ck-rules", self._tabs[self._tab].draw(), data_key=f"tab {self._tab}")
        return join(
            self._bar(),
            self._mistakes(),
            self._door.draw(),
            tag("nav.ck-tabs", tabs, aria_label=tr("Your class")),
            inside,
        )

    def _mistakes(self) -> Child:
        lines = [tag("p", each) for each in self._desk.mistakes]
        summary = tag("summary", tr("Some of your own material has a mistake in it"))
        advice = tag("p", tr("Mend it and reload. “cardkit check” on the folder tests it all."))
        return lines and tag("details.ck-notice", summary, lines, advice, data_key="mistakes")

    def _bar(self) -> Html:
        desk, now = self._desk, self._desk.now
        here = len(watching.present(self._db, now.id))
        strangers = watching.strangers(self._db, now.id)
        count = tr(
            "{here} of {pupils} here, and {strangers} with no name"
            if strangers
            else "{here} of {pupils} here",
            here=here,
            pupils=len(desk.pupils),
            strangers=strangers,
        )
        if not now.is_in_the_room:
            count = tr(
                "You are only looking. {name} is in the room.", name=classes.current(self._db).name
            )
        code = tag("a.ck-button", tr("Join code"), href="/projector")
        label = tr("Show names" if desk.hides_names else "Hide names")
        state = tr("All screens are paused.") if now.paused else count
        return tag(
            "div.ck-class-bar" + ".ck-paused" * now.paused,
            tag("div", tag("h1", now.name), tag("p", state)),
            button_row(code, button(label, "hide", int(not desk.hides_names)), self._command()),
            data_key="title",
        )

    def _command(self) -> Html:
        now = self._desk.now
        if not now.is_in_the_room:
            return button(tr("Call in {name}", name=now.name), "call_in", now.id, "primary")
        if now.paused:
            return button(tr("Let them go on"), "pause", 0, "primary")
        return button(tr("Pause all"), "pause", 1)

    def _next_tick(self) -> int | None:
        return 0 if self._class_on_show and self._asking.closed else None

    def _tick(self) -> None:
        self._asking.tick()

    def _do_tab(self, name: str) -> None:
        self._form.fill("tab", name[:20])
        self._form.clear("pupil")

    def _do_hide(self, hide: str) -> None:
        self._browser.store(HIDING, "yes" * (hide == "1"))

    def _do_pause(self, pause: str) -> None:
        classes.pause(self._db, self._desk.now.id, pause == "1")

    def _do_doubt(self, press: str) -> None:
        self._desk.doubting = press
