"""An experiment's settings and figures, in words and as a table."""

from ...analysis.comparison import Comparison, with_interval
from ...analysis.measures import Key
from ...analysis.simulation import Plan
from ...analysis.splits import Split
from ...engine.cards import how_many
from ..toolkit.markup import Html, grid, join, tag
from .design import LETTERS


def describe(plan: Plan) -> str:
    names = ["home-made" if name == "bot" else name for name in plan.bot_names]
    who = f"{how_many(len(names), names[0] + ' bot')}."
    if len(set(names)) > 1:
        who = f"Player 1 is the {names[0]} bot, against {', '.join(names[1:])}."
    changes = plan.kit.changes(plan.rules)
    return " ".join([who, *changes, *["From a set position."] * bool(plan.position)])


def letter(number: int) -> Html:
    return tag(f"span.ck-letter.ck-series-{LETTERS[number].lower()}", LETTERS[number])


def figures(comparison: Comparison) -> Html:
    is_split = isinstance(comparison, Split)

    def cell(label: str, key: Key) -> Html:
        if (estimate := comparison.estimates.get((label, key))) is None:
            return join("no games" if is_split else "no such seat")
        value, _, interval = with_interval(estimate, comparison.measure.unit).partition(" ")
        games = is_split and tag("small", how_many(len(comparison.values[label, key]), "game"))
        return join(tag("b", value), " ", tag("small", interval), games)

    heads = [comparison.measure.of, *map(letter, range(len(comparison.results)))]
    rows = (
        [name, *(cell(label, key) for label in comparison.results)]
        for key, name in comparison.keys.items()
    )
    return grid(heads, rows, comparison.measure.axis)
