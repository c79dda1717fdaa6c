"""A teacher's classes, of which one is in the room, and what that one is told to do."""

import json
from time import time
from typing import NamedTuple

from ..engine.errors import CardkitError
from ..engine.language import N_
from ..engine.scenario import LONGEST_NAME
from ..engine.wording import tr
from .database import Database
from .names import tidy_name

MOST_CLASSES = 50
FIRST_NAME = N_("My class")
SENDING_SECONDS = 5 * 60  # a phone that wakes so soon still goes where the class was sent


class Class(NamedTuple):
    id: int
    stored_name: str
    work: list[str]  # notebooks
    paused: bool
    sent_to: str
    sent_at: float

    @property
    def name(self) -> str:
        return _shown(self.stored_name)


def _shown(name: str) -> str:
    """The name that we give is stored in English. A teacher's own is never translated."""
    return tr(FIRST_NAME) if name == FIRST_NAME else name


def current(db: Database) -> Class:
    """There always is one."""
    if (row := db.row("SELECT * FROM classes WHERE in_the_room")) is None:
        with db.writing():
            if not db.row("SELECT 1 FROM classes WHERE in_the_room"):
                first = db.value("SELECT min(id) FROM classes")
                call_in(db, first or add(db, FIRST_NAME))
        return current(db)
    sent_to = row["sent_to"] if time() - row["sent_at"] < SENDING_SECONDS else ""
    work, paused = json.loads(row["work"]), bool(row["paused"])
    return Class(row["id"], row["name"], work, paused, sent_to, row["sent_at"])


def names(db: Database) -> dict[int, str]:
    return {id: _shown(name) for id, name in db.run("SELECT id, name FROM classes ORDER BY name")}


def add(db: Database, typed: str) -> int:
    with db.writing():
        if len(names(db)) >= MOST_CLASSES:
            raise CardkitError("The limit is {limit} classes. Delete one.", limit=MOST_CLASSES)
        db.run("INSERT INTO classes (name) VALUES (?)", _free_name(db, typed))
        return int(db.value("SELECT last_insert_rowid()"))


def rename(db: Database, id: int, typed: str) -> None:
    with db.writing():
        db.run("UPDATE classes SET name = ? WHERE id = ?", _free_name(db, typed, id), id)


def _free_name(db: Database, typed: str, own: int = 0) -> str:
    name = tidy_name(typed, LONGEST_NAME)
    if any(
        each.casefold() == _shown(name).casefold() for id, each in names(db).items() if id != own
    ):
        raise CardkitError("You already have a class called {name}.", name=name)
    return FIRST_NAME if name == tr(FIRST_NAME) else name


def call_in(db: Database, id: int) -> None:
    """It comes in unpaused, and is sent nowhere."""
    db.run("UPDATE classes SET in_the_room = (id = ?), paused = 0, sent_to = ''", id)


def delete(db: Database, id: int) -> None:
    db.run("DELETE FROM classes WHERE id = ?", id)
    db.wipe_traces()


def set_work(db: Database, id: int, notebooks: list[str]) -> None:
    db.run("UPDATE classes SET work = ? WHERE id = ?", json.dumps(notebooks), id)


def pause(db: Database, id: int, paused: bool) -> None:
    db.run("UPDATE classes SET paused = ? WHERE id = ?", paused, id)


def send(db: Database, id: int, target: str) -> None:
    """It also ends a pause, as there is now something to do."""
    sql = "UPDATE classes SET sent_to = ?, sent_at = ?, paused = 0 WHERE id = ?"
    db.run(sql, target, time(), id)


def stop_sending(db: Database, id: int, target: str) -> None:
    db.run("UPDATE classes SET sent_to = '' WHERE id = ? AND sent_to = ?", id, target)
