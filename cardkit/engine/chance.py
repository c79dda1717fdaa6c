"""Randomness that a seed repeats on every Python version and in every release.

Python promises that of `Random.random()` alone, so nothing here calls `shuffle` or `choice`.
Changing any of this would change the deal of every seed that anyone has saved.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from math import floor
from random import Random, SystemRandom
from typing import TypeVar

T = TypeVar("T")
_source = ContextVar[Random]("source of fresh seeds")


def choose(options: Sequence[T], rng: Random) -> T:
    return options[floor(rng.random() * len(options))]


def shuffled(items: Iterable[T], rng: Random) -> tuple[T, ...]:
    """A Fisher-Yates shuffle."""
    heap = list(items)
    for last in range(len(heap) - 1, 0, -1):
        other = floor(rng.random() * (last + 1))
        heap[last], heap[other] = heap[other], heap[last]
    return tuple(heap)


def derive(seed: int, purpose: object) -> int:
    """A new seed that follows from an old one. Neighbouring seeds give unrelated ones."""
    return int.from_bytes(sha256(f"{seed}/{purpose}".encode()).digest()[:6])


def fresh_seed() -> int:
    return floor(_source.get(SystemRandom()).random() * 1_000_000)


@contextmanager
def foreseen(seed: int | None) -> Iterator[None]:
    """Meanwhile fresh seeds follow from this one, so that two builds of a site are the same."""
    before = _source.set(SystemRandom() if seed is None else Random(seed))
    try:
        yield
    finally:
        _source.reset(before)


def secret_seed() -> int:
    """One of too many to search for the deal that holds your own hand."""
    return SystemRandom().getrandbits(63)
