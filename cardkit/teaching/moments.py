"""Positions in which a game's rules decide something, found by letting bots play it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import chain, combinations, islice, product
from operator import attrgetter
from random import Random
from typing import Any

from ..engine import (
    Card,
    Event,
    Fact,
    Grid,
    Kit,
    Memory,
    Move,
    Position,
    State,
    Telling,
    choose,
    events_in,
    seen_by,
    shuffled,
    without,
)
from ..play import Bots, Controls, Deal, play_out, quickly, random_bot
from ..text import Counted, Reader, Sentence, default_name
from .goals import LEARNER

UNCITED = "?"  # stands for a rule, where a refusal or an event cites none
POINTS = "points scored"  # the kind of event that we add where a game says nothing of its points
NAMES = ("You", "Ana", "Ben", "Cara", *map(default_name, range(4, 10)))
_LOOKALIKES = 48
_LONGEST, _MOMENTS_A_GAME = 300, 30
_MOVES_TRIED, _WRONG_OF_A_KIND = 3, 12
_GAIN = Telling(None, Sentence("{seats}: {points}"))
Shape = tuple[str, tuple[int, ...], tuple[Any, ...]]  # a move's kind, its cards' zones, its extras


@dataclass(eq=False)
class Moment:
    """The learner is to act."""

    kit: Kit
    state: State
    earlier: State | None  # before the last move
    start: dict[str, Any]  # a scenario, whose moves lead here
    refused: dict[str, list[Move]] = field(default_factory=dict)  # some wrong moves, by rule

    @classmethod
    def of(cls, game: Deal) -> "Moment":
        earlier = game.rewound(len(game.steps) - 1).state if game.steps else None
        return cls(game.kit, game.state, earlier, game.scenario())

    def game(self) -> Deal:
        return Deal(self.kit, self.start)

    def table(self) -> Position:
        return self.kit.bare.thaw(self.state, self.start["seed"])

    @cached_property
    def legal(self) -> tuple[Move, ...]:
        return self.kit.bare.legal_moves(self.table())

    @cached_property
    def kinds(self) -> set[str]:
        return {move.kind for move in self.legal}

    @cached_property
    def reader(self) -> Reader:
        return Reader(NAMES[: len(self.state.points)], LEARNER)

    @cached_property
    def _spellings(self) -> set[object]:
        return set(map(_in_any_order, self.legal))

    def allows(self, move: Move) -> bool:
        return _in_any_order(move) in self._spellings

    def verdict(self, move: Move) -> str:
        """The rule that forbids it, or nothing if it is allowed."""
        if self.allows(move):
            return ""
        refusal = self.kit.bare.refusal(self.table(), move)
        return (refusal and refusal.rule) or UNCITED

    def events(self, move: Move) -> list[Event]:
        """What the learner would see happen."""
        kit, table = self.kit.bare, self.table()
        kit.step(table, move)
        told = events_in(seen_by(LEARNER, table.facts), kit.tellings, self.reader)
        if any(numbers_in(event) for event in told):
            return told
        before, now = map(kit.contest.pooled, (self.state.points, table.points))
        gains = [
            Fact(0, POINTS, seat, fields={"seats": table.team(seat), "points": Counted(n, "point")})
            for seat in range(len(kit.contest.sides(table.players)))
            if (n := now[seat] - before[seat])
        ]
        return told + events_in(gains, {POINTS: _GAIN}, self.reader)

    def shows(self, holds: Callable[["Moment"], bool], survey: "Survey") -> bool:
        """Is this true here, and wherever the learner's screen would look the same?"""
        rng = Random(0)
        try:
            if not (holds(self) and all(holds(self._redealt(rng)) for _ in range(_LOOKALIKES))):
                return False
        except Exception:  # its rules count on where a hidden card is
            return False
        for other in self._with_other_notes(survey):
            with suppress(Exception):  # notes that could never go together prove nothing
                if other.prompt() == self.prompt() and not holds(other):
                    return False
        return True

    def _redealt(self, rng: Random) -> "Moment":
        cards, places = list(map(list, self.state.cards)), self.out_of_sight
        mixed = shuffled([cards[zone][index] for zone, index in places], rng)
        if alike := choose([None, attrgetter("rank"), attrgetter("suit")], rng):
            # Chance alone would seldom give a few cards all the best ones.
            order = shuffled(dict.fromkeys(map(alike, mixed)), rng)
            mixed = tuple(sorted(mixed, key=lambda card: order.index(alike(card))))
        for (zone, index), card in zip(places, mixed, strict=True):
            cards[zone][index] = card
        zones = self.kit.zones_for(len(self.state.points))
        held = (tuple(sorted(c) if z.is_sorted else c) for z, c in zip(zones, cards, strict=True))
        return replace(self, state=self.state._replace(cards=tuple(held)))

    @cached_property
    def out_of_sight(self) -> list[tuple[int, int]]:
        """The zone and index of each card that is neither drawn nor named as somebody's choice."""
        found, chosen = [], {card for move in self.state.sealed if move for card in move.named}
        for place in self.table().every_place:
            zone, shown = place.zone, list[object](place)
            if zone.name in ("out", *self.kit.game.unshown):
                shown = []
            elif not zone.audience & 1 << LEARNER:
                shown = list(place.in_sight()) if isinstance(place, Grid) else []
            elif self.kit.sight[zone.name] == "top":
                shown = [None] * (len(place) - 1) + shown[-1:]
            padded = zip(place, chain(shown, [None] * len(place)), strict=False)
            hidden = (n for n, (card, seen) in enumerate(padded) if not (seen or card in chosen))
            found += [(zone.number, index) for index in hidden]
        return found

    @cached_property
    def hidden_cards(self) -> set[Card]:
        """Those of which no copy is in sight."""
        hidden = [self.state.cards[zone][index] for zone, index in self.out_of_sight]
        return {*hidden} - {*without(chain(*self.state.cards), hidden)}

    def _with_other_notes(self, survey: "Survey") -> Iterator["Moment"]:
        """A note that is not drawn could be anything, unless the last move, on show, set it."""
        notes = self.state.notes
        for index, name in enumerate(self.kit.notes):
            is_news = self.earlier and self.earlier.notes[index] != notes[index]
            if name in self.kit.game.unshown and not is_news:
                for value in islice(survey.values[index], 6):
                    changed = (*notes[:index], value, *notes[index + 1 :])
                    yield replace(self, state=self.state._replace(notes=changed))

    def prompt(self) -> str:
        kit = self.kit.bare
        view = kit.view(self.table(), LEARNER, Memory(), self.legal)
        return Controls.of(kit).own_prompt(view, self.reader)


