"""Panels of one kind are told apart by the order in which their page makes them."""

from collections import Counter

_made = Counter[str]()


def next_name(kind: str) -> str:
    _made[kind] += 1
    return f"{kind}-{_made[kind]}"


def start_a_page() -> None:
    """For a Python that serves one page after another."""
    _made.clear()
