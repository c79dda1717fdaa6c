"""What a move made happen, who may know it, and how it is told."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .cards import Cards, rank_name
from .places import EVERYONE, Zone, place_name
from .wording import Counted, Reader, Seat, Sentence

# Audience, kind, seat, cards, source, target, and fields for its sentence. The rules record facts,
# secrets and all, as plain tuples: a simulation makes millions and reads none.
Fact = tuple[int, str | None, int, Any, Zone | None, Zone | None, Mapping[str, Any] | None]
AT_ONCE: Mapping[str, Any] = {"at_once": True}  # a whole place moves, as do its neighbours


class Telling(NamedTuple):
    """How one kind of event is told, and the rule that it cites."""

    rule: str | None
    sentence: Sentence | Callable[["Event"], Sentence]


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
    _fields: Mapping[str, Any]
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
        sentence = self._telling.sentence
        fields = {
            "cards": self.cards or Counted(self.count),
            "count": Counted(self.count),
            "top_rank": rank_name(self.cards[-1]) if self.cards else None,
            "whom": None if self.other is None else Seat(self.other),
            "source": self.source and place_name(self.source),
            "target": self.target and place_name(self.target),
            **self._fields,
        }
        words = self._reader.say(
            sentence(self) if callable(sentence) else sentence, self.seat, **fields
        )
        return f"{words} ({self.rule})." if self.rule else words + "." * (words[-1:] not in ".!?")


def witness(facts: Iterable[Fact], audience: Iterable[tuple[int, list[Fact]]]) -> None:
    """Add the facts to each watcher's list as that one saw them: unseen cards become their number.

    Every event and every memory is made from these lists, so none can leak.
    """
    for fact in facts:
        may_see = fact[0]
        for bit, seen in audience:
            seen.append(fact if may_see & bit else (*fact[:3], len(fact[3]), *fact[4:]))


def events_in(seen: Iterable[Fact], tellings: Mapping[str, Telling], reader: Reader) -> list[Event]:
    events = []
    for _, kind, seat, cards, source, target, fields in seen:
        if kind is None:
            continue
        count, cards = (cards, ()) if isinstance(cards, int) else (len(cards), cards)
        other = start = end = None
        if source and target:
            kind, start, end = kind or plain_kind(source, target), source.name, target.name
            owner = target.seat if source.seat is None else source.seat
            seat = seat if owner is None else owner
            other = None if target.seat == seat else target.seat
        fields, telling = fields or {}, tellings[kind]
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
    "winner": Telling(None, Sentence("{who} wins", "You win")),
    "loser": Telling(None, Sentence("{who} loses", "You lose")),
    "tie": Telling(None, Sentence("It is a tie")),
}
