"""An experiment in which one number takes each of several values, and the curve that it gives."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import ceil
from random import Random
from typing import Any, NamedTuple

from ..engine import CardkitError, Kit
from ..formats.house_rules import house_rules
from ..formats.reading import Fields, whole_number
from ..formats.scenario import read_scenario
from ..play import play_out, random_bot
from ..text import capitalised, quote, tr
from .comparison import Comparison, the_gap, written
from .simulation import Plan, plan

MOST_VALUES = 12
_HANDICAPS = range(11)


class Number(NamedTuple):
    label: str
    allowed: Sequence[int]


def numbers_of(kit: Kit) -> dict[str, Number]:
    """By name, those that can be swept."""
    found = {"players": Number(tr("Players"), kit.players)}
    for key, rule in kit.book.invented.items():
        if not rule.powers and all(isinstance(each, int) for each in rule.allowed):
            labels = {f"{key}.{part}": f"{rule.name}: {name}" for part, name in rule.parts.items()}
            labels = labels or {key: rule.name}
            found |= {name: Number(label, sorted(rule.allowed)) for name, label in labels.items()}
    if _takes_a_handicap(kit):
        found["handicap"] = Number(tr("Extra cards for Player 1"), _HANDICAPS)
    return {name: number for name, number in found.items() if len(number.allowed) > 1}


@cache
def _takes_a_handicap(kit: Kit) -> bool:
    """Can a game be played out, if one hand starts with one more of the stock's cards?"""
    with suppress(Exception):
        usual = plan(kit.game, "random", games=3)
        for seed in usual.seeds:
            table = read_scenario(kit.bare, replace(usual, handicap=1).scenario(seed))[1]
            held = len(table.hand[0])
            play_out(kit.bare, table, [random_bot] * table.players, Random(seed), most=300)
        return held > 1
    return False


def spread(values: Sequence[int], most: int = MOST_VALUES) -> tuple[int, ...]:
    """Some of them, from the first to the last in even steps."""
    return *values[: -1 : ceil((len(values) - 1) / (most - 1)) or 1], values[-1]


class Sweep(NamedTuple):
    name: str
    values: tuple[int, ...]

    @classmethod
    def checked(cls, kit: Kit, name: object, values: Any = None) -> "Sweep":
        numbers = numbers_of(kit)
        name = Fields({"sweep": name}, ["sweep"]).choice("sweep", numbers)
        allowed = numbers[name].allowed
        values = spread(allowed) if values is None else values
        if not (isinstance(values, list | tuple | range) and 2 <= len(values) <= MOST_VALUES):
            raise CardkitError(
                "Sweep over 2 to {most} numbers, like range(2, 6), not {typed}.",
                most=MOST_VALUES,
                typed=quote(values),
            )
        found = {whole_number(name, each, range(allowed[0], allowed[-1] + 1)) for each in values}
        if len(found) < 2:
            raise CardkitError("A sweep needs two different numbers.")
        return cls(name, tuple(sorted(found)))

    def plan_at(self, usual: Plan, value: int) -> Plan:
        kit, (key, _, part) = usual.kit, self.name.partition(".")
        if key == "handicap":
            usual = replace(usual, handicap=value)
        elif key == "players" and usual.position:
            raise CardkitError("A set position has its own number of players.")
        elif key == "players":  # the last bot takes any new seats
            usual = replace(usual, bots=(*usual.bots, *usual.bots[-1:] * value)[:value])
        else:
            parts = zip(
                kit.book.invented[key].parts, getattr(usual.rules, key) if part else (), strict=True
            )
            given = [value if name == part else now for name, now in parts] or value
            usual = replace(usual, rules=house_rules(kit, {key: given}, under=usual.rules))
        kit.pack(len(usual.bots), usual.rules)  # which refuses rules that so many cannot play by
        usual.scenario(usual.seeds[0])
        return usual


class Curve(Comparison):
    """Each setting's label is its number, and the measure's `of` is what that number is called."""

    @property
    def meaning(self) -> str:
        best, *_, worst = self._ranked
        found = (self.estimates[label, self.focus].value for label in (best, worst))
        high, low = (written(value, self.measure.unit) for value in found)
        said = tr(
            "{measure} is highest at {best}, with {high}, and lowest at {worst}, with {low}.",
            measure=self._about,
            best=f"{self.measure.of} = {best}",
            high=high,
            worst=worst,
            low=low,
        )
        verdict = the_gap(self._lead(best, worst), is_clear=self._gap(best, worst).low > 0)
        return f"{capitalised(said)} {verdict}"
