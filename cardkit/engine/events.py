"""What a move made happen, who may know it, and how it is told."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from .cards import Cards

# Kind, seat, cards, and the other seat involved, if any. The rules record facts, secrets and
# all, as plain tuples: a simulation makes millions and reads none.
Fact = tuple[str, int, Cards, int | None]


class Voice(NamedTuple):
    """Speaks of the seats to one reader, who is "you"."""

    names: tuple[str, ...]
    reader: int | None

    def is_you(self, seat: int) -> bool:
        return seat == self.reader or self.names[seat].lower() == "you"

    def does(self, seat: int, verb: str) -> str:
        """`You pick up` or `Ben picks up`."""
        if self.is_you(seat):
            return f"You {verb}"
        first, space, rest = verb.partition(" ")
        third_person = {"are": "is", "have": "has", "pass": "passes"}.get(first, first + "s")
        return f"{self.names[seat]} {third_person}{space}{rest}"

    def whom(self, seat: int) -> str:
        return "you" if self.is_you(seat) else self.names[seat]

    def whose(self, seat: int) -> str:
        return "Your" if self.is_you(seat) else f"{self.names[seat]}’s"


class Telling(NamedTuple):
    """How one kind of fact reaches the players."""

    rule: str | None
    words: Callable[["Event", Voice], str]
    source: str | None = None  # the zone its cards leave
    target: str | None = None  # and the zone they reach
    secret: bool = False  # are its cards seen only by the seats involved?


@dataclass(slots=True)
class Event:
    """A fact as one seat saw it. `str(event)` is a sentence for that seat."""

    kind: str
    seat: int
    cards: Cards  # empty if the reader did not see them
    count: int
    other: int | None
    _telling: Telling = field(compare=False)
    _voice: Voice = field(compare=False)

    @property
    def rule(self) -> str | None:
        return self._telling.rule

    def __repr__(self) -> str:
        sentence = self._telling.words(self, self._voice)
        return f"{sentence} ({self.rule})." if self.rule else f"{sentence}."


def witness(facts: list[Fact], tellings: Mapping[str, Telling], voice: Voice) -> list[Event]:
    """The facts as the voice's reader sees them. Every event is made here, so none can leak."""
    events = []
    for kind, seat, cards, other in facts:
        telling = tellings[kind]
        hidden = telling.secret and (voice.reader is None or voice.reader not in (seat, other))
        events.append(Event(kind, seat, () if hidden else cards, len(cards), other, telling, voice))
    return events
