"""The errors cardkit raises, and the phrases they share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from ..text import ENGLISH, Listed, Message, Quoted, Reader, Template, current, translated

_LONGEST_MESSAGE = 1000
# Unseen, but some scripts are spelt or laid out with them: joiners, marks and isolates.
_PART_OF_WRITING = "\xa0\u202f\u200c\u200d\u200e\u200f\u2066\u2068\u2069"


class CardkitError(ValueError):
    """Something given to cardkit cannot be used. The message says what and why."""

    def __init__(self, *args: object, **fields: object) -> None:
        """Give plain text, a `Message`, or a template and its fields."""
        first = args[0] if args else None
        if fields and isinstance(first, Template):
            first = Message(first, **fields)
        elif isinstance(first, str):
            args = (translated(first), *args[1:])
        if isinstance(first, Message):
            self.message = first
            args = (str(first), *args[1:])  # Python's own tools look for the text here
        super().__init__(*(_fit_to_show(each) if isinstance(each, str) else each for each in args))

    @cached_property
    def message(self) -> Message:
        """What to word for a reader, or to nest in another error."""
        return Message(str(self))


class IllegalMove(CardkitError):
    """A refused move. `rule` is the number of the rule that forbids it, if one does."""

    def __init__(self, message: Message | str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule


@contextmanager
def at(place: Message | str) -> Iterator[None]:
    """Name the place in any error raised inside. A `str` is a key or a name, never translated."""
    try:
        yield
    except CardkitError as error:
        raise CardkitError("{place}: {problem}", place=place, problem=error.message) from None


def worded(error: CardkitError, reader: Reader) -> str:
    """The error as it is said to one reader. `str(error)` is for an onlooker."""
    return _fit_to_show(reader.spell(error.message))


def with_rule(refusal: IllegalMove) -> Message:
    """For where the rule's number has no place of its own."""
    if not refusal.rule:
        return refusal.message
    return Message("{refusal} ({rule})", refusal=refusal.message, rule=refusal.rule)


def _fit_to_show(message: str) -> str:
    """A message that is short and printable, whatever went into it. Both its ends matter."""
    if len(message) > _LONGEST_MESSAGE:
        half = _LONGEST_MESSAGE // 2
        message = f"{message[: half - 1]}…{message[-half:]}"
    return _printable(message, "\n" + _PART_OF_WRITING * (current() is not ENGLISH))


def _printable(text: str, kept: str = "") -> str:
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or c in kept else " " if c.isspace() else "\ufffd" for c in text
    )


def quote(typed: object, longest: int = 60) -> Quoted:
    """What somebody typed, made printable and cut to a length that fits in a message."""
    try:
        text = str(typed)
    except (ValueError, RecursionError):  # a number or a nest too big to write out
        text = "…"
    return Quoted(_printable(text[:longest]) + "…" * (len(text) > longest))


def unknown(what: Message | str, typed: object, choices: Iterable[str]) -> Message:
    """Say that `typed` is none of `choices`, and name the nearest one. `what` may be a key."""
    by_case, given = {choice.lower(): choice for choice in choices}, quote(typed)
    word = given.text.strip('"').lower()
    # One slip is a big part of a short word. Long ones share half their letters by chance.
    from difflib import get_close_matches  # slow to load, and needed only for a mistake

    if near := get_close_matches(word, by_case, n=1, cutoff=0.4 if len(word) < 5 else 0.55):
        return Message(
            "Unknown {what} {typed}. Did you mean {nearest}?",
            what=what,
            typed=given,
            nearest=quote(by_case[near[0]]),
        )
    if 0 < len(by_case) < 20:
        return Message(
            "Unknown {what} {typed}. Choose from: {choices}.",
            what=what,
            typed=given,
            choices=Listed(tuple(by_case.values())),
        )
    return Message("Unknown {what} {typed}.", what=what, typed=given)
