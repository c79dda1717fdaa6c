"""One measure, split by something in a starting hand."""

from collections.abc import Mapping
from functools import cached_property

from ..text import N_, capitalised, tr
from .comparison import ABOUT_THE_SAME, Comparison, Run, as_a_gap, shown_setting, the_gap, written
from .estimates import Estimate, apart
from .measures import Key, Measure

HIGHER, LOWER = N_("It goes up"), N_("It goes down")


class Split(Comparison):
    """Its keys are groups of games. `by` says what was counted, as in "2s and 10s"."""

    def __init__(
        self, results: Mapping[str, Run], measure: Measure, focus: Key, by: str, whose: str
    ) -> None:
        super().__init__(results, measure, focus)
        self._by, self._whose = by, whose
        self.measure = measure._replace(of=capitalised(by))
        groups: dict[tuple[str, Key], list[float]] = {}
        for label, run in results.items():
            for record, value in zip(run.records, self.values[label, self.focus], strict=True):
                groups.setdefault((label, int(record.found[0])), []).append(value)
        self.values = groups
        self.keys = {group: str(group) for group in sorted({group for _, group in groups})}

    @property
    def question(self) -> str:
        return tr(
            "If {name} starts with more {cards}, under “{setting}”, what happens to {measure}?"
            if len(self.results) > 1
            else "If {name} starts with more {cards}, what happens to {measure}?",
            name=self._whose,
            cards=self._by,
            setting=shown_setting(next(iter(self.results))),
            measure=self._about,
        )

    @property
    def guesses(self) -> dict[str, str]:
        return {guess: tr(guess) for guess in (HIGHER, LOWER, ABOUT_THE_SAME)}

    @property
    def meaning(self) -> str:
        several = len(self.results) > 1
        return " ".join(
            f"“{shown_setting(label)}”: " * several + self._meaning(label) for label in self.results
        )

    def judge(self, guess: str) -> str:
        halves = self._halves[next(iter(self.results))]
        lead = apart(halves[2], halves[1]) if halves else Estimate(0, 0, 0)
        found = HIGHER if lead.low > 0 else LOWER if lead.high < 0 else ABOUT_THE_SAME
        if found == guess == ABOUT_THE_SAME:
            return tr("This run found no clear difference either.")
        if found == ABOUT_THE_SAME:
            return tr("This run is too close to tell.")
        return tr("The run agrees." if guess == found else "The run disagrees.")

    def _meaning(self, label: str) -> str:
        if not (halves := self._halves[label]):
            return tr("Every starting hand so far had the same number of {cards}.", cards=self._by)
        (cut, fewer, more), unit = halves, self.measure.unit
        lead = apart(*sorted([fewer, more], reverse=True))
        figures = tr(
            "{measure} is {more} when {name} starts with {cut} or more {cards}, "
            "and {fewer} with fewer."
            if cut > 1
            else "{measure} is {more} when {name} starts with 1 or more {cards}, "
            "and {fewer} with none.",
            measure=self._about,
            name=self._whose,
            cut=cut,
            cards=self._by,
            more=written(more.value, unit),
            fewer=written(fewer.value, unit),
        )
        return f"{capitalised(figures)} {the_gap(as_a_gap(lead, unit), is_clear=lead.low > 0)}"

    @cached_property
    def _halves(self) -> dict[str, tuple[int, Estimate, Estimate] | None]:
        return {label: self._halved(label) for label in self.results}

    def _halved(self, label: str) -> tuple[int, Estimate, Estimate] | None:
        """The cut that best halves the games, and the estimates below it and from it up.

        The hands alone choose it. Trying every cut for the widest gap would find one in mere luck.
        """
        groups = {int(key): values for (each, key), values in self.values.items() if each == label}

        def sides(cut: int) -> tuple[list[float], list[float]]:
            fewer = [value for group in groups if group < cut for value in groups[group]]
            return fewer, [value for group in groups if group >= cut for value in groups[group]]

        cut = max(sorted(groups)[1:], key=lambda cut: min(map(len, sides(cut))), default=None)
        if cut is None:
            return None
        fewer, more = map(self._estimate, sides(cut))
        return cut, fewer, more
