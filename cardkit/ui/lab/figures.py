"""An experiment's settings and figures, in words and as a table."""

from ...analysis.comparison import Comparison, interval, shown_bot, written
from ...analysis.measures import Key
from ...analysis.simulation import Plan
from ...analysis.splits import Split
from ...analysis.sweeps import Curve
from ...text import Plural, capitalised, how_many, tr
from ..toolkit.markup import Html, grid, join, tag
from .design import LETTERS


def describe(plan: Plan, with_count: bool = True) -> str:
    first, *others = (
        tr("home-made") if name == "bot" else shown_bot(name) for name in plan.bot_names
    )
    if len(set(plan.bot_names)) > 1:
        who = tr(
            "Player 1 is the {level} bot, against {others}.", level=first, others=", ".join(others)
        )
    elif not with_count:
        who = capitalised(tr("{level} bots", level=first)) + "."
    else:
        alike = Plural("{count} {level} bot.", "{count} {level} bots.")
        who = tr(alike, count=len(plan.bots), level=first)
    changes = plan.kit.book.changes(plan.rules)
    return " ".join([who, *changes, *[tr("From a set position.")] * bool(plan.position)])


def letter(number: int) -> Html:
    return tag(f"span.ck-letter.ck-series-{LETTERS[number].lower()}", LETTERS[number])


def figures(comparison: Comparison) -> Html:
    is_split, unit = isinstance(comparison, Split), comparison.measure.unit

    def cell(label: str, key: Key) -> Html:
        if (estimate := comparison.estimates.get((label, key))) is None:
            return join(tr("no games" if is_split else "no such seat"))
        value, ends = written(estimate.value, unit), interval(estimate, unit)
        games = is_split and tag("small", how_many(len(comparison.values[label, key]), "game"))
        return join(tag("b", value), " ", tag("small", ends), games)

    if isinstance(comparison, Curve):
        by_value = ([label, cell(label, comparison.focus)] for label in comparison.results)
        above = [comparison.measure.of, comparison.keys[comparison.focus]]
        return grid(above, by_value, comparison.measure.axis)
    heads = [comparison.measure.of, *map(letter, range(len(comparison.results)))]
    rows = (
        [name, *(cell(label, key) for label in comparison.results)]
        for key, name in comparison.keys.items()
    )
    return grid(heads, rows, comparison.measure.axis)
