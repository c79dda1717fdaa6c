"""Pieces that both games use."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeVar

from ..engine.chance import choose
from ..engine.errors import CardkitError
from ..engine.moves import Move
from ..engine.playout import Glance, forgetful

T = TypeVar("T", bound=tuple[Any, ...])


@forgetful
def random_bot(view: Glance, rng: Random) -> Move:
    """Any legal move."""
    moves = view.legal_moves
    return choose(moves, rng) if len(moves) > 1 else moves[0]


def quick(named_tuple: type[T]) -> Callable[[tuple[Any, ...]], T]:
    """Makes a named tuple from all its fields in order, in half the time that calling it takes."""
    return partial(tuple.__new__, named_tuple)


def clockwise(players: int, after: int) -> list[int]:
    """Every seat, starting on the left of `after` and ending with it."""
    return [(after + step) % players for step in range(1, players + 1)]


def unplayable(seat: int, problem: str) -> CardkitError:
    return CardkitError(f"Seat {seat}: {problem}")
