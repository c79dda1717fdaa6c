"""Simulations side by side: what to measure, and what may honestly be said about it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from math import comb
from typing import NamedTuple

from ..engine.kit import Kit
from ..engine.wording import default_name
from .estimates import Estimate, gap, mean, share
from .job import Job
from .sheets import to_csv
from .simulation import Plan, Record, Simulation, SimulationJob

ABOUT_THE_SAME = "About the same"
Key = int | str  # a seat or an ending


class Run(NamedTuple):
    """The games played so far under one setting."""

    plan: Plan
    records: list[Record]

    @property
    def simulation(self) -> Simulation:
        return Simulation(self.plan, self.records)


class Measure(NamedTuple):
    """Something to count in each game, for each of several keys. {} stands for a key's label."""

    name: str
    axis: str
    unit: str
    of: str  # what its keys are
    keys: Callable[[Plan], Mapping[Key, str]]  # and their labels
    value: Callable[[Record, Key], int]
    about: str
    which_setting: str
    which_key: str = ""


def measures(kit: Kit) -> dict[str, Measure]:
    """What can be measured in this game."""
    role, verb = ("loser", "lose") if _has(kit, "loser") else ("winner", "win")
    endings: dict[Key, str] = {each: each.replace("_", " ").capitalize() for each in kit.endings}
    found = {
        "seats": Measure(
            name=f"Who {verb}s",
            axis=f"Share of games that the seat {verb}s",
            unit="%",
            of="Seat",
            keys=_seats,
            value=lambda record, seat: getattr(record.outcome, role) == seat,
            about=f"The share of games that {{}} {verb}s",
            which_setting=f"Where will {{}} {verb} most often?",
            which_key=f"Who will {verb} most often?",
        ),
        "points": Measure(
            name="Points",
            axis="Average score a deal",
            unit="points",
            of="Seat",
            keys=_seats,
            value=_points,
            about="{}’s average score a deal",
            which_setting="Where will {} score most?",
            which_key="Who will score most?",
        ),
        "moves": Measure(
            name="Length",
            axis="Moves in a game",
            unit="moves",
            of="Length",
            keys=lambda plan: {"moves": "Average"},
            value=lambda record, key: record.moves,
            about="The average number of moves",
            which_setting="Where will games be longest?",
        ),
        "endings": Measure(
            name="Endings",
            axis="Share of games with the ending",
            unit="%",
            of="Ending",
            keys=lambda plan: endings,
            value=lambda record, reason: record.outcome.reason == reason,
            about="The share of games that end “{}”",
            which_setting="Where will the ending “{}” be most common?",
            which_key="Which ending will be most common?",
        ),
    }
    return {key: each for key, each in found.items() if key != "points" or _has(kit, "points")}


def _points(record: Record, seat: Key) -> int:
    won = record.outcome.points * (record.outcome.winner == seat)
    return record.points[int(seat)] if record.points else won


def _has(kit: Kit, field: str) -> bool:
    return any(getattr(e, field) != e._field_defaults[field] for e in kit.endings.values())


def _seats(plan: Plan) -> dict[Key, str]:
    return {seat: default_name(seat) for seat in range(len(plan.bots))}


def written(value: float, unit: str) -> str:
    return {"%": f"{value:z.1%}", "points": f"{value:z.2f}"}.get(unit, f"{value:z.1f}")


def with_interval(estimate: Estimate, unit: str) -> str:
    return "{} ({} to {})".format(*(written(each, unit) for each in estimate))


