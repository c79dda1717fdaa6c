"""Setting the work, and sending everyone to a page."""

from functools import cached_property

from ...classroom import classes
from ...teaching import own
from ...text import N_, tr
from ..teacher.choices import step_name
from ..toolkit.markup import Child, Html, button, button_row, tag
from .desk import Part, section


class Setting(Part):
    @cached_property
    def _targets(self) -> dict[str, str]:
        """Every page, and every step that has an address."""
        found = {}
        for lesson in self._desk.lessons.values():
            found[lesson.page] = lesson.title
            if len(lesson.steps) > 1 and lesson not in self._desk.own:
                for n, step in enumerate(lesson.steps, start=1):
                    found[f"{lesson.page}#step-{n}"] = step_name(
                        lesson.title, n, own.title_of(step)
                    )
        return found

    def draw(self) -> Child:
        desk, work = self._desk, self._desk.now.work
        left = {name: each.title for name, each in desk.lessons.items() if name not in work}
        adding = left and [
            desk.form.select("add", tr("Add a page"), left).html,
            button(tr("Add"), "add", data_with="add"),
        ]
        target = desk.form.select("target", tr("Page or step"), self._targets)
        sent = self._targets.get(desk.now.sent_to)
        return [
            section(
                N_("The work"),
                tag("p.ck-aside", tr("Pupils see this list at the top of their home page.")),
                tag("ol.ck-list", (self._row(name) for name in work if name in desk.lessons)),
                tag("div.ck-entry", adding),
            ),
            section(
                N_("Send everyone to a page"),
                tag("div.ck-entry", target.html, button(tr("Send"), "send", data_with="target")),
                tag(
                    "p.ck-aside",
                    tr("Sent to {page}.", page=sent) if sent else tr("Their work so far is kept."),
                    role="status",
                ),
            ),
        ]

    def _row(self, name: str) -> Html:
        desk, lesson = self._desk, self._desk.lessons[name]
        steps = lesson.core or lesson.extras
        done = sum(
            all(step in progress and progress[step].done for step in steps)
            for progress in (pupil.result.progress for pupil in desk.pupils.values())
        )
        finished = tr("{done} of {pupils} finished", done=done, pupils=len(desk.pupils))
        tally = steps and tag("small", " ", finished)
        send = button(tr("Send everyone"), "send", lesson.page)
        label, is_first = tr("Earlier: {page}", page=lesson.title), name == desk.now.work[0]
        earlier = button("↑", "earlier", name, aria_label=label, disabled=is_first)
        remove = button("✕", "unset", name, aria_label=tr("Remove: {page}", page=lesson.title))
        about = tag("p", tag("b", lesson.title), tally)
        return tag("li", about, button_row(send, earlier, remove), data_key=name)

    def _set(self, work: list[str]) -> None:
        classes.set_work(self._desk.db, self._desk.now.id, work)

    def do_add(self, name: str) -> None:
        if name in self._desk.lessons and name not in self._desk.now.work:
            self._set([*self._desk.now.work, name])
            self._desk.form.clear("add")

    def do_unset(self, name: str) -> None:
        self._set([each for each in self._desk.now.work if each != name])

    def do_earlier(self, name: str) -> None:
        work = list(self._desk.now.work)
        if name in work[1:]:
            work.insert(work.index(name) - 1, work.pop(work.index(name)))
            self._set(work)

    def do_send(self, target: str) -> None:
        if target in self._targets:
            classes.send(self._desk.db, self._desk.now.id, target)
            self._desk.browser.say(tr("Sent to {page}.", page=self._targets[target]))
