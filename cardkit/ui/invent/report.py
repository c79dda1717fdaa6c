"""A variant's report card: its run, how the browser keeps that, and how it is drawn."""

from collections.abc import Iterator
from typing import Any

from ...analysis.comparison import ComparisonJob, written
from ...analysis.estimates import Estimate
from ...analysis.report_card import Finding, ReportJob, plans
from ...engine import CardkitError
from ...text import N_, tr
from ..lab import runs
from ..toolkit.markup import Child, Html, tag
from ..toolkit.page import in_class
from .variant import Variant


class Report:
    def __init__(self, variant: Variant, spelt: Any = None) -> None:
        """It carries on from what was `spelt`, if that is still how these games go."""
        self._about = variant.kit, variant.rules, variant.players
        parts = plans(*self._about, games=300 if in_class() else 600)
        try:
            self.job = ReportJob(*map(runs.read, spelt or (), parts))
        except (CardkitError, TypeError):
            self.job, spelt = ReportJob(*map(ComparisonJob, parts)), None
        self.spelt, self._kept_at = spelt, 0.0
        if spelt:
            self.job.work()  # to find how far it had got

    def is_about(self, variant: Variant) -> bool:
        return self._about == (variant.kit, variant.rules, variant.players)

    def work(self) -> None:
        self.job.work()
        if self.job.done or self.job.progress > self._kept_at + 0.05:
            self._kept_at = self.job.progress
            self.spelt = list(map(runs.spell, self.job.parts))

    def draw(self, name: str) -> Child:
        job = self.job
        findings = (_finding(each, name, job.done) for each in job.result)
        if job.done:
            return findings, tag("p.ck-aside", " ".join(self._method()), data_key="method")
        bar = tag("progress", value=f"{job.progress:.3f}")
        return tag("label.ck-field", tr("The bots are playing…"), bar, data_key="bar"), findings

    def _method(self) -> Iterator[str]:
        plain, skilled = self.job.games
        same = N_("{bots} basic bots played the same {plain:,} deals by both sets of rules.")
        yield tr(same, bots=self._about[2], plain=plain)
        if skilled:
            yield tr(
                "For skill, the strong bot took each seat in turn in {skilled:,} more games. "
                "It learnt under the usual rules, so it may miss tricks in yours.",
                skilled=skilled,
            )
        yield tr(
            "Whiskers and brackets are 95% intervals: where the long-run figure probably lies."
        )


def _finding(found: Finding, name: str, is_final: bool) -> Html:
    """The sentence waits for the end, as one that kept changing would be believed too soon."""
    ends = [0, *found.variant, *found.usual]
    scale = min(ends), max(*ends, 0.1) - min(ends)
    bars = (
        _bar(label, estimate, found.unit, *scale)
        for label, estimate in ((name, found.variant), (tr("Usual"), found.usual))
    )
    return tag(
        "section.ck-mark",
        tag("h3", found.name),
        tag("p", tag("b", found.sentence)) if is_final else None,
        tag("p.ck-aside", found.what),
        tag("div.ck-bars", bars),
        data_key=found.key,
    )


def _bar(label: str, estimate: Estimate, unit: str, least: float, span: float) -> Child:
    zero, value, low, high = (100 * (each - least) / span for each in (0, *estimate))
    bar = tag("b", style=f"left:{min(zero, value):.1f}%;width:{abs(value - zero):.1f}%")
    whisker = tag("i", style=f"left:{low:.1f}%;width:{high - low:.1f}%")
    said, *ends = (written(each, unit) for each in estimate)
    between = tr("{low} to {high}", low=ends[0], high=ends[1])
    return [
        tag("span", label),
        tag("span.ck-bar", bar, whisker),
        tag("span", tag("b", said), tag("small", f"({between})")),
    ]