class Comparison:
    """One measure over some settings. `focus` is the key on which the settings are compared."""

    def __init__(self, results: Mapping[str, Run], measure: Measure, focus: Key) -> None:
        self.results, self.measure = results, measure
        keys = [measure.keys(result.plan) for result in results.values()]
        self.keys = max(keys, key=len)
        self.focus = focus if all(focus in each for each in keys) else next(iter(self.keys))
        self.values = {
            (label, key): [measure.value(record, key) for record in result.records]
            for (label, result), its_keys in zip(results.items(), keys, strict=True)
            for key in its_keys
        }

    @cached_property
    def estimates(self) -> dict[tuple[str, Key], Estimate]:
        """By setting and key. A setting with fewer seats than another has fewer keys."""
        return {
            place: share(sum(values), len(values))
            if self.measure.unit == "%"
            else mean(values, 0, max(values, default=0) or 1)
            for place, values in self.values.items()
        }

    @cached_property
    def rivals(self) -> dict[str, tuple[str, Key]]:
        """What is being compared: the settings, or if there is only one, its keys."""
        if len(self.results) > 1:
            return {label: (label, self.focus) for label in self.results}
        return {self.keys[key]: (label, key) for label, key in self.values}

    @property
    def question(self) -> str:
        """What to predict. Empty if there is nothing to compare."""
        if len(self.results) == 1:
            return self.measure.which_key
        return self.measure.which_setting.format(self.keys[self.focus])

    @property
    def meaning(self) -> str:
        """The figures, and whether luck would explain their differences."""
        measure, about = self.measure, self.measure.about.format(self.keys[self.focus])
        if len(self.rivals) == 1:
            return f"{about} is {with_interval(next(iter(self.estimates.values())), measure.unit)}."
        figures = [
            f"{written(self.estimates[place].value, measure.unit)} for “{name}”"
            for name, place in self.rivals.items()
        ]
        subject = about if len(self.results) > 1 else f"The {measure.axis.lower()}"
        return f"{subject} is {_listed(figures)}. {self._verdict}"

    @property
    def _verdict(self) -> str:
        (best, *rest), leaders = self._ranked, self._leaders
        if len(leaders) == 1:
            which = "The gap" if len(rest) == 1 else "The gap between the top two"
            return f"{which}, {self._lead(best, rest[0])}, is more than luck would explain."
        if len(leaders) == len(self.rivals):
            which = "The gap" if len(rest) == 1 else "Even the widest gap"
            return f"{which}, {self._lead(best, rest[-1])}, could be luck."
        tied = _listed([f"“{name}”" for name in leaders])
        return f"{tied} cannot be told apart, but the rest are lower."

    def judge(self, guess: str) -> str:
        """How a prediction fared."""
        leaders = self._leaders
        if guess == ABOUT_THE_SAME:
            agrees = len(leaders) == len(self.rivals)
            return "This run found no clear difference either." if agrees else "The run disagrees."
        if guess not in leaders:
            return "The run disagrees."
        return "The run agrees." if len(leaders) == 1 else "This run is too close to tell."

    @cached_property
    def _ranked(self) -> list[str]:
        return sorted(self.rivals, key=lambda name: -self.estimates[self.rivals[name]].value)

    @cached_property
    def _leaders(self) -> list[str]:
        """The highest, and those that cannot be told from it."""
        best, *rest = self._ranked
        return [best, *(name for name in rest if self._gap(best, name).low <= 0)]

    def _gap(self, high: str, low: str) -> Estimate:
        first, second = self.values[self.rivals[high]], self.values[self.rivals[low]]
        most = max(chain([1], first, second))
        return gap(first, second, most, comparisons=comb(len(self.rivals), 2))

    def _lead(self, high: str, low: str) -> str:
        unit = self.measure.unit
        value, *ends = (written(each, unit).rstrip("%") for each in self._gap(high, low))
        return f"{value} {unit.replace('%', 'percentage points')} ({' to '.join(ends)})"


def _listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}"


class ComparisonJob(Job[dict[str, Simulation]]):
    """Plays the settings game for game, so that they are level wherever it is stopped."""

    def __init__(
        self, plans: Mapping[str, Plan], played: Mapping[str, list[Record]] | None = None
    ) -> None:
        self._jobs = {label: SimulationJob(plan) for label, plan in plans.items()}
        for label, records in (played or {}).items():
            self._jobs[label].records += records

    @property
    def played(self) -> int:
        return min(len(job.records) for job in self._jobs.values())

    @property
    def runs(self) -> dict[str, Run]:
        jobs = self._jobs.items()
        return {label: Run(job.plan, job.records[: self.played]) for label, job in jobs}

    @property
    def result(self) -> dict[str, Simulation]:
        return {label: run.simulation for label, run in self.runs.items()}

    def csv(self) -> str:
        """Settings share their seeds, so it takes a setting and a seed or number to name a game."""
        return to_csv(
            {"setting": label, **row, "game_number": number}
            for label, each in self.result.items()
            for number, row in enumerate(each.rows(), start=1)
        )

    def _steps(self) -> Iterator[float]:
        return map(min, zip(*(job.play_on() for job in self._jobs.values()), strict=True))
