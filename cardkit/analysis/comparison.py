"""Simulations side by side: what to measure, and what may honestly be said about it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import comb
from typing import NamedTuple

from ..text import ENGLISH, N_, Sense, capitalised, number, speaking, together, tr, translated
from .estimates import Estimate, gap, mean, share
from .job import Job
from .measures import Key, Measure
from .sheets import to_csv
from .simulation import Plan, Record, Simulation

ABOUT_THE_SAME = N_("About the same")
# The contexts in which a notebook's own words are looked up.
A_SETTING, A_BOT = "a setting of an experiment", "a notebook’s bot, as in “the lazy bot”"
_LEVELS = N_("random"), N_("easy"), N_("basic"), N_("strong")
_GAPS = {
    "%": N_("{gap} percentage points ({low} to {high})"),
    "moves": N_("{gap} moves ({low} to {high})"),
    "points": N_("{gap} points ({low} to {high})"),
    "a game": N_("{gap} a game ({low} to {high})"),
    "": N_("{gap} ({low} to {high})"),
}


class Run(NamedTuple):
    """The games played so far under one setting."""

    plan: Plan
    records: list[Record]

    @property
    def simulation(self) -> Simulation:
        return Simulation(self.plan, self.records)

    def play_on(self) -> Iterator[float]:
        """Play the games that are left, yielding the progress after each."""
        plan, records = self
        for _, record in plan.play(plan.seeds[len(records) :]):
            records.append(record)
            yield len(records) / len(plan.seeds)


def shown_setting(label: str) -> str:
    """A setting is kept and exported under its label as it was given, and translated to show."""
    if changed := re.fullmatch("Setting ([A-D])", label):
        return tr("Setting {letter}", letter=changed[1])
    return tr(Sense(label, A_SETTING))


def shown_bot(name: str) -> str:
    """One of our levels, or the name of a function."""
    return translated(name if name in _LEVELS else Sense(name, A_BOT))


def written(value: float, unit: str) -> str:
    return number(value, {"%": "z.1%", "moves": "z.1f"}.get(unit, "z.2f"))


def interval(estimate: Estimate, unit: str) -> str:
    _, low, high = (written(each, unit) for each in estimate)
    return tr("({low} to {high})", low=low, high=high)


def as_a_gap(estimate: Estimate, unit: str) -> str:
    value, low, high = (written(each, unit).rstrip("%") for each in estimate)
    return tr(_GAPS[unit], gap=value, low=low, high=high)


def the_gap(lead: str, is_clear: bool) -> str:
    if is_clear:
        return tr("The gap, {gap}, is more than luck would explain.", gap=lead)
    return tr("The gap, {gap}, could be luck.", gap=lead)


class Comparison:
    """One measure over some settings. `focus` is the key on which the settings are compared."""

    def __init__(self, results: Mapping[str, Run], measure: Measure, focus: Key) -> None:
        self.results, self.measure = results, measure
        keys = [measure.keys(result.plan) for result in results.values()]
        self.keys = max(keys, key=len)
        self.focus = focus if all(focus in each for each in keys) else next(iter(self.keys))
        self._about = measure.about(self.keys[self.focus])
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
    def guesses(self) -> dict[str, str]:
        """By its English, which is what is kept, each as it is shown."""
        rivals = {name: self._shown(name) for name in self.rivals}
        return rivals | {ABOUT_THE_SAME: tr(ABOUT_THE_SAME)}

    @cached_property
    def rivals(self) -> dict[str, tuple[str, Key]]:
        """What is being compared, in English: the settings, or if there is only one, its keys."""
        if len(self.results) > 1:
            return {label: (label, self.focus) for label in self.results}
        [(label, run)] = self.results.items()
        with speaking(ENGLISH):
            return {name: (label, key) for key, name in self.measure.keys(run.plan).items()}

    def _shown(self, rival: str) -> str:
        label, key = self.rivals[rival]
        return shown_setting(label) if len(self.results) > 1 else self.keys[key]

    @property
    def question(self) -> str:
        """What to predict. Empty if there is nothing to compare."""
        if len(self.results) == 1:
            return self.measure.which_key
        return self.measure.which_setting(self.keys[self.focus])

    @property
    def meaning(self) -> str:
        """The figures, and whether luck would explain their differences."""
        unit = self.measure.unit
        if len(self.rivals) == 1:
            [only] = self.estimates.values()
            return _is(self._about, f"{written(only.value, unit)} {interval(only, unit)}")
        found = {name: self.estimates[place].value for name, place in self.rivals.items()}
        figures = [
            tr("{figure} for “{name}”", figure=written(value, unit), name=self._shown(name))
            for name, value in found.items()
        ]
        subject = self._about if len(self.results) > 1 else self.measure.about_each
        return f"{_is(subject, together(figures))} {self._verdict}"

    @property
    def _verdict(self) -> str:
        (best, *rest), leaders = self._ranked, self._leaders
        if not any(any(self.values[place]) for place in self.rivals.values()):
            return tr("It never happened in these games.")
        lead = self._lead(best, rest[0])
        if len(rest) == 1:
            return the_gap(lead, is_clear=len(leaders) == 1)
        if len(leaders) == 1:
            sentence = N_("The gap between the top two, {gap}, is more than luck would explain.")
            return tr(sentence, gap=lead)
        if len(leaders) == len(self.rivals):
            return tr("Even the widest gap, {gap}, could be luck.", gap=self._lead(best, rest[-1]))
        tied = together([f"“{self._shown(name)}”" for name in leaders])
        return tr("{leaders} cannot be told apart, but the rest are lower.", leaders=tied)

    def judge(self, guess: str) -> str:
        """How a prediction fared."""
        leaders = self._leaders
        if guess == ABOUT_THE_SAME and len(leaders) == len(self.rivals):
            return tr("This run found no clear difference either.")
        if guess == ABOUT_THE_SAME or guess not in leaders:
            return tr("The run disagrees.")
        return tr("The run agrees." if len(leaders) == 1 else "This run is too close to tell.")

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


def _is(measure: str, figures: str) -> str:
    return capitalised(tr("{measure} is {figures}.", measure=measure, figures=figures))


class ComparisonJob(Job[dict[str, Simulation]]):
    """Plays the settings game for game, so that they are level wherever it is stopped."""

    def __init__(
        self, plans: Mapping[str, Plan], played: Mapping[str, list[Record]] | None = None
    ) -> None:
        played = played or {}
        self._runs = {label: Run(plan, played.get(label, [])) for label, plan in plans.items()}

    @property
    def played(self) -> int:
        return min(len(run.records) for run in self._runs.values())

    @property
    def runs(self) -> dict[str, Run]:
        runs = self._runs.items()
        return {label: Run(plan, records[: self.played]) for label, (plan, records) in runs}

    @property
    def result(self) -> dict[str, Simulation]:
        return {label: run.simulation for label, run in self.runs.items()}

    def csv(self) -> str:
        """Settings share their seeds, so it takes a setting and a seed or number to name a game."""
        rows = [
            {"setting": label, **row, "game_number": count + 1}
            | (run.plan.study.columns(run.records[count]) if run.plan.study else {})
            for label, run in self.runs.items()
            for count, row in enumerate(run.simulation.rows())
        ]
        blank = dict.fromkeys(chain.from_iterable(rows))  # a setting may have more seats
        return to_csv(blank | row for row in rows)

    def events_csv(self, games: int) -> str:
        """Of the first so many games of each setting."""
        return to_csv(
            {"setting": label, **row}
            for label, (plan, records) in self.runs.items()
            for row in Simulation(plan, records[:games]).events()
        )

    def _steps(self) -> Iterator[float]:
        return map(min, zip(*(run.play_on() for run in self._runs.values()), strict=True))


def game_title(number: int, label: str) -> str:
    """For a game of an experiment. It goes into share codes, so it is in English."""
    return f"Game {number:,} of “{label[:150]}”"


def shown_title(title: str) -> str:
    if given := re.fullmatch("Game ([0-9][0-9,]{0,8}) of “(.*)”", title):
        number, setting = int(given[1].replace(",", "")), shown_setting(given[2])
        return tr("Game {number:,} of “{setting}”", number=number, setting=setting)
    return translated(title)
