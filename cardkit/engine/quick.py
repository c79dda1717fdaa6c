"""A shortcut for the few named tuples that are made at every move."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T", bound=tuple[Any, ...])


def quick(named_tuple: type[T]) -> Callable[[tuple[Any, ...]], T]:
    """Like `named_tuple._make`, which takes every field in order, but about twice as fast."""
    return partial(tuple.__new__, named_tuple)
