"""The table that a game's rules read and change, and the frozen states that history keeps."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from ..text import Counted, Seat
from .cards import Card, Cards, write
from .chance import derive, shuffled
from .errors import CardkitError, quote
from .events import AT_ONCE, Fact
from .places import EVERYONE, Place, Zone

# A place refuses to be changed, so the table goes round it.
_remove, _extend, _sort, _delete = list.remove, list.extend, list.sort, list.__delitem__
_insert, _pop, _clear = list.insert, list.pop, list.clear


class Outcome(NamedTuple):
    """How a game ended."""

    reason: str
    winner: int | None = None
    loser: int | None = None
    points: int = 0

    @property
    def seat(self) -> int | None:
        """Whom it is about."""
        return self.loser if self.winner is None else self.winner


PLAIN_ENDINGS = {  # by reason, where seat 0 stands for any
    "winner": Outcome("winner", winner=0),
    "loser": Outcome("loser", loser=0),
    "tie": Outcome("tie"),
}


class State(NamedTuple):
    """A position that cannot change."""

    cards: tuple[Cards, ...]  # by zone
    turn: int | None  # None once over
    dealer: int
    rules: Any
    notes: tuple[Any, ...]
    points: tuple[int, ...]
    outcome: Outcome | None


class Position:
    """Each of a game's places and notes is an attribute. docs/own-game.md lists the rest."""

    stock: Place
    out: Place

    def __init__(self, zones: Sequence[Zone], notes: Iterable[str], state: State, seed: int):
        self.every_place = list(map(Place, state.cards))
        for zone, place in zip(zones, self.every_place, strict=True):
            place.zone = zone
            if zone.seat is None:
                setattr(self, zone.name, place)
            elif zone.seat == 0:
                setattr(
                    self, zone.name, tuple(self.every_place[zone.number :][: len(state.points)])
                )
        self._notes, self._seed = tuple(notes), seed
        for name, value in zip(self._notes, state.notes, strict=True):
            setattr(self, name, value)
        self.players, self.dealer, self.rules = len(state.points), state.dealer, state.rules
        self.turn: Any = state.turn
        self.mover: Any = state.turn  # whose move is being made, wherever the turn has gone
        self.points, self.outcome = list(state.points), state.outcome
        self.is_watched = True  # if not, nobody will ask what happened, and no facts are kept
        self.facts: list[Fact] = []

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...

    def frozen(self, before: State | None = None) -> State:
        """To save memory, it shares with the state `before` it the places that are the same."""
        turn = None if self.turn is None else int(self.turn)
        notes = tuple([getattr(self, name) for name in self._notes])
        cards = tuple(map(tuple, self.every_place))
        if before:
            pairs = zip(before.cards, cards, strict=True)
            cards = tuple([old if old == new else new for old, new in pairs])
        return State(cards, turn, self.dealer, self.rules, notes, tuple(self.points), self.outcome)

    # Seats

    @property
    def seats(self) -> list[Seat]:
        return list(map(Seat, range(self.players)))

    @property
    def others(self) -> list[Seat]:
        """Everyone but the seat to act, clockwise."""
        return self.clockwise(self.turn)[:-1]

    def clockwise(self, after: int) -> list[Seat]:
        """Every seat, from the left of `after` round to itself."""
        seats = self.seats
        return seats[after + 1 :] + seats[: after + 1]

    def next_turn(self) -> None:
        self.turn = (self.turn + 1) % self.players

    # Cards. `event` names the sentence that tells of it: "" picks one, and None is silence.

    def move(
        self,
        cards: Card | Iterable[Card],
        source: Place,
        target: Place,
        event: str | None = "",
        shown: bool = False,
    ) -> None:
        """Move a card, or several. Those who can see either place see them, or all if `shown`."""
        try:
            start, end = source.zone, target.zone
            if cards is source:
                cards = tuple(source)
                _clear(source)
            else:
                if type(cards) is not tuple:
                    cards = (cards,) if isinstance(cards, Card) else tuple(cards)
                for card in cards:
                    _remove(source, card)
        except (AttributeError, TypeError, ValueError):
            raise _cannot_move(cards, source, target) from None
        if cards:
            _extend(target, cards)
            if end.is_sorted:
                _sort(target)
            if self.is_watched:
                audience = EVERYONE if shown else start.audience | end.audience
                self.facts.append(Fact(audience, event, self.mover, cards, start, end))

    def move_at(self, index: int, source: Place, target: Place, event: str | None = "") -> None:
        """Move `source[index]` itself, where `move` would take the first copy of it."""
        _insert(source, 0, _pop(source, index))  # so that it is the first
        self.move(source[:1], source, target, event)

    def draw(
        self, target: Place, count: int = 1, event: str | None = "", shown: bool = False
    ) -> Cards:
        """Move so many cards from the stock, or all that it has. Returns them."""
        cards = tuple(islice(self.stock, count)) if count > 0 else ()
        self.move(cards, self.stock, target, event, shown)
        return cards

    def deal(self, count: int, to: str = "hand", at_a_time: int = 1) -> None:
        """So many cards to one place of each seat, going round from the dealer's left."""
        places, players = getattr(self, to), self.players
        if count * players > len(self.stock):
            raise CardkitError(
                "Dealing {count} to each of {players} takes more than the {stock} in the stock.",
                count=Counted(count),
                players=Counted(players, "player"),
                stock=len(self.stock),
            )
        dealt = self.stock[: count * players]
        _delete(self.stock, slice(len(dealt)))
        for step, seat in enumerate(range(self.dealer + 1, self.dealer + 1 + players)):
            place = places[seat % players]
            cards = tuple(map(dealt.__getitem__, _share(count, at_a_time, players, step)))
            _extend(place, cards)
            if (end := place.zone).is_sorted:
                _sort(place)
            if cards and self.is_watched:
                self.facts.append(Fact(end.audience, "", self.mover, cards, self.stock.zone, end))

    def shuffle(self, place: Place) -> None:
        """A game's seed decides every shuffle, so that it can be played again."""
        if not place.zone.is_sorted:
            place.lay_out(shuffled(place, Random(derive(self._seed, write(place)))))
            if self.is_watched:
                self.facts.append(Fact(EVERYONE, None, self.mover, (), place.zone, place.zone))

    def pass_round(self, places: Sequence[Place], event: str | None = "") -> None:
        """All at once, each of these places gives its cards to the one before it in the list."""
        held = list(map(tuple, places))
        self.tell(None)
        for number, cards in enumerate(held):
            start, end = places[number].zone, places[number - 1].zone
            places[number - 1].lay_out(sorted(cards) if end.is_sorted else cards)
            if self.is_watched:
                audience = start.audience | end.audience
                self.facts.append(Fact(audience, event, self.mover, cards, start, end, AT_ONCE))

    # News

    def tell(
        self, event: str | None, seat: int | None = None, cards: Iterable[Card] = (), **fields: Any
    ) -> None:
        """Tell everyone of something, by default about the mover, in a sentence of the game's."""
        if not self.is_watched:
            return
        seat = self.mover if seat is None else seat
        for name, value in fields.items():  # or history would change along with the list
            fields[name] = tuple(value) if isinstance(value, list) else value
        self.facts.append(Fact(EVERYONE, event, seat, tuple(cards), fields=fields))

    def end(self, winner: int | None = None, *, loser: int | None = None) -> None:
        """With neither named, the most points win. If that leaves nobody alone, it is a tie."""
        best = max(self.points)
        if winner is None and loser is None and self.points.count(best) == 1:
            winner = self.points.index(best)
        for seat in winner, loser:
            if seat is not None and seat not in range(self.players):
                raise CardkitError(
                    "{typed} is not a seat, so it cannot win or lose.", typed=quote(seat)
                )
        if winner is not None:
            self.outcome = Outcome("winner", winner=int(winner), points=self.points[winner])
        else:
            self.outcome = Outcome("tie") if loser is None else Outcome("loser", loser=int(loser))

    def close_up(self) -> None:
        """Once there is an outcome. A game that has endings of its own tells of those itself."""
        assert self.outcome
        if self.outcome.reason in PLAIN_ENDINGS:
            self.tell(self.outcome.reason, self.outcome.seat)
        self.turn = None

    def all_cards(self) -> list[Card]:
        return sorted(chain.from_iterable(self.every_place))


@cache
def _share(count: int, at_a_time: int, players: int, step: int) -> list[int]:
    """Which cards of a deal go to the seat that is so many steps round."""
    share: list[int] = []
    for start in range(0, count, at_a_time):  # each time round the table
        size = min(at_a_time, count - start)
        first = start * players + step * size
        share += range(first, first + size)
    return share


def _cannot_move(cards: Any, source: object, target: object) -> CardkitError:
    if not (isinstance(source, Place) and isinstance(target, Place)):
        return CardkitError(
            "Cards move between two places, such as table.hand[seat] and table.pile. "
            "A seat's place needs its seat, and a place cannot be replaced by a list."
        )
    cards = cards if isinstance(cards, list | tuple) else [cards]
    if strays := [each for each in cards if not isinstance(each, Card)]:
        return CardkitError("{typed} is not a card, so it cannot be moved.", typed=quote(strays[0]))
    wanted = tuple(each for each in cards if isinstance(each, Card))
    return CardkitError("The {place} does not hold {cards}.", place=source.zone.name, cards=wanted)
