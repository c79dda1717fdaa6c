"""Where each pupil is now, what their screen shows, and who seems stuck."""

from collections.abc import Iterable
from time import time
from typing import NamedTuple

from ..teaching.course import FINISH, Lesson
from ..teaching.progress import Record
from . import classes, pupils, signing
from .database import Database
from .pupils import Pupil

PRESENT_SECONDS = 20  # a page reports every five, and the next page takes a while to load
STUCK_TRIES = 3
STUCK_SECONDS = 120


class Screen(NamedTuple):
    """A panel, as its own kernel drew it."""

    name: str  # a step's id, if it is one
    notebook: str
    root: str
    html: str


class Whereabouts(NamedTuple):
    notebook: str
    fragment: str  # such as "#step-2"
    is_present: bool
    idle: float  # seconds since they touched the page


def check_in(db: Database, class_id: int, device: str, page: str, idle: float) -> None:
    db.run(
        "INSERT INTO devices (class, device, page, seen, touched) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (class, device) DO UPDATE "
        "SET (page, seen, touched) = (excluded.page, excluded.seen, excluded.touched), "
        "is_in = is_in AND touched > ?",
        *(class_id, device, page, time(), time() - idle, time() - signing.RESTED_SECONDS),
    )


def check_out(db: Database, device: str) -> None:
    db.run("UPDATE devices SET seen = 0 WHERE device = ?", device)


def forget_strangers(db: Database) -> None:
    """Nothing is kept of a device that left without giving a name."""
    db.run("DELETE FROM devices WHERE pupil IS NULL AND seen < ?", time() - PRESENT_SECONDS)


def show(db: Database, device: str, screen: Screen, pressed: bool, refused: int | None) -> None:
    """`refused` is how many more moves were refused. None clears the count."""
    if not signing.on_device(db, class_id := classes.current(db).id, device):
        return
    with db.writing():
        if (pupil := signing.on_device(db, class_id, device)) is None:
            return
        db.run("DELETE FROM screens WHERE pupil = ? AND notebook != ?", pupil.id, screen.notebook)
        db.run(
            "INSERT INTO screens VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (pupil, name) DO UPDATE "
            "SET (html, pressed) = (excluded.html, max(pressed, excluded.pressed))",
            *(pupil.id, *screen, time() * pressed),
        )
        before = pupil.refusals[screen.name]
        if (after := 0 if refused is None else before + refused) != before:
            pupil.refusals[screen.name] = after
            pupils.save(db, pupil)


def whereabouts(db: Database, class_id: int) -> dict[int, Whereabouts]:
    """By pupil, on whichever of their devices was touched last."""
    found, now = {}, time()
    sql = "SELECT *, is_in AND seen > ? AS here FROM devices WHERE class = ? AND pupil"
    for row in db.run(f"{sql} ORDER BY here, touched", now - PRESENT_SECONDS, class_id):
        page, mark, fragment = row["page"].rpartition(".ipynb")
        notebook, idle = page if mark else "", now - row["touched"]
        found[row["pupil"]] = Whereabouts(notebook, fragment, bool(row["here"]), idle)
    return found


def present(db: Database, class_id: int) -> list[int]:
    return [id for id, where in whereabouts(db, class_id).items() if where.is_present]


def devices_here(db: Database, class_id: int) -> set[str]:
    sql = "SELECT device FROM devices WHERE class = ? AND seen > ?"
    return {device for (device,) in db.run(sql, class_id, time() - PRESENT_SECONDS)}


def strangers(db: Database, class_id: int) -> int:
    """How many devices are here with no name."""
    sql = "SELECT count(*) FROM devices WHERE class = ? AND pupil IS NULL AND seen > ?"
    return int(db.value(sql, class_id, time() - PRESENT_SECONDS))


def screen_name(db: Database, pupil: int, where: Whereabouts, lessons: Iterable[Lesson]) -> str:
    """The step that the address names, or else whatever they last pressed on that page."""
    steps = next((each.steps for each in lessons if each.notebook == where.notebook), ())
    named = {f"#step-{n}": step for n, step in enumerate(steps, start=1)} | {FINISH: FINISH}
    if steps and where.fragment in named:
        return named[where.fragment]
    sql = "SELECT name FROM screens WHERE pupil = ? AND notebook = ? AND pressed >= ?"
    latest = db.value(f"{sql} ORDER BY pressed DESC", pupil, where.notebook, bool(steps))
    return str(latest or next(iter(steps), ""))


def screen(db: Database, pupil: int, name: str) -> Screen | None:
    sql = "SELECT name, notebook, root, html FROM screens WHERE pupil = ? AND name = ?"
    return Screen(*row) if (row := db.row(sql, pupil, name)) else None


class Trouble(NamedTuple):
    """On the step that a pupil has open, and has not done."""

    misses: int
    refusals: int
    minutes_idle: int  # 0 unless it is long enough to matter


def trouble(pupil: Pupil, where: Whereabouts, step: str) -> Trouble | None:
    """Why they seem stuck, if they do."""
    record, refusals = pupil.result.progress.get(step, Record()), pupil.refusals[step]
    minutes = int(where.idle // 60) if where.idle >= STUCK_SECONDS else 0
    is_stuck = minutes or record.fails + refusals >= STUCK_TRIES
    if is_stuck and where.is_present and not record.done:
        return Trouble(record.fails, refusals, minutes)
    return None
