"""The errors cardkit raises, and the phrases they share."""

from collections.abc import Iterable
from difflib import get_close_matches


class CardkitError(ValueError):
    """Something given to cardkit cannot be used. The message says what and why."""


class IllegalMove(CardkitError):
    """A refused move. `rule` is the number of the rule that forbids it, if one does."""

    def __init__(self, message: str, rule: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule


def quote(typed: object) -> str:
    """What somebody typed, cut to a length that fits in a message."""
    try:
        text = str(typed)
    except (ValueError, RecursionError):  # a number or a nest too big to write out
        text = "…"
    return f'"{text if len(text) <= 60 else text[:60] + "…"}"'


def unknown(what: str, typed: object, choices: Iterable[str]) -> str:
    """Say that `typed` is none of `choices`, and name the nearest one."""
    by_case = {choice.lower(): choice for choice in choices}
    near = get_close_matches(quote(typed).strip('"').lower(), by_case, n=1, cutoff=0.4)
    if near:
        return f"Unknown {what} {quote(typed)}. Did you mean {quote(by_case[near[0]])}?"
    listing = f" Choose from: {', '.join(by_case.values())}." if 0 < len(by_case) < 20 else ""
    return f"Unknown {what} {quote(typed)}.{listing}"
