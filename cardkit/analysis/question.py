"""What an experiment asks: a measure, whose it is, and what to split the games by."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from numbers import Integral, Real
from typing import Any

from ..authoring.game import face
from ..engine import RANKS, Card, CardkitError, Cards, Kit, Move, rank_name, words
from ..formats.house_rules import read_rank
from ..formats.reading import Fields
from ..play import Deal, Figures, Scoring, failed, where_defined
from ..text import N_, Listed, Message, quote, together, tr
from .comparison import Comparison, Run
from .measures import ALL_SEATS, Key, Measure, events_measure, measures, own_measure, seat_name
from .simulation import Plan, Record
from .splits import Split

OWN = "own"  # stands for the reader's function, in a form and in what is kept
MOST_GROUPS = 13
Asked = str | Callable[[Any], Any]


@dataclass(frozen=True)
class Question:
    kit: Kit
    measure: Asked = "seats"
    focus: Key | None = None
    split: Asked = ""

    @classmethod
    def checked(cls, kit: Kit, measure: Any, focus: Any, split: Any) -> "Question":
        if not callable(measure):
            given = Fields({"measure": str(measure)}, ["measure"])
            measure = given.choice("measure", on_offer(kit))
        if split and "hand" not in kit.zones:
            raise CardkitError("{game} has no hands to split by.", game=kit.book.title)
        if split and not callable(split) and str(split) not in Figures.of(kit).hand_counts:
            typed = " ".join(map(str, split)) if isinstance(split, list | tuple) else str(split)
            split = " ".join(dict.fromkeys(_rank_to_split_by(kit, each) for each in words(typed)))
        if focus is None or focus == ALL_SEATS:  # one way to say it, so that questions compare
            usual = {"seats": 0, "points": 0, "endings": next(iter(Scoring.of(kit).endings))}
            focus = focus if focus and measure in usual else usual.get(measure)
        return cls(kit, measure, focus, split or "")

    @property
    def key(self) -> str:
        return as_kept(self.measure)

    @property
    def needs_study(self) -> bool:
        """Must each game be looked into, or is its record enough?"""
        return bool(self.split) or not self._is_in_the_record

    @cached_property
    def _is_in_the_record(self) -> bool:
        return self.key in measures(self.kit)

    @property
    def seat(self) -> int:
        """Whose starting hand counts."""
        return self.focus if isinstance(self.focus, int) else 0

    def check_focus(self, plan: Plan) -> None:
        keys = list(self.measures({})[self.key].keys(plan))
        if self.key != "endings" and self.needs_study:
            keys = list(dict.fromkeys([*keys, *range(len(plan.bots))]))
        if self.focus is not None and self.focus not in keys:
            if len(keys) == 1:
                raise CardkitError("This measure takes no focus, unless it is split.")
            problem = N_("focus must be one of {choices}, not {typed}.")
            raise CardkitError(problem, choices=str(keys), typed=quote(self.focus))

    # Keeping

    def to_data(self) -> dict[str, Any]:
        return {"measure": self.key, "focus": self.focus, "split": as_kept(self.split)}

    def with_data(self, data: object) -> "Question":
        """As `to_data` wrote it. The reader's own functions come from this one."""
        if data is None:
            return self
        kept = Fields(data, ["measure", "focus", "split"])
        measure = self.measure if kept.text("measure") == OWN else kept.text("measure")
        split = self.split if kept.text("split") == OWN else kept.text("split")
        return self.checked(self.kit, measure, kept.values.get("focus"), split)

    # Asking each game

    def __call__(self, game: Deal, moves: list[Move]) -> tuple[float, ...]:
        """The game's group, and then what is measured in it."""
        group = self._group(game) if self.split else 0
        if self._is_in_the_record:
            return (group,)
        game.replay(moves)
        if callable(self.measure):
            return group, _answer(self.measure, face(game))
        kinds, counts = Figures.of(self.kit).countable[self.measure].kinds, [0] * len(game.names)
        for step in range(len(game.steps)):
            for event in game.all_events(step):
                counts[event.seat] += event.kind in kinds
        return group, *counts

    def _group(self, game: Deal) -> int:
        hand: Cards = tuple(self.kit.thaw(game.first).hand[self.seat])
        if not callable(self.split):
            if self.split in Figures.of(self.kit).hand_counts:
                return Figures.of(self.kit).hand_counts[self.split].found_in(hand, game.rules)
            return sum(card.rank in self.split.split() for card in hand)
        if (group := _answer(self.split, hand)) not in range(MOST_GROUPS + 1):
            raise CardkitError(
                "{function} must give True, False or a whole number from 0 to {most}, not {typed}.",
                function=where_defined(self.split),
                most=MOST_GROUPS,
                typed=quote(group),
            )
        return int(group)

    # Answering

    def columns(self, record: Record) -> dict[str, object]:
        """Under names that are the same in every language."""
        value = self._value(record, self.seat if self.focus is None else self.focus)
        found = {"measure": _label(self.measure), "measured": value + 0}  # True is 1
        if self.split:
            found |= {"split": _label(self.split), "group": record.found[0]}
        if not (self._is_in_the_record or callable(self.measure)):
            found |= {f"measured_{seat}": count for seat, count in enumerate(record.found[1:])}
        return found

    @cached_property
    def _value(self) -> Callable[[Record, Key], float]:
        return self.measures({})[self.key].value

    def measures(self, runs: Mapping[str, Run]) -> dict[str, Measure]:
        """The one that was asked for, and those that every run can give."""
        usual = measures(self.kit)
        if callable(self.measure):
            found = [record.found[1] for run in runs.values() for record in run.records]
            yes_or_no = all(isinstance(each, bool) for each in found)
            return {OWN: own_measure(name_of(self.measure), yes_or_no)} | usual
        if self.measure in usual:
            return usual
        name = Figures.of(self.kit).countable[self.measure].name
        return {self.measure: events_measure(name, of_all=not isinstance(self.focus, int))} | usual

    def comparison(self, runs: Mapping[str, Run], key: str) -> Comparison:
        measure = self.measures(runs)[key]
        focus = self.focus if key == self.key and self.focus is not None else self.seat
        if not self.split:
            return Comparison(runs, measure, focus)
        return Split(runs, measure, focus, split_name(self.kit, self.split), seat_name(self.seat))


