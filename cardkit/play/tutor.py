"""What there is to say to a beginner about a move. It goes by one seat's view, and nothing else."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..engine import Cards, Event, Move, Part
from ..text import Message


class Tip(NamedTuple):
    """A move, and a sentence that names it and gives a reason."""

    move: Move
    words: Message
    cards: Cards = ()  # that the words speak of


class Remark(NamedTuple):
    """It speaks of the past or of a rule, so it stays true while the others move."""

    kind: str  # "slip", "praise", "rule" or "welcome"
    topic: str  # the same for remarks that make the same point
    words: Message
    cards: Cards = ()


class Tutor(Part):
    """Of a game that we know only by its rules, it has nothing to say."""

    may_wait = True  # can forced moves be a sign of more to come?

    def tips(self, view: Any) -> Iterator[Tip]:
        """The moves that have a simple reason, soundest first."""
        return iter(())

    def remark(self, view: Any, move: Move) -> Remark | None:
        """On a move that was made from this view."""
        return None

    def with_effect(self, events: list[Event]) -> list[Cards]:
        """The cards in these events whose powers, if they have any, have come into play."""
        return []

    def only_waits(self, view: Any) -> bool:
        """Does everybody know that this seat has no choice left to make in this deal?"""
        return False

    def is_a_claim(self, move: Move) -> bool:
        """A win is for its winner to take, even when there is no other move."""
        return False
