"""The errors cardkit raises, and the phrases they share."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_MESSAGE = 1000


class CardkitError(ValueError):
    """Something given to cardkit cannot be used. The message says what and why."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(_fit_to_show(each) if isinstance(each, str) else each for each in args))


class IllegalMove(CardkitError):
    """A refused move. `rule` is the number of the rule that forbids it, if one does."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule


def _fit_to_show(message: str) -> str:
    """A message that is short and printable, whatever went into it. Both its ends matter."""
    if len(message) > _LONGEST_MESSAGE:
        half = _LONGEST_MESSAGE // 2
        message = f"{message[: half - 1]}…{message[-half:]}"
    return "\n".join(map(_printable, message.split("\n")))


def _printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def quote(typed: object, longest: int = 60) -> str:
    """What somebody typed, made printable and cut to a length that fits in a message."""
    try:
        text = str(typed)
    except (ValueError, RecursionError):  # a number or a nest too big to write out
        text = "…"
    return f'"{_printable(text[:longest])}{"…" if len(text) > longest else ""}"'


def unknown(what: str, typed: object, choices: Iterable[str]) -> str:
    """Say that `typed` is none of `choices`, and name the nearest one."""
    by_case = {choice.lower(): choice for choice in choices}
    near = get_close_matches(quote(typed).strip('"').lower(), by_case, n=1, cutoff=0.4)
    if near:
        return f"Unknown {what} {quote(typed)}. Did you mean {quote(by_case[near[0]])}?"
    listing = f" Choose from: {', '.join(by_case.values())}." if 0 < len(by_case) < 20 else ""
    return f"Unknown {what} {quote(typed)}.{listing}"
