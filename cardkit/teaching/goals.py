"""What an exercise asks for: a few words that combine. docs/write-lessons.md lists them.

A goal is only ever read as data. It is a question about a `Story`, with a yes or no answer.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..engine import CardkitError, Event, Move, at
from ..engine.cards import Cards, cards, holds
from ..formats.layout import Layout
from ..formats.reading import Fields
from ..play import Deal
from ..text import Counted, Listed, Message, unknown

LEARNER = 0  # the first seat
MOST_CLAUSES = 20
_AMOUNTS = range(1000)
_EVENT_KEYS = ("who", "to", "cards", "count", "at_least")
_WORDS = {  # each word, and the keys that may go with it
    "happens": _EVENT_KEYS,
    "never": _EVENT_KEYS,
    "has": ("who", "zone"),
    "deals_next": (),
    "makes": (),
    "any": (),
}
KEYS = (*_WORDS, *_EVENT_KEYS, "zone")


class Story(NamedTuple):
    """A game as it stands, and what the learner has seen happen in it."""

    game: Deal
    events: list[Event]
    moves: Sequence[Move] = ()  # the learner's


class Happens(NamedTuple):
    kind: str
    who: int | None  # None is anyone
    to: int | None
    cards: Cards
    sizes: range

    def met(self, story: Story) -> bool:
        return any(
            event.kind == self.kind
            and self.who in (None, event.seat)
            and self.to in (None, event.other)
            and holds(event.cards, self.cards)
            and event.count in self.sizes
            for event in story.events
        )


class Never(NamedTuple):
    event: Happens

    def met(self, story: Story) -> bool:
        return not self.event.met(story)


class Has(NamedTuple):
    wanted: Cards | int  # these cards among others, or exactly so many
    who: int | None
    zones: tuple[str, ...]

    def met(self, story: Story) -> bool:
        seats = Layout.of(story.game.kit).held(story.game.table)
        heaps = [
            sum((seat[zone] for zone in self.zones), ())
            for number, seat in enumerate(seats)
            if self.who in (None, number)
        ]
        if isinstance(self.wanted, int):
            return self.wanted in map(len, heaps)
        return any(holds(heap, self.wanted) for heap in heaps)


class DealsNext(NamedTuple):
    who: int | None

    def met(self, story: Story) -> bool:
        return story.game.outcome is not None and self.who in (None, story.game.next_deal().dealer)


class Makes(NamedTuple):
    kind: str

    def met(self, story: Story) -> bool:
        return any(self.kind in (move.kind, "any") for move in story.moves)


class AnyOf(NamedTuple):
    goals: tuple["Goal", ...]

    def met(self, story: Story) -> bool:
        return any(goal.met(story) for goal in self.goals)


class Goal(NamedTuple):
    """Clauses that must all be true at once."""

    clauses: tuple[Happens | Never | Has | DealsNext | Makes | AnyOf, ...]

    def met(self, story: Story) -> bool:
        return all(clause.met(story) for clause in self.clauses)

    def spoilt(self, story: Story) -> bool:
        """Has something happened that never should?"""
        return any(isinstance(each, Never) and not each.met(story) for each in self.clauses)


def read_goal(written: object, game: Deal) -> Goal:
    """One clause, or a list of them. `game` gives the names that they may use."""
    tables = written if isinstance(written, list) else [written]
    if not 1 <= len(tables) <= MOST_CLAUSES:
        limit = Counted(MOST_CLAUSES, "clause")
        raise CardkitError("Give 1 to {limit}, not {given}.", limit=limit, given=len(tables))
    return Goal(tuple(_clause(table, game) for table in tables))


def _clause(table: object, game: Deal) -> Happens | Never | Has | DealsNext | Makes | AnyOf:
    if not isinstance(table, Mapping):
        raise CardkitError('Write a goal in curly brackets, like { happens = "finish" }.')
    fields = Fields(table, KEYS)
    words = [word for word in _WORDS if word in fields]
    if len(words) != 1:
        choices = Listed(tuple(_WORDS))
        raise CardkitError("Each {{ }} needs exactly one of: {choices}.", choices=choices)
    word = words[0]
    if stray := [key for key in fields.values if key not in (word, *_WORDS[word])]:
        raise CardkitError("{key} does not go with {word}.", key=stray[0], word=word)
    match word:
        case "happens":
            return _happens(fields, word, game)
        case "never":
            return Never(_happens(fields, word, game))
        case "has":
            return _has(fields, game)
        case "deals_next":
            return DealsNext(_seat(fields, word, game))
        case "makes":
            return Makes(fields.choice(word, [*game.kit.forms, "any"]))
    with at("any"):
        return AnyOf(tuple(read_goal(each, game) for each in fields.items("any", MOST_CLAUSES)))


def _happens(fields: Fields, word: str, game: Deal) -> Happens:
    kind = Fields({"event": fields.text(word)}, ["event"]).choice("event", game.kit.tellings)
    sizes = _AMOUNTS[fields.number("at_least", _AMOUNTS) :]
    if "count" in fields:
        count = fields.number("count", sizes)
        sizes = range(count, count + 1)
    who, to = _seat(fields, "who", game), _seat(fields, "to", game, default="anyone")
    return Happens(kind, who, to, cards(fields.text("cards")), sizes)


def _has(fields: Fields, game: Deal) -> Has:
    zones, wanted = game.kit.zones, fields.values["has"]
    zone = fields.choice("zone", (*zones, "all"), default="hand")
    names_cards = isinstance(wanted, str) and not wanted.strip().isdigit()
    held = cards(wanted) if names_cards else fields.number("has", _AMOUNTS)
    return Has(held, _seat(fields, "who", game), zones if zone == "all" else (zone,))


def _seat(fields: Fields, key: str, game: Deal, default: str = "you") -> int | None:
    typed = fields.text(key) or default
    seats: dict[str, int | None] = {name.lower(): seat for seat, name in enumerate(game.names)}
    seats |= {"you": LEARNER, "anyone": None}
    if typed.lower() not in seats:
        raise CardkitError(unknown(Message("player"), typed, [*game.names, "anyone"]))
    return seats[typed.lower()]