def _in_any_order(move: Move) -> object:
    return move.kind, tuple(sorted(move.cards)), move.extras


def numbers_in(event: Event) -> list[str]:
    """Its fields that are amounts."""
    return [name for name, value in event.fields.items() if type(value) in (int, Counted)]


class Survey:
    """What some games show of the rules. The same arguments give the same survey."""

    def __init__(self, kit: Kit, rules: Any, work: int) -> None:
        self.kit, self.rules = kit, rules
        self.refusing = defaultdict[str, list[Moment]](list)  # by rule
        self.telling = defaultdict[str, list[tuple[Moment, Move]]](list)
        self.allowing = defaultdict[str, list[Moment]](list)  # by kind of move
        self.values = defaultdict[int, dict[Any, None]](dict)  # that each note has had
        self.amounts = defaultdict[tuple[str, str], dict[Any, None]](dict)  # by event and field
        self.of_others: set[str] = set()  # kinds of event that are not always about the mover
        self._shapes: dict[Shape, None] = {}
        self._rng, self._games, self.work_done = Random(0), 0, 0
        self.go_on(work)

    def meets(self, rule: str) -> list[Moment]:
        """Those at which it forbids something, or is cited."""
        return [*self.refusing.get(rule, ()), *(each for each, _ in self.telling.get(rule, ()))]

    def go_on(self, work: int) -> None:
        """For about so many moves made or tried."""
        due = self.work_done + work
        while self.work_done < due:
            games = [quickly(self.kit, self._play, self._games + n) for n in range(2)]
            self._games += len(games)
            for moment in chain(*games):  # only now, when more sorts of move have been seen
                self._try_wrong_moves(moment)
                self._try_legal_moves(moment)

    def _play(self, kit: Kit, seed: int) -> list[Moment]:
        players, rng, bots = kit.usual_players, Random(seed), Bots.of(self.kit)
        dealer = (seed // 2 - 1) % players
        start = {"players": NAMES[:players], "seed": seed, "dealer": dealer}
        table, states = kit.deal(players, dealer, self.rules, Random(seed), seed), list[State]()

        def step(table: Position, move: Move) -> None:
            states.append(table.frozen(states[-1] if states else None))
            kit.step(table, move)

        bot = random_bot if seed % 2 else bots.in_imagination(bots.named("basic"))
        moves = play_out(kit, table, [bot] * players, rng, step=step, most=_LONGEST)
        self.work_done += 1 + len(moves)
        turns = [number for number, state in enumerate(states) if state.turn == LEARNER]
        chosen = sorted([*shuffled(turns[:-1], rng)[:_MOMENTS_A_GAME], *turns[-1:]])
        start |= {"rules": self.rules._asdict()}
        found = [
            Moment(self.kit, states[n], states[n - 1] if n else None, start | {"moves": moves[:n]})
            for n in chosen
        ]
        for moment in found:
            self._learn_from(moment)
        return found

    def _learn_from(self, moment: Moment) -> None:
        for kind in sorted(moment.kinds):
            self.allowing[kind].append(moment)
        for index, value in enumerate(moment.state.notes):
            self.values[index][value] = None
        hidden = moment.hidden_cards
        where = {c: n for n, cards in enumerate(moment.state.cards) for c in {*cards} - hidden}
        for move in moment.legal[:: 1 + len(moment.legal) // 10]:
            if move.named == move.cards and where.keys() >= {*move.cards}:
                self._shapes[move.kind, tuple(map(where.__getitem__, move.cards)), move.extras] = (
                    None
                )

    def wrong_moves(self, moment: Moment) -> dict[str, list[Move]]:
        """Some moves like those of other moments, with the cards of this one. By rule."""
        tries, rng = defaultdict[str, list[Move]](list), Random(len(moment.start.get("moves", ())))
        plain = {kind for kind, zones, extras in self._shapes if zones and not extras}
        hidden = moment.hidden_cards
        cards = [[c for c in held if c not in hidden] for held in moment.state.cards]
        for kind, zones, extras in islice(self._shapes, 200):
            groups = (islice(combinations(cards[z], n), 40) for z, n in Counter(zones).items())
            is_offered = kind not in self.kit.game.at_once or self.kit.are_at_once(moment.legal)
            if is_offered and not (extras and kind in plain):
                tries[kind] += (Move(kind, sum(each, ()), extras) for each in product(*groups))
        # A card that lacks only its word, such as a suit to name, is no wrong card.
        begun = {(move.kind, frozenset(move.cards)) for move in moment.legal if move.cards}
        found, kinds = defaultdict[str, list[Move]](list), moment.kinds
        for kind, moves in tries.items():
            wrong = [m for m in dict.fromkeys(moves) if (kind, frozenset(m.cards)) not in begun]
            for move in shuffled(wrong, rng)[: _WRONG_OF_A_KIND if kind in kinds else 3]:
                self.work_done += 1
                with suppress(Exception):  # `why_not` may never have been meant for such a move
                    if rule := moment.verdict(move):
                        found[rule].append(move)
        return dict(found)

    def _try_wrong_moves(self, moment: Moment) -> None:
        moment.refused = self.wrong_moves(moment)
        for rule in moment.refused:
            self.refusing[rule].append(moment)

    def _try_legal_moves(self, moment: Moment) -> None:
        for move in shuffled(moment.legal, self._rng)[:_MOVES_TRIED]:
            self.work_done += 2
            try:
                events = moment.events(move)
            except Exception:
                moment.game().play(move)  # with the guards on, which say where
                raise
            for event in events:
                self.of_others |= {event.kind} if event.seat != LEARNER else set()
                for name in numbers_in(event):
                    self.amounts[event.kind, name][event.fields[name]] = None
            for rule in dict.fromkeys(filter(None, (rule_of(self.kit, e) for e in events))):
                self.telling[rule].append((moment, move))


def rule_of(kit: Kit, event: Event) -> str:
    """Nothing, for a mere movement of cards."""
    if event.rule in kit.book.rules:
        return str(event.rule)
    is_a_result = event.kind == "trick" or numbers_in(event)
    return UNCITED if is_a_result else ""


@lru_cache(maxsize=8)
def survey(kit: Kit, rules: Any) -> Survey:
    """A short one, as a pupil is waiting."""
    return Survey(kit, rules, work=10_000)
