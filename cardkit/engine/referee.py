"""Runs the rules of a game's class: deals, lists the legal moves, makes one or refuses it."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, Self

from . import definition
from .blame import failed, where_defined
from .cards import Card, Cards, without
from .chance import choose, shuffled
from .errors import CardkitError, IllegalMove, quote
from .events import PLAIN_TELLINGS, Fact, Telling, events_in
from .guarded import GuardedPosition
from .language import Language, current
from .moves import ANY_PATTERN, Form, Move, among, made_of, phrase, read_move
from .places import bit_of, zones_of
from .position import Outcome, Position, State
from .reading import at
from .rulebook import Rulebook
from .views import Shape
from .wording import Listed, Message, Reader

_MOST_LISTED = 6  # legal moves in a refusal
ALL_ENDINGS = {
    "winner": Outcome("winner", winner=0),
    "loser": Outcome("loser", loser=0),
    "tie": Outcome("tie"),
}


class Referee:
    table_class: type[Position] = GuardedPosition

    def __init__(self, game: Any) -> None:
        self.game = game
        self.rules = object.__new__(game)  # holds nothing: a rule is handed the table
        self._books: dict[Language, Rulebook] = {}
        with at(game.__name__):
            self.name, self.players = definition.name_of(game), definition.players_of(game)
            definition.check_spelling(game)
            self.notes = definition.notes_of(game)
            definition.ranks_of(game)
            own, shared = definition.places_of(game)
            self.house_rules, self._books[current()] = self.usual_rules(), self.rulebook()
            self.tellings = self.usual_tellings() | definition.tellings_of(game)
        self._places, self.sight = (own, shared), own | shared
        self.zones = tuple(own)  # of a seat
        self.shared = tuple(name for name in shared if name != "out")  # the stock comes first
        kinds = (name[3:] for name in dir(game) if name.startswith("do_"))
        self._doers = {kind: getattr(self.rules, f"do_{kind}") for kind in kinds}
        self._arities: dict[tuple[str, int], bool] = {}
        self._shapes: dict[int, Shape] = {}
        self._sound_sentences: set[tuple[object, ...]] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game,)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    # What the class says

    def usual_rules(self) -> Any:
        return definition.house_rules_of(self.game)

    def rulebook(self) -> Rulebook:
        return definition.book_of(self.game)

    @property
    def book(self) -> Rulebook:
        """In the current language."""
        if (language := current()) not in self._books:
            self._books[language] = self.rulebook()
        return self._books[language]

    def usual_tellings(self) -> dict[str, Telling]:
        return dict(PLAIN_TELLINGS)

    @cached_property
    def forms(self) -> Mapping[str, Form]:
        return {kind: Form(kind, ANY_PATTERN, ordered=True) for kind in self._doers}

    def order(self, card: Card) -> tuple[int, ...]:
        """Where a card goes in a hand on show."""
        return self.rules.height(card), card

    def shape(self, players: int) -> Shape:
        if players not in self._shapes:
            pack = self.run(self._checked_pack, players)
            zones = zones_of(*self._places, players)
            self._shapes[players] = Shape(players, zones, tuple(self.notes), pack)
        return self._shapes[players]

    def _checked_pack(self, players: int) -> Cards:
        pack = tuple(self.rules.pack(players))
        if not pack or not all(isinstance(each, Card) for each in pack):
            raise CardkitError("pack must give cards, such as some of super().pack(players).")
        return pack

    def shape_under(self, players: int, rules: Any) -> Shape:
        """House rules may change the pack."""
        return self._shapes.get(players) or self.shape(players)

    def pack(self, players: int, rules: Any) -> Cards:
        return self.shape_under(players, rules).pack

    def check_rules(self, players: int, rules: Any) -> None:
        """Refuse house rules that so many cannot play by."""

    def book_under(self, rules: Any) -> Rulebook:
        """The book as it reads with these house rules."""
        return self.book.under(rules)

    def changes(self, rules: Any) -> list[str]:
        """How these house rules differ from the usual ones, in sentences."""
        return self.book.changes(rules)

    # Playing

    def thaw(self, state: State, seed: int = 0) -> Position:
        return self.table_class(self.shape(len(state.points)).zones, self.notes, state, seed)

    def bare_table(self, players: int, dealer: int, rules: Any, seed: int) -> Position:
        empty, turn = ((),) * len(self.shape(players).zones), (dealer + 1) % players
        notes = tuple(self.notes.values())
        return self.thaw(State(empty, turn, dealer, rules, notes, (0,) * players, None), seed)

    def deal(self, players: int, dealer: int, rules: Any, rng: Random, seed: int = 0) -> Position:
        """What the seats saw of the deal is left in `table.facts`."""
        table = self.bare_table(players, dealer, rules, seed)
        table.stock.lay_out(shuffled(self.pack(players, rules), rng))
        self.run(self.rules.deal, table)
        self.settle(table)
        return table

    def settle(self, table: Position) -> None:
        """A position that has been dealt or laid out may be over already."""
        if table.outcome is None:
            self.run(self.rules.ending, table)
        table.turn = None if table.outcome else table.turn

    def legal_moves(self, table: Position) -> tuple[Move, ...]:
        """Of a game that is not over."""
        given = self.run(lambda: list(self.rules.allowed(table) or ()))
        if not given:
            raise self.fault(
                self.rules.allowed,
                "gives no move, though the game is not over. "
                'Allow one, such as "skip", or have ending call table.end()',
            )
        return tuple(dict.fromkeys(map(self._offered, given)))

    def _offered(self, given: object) -> Move:
        move = self.as_move(given)
        if move is None or not all(isinstance(each, int | str) for each in move.extras):
            raise self.fault(
                self.rules.allowed,
                'gives {typed}. Write a move as "draw" or ("play", card): one word, '
                "and then each card, "
                "word or number on its own",
                typed=quote(given),
            )
        if move.kind not in self._doers:
            raise self.fault(
                self.rules.allowed,
                "gives the move {move}, but there is no method do_{kind}",
                move=quote(move),
                kind=move.kind,
            )
        if not self._takes(move.kind, len(move.cards + move.extras)):
            raise self.fault(
                self._doers[move.kind],
                "cannot take the move {move}. Each card or word comes on its own, "
                "so write *cards for any number of them",
                move=quote(move),
            )
        return move

    def _takes(self, kind: str, parts: int) -> bool:
        if (kind, parts) not in self._arities:
            try:
                inspect.signature(self._doers[kind]).bind(None, *range(parts))
                self._arities[kind, parts] = True
            except TypeError:
                self._arities[kind, parts] = False
        return self._arities[kind, parts]

    @staticmethod
    def as_move(given: object) -> Move | None:
        """A move as `allowed` writes it: a word, or a tuple that starts with one."""
        if isinstance(given, Move):
            return given
        kind, *parts = given if isinstance(given, tuple | list) and given else [given]
        if isinstance(kind, str) and kind.isidentifier():
            spread: list[object] = []
            for part in parts:
                spread += part if isinstance(part, (list, tuple)) else [part]
            return made_of(kind, spread)
        return None

    def apply(self, table: Position, move: Move) -> None:
        """Make a legal move. What happened is added to `table.facts`."""
        mover = table.mover = table.turn
        first = len(table.facts)
        self.run(self._doers[move.kind], table, *move.cards, *move.extras)
        told = [fact for fact in table.facts[first:] if fact[1] is not None]
        words = [each for each in move.extras if not isinstance(each, Card)]
        if not any(fact[1] for fact in told) and (words or not told):
            table.tell("say", mover, words=words if move.cards and words else [move.kind, *words])
            if not move.cards:  # the asking comes before what it brings
                table.facts.insert(first, table.facts.pop())
        if table.outcome is None:
            self.run(self.rules.ending, table)
        self._check_news(table.facts[first:], self._doers[move.kind])
        if outcome := table.outcome:
            if outcome.reason in ALL_ENDINGS:
                table.tell(
                    outcome.reason, outcome.loser if outcome.winner is None else outcome.winner
                )
            table.turn = None

    def imagine(self, state: State, first: Move, seed: int, most: int) -> tuple[Position, int]:
        """Play on at random after a move, with no checks or news. Gives the end and its length."""
        table = Position(self.shape(len(state.points)).zones, self.notes, state, seed)
        table.is_watched, rng, move, length = False, Random(seed), first, 0
        while True:
            table.mover, length = table.turn, length + 1
            self._doers[move.kind](table, *move.cards, *move.extras)
            if table.outcome is None:
                self.rules.ending(table)
            if table.outcome or length >= most:
                return table, length
            allowed = list(self.rules.allowed(table) or ()) or self.legal_moves(table)
            move = self.as_move(given := choose(allowed, rng)) or self._offered(given)

    def _check_news(self, facts: list[Fact], doer: object) -> None:
        """A sentence is worded only when it is shown, which is too late to find a slip in it."""
        for fact in (fact for fact in facts if fact[1]):
            if (key := (fact[1], *(fact[6] or ()))) in self._sound_sentences:
                continue
            if fact[1] not in self.tellings:
                raise self.fault(
                    doer, "tells of {kind}, which is not in sentences", kind=quote(fact[1])
                )
            try:
                str(events_in([fact], self.tellings, Reader(("Ana",) * 10, None))[0])
            except (LookupError, ValueError, AttributeError) as error:
                raise self.fault(
                    doer,
                    "tells of {kind}, whose sentence lacks a value for {field}",
                    kind=quote(fact[1]),
                    field=str(error),
                ) from None
            self._sound_sentences.add(key)

    def run(self, rule: Callable[..., Any], *arguments: object) -> Any:
        """Call somebody's code, and if it fails say where."""
        try:
            return rule(*arguments)
        except Exception as error:
            raise failed(self.book.title, error) from error

    def fault(self, method: object, problem: str, /, **fields: object) -> CardkitError:
        return CardkitError(
            "{game}: {method}, {problem}.",
            game=self.book.title,
            method=where_defined(method),
            problem=Message(problem, **fields),
        )

    def legal_move(self, table: Position, legal: Sequence[Move], wanted: object) -> Move:
        """The legal move that `wanted` is or spells. Otherwise raises the reason why not."""
        if isinstance(wanted, Move) and wanted in legal:
            return wanted
        if table.turn is None:
            raise IllegalMove("The game is over.")
        if (spelt := wanted if isinstance(wanted, str) else self.as_move(wanted)) is None:
            raise IllegalMove(
                Message("{typed} is neither a move nor a move's notation.", typed=quote(wanted))
            )
        move = read_move(str(spelt), self.forms)
        if found := among(move, legal, any_order=self.forms[move.kind].pattern == ANY_PATTERN):
            return found
        raise self.refusal(table, move) or self._not_among(legal, move)

    def refusal(self, table: Position, move: Move) -> IllegalMove | None:
        """Why a move that is not legal is not, if the game can say."""
        visible = [place for place in table.every_place if place.zone.audience & bit_of(table.turn)]
        if missing := without(move.cards, (card for place in visible for card in place)):
            return IllegalMove(Message("You have no {card}.", card=missing[0]))
        if not self._takes(move.kind, len(move.cards + move.extras)):
            return None  # `why_not` may count on a move having the parts that its method takes
        reason = self.run(self.rules.why_not, table, move)
        if re.fullmatch(r"[A-Z]\d+", str(reason)) and reason not in self.book.rules:
            raise self.fault(
                self.rules.why_not, "gives {rule}, which is not in rulebook", rule=reason
            )
        if reason in self.book.rules:
            return self.book.refuse(reason, "You cannot {move}", move=phrase(move, self.forms))
        return IllegalMove(str(reason)) if reason else None

    def _not_among(self, legal: Sequence[Move], move: Move) -> IllegalMove:
        some = Listed(tuple(phrase(each, self.forms) for each in legal[:_MOST_LISTED]))
        tried = phrase(move, self.forms)
        if len(legal) > _MOST_LISTED:
            return IllegalMove(
                Message(
                    "You cannot {move} now. You may: {moves}, and more.", move=tried, moves=some
                )
            )
        return IllegalMove(
            Message("You cannot {move} now. You may: {moves}.", move=tried, moves=some)
        )
