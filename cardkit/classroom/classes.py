"""A teacher's classes, of which one is in the room, and what that one is told to do."""

import json
from time import time
from typing import NamedTuple

from ..engine import CardkitError
from ..formats.scenario import LONGEST_NAME
from ..text import N_, tr
from .database import Database
from .names import tidy_name, unlike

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
    is_in_the_room: bool
    calling: str  # tells this time in the room from any other, of any class

    @property
    def name(self) -> str:
        return _shown(self.stored_name)


def _shown(name: str) -> str:
    """The name that we give is stored in English. A teacher's own is never translated."""
    return tr(FIRST_NAME) if name == FIRST_NAME else name


def current(db: Database) -> Class:
    """There always is one. It is never another of the teacher's, unless she has called it in."""
    while not (now := find(db, db.value("SELECT id FROM classes WHERE in_the_room"))):
        with db.writing():
            if not db.row("SELECT 1 FROM classes WHERE in_the_room"):
                call_in(db, add_beside(db, FIRST_NAME))
    return now


def find(db: Database, id: object) -> Class | None:
    if (row := db.row("SELECT * FROM classes WHERE id = ?", id)) is None:
        return None
    return Class(
        row["id"],
        row["name"],
        json.loads(row["work"]),
        bool(row["paused"]),
        row["sent_to"] if time() - row["sent_at"] < SENDING_SECONDS else "",
        row["sent_at"],
        bool(row["in_the_room"]),
        f"{row['id']} {row['called_at']}",
    )


def blank(db: Database) -> int | None:
    """The class that we made, if nothing has been done with it."""
    used = " UNION ".join(f"SELECT class FROM {each}" for each in ("pupils", "tables", "votes"))
    sql = f"SELECT id FROM classes WHERE name = ? AND work = '[]' AND id NOT IN ({used})"
    return db.value(sql, FIRST_NAME)  # type: ignore[no-any-return]


def names(db: Database) -> dict[int, str]:
    return {id: _shown(name) for id, name in db.run("SELECT id, name FROM classes ORDER BY name")}


def add(db: Database, typed: str) -> int:
    with db.writing():
        if len(names(db)) >= MOST_CLASSES:
            raise CardkitError("The limit is {limit} classes. Delete one.", limit=MOST_CLASSES)
        db.run("INSERT INTO classes (name) VALUES (?)", _free_name(db, typed))
        return int(db.value("SELECT last_insert_rowid()"))


def add_beside(db: Database, name: str) -> int:
    """Under a name that is free. A blank class is used, so that none is left over."""
    if id := blank(db):
        rename(db, id, unlike(_shown(name), (each for n, each in names(db).items() if n != id)))
    return id or add(db, unlike(_shown(name), names(db).values()))


def rename(db: Database, id: int, typed: str) -> None:
    with db.writing():
        db.run("UPDATE classes SET name = ? WHERE id = ?", _free_name(db, typed, id), id)


def _free_name(db: Database, typed: str, own: int = 0) -> str:
    name = tidy_name(typed, LONGEST_NAME)
    taken = {each.casefold() for id, each in names(db).items() if id != own}
    if _shown(name).casefold() in taken:
        raise CardkitError("You already have a class called {name}.", name=name)
    return FIRST_NAME if name == tr(FIRST_NAME) else name


def call_in(db: Database, id: int) -> None:
    """It comes in unpaused, and is sent nowhere. Unless it was in, the phones change hands."""
    with db.writing():
        db.run("UPDATE classes SET called_at = ? WHERE id = ? AND NOT in_the_room", time(), id)
        if db.value("SELECT changes()"):
            db.run("UPDATE devices SET is_in = 0")
            db.run("DELETE FROM knocks")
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
