"""The teacher's classes: which is in the room, what is stored, export and delete."""

import os

from ...classroom import classes, database, export, tables
from ...engine.cards import how_many
from ..toolkit.markup import Child, button, tag
from .desk import Desk, section

_STORED = (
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
                "In the room"
                if id == now.id
                else button("Call in", "call_in", id, aria_label=f"Call in {name}"),
                aria_current="true" if id == now.id else None,
            )
            for id, name in classes.names(desk.db).items()
        )
        new, name = (
            desk.form.text("class new", "A new class"),
            desk.form.text("class name", "Name", now.name),
        )
        warning = (
            f"This deletes {now.name} and its {how_many(len(desk.pupils), 'pupil')}, for good."
        )
        return [
            section(
                "Your classes",
                tag(
                    "p.ck-aside",
                    "Pupils join the class that is in the room, until you call in another.",
                ),
                tag("ul.ck-list", rows),
                tag(
                    "div.ck-entry",
                    new.html,
                    button("Add class", "new_class", data_with="class new"),
                ),
            ),
            section(
                "This class",
                tag(
                    "div.ck-entry",
                    name.html,
                    button("Rename", "name_class", data_with="class name"),
                ),
                tag(
                    "div.ck-buttons",
                    button("Export", "export"),
                    desk.grave("Delete", "delete", warning, now.id),
                ),
            ),
            section(
                "What is stored, and where",
                tag("p", "One file on this computer: ", tag("code", os.environ[database.PATH])),
                tag("p", _STORED.format(days=tables.KEPT_DAYS)),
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
