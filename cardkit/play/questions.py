"""A game's own questions on its rules. teaching/questions.py does the asking."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, TypeVar

from ..engine import Kit, Move, Part, choose, shuffled
from ..text import Message, Seat
from .deal import Deal

T = TypeVar("T")
SEATS = YOU, ANA, BEN = Seat(0), Seat(1), Seat(2)
_NAMES = ("You", "Ana", "Ben")


class Draft(NamedTuple):
    """What an asker gives, not yet worded."""

    game: Deal
    asked: Message
    right: object  # one of the options, or the move of a "May you ...?"
    options: Sequence[object]  # none for yes or no
    why: object  # a sentence, or several

    @property
    def choices(self) -> Sequence[object]:
        return self.options or (True, False)

    @property
    def answer(self) -> int:
        is_move = isinstance(self.right, Move)
        return self.choices.index(self.right in self.game.legal if is_move else self.right)


class Stage:
    """Lays out a fresh position for one question. A game's subclass knows its shapes."""

    def __init__(self, kit: Kit, rules: Any, rng: Random) -> None:
        self.kit, self.rules, self.rng = kit, rules, rng

    def any(self, *options: T) -> T:
        return choose(options, self.rng)

    def mixed(self, items: Iterable[T]) -> tuple[T, ...]:
        return shuffled(items, self.rng)

    def laid_out(self, seats: Sequence[Mapping[str, Any]], **keys: Any) -> Deal:
        """You, Ana and perhaps Ben, with you to play. The keys are a scenario's."""
        start = {
            "seats": [{**seat, "name": name} for seat, name in zip(seats, _NAMES, strict=False)],
            "turn": 0,
            "dealer": self.any(*range(len(seats))),
            "seed": int(self.rng.random() * 2**32),
            "rules": self.rules._asdict(),
        }
        return Deal(self.kit, start | keys)


Asker = Callable[[Any], Draft | None]  # given a stage


class Questions(Part):
    stage: ClassVar[type[Stage]] = Stage
    askers: ClassVar[Mapping[str, Sequence[Asker]]] = {}  # by rule
    topics: ClassVar[Sequence[str]] = ()  # the check asks about one rule of each
