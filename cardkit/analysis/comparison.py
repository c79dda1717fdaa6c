"""Simulations side by side: what to measure, and what may honestly be said about it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from math import comb
from typing import NamedTuple

from ..engine.protocol import Kit
from ..engine.scenario import default_name
from .estimates import Estimate, gap, mean, share
from .job import Job
from .sheets import to_csv
from .simulation import Plan, Record, Simulation, SimulationJob

ABOUT_THE_SAME = "About the same"
Key = int | str  # a seat or an ending


class Measure(NamedTuple):
    """Something to count in each game, for each of several keys."""

    name: str
    axis: str
    unit: str
    of: str  # what its keys are
    keys: Callable[[Plan], Mapping[Key, str]]  # and their labels
    value: Callable[[Record, Key], int]
    about: str  # what is measured, with {} for a key's label
    ask: str  # the question that compares the keys


def measures(kit: Kit) -> dict[str, Measure]:
    """What can be measured in this game."""
    role, verb = ("loser", "loses") if _has(kit, "loser") else ("winner", "wins")
    found = {
        "seats": Measure(
            f"Who {verb}",
            f"Share of games in which the seat {verb}",
            "%",
            "Seat",
            _seats,
            lambda record, seat: getattr(record.outcome, role) == seat,
            f"how often {{}} {verb}",
            f"Who {verb} most often?",
        ),
        "points": Measure(
            "Points",
            "Average points a deal",
            "points",
            "Seat",
            _seats,
            lambda record, seat: record.outcome.points * (record.outcome.winner == seat),
            "{}’s points a deal",
            "Who scores most?",
        ),
        "moves": Measure(
            "Length",
            "Moves in a game",
            "moves",
            "Length",
            lambda plan: {"moves": "Average"},
            lambda record, key: record.moves,
            "the average length of a game",
            "",
        ),
        "endings": Measure(
            "Endings",
            "Share of games that end this way",
            "%",
            "Ending",
            lambda plan: {reason: reason.replace("_", " ").capitalize() for reason in kit.endings},
            lambda record, reason: record.outcome.reason == reason,
            "the share of games that end in “{}”",
            "Which ending is most common?",
        ),
    }
    return {key: each for key, each in found.items() if key != "points" or _has(kit, "points")}


def _has(kit: Kit, field: str) -> bool:
    return any(getattr(e, field) != e._field_defaults[field] for e in kit.endings.values())


def _seats(plan: Plan) -> dict[Key, str]:
    return {seat: default_name(seat) for seat in range(len(plan.bots))}


def written(value: float, unit: str) -> str:
    return {"%": f"{value:.1%}", "points": f"{value:.2f}"}.get(unit, f"{value:.1f}")


def with_interval(estimate: Estimate, unit: str) -> str:
    return "{} ({} to {})".format(*(written(each, unit) for each in estimate))


class Comparison:
    """One measure over some settings. `focus` is the key on which the settings are compared."""

    def __init__(self, results: Mapping[str, Simulation], measure: Measure, focus: Key) -> None:
        self.results, self.measure = results, measure
        keys = [measure.keys(result._plan) for result in results.values()]
        self.keys = max(keys, key=len)
        self.focus = focus if all(focus in each for each in keys) else next(iter(self.keys))
        self.values = {
            (label, key): [measure.value(record, key) for record in result._records]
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
        if len(self.results) == 1:
            return self.measure.ask
        most = "higher" if len(self.results) == 2 else "highest"
        return f"Think of {self._about}. Where will it be {most}?"

    @property
    def meaning(self) -> str:
        """The figures, and whether luck would explain their differences."""
        unit, (best, *rest) = self.measure.unit, self._ranked
        if not rest:
            found = with_interval(self.estimates[self.rivals[best]], unit)
            return f"{_capital(self._about)} is {found} {unit}."
        figures = "; ".join(
            f"{name}, {written(self.estimates[place].value, unit)}"
            for name, place in self.rivals.items()
        )
        subject = _capital(self._about) if len(self.results) > 1 else self.measure.axis
        if len(self._leaders) == 1:
            verdict = f"“{best}” is above “{rest[0]}” by {self._lead(best, rest[0])}"
            return f"{subject}: {figures}. {verdict}, which is more than luck would explain."
        if len(self._leaders) == len(self.rivals):
            verdict = f"The {'gap' if len(rest) == 1 else 'widest gap'} is "
            return (
                f"{subject}: {figures}. {verdict}{self._lead(best, rest[-1])}, which could be luck."
            )
        tied = " and ".join(f"“{name}”" for name in self._leaders)
        return f"{subject}: {figures}. {tied} are ahead, but luck could explain which is highest."

    def judge(self, guess: str) -> str:
        """How a prediction fared."""
        leaders = self._leaders
        if guess == ABOUT_THE_SAME:
            agrees = len(leaders) == len(self.rivals)
            return "This run found no clear difference either." if agrees else "The run disagrees."
        if guess not in leaders:
            return "The run disagrees."
        return "The run agrees." if len(leaders) == 1 else "This run is too close to tell."

    @property
    def _about(self) -> str:
        return self.measure.about.format(self.keys[self.focus])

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


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


class ComparisonJob(Job[dict[str, Simulation]]):
    """Plays the settings game for game, so that they are level wherever it is stopped."""

    def __init__(self, plans: Mapping[str, Plan]) -> None:
        self._jobs = {label: SimulationJob(plan) for label, plan in plans.items()}

    @property
    def played(self) -> int:
        return min(len(job.records) for job in self._jobs.values())

    @property
    def result(self) -> dict[str, Simulation]:
        jobs = self._jobs.items()
        return {label: Simulation(job.plan, job.records[: self.played]) for label, job in jobs}

    def csv(self) -> str:
        results = self.result.items()
        return to_csv({"setting": label} | row for label, each in results for row in each._rows())

    def _steps(self) -> Iterator[float]:
        return map(min, zip(*(job._steps() for job in self._jobs.values()), strict=True))
