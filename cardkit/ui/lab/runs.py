"""An experiment's results as the browser keeps them. docs/formats.md describes the format."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...analysis.comparison import ComparisonJob
from ...analysis.simulation import Plan, Record
from ...engine import CardkitError, Outcome
from ...formats import codes

_BATCH = 2000  # games, which unpack to well within a code's limit


def spell(job: ComparisonJob) -> list[str]:
    """For each setting, its batches with spaces between them."""
    return [
        " ".join(_spell(run.records[n : n + _BATCH]) for n in range(0, len(run.records), _BATCH))
        for run in job.runs.values()
    ]


def _spell(records: Sequence[Record]) -> str:
    """The outcomes that came up, each game's length and outcome, and any findings."""
    outcomes = list(dict.fromkeys(record.outcome for record in records))
    games = [[record.moves, outcomes.index(record.outcome), *record.points] for record in records]
    found = [record.found for record in records if record.found]
    return codes.squeeze([outcomes, games, found] if found else [outcomes, games])


def read(spelt: list[Any], plans: Mapping[str, Plan]) -> ComparisonJob:
    """A job that has got as far as the one that was spelt."""
    try:
        played = {
            label: [
                record
                for batch in part.split()
                for record in _records(plans[label], *codes.unsqueeze(batch))
            ][: len(plans[label].seeds)]
            for label, part in zip(plans, spelt, strict=True)
        }
    except (ValueError, TypeError, LookupError, AttributeError):
        raise CardkitError("It is damaged.") from None
    for label, records in played.items():  # the notebook's bots may have been rewritten since
        if records[:5] != plans[label].records(plans[label].seeds[: len(records[:5])]):
            raise CardkitError("The bots or the measure have changed. Run it again.")
    return ComparisonJob(plans, played)


def _records(
    plan: Plan, outcomes: list[list[Any]], games: list[list[int]], found: Any = None
) -> list[Record]:
    read = (Outcome(*each[:4], *map(tuple, each[4:])) for each in outcomes)
    known = [plan.kit.contest.with_winners(each, len(plan.bots)) for each in read]
    return [
        Record(int(moves), known[ending], tuple(points), tuple(its))
        for (moves, ending, *points), its in zip(games, found or [()] * len(games), strict=True)
    ]
