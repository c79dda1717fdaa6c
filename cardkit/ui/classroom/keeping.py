"""The teacher's classes: which is in the room and which on show, export, import and delete."""

import os
import re

from ...classroom import classes, database, export, tables
from ...text import N_, Counted, tr
from ..toolkit.fields import Field, file_field
from ..toolkit.markup import AS_WRITTEN, Child, Html, button, button_row, tag
from ..toolkit.uploads import BigUpload
from .desk import Desk, Part, section

_STORED = N_(
    "For each pupil, it holds the name that they gave, their secret number in scrambled form, "
    "their steps, hints, misses, checks and refused moves, their experiment, and the page that "
    "they last had open. It also holds the latest vote and tournament, and each table for {days} "
    "days. Nothing is sent anywhere else. Each phone keeps the work that was done on it."
)


class Keeping(Part):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._upload = BigUpload(export.MOST_BYTES)
        self._news = 0, ""  # for which class, and what

    def draw(self) -> Child:
        path = tag("code", os.environ[database.PATH], **AS_WRITTEN)
        return [
            self._all_classes(),
            self._this_class(),
            self._importing(),
            section(
                N_("What is stored, and where"),
                tag("p", tr("One file on this computer:"), " ", path),
                tag("p", tr(_STORED, days=tables.KEPT_DAYS)),
            ),
        ]

    def _all_classes(self) -> Html:
        new = self._desk.form.text("class new", tr("A new class"))
        add = button(tr("Add class"), "new_class", data_with="class new")
        about = tr(
            "Pupils join the class that is in the room. "
            "Call in another, and every phone asks who is holding it."
        )
        return section(
            N_("Your classes"),
            tag("p.ck-aside", about),
            tag("ul.ck-list", (self._row(*each) for each in classes.names(self._desk.db).items())),
            tag("div.ck-entry", new.html, add),
        )

    def _row(self, id: int, name: str) -> Html:
        is_on_show = id == self._desk.now.id
        look = button(tr("View"), "look", id, aria_label=tr("View {name}", name=name))
        call = button(tr("Call in"), "call_in", id, aria_label=tr("Call in {name}", name=name))
        if id == classes.current(self._desk.db).id:
            call = tag("p", tr("In the room"))
        return tag(
            "li",
            tag("p", tag("b", name)),
            not is_on_show and look,
            call,
            aria_current="true" if is_on_show else None,
        )

    def _this_class(self) -> Html:
        desk, now = self._desk, self._desk.now
        name = desk.form.text("class name", tr("Name"), now.name)
        rename = button(tr("Rename"), "name_class", data_with="class name")
        warning = tr(
            "This deletes {name} and its {pupils}. Only an export can bring them back.",
            name=now.name,
            pupils=Counted(len(desk.pupils), "pupil"),
        )
        is_in_doubt = desk.doubting == f"delete {now.id}"
        label = tr("Export it first" if is_in_doubt else "Export")
        save = button(label, "export", kind="primary" * is_in_doubt)
        delete = desk.grave(tr("Delete"), tr("Yes, delete"), "delete", warning, now.id)
        would_come_back = now.is_in_the_room and now.id == classes.blank(desk.db)
        return section(
            N_("This class"),
            tag("div.ck-entry", name.html, rename),
            button_row(save, not would_come_back and delete),
        )

    @property
    def _merges(self) -> Field[bool]:
        label = tr(
            "Merge: add only its pupils and its work list to {name}", name=self._desk.now.name
        )
        return self._desk.form.tick("class merges", label)

    def _importing(self) -> Html:
        return section(
            N_("Import"),
            tag("p.ck-aside", tr("An export comes back whole, as a class of its own.")),
            self._merges.html,
            file_field(tr("An export"), "import", export.MOST_BYTES),
            tag("p", self._news[0] == self._desk.now.id and tag("b", self._news[1]), role="status"),
        )

    def _named(self, id: str) -> int | None:
        return next((each for each in classes.names(self._desk.db) if str(each) == id), None)

    def do_look(self, id: str) -> None:
        self._desk.look_at(self._named(id))
        self._desk.browser.scroll_to("title")

    def do_call_in(self, id: str) -> None:
        if class_id := self._named(id):
            classes.call_in(self._desk.db, class_id)
        self._desk.look_at(None)

    def do_new_class(self, typed: str) -> None:
        classes.add(self._desk.db, typed)
        self._desk.form.clear("class")

    def do_name_class(self, typed: str) -> None:
        classes.rename(self._desk.db, self._desk.now.id, typed)
        self._desk.form.clear("class")

    def do_export(self, arg: str) -> None:
        now = self._desk.now
        name = "-".join(["class", *re.findall(r"\w+", now.stored_name)])
        self._desk.browser.download(f"{name}.json", export.as_json(self._desk.db, now))

    def do_import(self, piece: str) -> None:
        if (text := self._upload.take(piece)) is None:
            return
        desk, data, class_id = self._desk, export.read(text), self._desk.now.id
        if self._merges.value:
            export.into_a_class(desk.db, class_id, data)
        else:
            class_id = export.as_a_new_class(desk.db, data)
        desk.look_at(class_id)
        pupils, name = Counted(len(data["pupils"]), "pupil"), classes.names(desk.db)[class_id]
        self._news = class_id, tr("Imported {pupils} into {name}.", pupils=pupils, name=name)

    def do_delete(self, id: str) -> None:
        if id == str(self._desk.now.id):
            classes.delete(self._desk.db, self._desk.now.id)
            self._desk.look_at(None)
