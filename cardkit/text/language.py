"""The language that text is worded in. It is English until something asks for another.

A text's English is its key in every catalogue, as gettext has it. docs/languages.md has the rest.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property, wraps
from typing import NamedTuple, ParamSpec, Self, TypeVar

IN_A_SCRIPT = "in a script"  # the context of the texts that a browser words for itself
P = ParamSpec("P")
T = TypeVar("T")


class Plural(NamedTuple):
    """A template that depends on its field `count`. A catalogue may have any number of forms."""

    one: str
    other: str


class Sense(str):
    """A text that needs a translation apart from the same English elsewhere."""

    context: str

    def __new__(cls, text: str, context: str = "") -> Self:
        sense = super().__new__(cls, text)
        sense.context = context
        return sense


def N_(text: str) -> str:
    """gettext's mark for a text that goes in the catalogue here, and is translated when shown."""
    return text


def key_of(text: str, context: str | None = None) -> str:
    context = context or getattr(text, "context", "")
    return f"{context}\x04{text}" if context else text


@dataclass(frozen=True, eq=False)
class Language:
    """Plain data, so that it can be sent as JSON to a Python that has no Babel."""

    code: str = "en"
    name: str = "English"
    note: str = ""  # on who translated it
    direction: str = "ltr"
    decimal_mark: str = "."
    thousands_mark: str = ","
    plural_rule: str = "n != 1"
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    plurals: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)

    def text(self, english: str) -> str:
        return self.texts.get(key_of(english)) or english

    def form(self, plural: Plural, count: float) -> str:
        """A fraction takes the form of a large number."""
        if forms := self.plurals.get(plural.one):
            return forms[self._form_for(abs(int(count)) if count % 1 == 0 else 99) % len(forms)]
        return plural.one if count == 1 else plural.other

    @cached_property
    def _form_for(self) -> Callable[[int], int]:
        from gettext import c2py

        return c2py(self.plural_rule)

    def number(self, value: float, spec: str = ",") -> str:
        marks = {ord("."): self.decimal_mark, ord(","): self.thousands_mark}
        return format(value, spec).translate(marks)


ENGLISH = Language()
_current = ENGLISH


def current() -> Language:
    return _current


def speak(language: Language) -> None:
    """From now on. A page has its Python to itself, so this is one viewer's choice."""
    global _current
    _current = language


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Whatever is stored or sent to another viewer is made while `speaking(ENGLISH)`."""
    before = current()
    speak(language)
    try:
        yield
    finally:
        speak(before)


def translated(english: str) -> str:
    return _current.text(english)


def number(value: float, spec: str = ",") -> str:
    """As `format` writes it, with the language's own marks for decimals and thousands."""
    return _current.number(value, spec)


def cache_by_language(work: Callable[P, T]) -> Callable[P, T]:
    """`functools.cache`, for a result that has words in it."""
    cached = cache(lambda language, *args, **options: work(*args, **options))

    @wraps(work)
    def look_up(*args: P.args, **options: P.kwargs) -> T:
        return cached(_current, *args, **options)  # type: ignore[arg-type]

    return look_up
