"""Putting what somebody typed into a message."""

from collections.abc import Iterable

from .wording import Listed, Message, Quoted


def printable(text: str, kept: str = "") -> str:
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
    return Quoted(printable(text[:longest]) + "…" * (len(text) > longest))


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
