"""Numbers as a pupil types them: `5/13`, `0.385`, `38.5%` and `5 out of 13` are all alike."""

import re
from fractions import Fraction
from math import floor, log10
from typing import NamedTuple
from unicodedata import normalize

from ..engine.errors import CardkitError, quote
from ..engine.reading import at

LONGEST = 40  # characters
_PLAIN = r"\d[\d,.]*|[.,]\d+"
_NUMBER = re.compile(
    rf"(?P<minus>-)? ?(?:(?P<whole>\d+) (?=\d+ ?/))?(?P<top>{_PLAIN})(?:e(?P<power>[-+]?\d\d?))?"
    rf"(?: ?(?:/|÷|in|out of) ?(?P<bottom>{_PLAIN}))? ?(?P<percent>%|per ?cent)?"
)


class Wanted(NamedTuple):
    value: Fraction
    tolerance: Fraction

    def accepts(self, typed: str) -> bool:
        """Raises if it cannot be read, or if only its percent sign seems to be missing."""
        number = read_number(typed)
        if not self._is_near(number) and self.value < 1 < number and self._is_near(number / 100):
            raise CardkitError("Is that a percentage? If so, put % after it.")
        return self._is_near(number)

    def _is_near(self, number: Fraction) -> bool:
        return abs(number - self.value) <= self.tolerance

    @property
    def how_near(self) -> str:
        within = f"{float(self.tolerance):.12f}".rstrip("0").rstrip(".")
        return f"An answer within {within} counts." if self.tolerance else "It must be exact."


def wanted(answer: str, tolerance: str) -> Wanted:
    """With no tolerance, a whole number must be exact, and any other right to two figures."""
    with at("answer"):
        value = read_number(answer)
    if tolerance:
        with at("tolerance"):
            return Wanted(value, abs(read_number(tolerance)))
    if value.denominator == 1:
        return Wanted(value, Fraction(0))
    return Wanted(value, 5 * Fraction(10) ** (floor(log10(abs(value))) - 2))


def read_number(typed: str) -> Fraction:
    apart = re.sub("(?=[¼-¾⅐-⅞])", " ", typed[: LONGEST + 1])  # or 1½ would become 11/2
    text = " ".join(
        normalize("NFKC", apart).lower().translate(str.maketrans("⁄∕−–", "//--")).split()
    )
    found = len(typed) <= LONGEST and _NUMBER.fullmatch(text.lstrip("=≈~ ").rstrip(". "))
    if not found:
        raise _unreadable(typed)
    top, bottom = _plain(found["top"], typed), _plain(found["bottom"] or "1", typed)
    if not bottom:
        raise CardkitError("{typed} divides by 0, so it is not a number.", typed=quote(typed))
    size = int(found["whole"] or 0) + top * Fraction(10) ** int(found["power"] or 0) / bottom
    return (-size if found["minus"] else size) / (100 if found["percent"] else 1)


def _plain(digits: str, typed: str) -> Fraction:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        raise CardkitError(
            "{typed} could mean {whole} or {decimal}. Type the one that you mean.",
            typed=quote(digits),
            whole=digits.replace(",", ""),
            decimal=digits.replace(",", "."),
        )
    in_thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits)
    try:
        return Fraction(digits.replace(",", "" if in_thousands else "."))
    except ValueError:
        raise _unreadable(typed) from None


def _unreadable(typed: str) -> CardkitError:
    if not typed.strip():
        return CardkitError("Type a number first.")
    return CardkitError(
        "{typed} is not a number. Write it like 3, 1/4, 0.25 or 25%.", typed=quote(typed)
    )
