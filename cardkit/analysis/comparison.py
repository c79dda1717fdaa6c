"""Simulations side by side: what to measure, and what may honestly be said about it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import comb
from typing import NamedTuple

from .estimates import Estimate, gap, mean, share
from .job import Job
from .measures import Key, Measure
from .sheets import to_csv
from .simulation import Plan, Record, Simulation, SimulationJob

ABOUT_THE_SAME = "About the same"


class Run(NamedTuple):
    """The games played so far under one setting."""

    plan: Plan
    records: list[Record]

    @property
    def simulation(self) -> Simulation:
        return Simulation(self.plan, self.records)


def written(value: float, unit: str) -> str:
    return {"%": f"{value:z.1%}", "moves": f"{value:z.1f}"}.get(unit, f"{value:z.2f}")


def with_interval(estimate: Estimate, unit: str) -> str:
    return "{} ({} to {})".format(*(written(each, unit) for each in estimate))


def as_a_gap(estimate: Estimate, unit: str) -> str:
    value, *ends = (written(each, unit).rstrip("%") for each in estimate)
    words = [value, unit.replace("%", "percentage points"), f"({' to '.join(ends)})"]
    return " ".join(filter(None, words))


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
        return {place: self._estimate(values) for place, values in self.values.items()}

    def _estimate(self, values: Sequence[float]) -> Estimate:
        if self.measure.unit == "%":
            return share(round(sum(values)), len(values))
        return mean(values, min([0, *values]), max([0, *values]) or 1)

    @property
    def guesses(self) -> list[str]:
        return [*self.rivals, ABOUT_THE_SAME]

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
        if not any(any(self.values[place]) for place in self.rivals.values()):
            return "It never happened in these games."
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
        most = max(chain([1], first, second)) - min(chain([0], first, second))
        return gap(first, second, most, comparisons=comb(len(self.rivals), 2))

    def _lead(self, high: str, low: str) -> str:
        return as_a_gap(self._gap(high, low), self.measure.unit)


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

    def events_csv(self, games: int) -> str:
        """Of the first so many games of each setting."""
        return to_csv(
            {"setting": label, **row}
            for label, (plan, records) in self.runs.items()
            for row in Simulation(plan, records[:games]).events()
        )

    def _steps(self) -> Iterator[float]:
        return map(min, zip(*(job.play_on() for job in self._jobs.values()), strict=True))
