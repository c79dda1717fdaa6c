"""Charts, as SVG that takes its colours from the page. Importing this imports matplotlib."""

import io
import re
import zlib
from string import ascii_uppercase
from textwrap import fill

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from ...analysis.comparison import Comparison, written
from ...analysis.estimates import share
from ...analysis.frequency import Tally
from ...analysis.splits import Split
from ..toolkit.markup import Html, tag

# Stand-ins, which become CSS variables so that one chart suits a light page and a dark one.
INK, GRID = "#010101", "#020202"
SERIES = ("#0a0a0a", "#0b0b0b", "#0c0c0c", "#0d0d0d")
DASHES = ("-", "--", ":", "-.")
_VARIABLES = {INK: "ink", GRID: "line"} | dict(zip(SERIES, "abcd", strict=True))
_WIDTH = 4.0  # inches: on a phone, a point is then about a pixel


def compare(comparison: Comparison) -> Html:
    is_spread = comparison.measure.unit == "moves" and not isinstance(comparison, Split)
    draw = _lengths if is_spread else _bars
    return _svg(draw(comparison), f"Chart. {comparison.meaning}")


def _bars(comparison: Comparison) -> Axes:
    """A bar for each setting under each key, with a whisker for its interval."""
    labels, unit = list(comparison.results), comparison.measure.unit
    seen = {key for (_, key), estimate in comparison.estimates.items() if estimate.value}
    # An ending that never happened is left to the table of figures.
    keys = [key for key in comparison.keys if key in seen or isinstance(key, int) or not seen]
    estimates = {place: each for place, each in comparison.estimates.items() if place[1] in keys}
    axes = _axes(0.9 + len(keys) * (0.2 + 0.27 * len(labels)))
    for (label, key), (value, low, high) in estimates.items():
        series = labels.index(label)
        y = keys.index(key) + 0.8 * ((series + 0.5) / len(labels) - 0.5)
        axes.barh(y, value, 0.72 / len(labels), color=SERIES[series])
        axes.errorbar(value, y, xerr=[[value - low], [high - value]], color=INK, capsize=3, lw=1.2)
        letter = ascii_uppercase[series] if len(labels) > 1 else ""
        words = f"{letter} {written(value, unit)}"
        axes.annotate(words, (high, y), (5, -4), textcoords="offset points", color=INK, size=11)
    axes.set_yticks(range(len(keys)), [fill(comparison.keys[key], 9) for key in keys])
    ends = [0, *(end for estimate in estimates.values() for end in estimate)]
    least, span = min(ends), max(ends) - min(ends)
    axes.set(xlim=(least, least + 1.38 * span), ylim=(len(keys) - 0.5, -0.5))
    ticks = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(least, least + span)
    axes.set_xticks([tick for tick in ticks if least <= tick <= least + 1.3 * span])
    if unit == "%":
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x", color=GRID)
    _label(axes, comparison.measure.axis, comparison.measure.of)
    return axes


def _lengths(comparison: Comparison) -> Axes:
    """How lengths are spread, and above that each average with its interval."""
    axes, lengths = _axes(3.2), list(comparison.values.values())
    longest = int(max(map(max, lengths)))
    width = 2 * (longest // 50 + 1)  # even, as turns of two moves would make a comb of odd bins
    bins = range(0, longest + width + 1, width)
    for series, values in enumerate(lengths):
        weights, colour = [1 / len(values)] * len(values), SERIES[series]
        axes.hist(values, bins, weights=weights, color=colour, histtype="stepfilled", alpha=0.2)
        style = DASHES[series]
        axes.hist(values, bins, weights=weights, color=colour, histtype="step", lw=2, ls=style)
    top = axes.get_ylim()[1]
    for series, (value, low, high) in enumerate(comparison.estimates.values()):
        y = top * (0.95 + 0.12 * (len(lengths) - series))
        reach = [[value - low], [high - value]]
        axes.errorbar(value, y, xerr=reach, color=SERIES[series], marker="o", ms=4, capsize=4)
        words = f"{ascii_uppercase[series]} average {value:.1f}"
        x, shift, side = (high, 7, "left") if value < longest / 2 else (low, -7, "right")
        axes.annotate(
            words, (x, y), (shift, -4), textcoords="offset points", ha=side, color=INK, size=11
        )
    axes.set(xlim=(0, bins[-1]), ylim=(0, top * (1.05 + 0.12 * len(lengths))))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    _label(axes, comparison.measure.axis, "Share of games")
    return axes


def settle(tally: Tally, meaning: str) -> Html:
    axes, exact = _axes(3.2), tally.exact.ways / tally.exact.out_of
    hands = [dealt for _, dealt in tally.path]
    values, lows, highs = zip(*(share(*point) for point in tally.path), strict=True)
    axes.fill_between(hands, lows, highs, color=SERIES[0], alpha=0.2, lw=0)
    axes.plot(hands, values, color=SERIES[0], lw=2)
    axes.axhline(exact, color=INK, ls="--", lw=1.2)
    top = min(1.02, max(4 * exact, 1.2 * values[-1]))
    axes.set(xscale="log", xlim=(1, max(10, tally.hands)), ylim=(-top / 50, top))
    axes.minorticks_off()
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if top > 0.1 else 2))
    _label(axes, "Hands dealt (each step is ten times more)", "Share so far")
    return _svg(axes, f"Chart. {meaning}")


def _axes(height: float) -> Axes:
    axes = Figure(figsize=(_WIDTH, height), layout="constrained").add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(INK)
    axes.tick_params(colors=INK, labelsize=11)
    axes.set_axisbelow(True)
    return axes


def _label(axes: Axes, across: str, up: str) -> None:
    axes.figure.supxlabel(fill(across, 42), color=INK, size=11)
    axes.set_ylabel(fill(up, 24), color=INK, size=11)


def _svg(axes: Axes, alternative: str) -> Html:
    """Of a user's text only names from their code are drawn: settings go by their letters."""
    file, figure = io.StringIO(), axes.figure
    assert isinstance(figure, Figure)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(file, format="svg", transparent=True)
    svg = file.getvalue()
    svg = re.sub(r"(?s)<(metadata|style)\b.*?</\1>", "", svg[svg.index("<svg") :])
    for colour, variable in _VARIABLES.items():
        svg = svg.replace(colour, f"var(--ck-{variable})")
    key = f"chart {zlib.crc32(svg.encode())}"  # so that a new chart replaces the old one whole
    return tag("div.ck-chart", Html(svg), role="img", aria_label=alternative, data_key=key)
