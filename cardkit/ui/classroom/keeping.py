"""The teacher's classes: which is in the room, what is stored, export and delete."""

import os

from ...classroom import classes, database, export, tables
from ...engine.language import N_
from ...engine.wording import Counted, tr
from ..toolkit.markup import AS_WRITTEN, Child, button, tag
from .desk import Desk, section

_STORED = N_(
    "For each pupil, it holds the name that they gave, their steps, hints, misses and refused "
    "moves, their experiment, and the page that they last had open. It also holds the latest vote "
    "and tournament, and each table for {days} days. Nothing is sent anywhere else. "
    "Pupils’ own browsers keep their own progress."
)


class Keeping:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def draw(self) -> Child:
        desk, now = self._desk, self._desk.now
        rows = (
            tag(
                "li",
                tag("p", tag("b", name)),
                tr("In the room")
                if id == now.id
                else button(
                    tr("Call in"), "call_in", id, aria_label=tr("Call in {name}", name=name)
                ),
                aria_current="true" if id == now.id else None,
            )
            for id, name in classes.names(desk.db).items()
        )
        new, name = (
            desk.form.text("class new", tr("A new class")),
            desk.form.text("class name", tr("Name"), now.name),
        )
        warning = tr(
            "This deletes {name} and its {pupils}, for good.",
            name=now.name,
            pupils=Counted(len(desk.pupils), "pupil"),
        )
        path = tag("code", os.environ[database.PATH], **AS_WRITTEN)
        return [
            section(
                N_("Your classes"),
                tag(
                    "p.ck-aside",
                    tr("Pupils join the class that is in the room, until you call in another."),
                ),
                tag("ul.ck-list", rows),
                tag(
                    "div.ck-entry",
                    new.html,
                    button(tr("Add class"), "new_class", data_with="class new"),
                ),
            ),
            section(
                N_("This class"),
                tag(
                    "div.ck-entry",
                    name.html,
                    button(tr("Rename"), "name_class", data_with="class name"),
                ),
                tag(
                    "div.ck-buttons",
                    button(tr("Export"), "export"),
                    desk.grave(tr("Delete"), tr("Yes, delete"), "delete", warning, now.id),
                ),
            ),
            section(
                N_("What is stored, and where"),
                tag("p", tr("One file on this computer:"), " ", path),
                tag("p", tr(_STORED, days=tables.KEPT_DAYS)),
            ),
        ]

    def do_call_in(self, id: str) -> None:
        for each in classes.names(self._desk.db):
            if str(each) == id:
                classes.call_in(self._desk.db, each)
        self._desk.form.clear("class")

    def do_new_class(self, typed: str) -> None:
        classes.add(self._desk.db, typed)
        self._desk.form.clear("class")

    def do_name_class(self, typed: str) -> None:
        classes.rename(self._desk.db, self._desk.now.id, typed)
        self._desk.form.clear("class")

    def do_export(self, arg: str) -> None:
        self._desk.browser.download("class.json", export.as_json(self._desk.db, self._desk.now))

    def do_delete(self, id: str) -> None:
        if id == str(self._desk.now.id):
            classes.delete(self._desk.db, self._desk.now.id)
            self._desk.form.clear("class")
