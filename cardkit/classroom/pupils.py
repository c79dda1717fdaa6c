"""The pupils of a class, and what each has done."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple, Self

from ..engine import CardkitError
from ..formats.scenario import LONGEST_NAME
from ..teaching.progress import Record
from ..teaching.results import Count, Result
from ..text import ENGLISH, speaking
from .database import Database
from .names import stem, tidy_name, unlike

MOST_PUPILS = 200
MOST_STEPS = 1000
NAMED = "pupil "
_AS_JSON = ("progress", "counts", "refusals", "answers", "papers", "withdrawn", "secrets")


class Pupil(NamedTuple):
    id: int
    result: Result  # as a result code would have it
    refusals: Counter[str]  # by step: moves that were refused, and cost nothing
    answers: dict[str, str]  # her browser's entries for the rules that she owes, and her checks
    papers: list[int]  # the seed of each check that she has begun
    withdrawn: dict[str, int]  # by entry, when her teacher last took it back
    secrets: list[str]

    @property
    def name(self) -> str:
        return self.result.name

    @classmethod
    def of_data(cls, data: Mapping[str, Any]) -> Self:
        progress = {step: Record(*each) for step, each in data["progress"].items()}
        counts = {game: Count(*each) for game, each in data["counts"].items()}
        result = Result(data["name"], data["seed"], progress, counts)
        return cls(data["id"], result, Counter(data["refusals"]), *(data[k] for k in _AS_JSON[3:]))

    def to_data(self) -> dict[str, Any]:
        return self.result._asdict() | {k: v for k, v in self._asdict().items() if k != "result"}

    def with_work(self, work: Result) -> Self:
        """Work only adds up. Her seed is the one that dealt her first hands."""
        is_first = _has_dealt(work) and not _has_dealt(self.result)
        seed = work.seed if is_first else self.result.seed
        return self._replace(result=self.result.merged(work)._replace(seed=seed))

    def with_refusals(self) -> Result:
        """Each counted as a miss: whoever taps an illegal card eight times found it hard."""
        progress = dict(self.result.progress)
        for step, count in (+self.refusals).items():
            record = progress.get(step, Record())
            progress[step] = record._replace(fails=record.fails + count)
        return self.result._replace(progress=progress)


def _has_dealt(result: Result) -> bool:
    return any(count.hands for count in result.counts.values())


def _read(row: Any) -> Pupil:
    return Pupil.of_data({**row, **{key: json.loads(row[key]) for key in _AS_JSON}})


def save(db: Database, pupil: Pupil) -> None:
    data = pupil.to_data()
    for key in ("progress", "refusals", "answers"):  # a browser can say anything
        data[key] = dict(islice(data[key].items(), MOST_STEPS))
    db.run(
        f"UPDATE pupils SET revision = revision + 1, (name, seed, {', '.join(_AS_JSON)}) = "
        f"(?, ?{', ?' * len(_AS_JSON)}) WHERE id = ?",
        *(pupil.name, pupil.result.seed, *(json.dumps(data[key]) for key in _AS_JSON), pupil.id),
    )


def of_class(db: Database, class_id: int) -> dict[int, Pupil]:
    """In the order in which they joined."""
    rows = db.run("SELECT * FROM pupils WHERE class = ? ORDER BY id", class_id)
    return {row["id"]: _read(row) for row in rows}


def names(db: Database, class_id: int) -> dict[int, str]:
    return dict(map(tuple, db.run("SELECT id, name FROM pupils WHERE class = ?", class_id)))


def find(db: Database, id: int) -> Pupil:
    if (row := db.row("SELECT * FROM pupils WHERE id = ?", id)) is None:
        raise CardkitError("That pupil is no longer in the class.")
    return _read(row)


def add(db: Database, class_id: int, name: str, seed: int) -> Pupil:
    """A name that somebody has already gets a number."""
    if len(taken := names(db, class_id)) >= MOST_PUPILS:
        raise CardkitError("The class is full: the limit is {limit} pupils.", limit=MOST_PUPILS)
    sql = "INSERT INTO pupils (class, name, seed) VALUES (?, ?, ?)"
    db.run(sql, class_id, unlike(name, taken.values()), seed)
    return find(db, db.value("SELECT last_insert_rowid()"))


def add_whole(db: Database, class_id: int, pupil: Pupil) -> Pupil:
    """One who has been in a class before, under a new id."""
    new = add(db, class_id, pupil.name, pupil.result.seed)
    save(db, pupil := pupil._replace(id=new.id, result=pupil.result._replace(name=new.name)))
    return pupil


def who(id: int) -> str:
    """A pupil has one vote and one seat, on any device. One with no name goes by the device."""
    return f"{NAMED}{id}"


def take_codes(db: Database, class_id: int, results: Iterable[Result]) -> int:
    """Each goes to the pupil of its name, or else to a new one. Returns how many are new."""
    with db.writing():
        free, new = of_class(db, class_id), 0
        seeds = {pupil.result.seed for pupil in free.values()}
        for result in sorted(results, key=lambda each: each.seed not in seeds):
            name = _name_in(result)
            pupil = _sender(name, result.seed, list(free.values()))
            new += pupil is None
            pupil = pupil or add(db, class_id, name, result.seed)
            free.pop(pupil.id, None)
            save(db, pupil.with_work(result))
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
        pupil, name = find(db, id), tidy_name(typed, LONGEST_NAME)
        if unlike(name, (each for n, each in names(db, class_id).items() if n != id)) != name:
            raise CardkitError(
                "Another pupil is called {name}. If they are the same, merge them.", name=name
            )
        save(db, pupil._replace(result=pupil.result._replace(name=name)))


def remove(db: Database, id: int) -> None:
    db.run("DELETE FROM ballots WHERE voter = ?", who(id))
    db.run("DELETE FROM pupils WHERE id = ?", id)
    db.wipe_traces()
