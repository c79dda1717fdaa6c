"""The lab's charts. Settings go by their letters, so a long label cannot spoil one."""

from collections import Counter
from collections.abc import Sequence
from math import log10

from ...analysis.comparison import Comparison, written
from ...analysis.estimates import share
from ...analysis.frequency import Tally
from ...analysis.splits import Split
from ...analysis.sweeps import Curve
from ...text import number, tr
from ..toolkit.markup import Html
from .design import LETTERS
from .plot import Plot, Point, labelled, round_numbers

_HEIGHT = 200


def compare(comparison: Comparison) -> Html:
    measure = comparison.measure
    if isinstance(comparison, Curve):
        up = f"{measure.name}: {comparison.keys[comparison.focus]}"
        return _curve(comparison).svg(measure.of, up, comparison.meaning)
    if measure.unit == "moves" and not isinstance(comparison, Split):
        return _lengths(comparison).svg(measure.axis, tr("Share of games"), comparison.meaning)
    return _bars(comparison).svg(measure.axis, measure.of, comparison.meaning)


def _bars(comparison: Comparison) -> Plot:
    """A bar for each setting under each key, with a whisker for its interval."""
    labels, unit = list(comparison.results), comparison.measure.unit
    seen = {key for (_, key), estimate in comparison.estimates.items() if estimate.value}
    # An ending that never happened is left to the table of figures.
    keys = [key for key in comparison.keys if key in seen or isinstance(key, int) or not seen]
    estimates = {place: each for place, each in comparison.estimates.items() if place[1] in keys}
    ends = [0, *(end for estimate in estimates.values() for end in estimate)]
    least, span = min(ends), max(ends) - min(ends) or 1
    side: dict[float, str] = {row: comparison.keys[key] for row, key in enumerate(keys)}
    height = max(100, len(keys) * (24 + 22 * len(labels)))
    plot = Plot((least, least + 1.38 * span), (len(keys) - 0.5, -0.5), height, side)
    ticks = round_numbers(least, least + 1.3 * span)
    plot.rule(labelled((tick for tick in ticks if unit != "%" or tick <= 1), unit))
    for (label, key), (value, low, high) in estimates.items():
        series, half = labels.index(label), 0.36 / len(labels)
        y = keys.index(key) + 0.8 * ((series + 0.5) / len(labels) - 0.5)
        corners = (0, y - half), (value, y - half), (value, y + half), (0, y + half)
        plot.draw("solid", corners, series)
        plot.whisker(low, high, y)
        letter = f"{LETTERS[series]} " * (len(labels) > 1)
        plot.write(letter + written(value, unit), max(high, 0), y)
    return plot


def _curve(curve: Curve) -> Plot:
    """A dot for each number, with a whisker for its interval."""
    found = {int(label): curve.estimates[label, curve.focus] for label in curve.results}
    ends = [0, *(end for estimate in found.values() for end in estimate)]
    least, most = min(ends), max(ends) * 1.08 or 1
    side, margin = labelled(round_numbers(least, most), curve.measure.unit), 0.3
    plot = Plot((min(found) - margin, max(found) + margin), (least, most), _HEIGHT, side)
    plot.rule(labelled(found))
    plot.draw("curve", [(x, each.value) for x, each in found.items()], 0)
    for x, (value, low, high) in found.items():
        plot.upright_whisker(x, low, high)
        plot.dot(x, value, 0)
    return plot


def _lengths(comparison: Comparison) -> Plot:
    """How lengths are spread, and above that each average with its interval."""
    lengths = list(comparison.values.values())
    longest = int(max(map(max, lengths)))
    width = 2 * (longest // 50 + 1)  # even, as turns of two moves would make a comb of odd bins
    end = width * (longest // width + 1)
    outlines = [_histogram(values, width, end) for values in lengths]
    top = max(y for outline in outlines for _, y in outline)
    side = labelled(round_numbers(0, top), "%")
    plot = Plot((0, end), (0, top * (1.08 + 0.13 * len(lengths))), _HEIGHT, side)
    plot.rule(labelled(round_numbers(0, end)))
    for series, (value, low, high) in enumerate(comparison.estimates.values()):
        plot.draw("shade", outlines[series], series)
        plot.draw("curve", outlines[series], series)
        y, low, high = top * (1 + 0.13 * (len(lengths) - series)), max(low, 0), min(high, end)
        plot.whisker(low, high, y, series)
        plot.dot(value, y, series)
        words = tr("{letter} average {moves:.1f}", letter=LETTERS[series], moves=float(value))
        x, anchor = (high, "start") if end - high > low else (low, "end")
        plot.write(words, x, y, anchor)
    return plot


def _histogram(values: Sequence[float], width: int, end: int) -> list[Point]:
    counts = Counter(value // width for value in values)
    tops = (
        (x, counts[start // width] / len(values))
        for start in range(0, end, width)
        for x in (start, start + width)
    )
    return [(0, 0), *tops, (end, 0)]


def settle(tally: Tally, meaning: str) -> Html:
    exact, end = tally.exact.ways / tally.exact.out_of, log10(max(10, tally.hands))
    places = [log10(dealt) for _, dealt in tally.path]
    values, lows, highs = (
        list(zip(places, column, strict=True))
        for column in zip(*(share(*point) for point in tally.path), strict=True)
    )
    top = min(1.02, max(4 * exact, 1.2 * values[-1][1]))
    plot = Plot((0, end), (-top / 50, top), _HEIGHT, labelled(round_numbers(0, top), "%"))
    is_crowded = end >= 5
    plot.rule({n: "" if is_crowded and n % 2 else number(10**n) for n in range(int(end) + 1)})
    plot.draw("shade", [*lows, *reversed(highs)], 0)
    plot.draw("curve", values, 0)
    plot.draw("guide", [(0, exact), (end, exact)])
    return plot.svg(tr("Hands dealt (each step is ten times more)"), tr("Share so far"), meaning)
