"""All that cardkit needs of a game, worked out from its class.

Everything outside `games/` knows a game only as a `Kit`. Dwala and Kowah each have a subclass,
for what they do in a way of their own.
"""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import cached_property, partial
from itertools import islice
from operator import attrgetter, call
from random import Random
from typing import Any, ClassVar

from . import codes, definition
from .blame import failed, where_defined
from .bots import Glance, random_bot, search
from .cards import Card, Cards, without
from .chance import shuffled
from .controls import Controls
from .errors import CardkitError, IllegalMove, quote
from .events import PLAIN_TELLINGS, Fact, Telling, events_in
from .guarded import GuardedPosition
from .interface import Aim, Bot, Chance, OnTop
from .moves import Form, Move, among, in_words, made_of, read_move
from .notes import read_note, write_note
from .places import bit_of, zones_of
from .position import Outcome, Position, State, by_name
from .reading import Fields, at
from .rulebook import Rulebook
from .views import Memory, Shape, View
from .wording import Counted, Listed, Message, Reader

_MOST_LISTED = 6  # legal moves in a refusal


class Kit:
    view_class: ClassVar[type[View]] = View
    table_class: type[Position] = GuardedPosition
    zone_names: ClassVar[Mapping[str, str]] = {}  # for a sentence, where the key will not do
    changed: Set[str] = frozenset()  # for a subclass of one of our games: what it overrides

    def __init__(self, game: Any) -> None:
        self.game = game
        self.rules = object.__new__(game)  # holds nothing: a rule is handed the table
        with at(game.__name__):
            self.name, self.players = definition.name_of(game), definition.players_of(game)
            self.notes = definition.notes_of(game)
            definition.ranks_of(game)
            own, shared = definition.places_of(game)
            self.house_rules, self.book = self.usual_rules(), self.rulebook()
            self.tellings = self.usual_tellings() | definition.tellings_of(game)
        self._places, self.sight = (own, shared), own | shared
        self.zones = tuple(own)  # of a seat
        self.shared = tuple(name for name in shared if name != "out")  # the stock comes first
        kinds = (name[3:] for name in dir(game) if name.startswith("do_"))
        self._doers = {kind: getattr(self.rules, f"do_{kind}") for kind in kinds}
        self._public = attrgetter("turn", "dealer", "rules", "outcome", *self.notes)
        self._shapes: dict[int, Shape] = {}
        self._sound_sentences: set[tuple[object, ...]] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.game,)

    # What the class says

    def usual_rules(self) -> Any:
        return definition.house_rules_of(self.game)

    def rulebook(self) -> Rulebook:
        return definition.book_of(self.game)

    def usual_tellings(self) -> dict[str, Telling]:
        return dict(PLAIN_TELLINGS)

    @cached_property
    def forms(self) -> Mapping[str, Form]:
        return {kind: Form(kind, "[cnw]*", ordered=True) for kind in self._doers}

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

    def pack(self, players: int) -> Cards:
        return self.shape(players).pack

    # Playing

    def thaw(self, state: State, seed: int = 0) -> Position:
        return self.table_class(self.shape(len(state.points)).zones, self.notes, state, seed)

    def bare_table(self, players: int, dealer: int, rules: Any, seed: int) -> Position:
        empty, turn = ((),) * len(self.shape(players).zones), (dealer + 1) % players
        notes = tuple(self.notes.values())
        return self.thaw(State(empty, turn, dealer, rules, notes, (0,) * players, None), seed)

    def deal(self, players: int, dealer: int, rules: Any, rng: Random, seed: int = 0) -> Position:
        table = self.bare_table(players, dealer, rules, seed)
        table.stock.lay_out(shuffled(self.pack(players), rng))
        self.run(self.rules.deal, table)
        self.settle(table)
        return table

    def settle(self, table: Position) -> None:
        """A position that has been dealt or laid out may be over already."""
        if table.outcome is None:
            self.run(self.rules.ending, table)
        table.turn = None if table.outcome else table.turn
        table.facts.clear()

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
                'gives {typed}. Write a move as "draw" or ("play", card), with each card, '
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
        return move

    @staticmethod
    def as_move(given: object) -> Move | None:
        """A move as `allowed` writes it: a word, or a tuple that starts with one."""
        match given:
            case Move():
                return given
            case str() if given.isidentifier():
                return Move(given)
            case (str(kind), *parts):
                spread = (part if isinstance(part, list | tuple) else [part] for part in parts)
                return made_of(kind, (each for part in spread for each in part))
        return None

    def apply(self, table: Position, move: Move) -> None:
        """Make a legal move. What happened is added to `table.facts`."""
        mover = table.mover = table.turn
        first = len(table.facts)
        self.run(self._doers[move.kind], table, *move.cards, *move.extras)
        told = [fact for fact in table.facts[first:] if fact[1] is not None]
        words = [each for each in move.extras if not isinstance(each, Card)]
        if not any(fact[1] for fact in told) and (words or not told):
            table.tell("say", mover, words=words if move.cards else [move.kind, *words])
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
        if found := among(move, legal):
            return found
        raise self.refusal(table, move) or self._not_among(legal, move)

    def refusal(self, table: Position, move: Move) -> IllegalMove | None:
        """Why a move that is not legal is not, if the game can say."""
        visible = [place for place in table.every_place if place.zone.audience & bit_of(table.turn)]
        if missing := without(move.cards, (card for place in visible for card in place)):
            return IllegalMove(Message("You have no {card}.", card=missing[0]))
        reason = self.run(self.rules.why_not, table, move)
        if reason in self.book.rules:
            return self.book.refuse(reason, "You cannot {move}", move=in_words(move, self.forms))
        return IllegalMove(str(reason)) if reason else None

    def _not_among(self, legal: Sequence[Move], move: Move) -> IllegalMove:
        some = Listed(tuple(in_words(each, self.forms) for each in legal[:_MOST_LISTED]))
        if len(legal) > _MOST_LISTED:
            return IllegalMove(
                Message(
                    "You cannot {move} now. You may: {moves}, and more.",
                    move=in_words(move, self.forms),
                    moves=some,
                )
            )
        return IllegalMove(
            Message(
                "You cannot {move} now. You may: {moves}.",
                move=in_words(move, self.forms),
                moves=some,
            )
        )

    # Knowing

    def blank_memory(self, players: int) -> Memory:
        return Memory(None, [], ((),) * len(self.shape(players).zones))

    def view(
        self, table: Position, seat: int | None, memory: Memory, legal: tuple[Move, ...]
    ) -> View:
        shape = self._shapes[table.players]
        in_sight = [*map(call, shape.looks[seat], table.every_place)]
        public = (*self._public(table), *table.points)
        return self.view_class(shape, seat, legal, in_sight, public, memory)

    def redeal(self, view: Any, rng: Random) -> Position:
        """A position that looks the same. Every order of the unseen cards is equally likely."""
        table, cards = self.table_like(view), iter(shuffled(view.unseen, rng))
        for place in table.every_place:
            zone = place.zone
            known = view.knows(zone.name, zone.seat)
            held = (*known, *islice(cards, view.size(zone.name, zone.seat) - len(known)))
            mixed = known and not zone.audience
            place.lay_out(
                sorted(held) if zone.is_sorted else shuffled(held, rng) if mixed else held
            )
        return table

    def table_like(self, view: Any) -> Position:
        """With all that the view shows but its cards."""
        empty = ((),) * len(self.shape(len(view.points)).zones)
        notes = tuple(getattr(view, name) for name in self.notes)
        state = State(empty, view.turn, view.dealer, view.rules, notes, view.points, view.outcome)
        return self.thaw(state)

    def placed(self, view: Any) -> list[dict[str, Cards]]:
        """By seat and zone, the cards that are surely there."""
        seats = range(len(view.points))
        return [{zone: view.knows(zone, seat) for zone in self.zones} for seat in seats]

    # Bots and analysis

    def usual_bots(self) -> dict[str, Bot]:
        return {"random": random_bot, "strong": partial(search, self)}

    @cached_property
    def bots(self) -> Mapping[str, Bot]:
        return self.usual_bots() | dict(self.game.bots)

    def level(self, name: object) -> str:
        """A game with no `easy` or `basic` bot of its own has `random` stand in."""
        if name in ("easy", "basic") and name not in self.bots:
            return "random"
        return Fields({"bot": name}, ["bot"]).choice("bot", self.bots)

    def bot(self, name: object) -> Bot:
        return self.bots[self.level(name)]

    @cached_property
    def aim(self) -> Aim:
        losing = any(each.loser is not None for each in self.endings.values())
        meaning = "your chance of not losing" if losing else "your chance of winning"
        return Aim(meaning, partial(OnTop, self.apply, tie=losing))

    def odds(self, view: Any) -> list[Chance]:
        found = self.run(lambda: dict(self.rules.odds(view) or {}))
        unseen, chances = view.unseen, []
        for question, test in found.items() if unseen else ():
            cards = self.run(lambda test=test: tuple(filter(test, unseen)))
            counting = (
                f"It could be any card that you cannot place. Of those, {len(cards)} would do."
            )
            chances.append(Chance(question, len(cards), len(unseen), counting, cards))
        return chances

    def deal_odds(self, players: int, rules: Any) -> Chance:
        raise CardkitError(
            "{game} has no odds of a deal. Give a game in play.", game=self.book.title
        )

    def is_lucky(self, view: Any) -> bool:
        """Is this hand, just dealt, one of those that `deal_odds` counts?"""
        raise NotImplementedError

    # Endings, and a series of deals

    @cached_property
    def endings(self) -> Mapping[str, Outcome]:
        """By reason, where seat 0 stands for some seat. Only playing shows which a game has."""
        found = {"tie": Outcome("tie")}
        for seed in range(12):
            table = self.deal(self.players[-1], 0, self.house_rules, rng := Random(seed), seed)
            for _ in range(2000):
                if table.outcome is None:
                    self.apply(table, random_bot(Glance(self.legal_moves(table)), rng))
            if table.outcome and table.outcome.reason != "tie":
                ending = self.possible_endings[table.outcome.reason]
                found = {ending.reason: ending._replace(points=int(any(table.points)))} | found
        return found

    @cached_property
    def possible_endings(self) -> Mapping[str, Outcome]:
        return ALL_ENDINGS

    @property
    def score_name(self) -> str:
        if any(each.points for each in self.endings.values()):
            return "Points"
        return "Losses" if "loser" in self.endings else "Wins"

    def scored(self, table: Position) -> list[int]:
        """What each seat adds to its running score: its points, or else 1 for a win or a loss."""
        assert table.outcome
        named = table.outcome.winner, table.outcome.loser
        return table.points if any(table.points) else [int(seat in named) for seat in table.seats]

    def next_dealer(self, table: Position) -> int:
        return (table.dealer + 1) % table.players

    def ending(self, outcome: Outcome, reader: Reader) -> str:
        seat = outcome.loser if outcome.winner is None else outcome.winner
        sentence = self.tellings[outcome.reason].sentence
        assert not callable(sentence)
        return f"{reader.say(sentence, seat).rstrip('.')}."

    # Scenario files and share codes

    @property
    def plain_notes(self) -> tuple[str, ...]:
        """Those that a file gives under their own names."""
        return tuple(self.notes)

    @cached_property
    def extra_keys(self) -> tuple[str, ...]:
        return (*self.plain_notes, "points")

    def arrange(self, table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
        """Finish a position whose cards are laid out, or say why it cannot be played.

        `secret` has the places, such as "1 hand", that hold a `?` which no error may quote.
        """
        for name in (name for name in self.plain_notes if name in extras):
            setattr(table, name, read_note(extras, name, table.players))
        points = extras.items("points", table.players) or table.points
        if len(points) != table.players or not all(type(each) is int for each in points):
            raise extras.wrong(
                "points", "{count}, one for each seat", count=Counted(table.players, "whole number")
            )
        table.points = points
        if table.outcome and table.outcome.reason == "winner":
            table.end(winner=table.outcome.winner)

    def extras(self, table: Position) -> dict[str, Any]:
        """The keys from which `arrange` gives this position back."""
        notes = {name: getattr(table, name) for name in self.plain_notes}
        changed = {k: write_note(v) for k, v in notes.items() if repr(v) != repr(self.notes[k])}
        return changed | ({"points": list(table.points)} if any(table.points) else {})

    def drops(self, keys: Mapping[str, Any]) -> dict[str, str]:
        """By extra key, the editor's button that drops it."""
        given = (key for key in (*self.plain_notes, "points") if key in keys)
        return {key: f"Reset the {key.replace('_', ' ')}" for key in given}

    def held(self, table: Position) -> list[Mapping[str, Cards]]:
        """By seat and zone, its cards as a scenario lists them."""
        zones, cards = self.shape(table.players).zones, table.frozen().cards
        return [by_name(zones, cards, seat) for seat in range(table.players)]

    def spell(self, moves: Sequence[Move]) -> str:
        """For a share code. In words, so that an edited game refuses what no longer fits."""
        return codes.squeeze(list(map(str, moves))) if moves else ""

    def read_spelt(self, trail: str) -> list[Any]:
        return Fields({"moves": codes.unsqueeze(trail) if trail else []}, ["moves"]).items(
            "moves", 10**6
        )

    @cached_property
    def controls(self) -> Controls:
        return Controls(self)


ALL_ENDINGS = {
    "winner": Outcome("winner", winner=0),
    "loser": Outcome("loser", loser=0),
    "tie": Outcome("tie"),
}
