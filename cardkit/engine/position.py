"""The table that a game's rules read and change, and the frozen states that history keeps."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, islice
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from ..text import Counted, Seat, quote
from .cards import Card, Cards, write
from .chance import derive, shuffled
from .errors import CardkitError
from .events import LOOK, ROUND, Fact
from .grids import DOWN, UP, Grid, Slot, faces_note
from .moves import Move
from .outcomes import FIRST_DEAL, PLAIN_ENDINGS, Contest, Outcome, Series, Standing
from .places import EVERYONE, Place, Zone, bit_of

# A place refuses to be changed, so the table goes round it.
_remove, _extend, _sort, _delete = list.remove, list.extend, list.sort, list.__delitem__
_clear = list.clear


class State(NamedTuple):
    """A position that cannot change."""

    cards: tuple[Cards, ...]  # by zone
    turn: int | None  # None once over
    dealer: int
    rules: Any
    notes: tuple[Any, ...]
    points: tuple[int, ...]
    outcome: Outcome | None
    series: Series = FIRST_DEAL
    sealed: tuple[Move | None, ...] = ()  # by seat, while all are choosing at once


def frozen_note(value: Any) -> Any:
    return tuple(map(frozen_note, value)) if type(value) in (list, tuple) else value


def thawed_note(value: Any) -> Any:
    return list(map(thawed_note, value)) if type(value) is tuple else value


class Position(Standing):
    """Each of a game's places and notes is an attribute. docs/own-game.md lists the rest."""

    stock: Place
    out: Place

    def __init__(
        self, zones: Sequence[Zone], notes: Iterable[str], contest: Contest, state: State, seed: int
    ) -> None:
        self.every_place: list[Place] = []
        for zone, cards in zip(zones, state.cards, strict=True):
            self.every_place.append(place := Grid(cards) if zone.slots else Place(cards))
            place.zone = zone
            if zone.seat is None:
                setattr(self, zone.name, place)
            elif zone.seat == len(state.points) - 1:
                setattr(self, zone.name, tuple(self.every_place[-len(state.points) :]))
        self._notes, self._seed, self._contest = tuple(notes), seed, contest
        self.keep_notes(zip(self._notes, state.notes, strict=True))
        self.match_so_far, self.sealed_moves = state.series, state.sealed
        self.players, self.dealer, self.rules = len(state.points), state.dealer, state.rules
        self.turn: Any = state.turn
        self.mover: Any = state.turn  # whose move is being made, wherever the turn has gone
        self.points, self.outcome = list(state.points), state.outcome
        self.is_watched = True  # if not, nobody will ask what happened, and no facts are kept
        self.facts: list[Fact] = []

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

        def __setattr__(self, name: str, value: Any) -> None: ...

    def keep_notes(self, notes: Iterable[tuple[str, Any]]) -> None:
        for name, value in notes:
            setattr(self, name, thawed_note(value))
        for place in self.every_place:
            if type(place) is Grid:
                faces, seat = getattr(self, faces_note(place.zone.name)), place.zone.seat
                place.faces = faces if seat is None else faces[seat]

    def frozen_notes(self) -> tuple[Any, ...]:
        return tuple([frozen_note(getattr(self, name)) for name in self._notes])

    def frozen(self, before: State | None = None) -> State:
        """To save memory, it shares with the state `before` it the places that are the same."""
        turn = None if self.turn is None else int(self.turn)
        cards = tuple(map(tuple, self.every_place))
        if before:
            pairs = zip(before.cards, cards, strict=True)
            cards = tuple([old if old == new else new for old, new in pairs])
        now = self.dealer, self.rules, self.frozen_notes(), tuple(self.points), self.outcome
        return State(cards, turn, *now, self.match_so_far, self.sealed_moves)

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
        cards: Card | Slot | Iterable[Card | Slot],
        source: Place,
        target: Place,
        event: str | None = "",
        shown: bool = False,
        slot: int | None = None,
    ) -> None:
        """Move a card, or several. Those who can see either place see them, or all if `shown`."""
        moved: Any = cards
        try:
            start, end = source.zone, target.zone
            if type(cards) is not tuple:
                moved = (cards,) if isinstance(cards, int) else tuple(cards)
            if start.slots or end.slots or (self.is_watched and not start.audience):
                return self._move_from(_indexes(moved, source), source, target, event, shown, slot)
            if cards is source:
                _clear(source)
            else:
                for card in moved:
                    _remove(source, card)
        except CardkitError:
            raise
        except (AttributeError, TypeError, ValueError):
            raise _cannot_move(moved, source, target) from None
        if moved:
            _extend(target, moved)
            if end.is_sorted:
                _sort(target)
            if self.is_watched:
                audience = EVERYONE if shown else start.audience | end.audience
                self.facts.append(Fact(audience, event, self.mover, moved, start, end))
        return None

    def move_at(self, index: int, source: Place, target: Place, event: str | None = "") -> None:
        """Move `source[index]` itself, where `move` would take the first copy of it."""
        self._move_from([index % len(source)], source, target, event)

    def _move_from(
        self,
        indexes: list[int],
        source: Place,
        target: Place,
        event: str | None,
        shown: bool = False,
        slot: int | None = None,
    ) -> None:
        """The slower way, which notes where each card lay: a seat may have peeked at it."""
        cards, were_up = [], True
        for index in indexes:
            cards.append(list.__getitem__(source, index))
            were_up &= source.lift(index)
        entered = tuple([target.lay(card, shown, slot) for card in cards])
        if cards and self.is_watched:
            start, end = source.zone, target.zone
            audience = EVERYONE if shown or were_up else start.audience | end.audience
            # Where a card is in a sorted hand would tell tales.
            where = () if start.is_sorted else tuple(indexes), entered if end.slots else ()
            self.facts.append(
                Fact(audience, event, self.mover, tuple(cards), start, end, {}, 0, *where)
            )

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
            if (end := place.zone).slots:
                for card in cards:
                    place.lay(card, is_shown=False)
            else:
                _extend(place, cards)
            if end.is_sorted:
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
                self.facts.append(Fact(audience, event, self.mover, cards, start, end, ROUND))

    def take_trick(
        self, seat: int | None, to: Place | None = None, event: str | None = ""
    ) -> Cards:
        """The seat takes the trick, whose cards it returns, and leads next. None just clears it."""
        cards, target = tuple(chain.from_iterable(self.trick)), self.out if to is None else to
        if seat is not None:
            self.tell("trick" if event == "" else event, seat, cards)
            self.turn = seat
        for place in self.trick:
            if place:
                self.move(place, place, target, None)
                if self.is_watched:
                    self.facts[-1] = self.facts[-1]._replace(fields={"taker": seat})
        return cards

    # Cards that stay where they are

    def peek(
        self, place: Place, *slots: int, seat: int | None = None, event: str | None = ""
    ) -> Cards:
        """One seat, by default the mover, looks at some of a place's cards, or all of them."""
        seat = self.mover if seat is None else seat
        return self._look(place, slots, bit_of(seat), seat, "peek" if event == "" else event)

    def turn_up(self, grid: Grid, *slots: int, event: str | None = "") -> Cards:
        """Those slots' cards, or all that are face down."""
        event = "turn_up" if event == "" else event
        return self._turn_over(grid, slots or grid.face_down, UP, event)

    def turn_down(self, grid: Grid, *slots: int) -> None:
        """Those slots' cards, or all that are face up. Everyone may remember them."""
        self._turn_over(grid, slots or grid.face_up, DOWN, None)

    def _turn_over(self, grid: Grid, slots: Sequence[int], face: str, event: str | None) -> Cards:
        cards = self._look(grid, slots, EVERYONE, self.mover, event) if slots else ()
        for slot in slots:
            grid.faces[slot] = face
        return cards

    def _look(
        self, place: Place, slots: Sequence[int], audience: int, seat: int, event: str | None
    ) -> Cards:
        zone, held = place.zone, tuple(place)
        indexes = map(place.index_of, slots) if type(place) is Grid else slots
        where = tuple(index % len(held) for index in indexes) or tuple(range(len(held)))
        cards = tuple(held[index] for index in where)
        if cards and self.is_watched:
            where = () if zone.is_sorted else where
            self.facts.append(Fact(audience, event, seat, cards, zone, zone, LOOK, 0, where))
        return cards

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

    def end(self, winner: int | Iterable[int] | None = None, *, loser: int | None = None) -> None:
        """Partners win together. With nobody named, the best points win."""
        named: list[Any] = list(winner) if isinstance(winner, list | tuple | set) else [winner]
        for seat in *named, loser:
            if seat is not None and seat not in range(self.players):
                raise CardkitError(
                    "{typed} is not a seat, so it cannot win or lose.", typed=quote(seat)
                )
        contest, points = self._contest, self.points
        if winner is not None:
            self.outcome = contest.won_by(named, points, is_level=False)
        elif loser is not None:
            self.outcome = Outcome("loser", loser=int(loser))
        else:
            self.outcome = contest.won_by(contest.leaders(contest.pooled(points)), points, True)

    def close_up(self) -> None:
        """Once there is an outcome. A game that has endings of its own tells of those itself."""
        assert self.outcome
        self.outcome = outcome = self._contest.with_winners(self.outcome, self.players)
        if outcome.reason in PLAIN_ENDINGS:
            self.tell(outcome.reason, outcome.seat, (), **outcome.fields)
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


def _indexes(wanted: Iterable[Any], source: Place) -> list[int]:
    """Where each card, or slot's card, is once those before it have gone."""
    rest: list[Any] = list(source)
    found = []
    for each in wanted:
        is_a_slot = type(source) is Grid and not isinstance(each, Card)
        index = source.index_of(each) if is_a_slot else rest.index(each)  # type: ignore[attr-defined]
        if not isinstance(rest[index], Card) or not (is_a_slot or isinstance(each, Card)):
            raise ValueError
        found.append(index - rest[:index].count(None))
        rest[index] = None
    return found


def _cannot_move(cards: Any, source: object, target: object) -> CardkitError:
    if not (isinstance(source, Place) and isinstance(target, Place)):
        return CardkitError(
            "Cards move between two places, such as table.hand[seat] and table.pile. "
            "A seat's place needs its seat, and a place cannot be replaced by a list."
        )
    cards = tuple(cards) if isinstance(cards, list | tuple) else (cards,)
    if strays := [each for each in cards if not isinstance(each, Card)]:
        return CardkitError("{typed} is not a card, so it cannot be moved.", typed=quote(strays[0]))
    return CardkitError("The {place} does not hold {cards}.", place=source.zone.name, cards=cards)
