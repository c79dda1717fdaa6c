"""Runs a game's rules: deals, lists the legal moves, and makes one or refuses it."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import chain
from operator import call
from random import Random
from typing import Any, ClassVar, Self

from ..text import N_, Listed, Message
from .cards import Card, Cards, without
from .chance import shuffled
from .errors import IllegalMove
from .events import Fact, Telling, Turn, narrate
from .grids import GAP, Grid, faces_note
from .memory import Memory
from .moves import ANY_PATTERN, Form, Move, Moves, among, as_move, phrase, read_move
from .outcomes import FIRST_DEAL, Contest, Series
from .places import EVERYONE, bit_of, zones_of
from .position import Position, State, frozen_note
from .rulebook import Refusal, Rulebook
from .rules import Rules
from .views import Shape, View, looks_of

_MOST_LISTED = 6  # legal moves in a refusal


@dataclass(eq=False, repr=False)
class Kit:
    """One game, as the rest of cardkit knows it. It holds nothing of any deal.

    authoring/register.py reads a game's class, checks it, and fills these in.
    """

    game: type[Rules]
    rules: Any  # an instance of it, or guards that call one and name its author's slips
    name: str
    players: range
    seat_places: Mapping[str, str]
    places: Mapping[str, str]
    house_rules: Any  # each at its default. A table has those in force, as `table.rules`
    forms: Mapping[str, Form]  # by kind of move
    tellings: Mapping[str, Telling]  # by kind of event
    read_book: Callable[[], Rulebook]  # in the current language
    parts: Sequence[type["Part"]]
    original: type[Rules]  # the game of which this is a subclass, a variant; or else itself
    changed: Set[str]  # what a variant overrides
    view_class: type[View] = View
    table_class: type[Position] = Position
    bare: "Kit" = field(init=False)  # the same game with no guards, for speed

    def __post_init__(self) -> None:
        game, self.bare = self.game, self
        self.contest = Contest(game.teams, game.lowest_wins, game.match_to, game.match_deals)
        self.notes, self.seat_notes = dict(game.notes), dict(game.seat_notes)
        for name, (rows, columns) in game.grids.items():
            notes = self.seat_notes if name in self.seat_places else self.notes
            notes[faces_note(name)] = (GAP,) * rows * columns
        self.notes |= self.seat_notes
        self._at_once = frozenset(game.at_once)
        self.sight = {**self.seat_places, **self.places}
        self.zones = tuple(self.seat_places)
        self.shared = tuple(name for name in self.places if name != "out")  # the stock first
        self.zones_for = cache(partial(zones_of, self.seat_places, self.places, game.grids))
        self.first_notes = cache(self._first_notes)
        self._in_public = cache(lambda players: looks_of(self.zones_for(players), None))
        self.shape = lru_cache(maxsize=64)(self._shape)
        self.parts_made: dict[type, Any] = {}
        self._doers = {kind: getattr(self.rules, f"do_{kind}") for kind in self.forms}

    # Making a move

    def legal_moves(self, table: Position) -> tuple[Move, ...]:
        """Of a game that is not over."""
        given = self.rules.allowed(table)
        return given if type(given) is Moves else tuple(dict.fromkeys(map(as_move, given)))

    def step(self, table: Position, move: Move) -> None:
        """Make a legal move. Every table, simulation and search moves by this alone."""
        table.mover = table.turn
        if move.kind in self._at_once or table.sealed_moves:
            self._seal(table, move)
        elif table.is_watched:
            self._do_in_view(table, move)
        else:
            self.do(table, move)
        if table.outcome is None:
            self.rules.ending(table)
        if table.outcome is not None:
            table.close_up()

    def do(self, table: Position, move: Move) -> None:
        do, cards, extras = self._doers[move.kind], move.cards, move.extras
        if extras or len(cards) > 1:
            do(table, *cards, *extras)
        elif cards:  # Python makes a call with no star several times as fast
            do(table, cards[0])
        else:
            do(table)

    def _do_in_view(self, table: Position, move: Move) -> None:
        """If everyone sees the move, they can work out what let the mover make it."""
        facts, first, mover = table.facts, len(table.facts), table.mover
        places = tuple(map(call, self._in_public(table.players), table.every_place))
        notes, points = table.frozen_notes(), tuple(table.points)
        self.do(table, move)
        narrate(facts, first, mover, move)
        for card in move.named if move.extras else move.cards:
            for fact in facts[first:]:
                if fact.audience == EVERYONE and card in fact.cards:
                    break
            else:
                return
        turn = Turn(move, places, notes, points, len(facts) - first)
        facts.insert(first, Fact(EVERYONE, None, mover, (), None, None, {"turn": turn}))

    def _seal(self, table: Position, move: Move) -> None:
        """Nothing happens until all have chosen. Then their moves are made, in order of play."""
        sealed = list(table.sealed_moves or [None] * table.players)
        sealed[table.turn] = move
        if None in sealed:
            table.tell("choose")
            table.turn = next(seat for seat in table.others if not sealed[seat])
            table.sealed_moves = tuple(sealed)
            return
        table.sealed_moves = ()
        for seat in table.clockwise(table.dealer):
            if table.outcome is None and (chosen := sealed[seat]):
                table.turn = table.mover = seat
                first = len(table.facts)
                self.do(table, chosen)
                if table.is_watched and (chosen.extras or not chosen.cards):
                    narrate(table.facts, first, seat, chosen)

    def are_at_once(self, legal: Sequence[Move]) -> bool:
        return bool(legal) and all(move.kind in self._at_once for move in legal)

    def legal_move(self, table: Position, legal: Sequence[Move], wanted: object) -> Move:
        """The legal move that `wanted` is or spells. Otherwise raises the reason why not."""
        if isinstance(wanted, Move):
            for move in legal:
                if move == wanted:
                    return move  # and not `wanted`, as a card equals a plain number
        if table.turn is None:
            raise IllegalMove("The game is over.")
        move = read_move(wanted, self.forms)
        if found := among(move, legal, any_order=self.forms[move.kind].pattern == ANY_PATTERN):
            return found
        raise self.refusal(table, move) or self.not_among(legal, move)

    def refusal(self, table: Position, move: Move) -> IllegalMove | None:
        """Why a move that is not legal is not, if the game can say."""
        visible = [place for place in table.every_place if place.zone.audience & bit_of(table.turn)]
        face_up = (p[slot] for p in table.every_place if type(p) is Grid for slot in p.face_up)
        missing = without(move.cards, chain(*visible, face_up))
        reason = None if missing else self.rules.why_not(table, move)
        if not reason and move.kind in self.original.notation:
            # A game with its own notation explains even a missing card, and speaks for a variant
            # that has nothing to say.
            reason = self.original.why_not(self.bare.rules, table, move)
        book = self.book_under(table.rules)
        if isinstance(reason, str) and reason in book.rules:
            said = N_("You cannot {move}" if move.cards else "You cannot {move} now. The rule says")
            reason = Refusal(reason, Message(said, move=phrase(move, self.forms)))
        if isinstance(reason, Refusal):
            return book.cite(reason)
        if reason:
            return reason if isinstance(reason, IllegalMove) else IllegalMove(str(reason))
        return IllegalMove("You have no {card}.", card=missing[0]) if missing else None

    def not_among(self, legal: Sequence[Move], move: Move) -> IllegalMove:
        return IllegalMove(
            "You cannot {move} now. You may: {moves}, and more."
            if len(legal) > _MOST_LISTED
            else "You cannot {move} now. You may: {moves}.",
            move=phrase(move, self.forms),
            moves=Listed(tuple(phrase(each, self.forms) for each in legal[:_MOST_LISTED])),
        )

    # Setting a table

    def deal(
        self,
        players: int,
        dealer: int,
        rules: Any,
        rng: Random,
        seed: int = 0,
        series: Series = FIRST_DEAL,
    ) -> Position:
        """What the seats saw of the deal is left in `table.facts`."""
        table = self.empty_table(players, dealer, rules, seed, series)
        table.stock.lay_out(shuffled(self.pack(players, rules), rng))
        self.rules.deal(table)
        self.settle(table)
        return table

    def settle(self, table: Position) -> None:
        """A position that has been dealt or laid out may be over already."""
        if table.outcome is None:
            self.rules.ending(table)
        if table.outcome:
            table.outcome = self.contest.with_winners(table.outcome, table.players)
            table.turn = None

    def empty_table(
        self, players: int, dealer: int, rules: Any, seed: int = 0, series: Series = FIRST_DEAL
    ) -> Position:
        empty, turn = ((),) * len(self.zones_for(players)), (dealer + 1) % players
        notes, points = self.first_notes(players), (0,) * players
        return self.thaw(State(empty, turn, dealer, rules, notes, points, None, series), seed)

    def thaw(self, state: State, seed: int = 0) -> Position:
        zones = self.zones_for(len(state.points))
        return self.table_class(zones, self.notes, self.contest, state, seed)

    def view(
        self, table: Position, seat: int | None, memory: Memory, legal: tuple[Move, ...] = ()
    ) -> View:
        return self.view_class(self.shape(table.players, table.rules), table, seat, memory, legal)

    # What the game says of itself

    @property
    def book(self) -> Rulebook:
        return self.read_book()

    @property
    def usual_players(self) -> int:
        """For a first game: three, but two where there is a whole match or a duel of wits."""
        wanted = 2 if self.contest.is_a_match or self._at_once else 3
        return min(max(wanted, self.players[0]), self.players[-1])

    def book_under(self, rules: Any) -> Rulebook:
        """The book as it reads with these house rules."""
        book: Rulebook = self.rules.book_under(self.book, rules)
        return book

    def pack(self, players: int, rules: Any) -> Cards:
        return self.shape(players, rules).pack

    def order(self, card: Card) -> tuple[int, ...]:
        """Where a card goes in a row of the whole pack."""
        return self.rules.height(card), card

    def _first_notes(self, players: int) -> tuple[Any, ...]:
        return tuple(
            frozen_note([value] * players if name in self.seat_notes else value)
            for name, value in self.notes.items()
        )

    def _shape(self, players: int, rules: Any) -> Shape:
        pack = tuple(self.rules.pack_under(players, rules))
        return Shape(players, self.zones_for(players), tuple(self.notes), pack, self.contest)


class Part:
    """Something beside the rules, such as a tutor. A game may list a subclass in its `parts`."""

    relies_on: ClassVar[Set[str]] = frozenset()  # a variant that overrides one does without it

    def __init__(self, kit: Kit) -> None:
        self.kit = kit

    @classmethod
    def of(cls, kit: Kit) -> Self:
        """The game's own, or else this one, which suits any game."""
        if cls not in kit.parts_made:
            own = (each for each in kit.parts if issubclass(each, cls))
            kit.parts_made[cls] = next(own, cls)(kit)
        part: Self = kit.parts_made[cls]
        return part
