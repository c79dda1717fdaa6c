"""What a move made happen, who may know it, and how it is told."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..text import N_, Counted, Reader, Seat, Sentence
from .cards import Card, Cards, rank_name
from .moves import Move
from .places import EVERYONE, Zone, bit_of, place_name

ROUND: Mapping[str, Any] = {"round": True}  # a whole place moves, as do its neighbours
LOOK: Mapping[str, Any] = {"look": True}  # cards are seen, and stay where they are


class Fact(NamedTuple):
    """Something that happened at the table."""

    audience: int  # who saw its cards
    kind: str | None  # "" leaves the naming to `plain_kind`, and None is not told
    seat: int
    cards: Cards = ()
    source: Zone | None = None
    target: Zone | None = None
    fields: Mapping[str, Any] = {}  # for its sentence, and known to all
    unseen: int = 0  # cards that `seen_by` has taken out
    left: tuple[int, ...] = ()  # where each card was in a source that keeps an order, in its turn
    entered: tuple[int, ...] = ()  # and where it went in a grid


class Turn(NamedTuple):
    """A move that all saw, and the table as they saw it just before. It has a fact of its own."""

    move: Move
    places: tuple[Any, ...]
    notes: tuple[Any, ...]
    points: tuple[int, ...]
    facts: int  # so many follow, which tell what it did


class Telling(NamedTuple):
    """How one kind of event is told, and the rule that it cites."""

    rule: str | None
    sentence: Sentence | Callable[["Event"], Sentence]
    of_several: str = ""  # in its place, if there are several winners


@dataclass(slots=True)
class Event:
    """A fact as one seat saw it. `str(event)` is a sentence for that seat."""

    kind: str
    seat: int
    cards: Cards  # empty if the reader did not see them
    count: int
    other: int | None  # the seat that gets the cards, if it is another
    source: str | None
    target: str | None
    fields: Mapping[str, Any]
    _telling: Telling = field(compare=False)
    _reader: Reader = field(compare=False)

    @property
    def rule(self) -> str | None:
        return self._telling.rule

    @property
    def is_for_you(self) -> bool:
        """Does the reader get the cards?"""
        return self.other is not None and self.other == self._reader.you

    def __repr__(self) -> str:
        return f"{self._words()} ({self.rule})." if self.rule else self.without_its_number()

    def without_its_number(self) -> str:
        """For a beginner, from whom rule numbers are folded away."""
        return (words := self._words()) + "." * (words[-1:] not in ".!?")

    def _words(self) -> str:
        _, sentence, of_several = self._telling
        sentence = Sentence(of_several) if of_several and "seats" in self.fields else sentence
        fields = {
            "cards": self.cards or Counted(self.count),
            "count": Counted(self.count),
            "top_rank": rank_name(self.cards[-1]) if self.cards else None,
            "whom": None if self.other is None else Seat(self.other),
            "source": self.source and place_name(self.source),
            "target": self.target and place_name(self.target),
            **self.fields,
        }
        return self._reader.say(
            sentence(self) if callable(sentence) else sentence, self.seat, **fields
        )


def seen_by(seat: int | None, facts: Iterable[Fact]) -> list[Fact]:
    """The facts as one seat saw them: of cards that it did not see, only their number is left.

    Every event that a player is told, and every memory, is made from this, so none can leak.
    """
    bit = bit_of(seat)
    return [fact if fact.audience & bit else _face_down(fact) for fact in facts]


def _face_down(fact: Fact) -> Fact:
    audience, kind, seat, cards, source, target, fields, _, left, entered = fact
    return Fact(audience, kind, seat, (), source, target, fields, len(cards), left, entered)


def narrate(facts: list[Fact], first: int, mover: int, move: Move) -> None:
    """Have the mover say a move's words, unless its facts, from `first` on, tell the story."""
    told = False
    for fact in facts[first:]:
        if fact.kind:  # the game has words of its own for this
            return
        told |= fact.kind is not None
    words = tuple(each for each in move.extras if not isinstance(each, Card))
    if words or not told:
        said = words if move.cards and words else (move.kind, *words)
        when = len(facts) if move.cards else first  # the asking comes before what it brings
        facts.insert(when, Fact(EVERYONE, "say", mover, fields={"words": said}))


def events_in(seen: Iterable[Fact], tellings: Mapping[str, Telling], reader: Reader) -> list[Event]:
    events = []
    for _, kind, seat, cards, source, target, fields, unseen, _, _ in seen:
        if kind is None:
            continue
        other = start = end = None
        if source and target:
            kind, start, end = kind or plain_kind(source, target), source.name, target.name
            owner = target.seat if source.seat is None else source.seat
            seat = seat if owner is None or fields == LOOK else owner
            other = None if target.seat == seat else target.seat
        count, telling = len(cards) + unseen, tellings.get(kind) or PLAIN_TELLINGS[kind]
        events.append(
            Event(kind, int(seat), cards, count, other, start, end, fields, telling, reader)
        )
    return events


def plain_kind(source: Zone, target: Zone) -> str:
    """What to call a movement of cards that its game has given no name."""
    if source.seat is None:
        return "move" if target.seat is None else "draw" if source.name == "stock" else "take"
    if target.seat not in (None, source.seat):
        return "give"
    in_the_open = source.name == "hand" and target.audience == EVERYONE
    return "play" if in_the_open else "lay" if target.seat is not None else "put"


def _moved(event: Event) -> Sentence:
    if event.count > 4:
        return Sentence("From the {source} to the {target}: {count}")
    return Sentence("From the {source} to the {target}: {cards}")


PLAIN_TELLINGS = {
    "draw": Telling(None, Sentence("{who} draws {cards}", "You draw {cards}")),
    "take": Telling(
        None,
        Sentence("{who} takes {cards} from the {source}", "You take {cards} from the {source}"),
    ),
    "play": Telling(None, Sentence("{who} plays {cards}", "You play {cards}")),
    "lay": Telling(
        None, Sentence("{who} adds {cards} to their {target}", "You add {cards} to your {target}")
    ),
    "put": Telling(
        None, Sentence("{who} adds {cards} to the {target}", "You add {cards} to the {target}")
    ),
    "give": Telling(None, Sentence("{who} gives {cards} to {whom}", "You give {cards} to {whom}")),
    "move": Telling(None, _moved),
    "say": Telling(None, Sentence("{who} says “{words}”", "You say “{words}”")),
    "trick": Telling(None, Sentence("{who} takes the trick", "You take the trick")),
    "turn_up": Telling(None, Sentence("{who} turns up {cards}", "You turn up {cards}")),
    "peek": Telling(None, Sentence("{who} looks at {cards}", "You look at {cards}")),
    "choose": Telling(None, Sentence("{who} has chosen", "You have chosen")),
    "winner": Telling(None, Sentence("{who} wins", "You win"), N_("{seats} win")),
    "loser": Telling(None, Sentence("{who} loses", "You lose")),
    "tie": Telling(None, Sentence("It is a tie"), N_("{seats} share the win")),
}
