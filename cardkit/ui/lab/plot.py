"""Axes to draw on, as SVG that takes its colours and its type from the page."""

import zlib
from collections.abc import Iterable
from math import ceil, floor, log10
from textwrap import wrap

from ...text import number, tr
from ..toolkit.markup import Child, Html, tag

WIDTH = 320  # on a phone, a unit is about a pixel
LINE = 14  # from one line of text to the next
_LETTER = 6.8  # a generous width
_TOP, _RIGHT = 8, 20

Point = tuple[float, float]
Range = tuple[float, float]


def round_numbers(low: float, high: float, most: int = 5) -> list[float]:
    """Ticks that are 1, 2 or 5 times a power of ten apart."""
    power = 10.0 ** floor(log10((high - low) / most))
    step = next(power * each for each in (1, 2, 5, 10) if (high - low) / (power * each) <= most)
    return [n * step for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def labelled(ticks: Iterable[float], unit: str = "") -> dict[float, str]:
    scale, sign = (100, "%") if unit == "%" else (1, "")
    return {tick: number(scale * tick, ",.10g") + sign for tick in ticks}


class Plot:
    """Every method takes places in the data's own units. `series` counts from 0."""

    def __init__(self, across: Range, up: Range, height: float, side: dict[float, str]) -> None:
        """`side` is what stands beside the upright axis, which decides how much room is left."""
        self._across, self._up, self._bottom = across, up, _TOP + height
        labels = {y: wrap(words, 11) for y, words in side.items()}
        longest = max((len(line) for lines in labels.values() for line in lines), default=0)
        self._left = LINE + 12 + _LETTER * longest
        self._marks: list[Child] = [
            _text(lines, self._left - 6, self._y(y), "end") for y, lines in labels.items()
        ]

    def _x(self, value: float) -> float:
        low, high = self._across
        return self._left + (WIDTH - _RIGHT - self._left) * (value - low) / (high - low)

    def _y(self, value: float) -> float:
        low, high = self._up
        share = min(1, max(0, (value - low) / (high - low)))  # what would leave the plot is cut off
        return self._bottom - (self._bottom - _TOP) * share

    def _path(self, kind: str, series: int | None, path: str) -> None:
        colour = "" if series is None else f".ck-of-{'abcd'[series]}"
        self._marks.append(tag(f"path.ck-{kind}{colour}", d=path))

    def draw(self, kind: str, points: Iterable[Point], series: int | None = None) -> None:
        """`kind` is a class in lab.css: solid, shade, curve, guide or ruled."""
        path = " ".join(f"{self._x(x):.1f},{self._y(y):.1f}" for x, y in points)
        self._path(kind, series, f"M{path}")

    def whisker(self, low: float, high: float, y: float, series: int | None = None) -> None:
        left, right, top = self._x(low), self._x(high), self._y(y) - 4
        self._path("whisker", series, f"M{left:.1f},{top:.1f}v8v-4H{right:.1f}v-4v8")

    def upright_whisker(self, x: float, low: float, high: float) -> None:
        left, bottom, top = self._x(x) - 4, self._y(low), self._y(high)
        self._path("whisker", None, f"M{left:.1f},{bottom:.1f}h8h-4V{top:.1f}h-4h8")

    def dot(self, x: float, y: float, series: int) -> None:
        self._path("dot", series, f"M{self._x(x):.1f},{self._y(y):.1f}h0")

    def write(self, words: str, x: float, y: float, side: str = "start") -> None:
        """Just after the place or, with `side` as "end", just before it."""
        gap = -6 if side == "end" else 6
        self._marks.append(_text([words], self._x(x) + gap, self._y(y), side))

    def rule(self, foot: dict[float, str]) -> None:
        """Mark the level axis, with a faint line up from each mark."""
        for x, words in foot.items():
            self.draw("ruled", [(x, end) for end in self._up])
            self._marks.append(_text([words], self._x(x), self._bottom + 12))

    def svg(self, across: str, up: str, alternative: str) -> Html:
        """With a title for each axis, and what a screen reader is to say in its place."""
        self._path("axes", None, f"M{self._left:.1f},{_TOP}V{self._bottom:.1f}H{WIDTH - _RIGHT}")
        lines = wrap(across, 46)
        height = self._bottom + 28 + LINE * len(lines)
        titles = (
            _text(lines, WIDTH / 2, height - 4 - LINE * len(lines) / 2),
            tag("g", _text([up], -(_TOP + self._bottom) / 2, LINE / 2), transform="rotate(-90)"),
        )
        svg = tag("svg", self._marks, titles, viewBox=f"0 0 {WIDTH} {height:.0f}")
        key = f"chart {zlib.crc32(svg.encode())}"  # so that a new chart replaces the old one whole
        label = tr("Chart. {description}", description=alternative)
        # Its text is anchored by the left or the right end, whichever way the language runs.
        return tag("div.ck-chart", svg, role="img", aria_label=label, data_key=key, dir="ltr")


def _text(lines: list[str], x: float, middle: float, anchor: str = "middle") -> Child:
    first = middle + 4 - LINE * (len(lines) - 1) / 2
    return [
        tag("text", line, x=f"{x:.1f}", y=f"{first + LINE * n:.1f}", text_anchor=anchor)
        for n, line in enumerate(lines)
    ]
