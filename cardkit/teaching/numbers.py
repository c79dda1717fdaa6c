"""Numbers as a pupil types them: `5/13`, `0.385`, `38.5%` and `5 out of 13` are all alike.

A decimal point and a decimal comma both count in every language. Thousands go by the language.
"""

import re
from fractions import Fraction
from math import floor, log10
from typing import NamedTuple
from unicodedata import normalize

from ..engine import CardkitError, at
from ..text import ENGLISH, Language, Sense, current, number, quote, tr

LONGEST = 40  # characters
_PLAIN = r"\d[\d,.]*|[.,]\d+"
_OUT_OF = Sense("out of", "typed in an answer, as in 5 out of 13")
_PER_CENT = Sense("per cent", "typed in an answer, as in 25 per cent")
_NUMBER = re.compile(
    rf"(?P<minus>-)? ?(?:(?P<whole>\d+) (?=\d+ ?/))?(?P<top>{_PLAIN})(?:e(?P<power>[-+]?\d\d?))?"
    rf"(?: ?(?:/|÷|in|out of) ?(?P<bottom>{_PLAIN}))? ?(?P<percent>%|per ?cent)?"
)


class Wanted(NamedTuple):
    value: Fraction
    tolerance: Fraction

    def accepts(self, typed: str) -> bool:
        """Raises if it cannot be read, or if only its percent sign seems to be missing."""
        given = read_number(typed, current())
        if not self._is_near(given) and self.value < 1 < given and self._is_near(given / 100):
            raise CardkitError("Is that a percentage? If so, put % after it.")
        return self._is_near(given)

    def _is_near(self, given: Fraction) -> bool:
        return abs(given - self.value) <= self.tolerance

    @property
    def how_near(self) -> str:
        if not self.tolerance:
            return tr("It must be exact.")
        within = number(float(self.tolerance), ".12f").rstrip("0").rstrip(current().decimal_mark)
        return tr("An answer within {tolerance} counts.", tolerance=within)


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


def shown(answer: str) -> str:
    """An author's number, written so that the reader could type it."""
    if current() is ENGLISH:
        return answer

    def with_our_mark(digits: re.Match[str]) -> str:
        return _with_a_point(digits[0], ENGLISH).replace(".", current().decimal_mark)

    text = re.sub(" ?(in|out of) ?", "/", re.sub(" ?per ?cent", "%", answer.lower().rstrip(". ")))
    return re.sub(_PLAIN, with_our_mark, text)


def read_number(typed: str, language: Language = ENGLISH) -> Fraction:
    """A file is read as English, so that it means the same to every reader."""
    text = _in_english(typed[: LONGEST + 1], language)
    found = len(typed) <= LONGEST and _NUMBER.fullmatch(text.lstrip("=≈~ ").rstrip(". "))
    if not found:
        raise _unreadable(typed)
    top, bottom = (_plain(found[part] or "1", typed, language) for part in ("top", "bottom"))
    if not bottom:
        raise CardkitError("{typed} divides by 0, so it is not a number.", typed=quote(typed))
    size = int(found["whole"] or 0) + top * Fraction(10) ** int(found["power"] or 0) / bottom
    return (-size if found["minus"] else size) / (100 if found["percent"] else 1)


def _tidy(typed: str) -> str:
    apart = re.sub("(?=[¼-¾⅐-⅞])", " ", typed)  # or 1½ would become 11/2
    plain = normalize("NFKC", apart).lower().translate(str.maketrans("⁄∕−–’", "//--'"))
    return " ".join(plain.split())


def _in_english(typed: str, language: Language) -> str:
    """But for its points and commas, which may be either mark."""
    text = _tidy(typed)
    for words, sign in ((_PER_CENT, "%"), (_OUT_OF, "/")):
        text = text.replace(_tidy(language.text(words)) or words, sign)
    if (mark := _tidy(language.thousands_mark) or " ") not in ".,":  # as in 22 100 and 22'100
        grouped = rf"(?<![\d.,])\d{{1,3}}({re.escape(mark)}\d{{3}})+(?!\d)"
        text = re.sub(grouped, lambda found: found[0].replace(mark, ""), text)
    return text if language.decimal_mark == "," else text.replace(language.decimal_mark, ".")


def _with_a_point(digits: str, language: Language) -> str:
    """As Python writes it: no thousands marks, and a point for a decimal comma."""
    mark = re.escape(language.thousands_mark)
    in_thousands = re.fullmatch(rf"[1-9]\d{{0,2}}({mark}\d{{3}})+((?!{mark})[.,]\d+)?", digits)
    bare = digits.replace(language.thousands_mark, "") if in_thousands else digits
    return bare.replace(",", ".")


def _plain(digits: str, typed: str, language: Language) -> Fraction:
    mark = language.thousands_mark
    if re.fullmatch(rf"[1-9]\d{{0,2}}{re.escape(mark)}\d{{3}}", digits):
        raise CardkitError(
            "{typed} could mean {whole} or {decimal}. Type the one that you mean.",
            typed=quote(digits),
            whole=digits.replace(mark, ""),
            decimal=digits.replace(mark, language.decimal_mark),
        )
    try:
        return Fraction(_with_a_point(digits, language))
    except ValueError:
        raise _unreadable(typed) from None


def _unreadable(typed: str) -> CardkitError:
    if not typed.strip():
        return CardkitError("Type a number first.")
    return CardkitError(
        "{typed} is not a number. Write it like 3, 1/4, 0.25 or 25%.", typed=quote(typed)
    )
