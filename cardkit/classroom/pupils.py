"""The pupils of a class: joining, what each has done, and the teacher's corrections."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..engine.chance import secret_seed
from ..engine.errors import CardkitError
from ..engine.language import ENGLISH, speaking
from ..engine.scenario import LONGEST_NAME
from ..teaching.progress import Record
from ..teaching.results import Count, Result
from .database import Database
from .names import stem, tidy_name, unlike

MOST_PUPILS = 200
MOST_STEPS = 1000


class Pupil(NamedTuple):
    id: int
    result: Result  # as a result code would have it
    refusals: Counter[str]  # by step: moves that were refused, and cost nothing

    @property
    def name(self) -> str:
        return self.result.name

    def with_refusals(self) -> Result:
        """Each counted as a miss: whoever taps an illegal card eight times found it hard."""
        progress = dict(self.result.progress)
        for step, count in (+self.refusals).items():
            record = progress.get(step, Record())
            progress[step] = record._replace(fails=record.fails + count)
        return self.result._replace(progress=progress)


def _read(row: Any) -> Pupil:
    progress = {step: Record(*each) for step, each in json.loads(row["progress"]).items()}
    counts = {game: Count(*each) for game, each in json.loads(row["counts"]).items()}
    result = Result(row["name"], row["seed"], progress, counts)
    return Pupil(row["id"], result, Counter(json.loads(row["refusals"])))


def save(db: Database, pupil: Pupil) -> None:
    name, seed, progress, counts = pupil.result
    progress = dict(list(progress.items())[:MOST_STEPS])
    sql = (
        "UPDATE pupils SET (name, seed, progress, counts, refusals) = (?, ?, ?, ?, ?) WHERE id = ?"
    )
    db.run(sql, name, seed, *map(json.dumps, (progress, counts, pupil.refusals)), pupil.id)


def of_class(db: Database, class_id: int) -> dict[int, Pupil]:
    """In the order in which they joined."""
    rows = db.run("SELECT * FROM pupils WHERE class = ? ORDER BY id", class_id)
    return {row["id"]: _read(row) for row in rows}


def on_device(db: Database, class_id: int, device: str) -> Pupil | None:
    sql = "SELECT pupil FROM devices WHERE class = ? AND device = ?"
    row = db.row(f"SELECT * FROM pupils WHERE id = ({sql})", class_id, device)
    return _read(row) if row else None


def by_device(db: Database, class_id: int) -> dict[str, tuple[int, str]]:
    """The id and the name of each device's pupil."""
    sql = "SELECT device, id, name FROM devices JOIN pupils ON pupil = id WHERE devices.class = ?"
    return {device: (id, name) for device, id, name in db.run(sql, class_id)}


def _find(db: Database, id: int) -> Pupil:
    if (row := db.row("SELECT * FROM pupils WHERE id = ?", id)) is None:
        raise CardkitError("That pupil is no longer in the class.")
    return _read(row)


def _add(db: Database, class_id: int, name: str, seed: int) -> Pupil:
    taken = [row["name"] for row in db.run("SELECT name FROM pupils WHERE class = ?", class_id)]
    if len(taken) >= MOST_PUPILS:
        raise CardkitError("The class is full: the limit is {limit} pupils.", limit=MOST_PUPILS)
    sql = "INSERT INTO pupils (class, name, seed) VALUES (?, ?, ?)"
    db.run(sql, class_id, unlike(name, taken), seed)
    return _find(db, db.value("SELECT last_insert_rowid()"))


def join(db: Database, class_id: int, device: str, typed: str) -> Pupil:
    """A name that another device has gets a number. Only the teacher may say that two are one."""
    with db.writing():
        if pupil := on_device(db, class_id, device):
            return pupil
        name, have_devices = tidy_name(typed), {id for id, _ in by_device(db, class_id).values()}
        pasted_in = (
            each for each in of_class(db, class_id).values() if each.id not in have_devices
        )
        pupil = next((each for each in pasted_in if each.name.casefold() == name.casefold()), None)
        pupil = pupil or _add(db, class_id, name, secret_seed())
        _move_ballot(db, device, voter(pupil.id))
        db.run(
            "INSERT INTO devices (class, device, pupil) VALUES (?, ?, ?) "
            "ON CONFLICT (class, device) DO UPDATE SET pupil = excluded.pupil",
            *(class_id, device, pupil.id),
        )
        return pupil


def voter(id: int) -> str:
    """A pupil has one vote, on any of their devices. A device with no name votes under its own."""
    return f"pupil {id}"


def _move_ballot(db: Database, old: str, new: str) -> None:
    db.run("UPDATE OR REPLACE ballots SET voter = ? WHERE voter = ?", new, old)


def add_work(db: Database, pupil: Pupil, work: Result) -> None:
    """Work only ever adds, so a device that is wiped or behind takes nothing away."""
    seed = work.seed if work.counts else pupil.result.seed
    save(db, pupil._replace(result=pupil.result.merged(work)._replace(seed=seed)))


def take_codes(db: Database, class_id: int, results: Iterable[Result]) -> int:
    """Each goes to the pupil of its name, or else to a new one. Returns how many are new."""
    with db.writing():
        free, new = of_class(db, class_id), 0
        seeds = {pupil.result.seed for pupil in free.values()}
        for result in sorted(results, key=lambda each: each.seed not in seeds):
            name = _name_in(result)
            pupil = _sender(name, result.seed, list(free.values()))
            new += pupil is None
            pupil = pupil or _add(db, class_id, name, result.seed)
            free.pop(pupil.id, None)
            add_work(db, pupil, result)
        return new


@speaking(ENGLISH)
def _name_in(result: Result) -> str:
    """A code gives the same pupil whatever language the teacher reads."""
    try:
        return tidy_name(result.name, LONGEST_NAME)
    except CardkitError:
        return "Pupil"


def _sender(name: str, seed: int, pupils: list[Pupil]) -> Pupil | None:
    same_device = (p for p in pupils if p.result.seed == seed and stem(p.name) == stem(name))
    same_name = (p for p in pupils if p.name.casefold() == name.casefold())
    return next(same_device, None) or next(same_name, None)


def rename(db: Database, class_id: int, id: int, typed: str) -> None:
    with db.writing():
        pupil, name = _find(db, id), tidy_name(typed, LONGEST_NAME)
        others = [each.name for each in of_class(db, class_id).values() if each.id != id]
        if unlike(name, others) != name:
            raise CardkitError(
                "Another pupil is called {name}. If they are the same, merge them.", name=name
            )
        save(db, pupil._replace(result=pupil.result._replace(name=name)))


def merge(db: Database, id: int, into: int) -> None:
    """One pupil who has joined twice. Both devices are theirs from now on."""
    if id == into:
        return
    with db.writing():
        gone, kept = _find(db, id), _find(db, into)
        add_work(db, kept._replace(refusals=kept.refusals + gone.refusals), gone.result)
        db.run("UPDATE devices SET pupil = ? WHERE pupil = ?", into, id)
        played = "SELECT round FROM seatings WHERE pupil = ?1"  # one seat a round is enough
        db.run(
            f"UPDATE seatings SET pupil = ?1 WHERE pupil = ?2 AND round NOT IN ({played})", into, id
        )
        _move_ballot(db, voter(id), voter(into))
        db.run("DELETE FROM pupils WHERE id = ?", id)


def remove(db: Database, id: int) -> None:
    db.run("DELETE FROM ballots WHERE voter = ?", voter(id))
    db.run("DELETE FROM pupils WHERE id = ?", id)
    db.wipe_traces()
