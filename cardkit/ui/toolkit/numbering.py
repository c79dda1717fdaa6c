"""Panels are told apart by the order in which their page makes them, and by the code that does."""

from collections import Counter

made = Counter[str]()  # a Python that runs a cell again, or another page, sets it back
_code = ""


def next_name(kind: str) -> str:
    made[kind] += 1
    return f"{kind}-{made[kind]}"


def code() -> str:
    """Empty, unless a visitor has changed the page's code. Work is kept for that code alone."""
    return _code


def set_code(mark: str) -> None:
    global _code
    _code = mark and f"@{mark}"
