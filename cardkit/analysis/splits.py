"""One measure, split by something in a starting hand."""

from collections.abc import Mapping
from functools import cached_property

from .comparison import ABOUT_THE_SAME, Comparison, Run, as_a_gap, written
from .estimates import Estimate, apart
from .measures import Key, Measure

HIGHER, LOWER = "It goes up", "It goes down"


class Split(Comparison):
    """Its keys are groups of games. `by` says what was counted, as in "2s and 10s"."""

    def __init__(
        self, results: Mapping[str, Run], measure: Measure, focus: Key, by: str, whose: str
    ) -> None:
        super().__init__(results, measure, focus)
        self._about = measure.about.format(self.keys[self.focus])
        self._by, self._whose = by, whose
        self.measure = measure._replace(of=by[0].upper() + by[1:])
        groups: dict[tuple[str, Key], list[float]] = {}
        for label, run in results.items():
            for record, value in zip(run.records, self.values[label, self.focus], strict=True):
                groups.setdefault((label, int(record.found[0])), []).append(value)
        self.values = groups
        self.keys = {group: str(group) for group in sorted({group for _, group in groups})}

    @property
    def question(self) -> str:
        under = f", under “{next(iter(self.results))}”" * (len(self.results) > 1)
        about = self._about[0].lower() + self._about[1:]
        return f"If {self._whose} starts with more {self._by}{under}, what happens to {about}?"

    @property
    def guesses(self) -> list[str]:
        return [HIGHER, LOWER, ABOUT_THE_SAME]

    @property
    def meaning(self) -> str:
        several = len(self.results) > 1
        return " ".join(f"“{label}”: " * several + self._meaning(label) for label in self.results)

    def judge(self, guess: str) -> str:
        halves = self._halves[next(iter(self.results))]
        lead = apart(halves[2], halves[1]) if halves else Estimate(0, 0, 0)
        found = HIGHER if lead.low > 0 else LOWER if lead.high < 0 else ABOUT_THE_SAME
        if found == ABOUT_THE_SAME:
            same = guess == found
            return (
                "This run found no clear difference either."
                if same
                else "This run is too close to tell."
            )
        return "The run agrees." if guess == found else "The run disagrees."

    def _meaning(self, label: str) -> str:
        if not (halves := self._halves[label]):
            return f"Every starting hand so far had the same number of {self._by}."
        (cut, fewer, more), unit = halves, self.measure.unit
        lead = apart(*sorted([fewer, more], reverse=True))
        rest = "fewer" if cut > 1 else "none"
        verdict = "is more than luck would explain" if lead.low > 0 else "could be luck"
        return (
            f"{self._about} is {written(more.value, unit)} when {self._whose} starts with {cut} or "
            f"more {self._by}, and {written(fewer.value, unit)} with {rest}. "
            f"The gap, {as_a_gap(lead, unit)}, {verdict}."
        )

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