def as_kept(asked: Asked) -> str:
    return OWN if callable(asked) else asked


def ranks_of(kit: Kit) -> list[str]:
    cards = sorted(kit.pack(kit.players[0], kit.house_rules), key=kit.order)
    return list(dict.fromkeys(card.rank for card in cards if card.rank in RANKS))


def _rank_to_split_by(kit: Kit, typed: str) -> str:
    with suppress(CardkitError):
        if (rank := read_rank(typed)) in ranks_of(kit):
            return rank
    problem = N_("Cannot split by {typed}. Give a function, or choose from: {choices}.")
    choices = Listed((*Figures.of(kit).hand_counts, *ranks_of(kit)))
    raise CardkitError(problem, typed=quote(typed), choices=choices)


def on_offer(kit: Kit) -> dict[str, str]:
    """Every measure that has a name, and what it is called on screen."""
    usual = {key: measure.name for key, measure in measures(kit).items()}
    countable = Figures.of(kit).countable
    return usual | {key: each.name for key, each in countable.items() if key not in usual}


def split_name(kit: Kit, split: Asked) -> str:
    """As in "two or more ..."."""
    if callable(split):
        return f"“{name_of(split, tr('your count'))}”"
    if split in Figures.of(kit).hand_counts:
        return Figures.of(kit).hand_counts[split].name
    return together([tr("{rank}s", rank=rank_name(Card(rank, "S"))) for rank in split.split()])


def name_of(function: object, nameless: str = "") -> str:
    name = str(getattr(function, "__name__", ""))
    if name.isidentifier():
        return name.replace("_", " ").strip()[:40]
    return nameless or tr("your measure")


def _label(asked: Asked) -> str:
    return name_of(asked, OWN) if callable(asked) else asked


def _answer(function: Callable[[Any], Any], given: object) -> float:
    try:
        answer = function(given)
    except Exception as error:
        raise failed(Message("Your function"), error) from error
    if not (isinstance(answer, Real) and isfinite(answer)):
        problem = N_("{function} must give a number, True or False, not {typed}.")
        raise CardkitError(problem, function=where_defined(function), typed=quote(answer))
    if isinstance(answer, bool):
        return answer
    return int(answer) if isinstance(answer, Integral) else float(answer)
