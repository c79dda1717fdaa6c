"""What a class's work adds up to."""

from typing import Any

from ..teaching import own
from ..teaching.progress import Record
from ..teaching.results import ClassResults, Result
from . import pupils, tournament
from .database import Database


def results(db: Database, class_id: int) -> ClassResults:
    return ClassResults.of(each.with_refusals() for each in pupils.of_class(db, class_id).values())


def rows(db: Database, class_id: int) -> list[dict[str, Any]]:
    """The columns that pasted codes give, and then those that only a live class has."""
    by_name = {each.name: each for each in pupils.of_class(db, class_id).values()}
    points = {each.pupil: each.points for each in tournament.standings(db, class_id)}
    steps = [step for lesson in own.lessons() for step in lesson.steps if own.is_own(step)]

    def live(result: Result) -> dict[str, Any]:
        pupil = by_name[result.name]
        totals = {"refused": pupil.refusals.total(), "tournament_points": points.get(pupil.id, "")}
        return totals | {step: _cell(pupil.result.progress.get(step)) for step in steps}

    return ClassResults.of(each.with_refusals() for each in by_name.values()).rows(live)


def _cell(record: Record | None) -> str:
    return "" if record is None else "done" if record.done else "tried"
