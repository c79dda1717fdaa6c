"""Numbers measured by sampling, and how far off they may be."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

from ..text import number, tr


class Estimate(NamedTuple):
    """A measured value and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def is_faint(self) -> bool:
        """Is the value less than about one standard error above zero?"""
        return self.value < (self.high - self.low) / 4


def sigmas(comparisons: int = 1) -> float:
    """The standard errors to allow, so that this many intervals are all right 95% of the time."""
    return NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1))


def share(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays honest near 0% and 100%."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    z, value = sigmas(), hits / trials
    centre = (hits + z * z / 2) / (trials + z * z)
    reach = z * sqrt(hits * (1 - value) + z * z / 4) / (trials + z * z)
    low, high = min(value, centre - reach), max(value, centre + reach)
    return Estimate(value, max(0.0, low), min(1.0, high))


def mean(values: Sequence[float], least: float, most: float, comparisons: int = 1) -> Estimate:
    """The mean of values that lie between `least` and `most`."""
    if not values:
        return Estimate(0.0, least, most)
    value = sum(values) / len(values)
    # A few equal values prove little, so the spread allows for one more at each extreme.
    squares = sum((each - value) ** 2 for each in (*values, least, most))
    reach = sigmas(comparisons) * sqrt(squares) / len(values)
    return Estimate(value, max(least, value - reach), min(most, value + reach))


def gap(
    first: Sequence[float], second: Sequence[float], most: float, comparisons: int = 1
) -> Estimate:
    """By how much `first` exceeds `second`, pair by pair. Luck that a pair shares cancels out."""
    return mean([a - b for a, b in zip(first, second, strict=False)], -most, most, comparisons)


def apart(first: Estimate, second: Estimate) -> Estimate:
    """By how much `first` exceeds `second`, when they come from separate games (Newcombe)."""
    value = first.value - second.value
    below = hypot(first.value - first.low, second.high - second.value)
    above = hypot(first.high - first.value, second.value - second.low)
    return Estimate(value, value - below, value + above)


def amount(value: float, unit: str) -> str:
    """`62%` or `1.25 points`."""
    if unit == "points":
        return tr("{figure} points", figure=number(value, ".2f"))
    return number(value, ".0%") if unit == "%" else f"{number(value, '.2f')} {unit}"


def percent(value: float) -> str:
    """With enough digits that a rare thing is not shown as never, nor a likely one as always."""
    rarest = min(value, 1 - value)
    return number(value, ".3%" if 0 < rarest < 0.002 else ".1%")
