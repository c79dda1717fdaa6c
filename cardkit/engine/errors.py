"""The errors cardkit raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from ..text import ENGLISH, Message, Reader, Template, current, printable, translated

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

    def __init__(self, message: Message | str, rule: str | None = None, **fields: object) -> None:
        super().__init__(message, **fields)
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
    return printable(message, "\n" + _PART_OF_WRITING * (current() is not ENGLISH))
