"""All that is kept about a class, for the teacher to take away."""

import json
from collections import Counter
from typing import Any

from ..teaching import own
from ..teaching.progress import Record
from ..teaching.results import ClassResults
from . import classes, pupils, tournament
from .classes import Class
from .database import Database

VERSION = 1


def results(db: Database, class_id: int) -> ClassResults:
    return ClassResults.of(each.with_refusals() for each in pupils.of_class(db, class_id).values())


def rows(db: Database, class_id: int) -> list[dict[str, Any]]:
    """The columns that pasted codes give, and then those that only a live class has."""
    by_name = {each.name: each for each in pupils.of_class(db, class_id).values()}
    points = {each.pupil: each.points for each in tournament.standings(db, class_id)}
    steps = [step for lesson in own.lessons() for step in lesson.steps if own.is_own(step)]
    return [
        row
        | {"refused": pupil.refusals.total(), "tournament_points": points.get(pupil.id, "")}
        | {step: _cell(pupil.result.progress.get(step)) for step in steps}
        for row in results(db, class_id).rows()
        if (pupil := by_name.get(row["name"]))
    ]


def _cell(record: Record | None) -> str:
    return "" if record is None else "done" if record.done else "tried"


def as_json(db: Database, whole: Class) -> str:
    """Each pupil's result code is in it, so pasting it into a class brings them back."""
    standings = {each.pupil: each for each in tournament.standings(db, whole.id)}
    everyone = [
        {
            "name": pupil.name,
            "result_code": pupil.result.code(),
            "steps": {step: each._asdict() for step, each in pupil.result.progress.items()},
            "refusals": +pupil.refusals,
            "experiments": {game: each._asdict() for game, each in pupil.result.counts.items()},
            "tournament_points": standings[id].points if id in standings else None,
        }
        for id, pupil in pupils.of_class(db, whole.id).items()
    ]
    keys = {"version": VERSION, "class": whole.stored_name, "work": whole.work, "pupils": everyone}
    return json.dumps(keys, ensure_ascii=False)


def take_back(db: Database, class_id: int, pasted: str) -> bool:
    """If it is an export whose codes have been taken in, add what no code holds."""
    try:
        exported = json.loads(pasted.lstrip("\ufeff"))
        work = [name for name in exported["work"] if isinstance(name, str)]
        refusals = {
            each["name"]: Counter({step: int(count) for step, count in each["refusals"].items()})
            for each in exported["pupils"]
        }
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        return False
    with db.writing():
        for pupil in pupils.of_class(db, class_id).values():
            both = Counter(pupil.refusals | refusals.get(pupil.name, Counter()))
            pupils.save(db, pupil._replace(refusals=both))
        classes.set_work(db, class_id, list(dict.fromkeys([*classes.current(db).work, *work])))
    return True
