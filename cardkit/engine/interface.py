"""The small values that pass between a game and the rest of cardkit."""

from collections.abc import Callable, Hashable, Mapping
from random import Random
from typing import Any, NamedTuple, Protocol

from .cards import Cards
from .moves import Move
from .position import Position
from .wording import Message

Bot = Callable[[Any, Random], Move | str]  # from a view to a move
STALEMATE_AFTER = 200  # moves in a row without progress


class Chance(NamedTuple):
    """An exact probability: so many of the equally likely cases, and how they were counted."""

    question: str
    ways: int
    out_of: int
    counting: str = ""
    cards: Cards = ()  # the unseen copies that would do


class Countable(NamedTuple):
    """Kinds of event that an experiment counts as one thing."""

    called: Message | str  # in the plural
    kinds: tuple[str, ...]

    @property
    def name(self) -> str:
        return _worded(self.called)


class HandCount(NamedTuple):
    """Something to count in a starting hand, given the house rules."""

    called: Message | str  # in the plural
    found_in: Callable[[Cards, Any], int]

    @property
    def name(self) -> str:
        return _worded(self.called)


class Judge(Protocol):
    """Makes the moves of one rollout, and then says what it was worth to one seat."""

    def apply(self, table: Position, move: Move) -> None: ...

    def worth(self, table: Position) -> float: ...


class OnTop:
    """A rollout is played as it falls, and is worth 1 to a seat that wins, or escapes losing."""

    def __init__(self, apply: Callable[[Position, Move], None], seat: int, tie: float = 0) -> None:
        self._apply, self._seat, self._tie = apply, seat, tie

    def apply(self, table: Position, move: Move) -> None:
        self._apply(table, move)

    def worth(self, table: Position) -> float:
        outcome = table.outcome
        if outcome is None or outcome.winner is outcome.loser is None:
            return self._tie
        return outcome.winner == self._seat or outcome.loser not in (None, self._seat)


class Aim(NamedTuple):
    """What a seat plays for, and so what advice measures."""

    measures: Message | str  # completes "Each number is ..."
    judge: Callable[[int], Judge]  # a new one for each rollout, given the seat
    unit: str = "%"  # if a rollout is only ever worth 0 or 1
    most: int = 1  # a rollout is worth from 0 to this
    gist: Callable[[Any, Move], Hashable] = lambda view, move: (
        move
    )  # equal for moves that are alike
    # Kinds of move that can be taken back, and the move that makes each final.
    made_final_by: Mapping[str, Move] = {}

    @property
    def meaning(self) -> str:
        return _worded(self.measures)


def _worded(text: Message | str) -> str:
    """These values outlive a page and its language, so they are worded when they are read."""
    return str(Message(text) if isinstance(text, str) else text)
