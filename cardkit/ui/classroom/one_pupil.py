"""One pupil: their screen as it stands, and putting their record right."""

from ...classroom import merging, pupils, tournament, watching
from ...classroom.names import stem
from ...classroom.pupils import Pupil
from ...teaching import own
from ...text import tr
from ..toolkit.markup import Child, Html, button, button_row, tag
from .desk import Part


class OnePupil(Part):
    @property
    def chosen(self) -> Pupil | None:
        id = self._desk.form.typed.get("pupil")
        return next((each for each in self._desk.pupils.values() if str(each.id) == id), None)

    def draw_one(self, pupil: Pupil, doing: str, why: str, screen: str | None) -> Child:
        records = pupil.result.progress.values()
        totals = tr(
            "Steps done: {done}. Misses: {misses}. Refused moves: {refused}.",
            done=sum(each.done for each in records),
            misses=sum(each.fails for each in records),
            refused=pupil.refusals.total(),
        )
        about = tag(
            "section.ck-box",
            button_row(button(tr("‹ All pupils"), "pupil", "", data_focus=True)),
            tag("h2", self._desk.name(pupil.id)),
            tag("p", doing),
            why and tag("p.ck-refusal", tr("Seems stuck: {why}.", why=why)),
            tag("p.ck-aside", totals),
            self._parting(pupil),
            self._ticks(pupil),
            self._corrections(pupil),
        )
        return tag("div.ck-one-pupil", about, self._screen(pupil, screen))

    def _screen(self, pupil: Pupil, name: str | None) -> Html:
        found = None if name is None else watching.screen(self._desk.db, pupil.id, name)
        if found is None:
            words = tr("Their screen shows here while they are on a step, a check or Practice.")
            return tag("p.ck-box.ck-aside", words)
        # Their kernel drew it, and escaped it as it does all that it draws. It is a picture of
        # what they see, so it is in their language, which may run the other way.
        stage = tag("div.ck-stage", Html(found.html), data_live=True)
        mirror = tag("div", stage, class_=f"cardkit {found.root}", inert=True, dir="auto")
        return tag("figure.ck-mirror", tag("figcaption", tr("Their screen")), mirror)

    def _parting(self, pupil: Pupil) -> Child:
        if self._desk.hides_names or not (merges := merging.merges(self._desk.db, pupil.id)):
            return None
        label = tr("Undo the merge with {name}", name=merges[-1].gone.name)
        return button_row(button(label, "part", merges[-1].id))

    def _ticks(self, pupil: Pupil) -> Child:
        desk = self._desk
        titles = {
            step: " · ".join(dict.fromkeys([own.title_of(step) or lesson.title, lesson.title]))
            for lesson in desk.lessons.values()
            for step in lesson.steps
            if step in pupil.result.progress and pupil.result.progress[step].done
        }
        if not titles:
            return None
        step = desk.form.select("pupil step", tr("A step that somebody else did"), titles)
        warning = tr("They will have to do it again: {step}", step=titles[step.value])
        take = desk.grave(
            tr("Take it back"), tr("Yes, take it back"), "untick", warning, step.value
        )
        return tag(
            "details.ck-carry",
            tag("summary", tr("Take back a tick")),
            tag("div.ck-entry", step.html, take),
            data_key=f"ticks {pupil.id}",
        )

    def _corrections(self, pupil: Pupil) -> Html:
        desk, form = self._desk, self._desk.form
        if desk.hides_names:
            return tag("p.ck-aside", tr("Show names to rename, merge or remove them."))
        others = [each for each in desk.in_order() if each.id != pupil.id]
        twin = next((each for each in others if stem(each.name) == stem(pupil.name)), None)
        names = {each.id: each.name for each in others}
        joining: Child = None
        if names:
            into = form.select("pupil into", tr("Is the same pupil as"), names, twin and twin.id)
            warning = tr(
                "{name}’s work goes to {other}, and the two become one.",
                name=pupil.name,
                other=names[into.value],
            )
            merge = desk.grave(
                tr("Merge"), tr("Yes, merge"), "merge", warning, f"{pupil.id} {into.value}"
            )
            joining = tag("div.ck-entry", into.html, merge)
        name = form.text("pupil name", tr("Name"), pupil.name)
        warning = tr("This deletes {name}’s name and results from this computer.", name=pupil.name)
        remove = desk.grave(tr("Remove"), tr("Yes, remove"), "remove", warning, pupil.id)
        return tag(
            "details.ck-carry",
            tag("summary", tr("Rename, merge or remove")),
            tag("div.ck-entry", name.html, button(tr("Rename"), "rename", data_with="pupil name")),
            joining,
            button_row(remove),
            open=twin is not None,
            data_key=f"corrections {pupil.id}",
        )

    def do_pupil(self, id: str) -> None:
        self._desk.form.clear("pupil")
        if id:
            self._desk.form.fill("pupil", id[:20])
        self._desk.browser.scroll_to("title")

    def do_rename(self, typed: str) -> None:
        if pupil := self.chosen:
            db, class_id = self._desk.db, self._desk.now.id
            pupils.rename(db, class_id, pupil.id, typed)
            tournament.rename(db, class_id, pupil.id, pupils.find(db, pupil.id).name)
            self._desk.form.clear("pupil name")

    def do_merge(self, ids: str) -> None:
        gone, _, kept = ids.partition(" ")
        desk = self._desk
        merging.merge(desk.db, desk.now.id, desk.pupil(gone).id, desk.pupil(kept).id)
        self.do_pupil(kept)

    def do_part(self, id: str) -> None:
        for each in merging.merges(self._desk.db, self.chosen.id) if self.chosen else ():
            if str(each.id) == id:
                merging.undo(self._desk.db, self._desk.now.id, each)

    def do_untick(self, step: str) -> None:
        if pupil := self.chosen:
            merging.take_back_tick(self._desk.db, pupil.id, step)

    def do_remove(self, id: str) -> None:
        pupils.remove(self._desk.db, self._desk.pupil(id).id)
        self.do_pupil("")
