"""All that cardkit needs of a game, worked out from its class.

Everything outside `games/` knows a game only as a `Kit`. Dwala and Kowah each have a subclass,
for what they do in a way of their own.
"""

import json
from collections.abc import Mapping, Set
from functools import cached_property, partial
from itertools import islice
from operator import attrgetter, call
from random import Random
from typing import Any, ClassVar

from . import codes
from .bots import Glance, bound, random_bot, search
from .cards import Cards
from .chance import shuffled
from .controls import Controls
from .errors import CardkitError
from .interface import Aim, Bot, Chance, Countable, HandCount, OnTop
from .invented import NO_POWER
from .language import N_
from .moves import Move
from .notes import read_note, write_note
from .position import Outcome, Position, State, by_name
from .reading import Fields, check_size
from .referee import ALL_ENDINGS, Referee
from .scene import Sign
from .tutor import Tutor
from .views import Memory, View
from .wording import Counted, Message, Reader, tr


class Kit(Referee):
    view_class: ClassVar[type[View]] = View
    zone_names: ClassVar[Mapping[str, str]] = {}  # for a sentence, where the key will not do
    event_names: ClassVar[Mapping[str, Countable]] = {}  # for events that have a better one
    hand_counts: ClassVar[Mapping[str, HandCount]] = {}  # besides its cards of some ranks
    changed: Set[str] = frozenset()  # for a subclass of one of our games: what it overrides

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self._public = attrgetter("turn", "dealer", "rules", "outcome", *self.notes)

    # Knowing

    def blank_memory(self, players: int) -> Memory:
        return Memory(((),) * len(self.shape(players).zones))

    def view(
        self, table: Position, seat: int | None, memory: Memory, legal: tuple[Move, ...]
    ) -> View:
        shape = self.shape_under(table.players, table.rules)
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
        return {"random": random_bot, "strong": bound(search, self, "strong")}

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
        meaning = N_("your chance of not losing" if losing else "your chance of winning")
        return Aim(meaning, partial(OnTop, self.apply, tie=losing))

    @cached_property
    def countable(self) -> Mapping[str, Countable]:
        plain = (kind for kind in self.tellings if kind not in self.event_names)
        named = {k: Countable(Message("“{kind}” events", kind=k), (k,)) for k in plain}
        return {**self.event_names, **named}

    def aim_under(self, rules: Any) -> Aim:
        """House rules may change what is at stake."""
        return self.aim

    def odds(self, view: Any) -> list[Chance]:
        found = self.run(lambda: dict(self.rules.odds(view) or {}))
        unseen, chances = view.unseen, []
        for question, test in found.items() if unseen else ():
            if not callable(test):
                raise self.fault(self.rules.odds, "must give each question a function of a card")
            cards = self.run(lambda test=test: tuple(filter(test, unseen)))
            counting = tr(
                "It could be any card that you cannot place. Of those, {ways} would do.",
                ways=len(cards),
            )
            chances.append(Chance(question, len(cards), len(unseen), counting, cards))
        return chances

    def signs(self, rules: Any) -> dict[str, Sign]:
        """By rank. Under the usual powers no card wears one: those are for a pupil to learn."""
        if not self.book.powers or rules.powers == self.house_rules.powers:
            return {}
        powers = ((rank, power) for rank, power in rules.powers.items() if power != NO_POWER)
        return {rank: Sign(power, self.book.powers[power].name) for rank, power in powers}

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
            return tr("Points")
        return tr("Losses" if "loser" in self.endings else "Wins")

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
        return {
            key: tr("Reset the points")
            if key == "points"
            else tr("Reset the {note}", note=key.replace("_", " "))
            for key in given
        }

    def held(self, table: Position) -> list[Mapping[str, Cards]]:
        """By seat and zone, its cards as a scenario lists them."""
        zones, cards = self.shape(table.players).zones, table.frozen().cards
        return [by_name(zones, cards, seat) for seat in range(table.players)]

    def token(self, move: Move) -> str:
        """For a share code. In words, so that an edited game refuses what no longer fits."""
        return str(move)

    def spell(self, tokens: list[str]) -> str:
        check_size(json.dumps(tokens, ensure_ascii=False))  # or the code would not open
        return codes.squeeze(tokens) if tokens else ""

    def read_spelt(self, trail: str) -> list[Any]:
        return Fields({"moves": codes.unsqueeze(trail) if trail else []}, ["moves"]).items(
            "moves", 10**6
        )

    @cached_property
    def controls(self) -> Controls:
        return Controls(self)

    @cached_property
    def tutor(self) -> Tutor:
        return Tutor(self)
