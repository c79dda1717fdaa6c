"""What an experiment compares, the form that changes it, and how the browser keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from ...analysis.arguments import bot_name
from ...analysis.comparison import Comparison, Run, shown_bot, shown_setting
from ...analysis.measures import seat_name
from ...analysis.question import Question
from ...analysis.simulation import Plan, plan
from ...analysis.sweeps import Curve, Sweep, numbers_of, spread
from ...engine import RANKS, CardkitError, Kit, at
from ...formats.house_rules import Powers, changed_rules, house_rules
from ...formats.reading import Fields, whole
from ...formats.scenario import SEEDS
from ...play import Bot, Bots
from ...text import Message, number, tr
from ..toolkit.fields import Field, Form
from ..toolkit.house_rules import RuleFields
from ..toolkit.markup import Child, group, join, tag
from ..toolkit.page import in_class
from .asking import question_fields

LETTERS = "ABCD"
SIZES = (100, 500, 1000, 2000, 5000, 20_000)
MOST_IN_CLASS = 500
Settings = Mapping[str, Mapping[str, Any]]


def most_games() -> int:
    return MOST_IN_CLASS if in_class() else SIZES[-1]


@dataclass(frozen=True)
class Design:
    kit: Kit
    settings: Settings  # by label, arguments of `simulate`
    games: int
    seed: int
    question: Question
    sweep: Sweep | None = None  # of the first setting, in place of the others

    @cached_property
    def plans(self) -> dict[str, Plan]:
        """What is played."""
        if not self.sweep:
            return self.as_set
        if self.question.split:
            raise CardkitError("Choose a sweep or a split, not both.")
        plans, first = {}, next(iter(self.as_set.values()))
        for value in self.sweep.values:
            with at(Message("{name} = {value}", name=self.swept, value=value)):
                plans[str(value)] = self.sweep.plan_at(first, value)
                self.question.check_focus(plans[str(value)])
        return plans

    @property
    def swept(self) -> str:
        """What the number is called."""
        return numbers_of(self.kit)[self.sweep.name].label if self.sweep else ""

    def comparison(self, runs: Mapping[str, Run], measure: str) -> Comparison:
        found = self.question.comparison(runs, measure)
        along = found.measure._replace(of=self.swept)
        return Curve(runs, along, found.focus) if self.sweep else found

    @cached_property
    def as_set(self) -> dict[str, Plan]:
        plans, study = {}, self.question if self.question.needs_study else None
        for label, setting in self.settings.items():
            with at(shown_setting(label)):
                plain = plan(self.kit.game, games=self.games, seed=self.seed, **setting)
                plans[label] = replace(plain, study=study)
                self.question.check_focus(plain)
        return plans

    @cached_property
    def bots(self) -> dict[str, Bot]:
        """The bots on offer. Two of the author's may have the same name."""
        named = dict(Bots.of(self.kit).levels)
        for bot in (bot for each in self.as_set.values() for bot in each.bots):
            name = bot_name(self.kit, bot)
            while named.setdefault(name, bot) is not bot:
                name += "′"
        return named

    def to_data(self, bots: Mapping[str, Bot]) -> dict[str, Any]:
        settings = [
            {
                "label": label,
                "bots": _names(each, bots),
                "rules": changed_rules(self.kit, each.rules),
            }
            for label, each in self.as_set.items()
        ]
        question = self.question.to_data()
        data = {"settings": settings, "games": self.games, "seed": self.seed, "question": question}
        return data | ({"sweep": self.sweep} if self.sweep else {})

    def with_data(self, data: object) -> Self:
        """As `to_data` wrote it. The bots, the positions and any functions come from this one."""
        settings: dict[str, Any]
        kept, settings = Fields(data, ["settings", "games", "seed", "question", "sweep"]), {}
        for written, now in zip(kept.items("settings", 4), self.as_set.values(), strict=False):
            setting = Fields(written, ["label", "bots", "rules"])
            settings[setting.text("label")] = {
                "bots": [self.bots.get(str(name), name) for name in setting.items("bots", 100)],
                "rules": _in_full(house_rules(self.kit, setting.values.get("rules", {}))),
                "position": now.position,
            }
        games = min(kept.number("games", range(1, SIZES[-1] + 1)), most_games())
        seed = kept.number("seed", SEEDS)
        question = self.question.with_data(kept.values.get("question"))
        settings = settings or dict(self.settings)
        sweep = Sweep.checked(self.kit, *kept.items("sweep", 2)) if "sweep" in kept else None
        return type(self)(self.kit, settings, games, seed, question, sweep)


def _in_full(rules: Any) -> dict[str, Any]:
    """So that none of a position's own house rules shows through."""
    return {
        key: {rank: value[rank] for rank in RANKS} if isinstance(value, Powers) else value
        for key, value in rules._asdict().items()
    }


def _names(plan: Plan, bots: Mapping[str, Bot]) -> list[str]:
    return [next(name for name in bots if bots[name] is bot) for bot in plan.bots]


class DesignForm:
    def __init__(self, form: Form, design: Design, first: Design) -> None:
        """What the experiment was `first` given stays on offer."""
        self._design, self._first = design, first
        self._settings = [
            _setting_fields(form, letter, each, first.bots)
            for letter, each in zip(LETTERS, design.as_set.values(), strict=False)
        ]
        self._sweep = _sweep_fields(form, design.kit, design.sweep)
        seats = min(len(each.value.bots) for each in self._settings)
        self._question = question_fields(form, design.question, first.question, seats)
        sizes = sorted({design.games, *(size for size in SIZES if size <= most_games())})
        shown = {size: number(size) for size in sizes}
        self._games = form.select("form games", tr("Games"), shown, design.games)
        self._seed = form.text("form seed", tr("Seed"), design.seed)

    def rows(self) -> Child:
        shared = tag("div.ck-pair", self._games.html, self._seed.html)
        settings = (each.html for each in self._settings[: 1 if self._sweep.value else None])
        asked = self._question.html, self._sweep.html
        return [asked, settings, tag("h3", tr("For every setting")), shared]

    def design(self) -> Design:
        kit, settings, before = self._design.kit, {}, self._design.as_set.items()
        for letter, (label, was), (now, _) in zip(LETTERS, before, self._settings, strict=False):
            setting = {"bots": now.bots, "rules": _in_full(now.rules), "position": now.position}
            # A label such as "No red Jack" may be untrue of a setting that has been changed.
            settings[label if now == was else f"Setting {letter}"] = setting
        seed = whole(tr("Seed"), self._seed.value, SEEDS)
        question = self._first.question.with_data(self._question.value)
        sweep = self._sweep.value and Sweep.checked(kit, *self._sweep.value)
        return Design(kit, settings, self._games.value, seed, question, sweep)


def _sweep_fields(form: Form, kit: Kit, now: Sweep | None) -> Field[Sweep | None]:
    """The sweep has yet to be checked."""
    numbers = numbers_of(kit)
    names = {"": tr("Nothing")} | {name: each.label for name, each in numbers.items()}
    name, chooser = form.select("form sweep", tr("Sweep a number"), names, now and now.name)
    if not name:
        return Field(None, chooser if numbers else join())
    allowed = numbers[name].allowed
    values = now.values if now and now.name == name else spread(allowed, 6)
    options = {each: each for each in allowed}
    start = form.select(f"form sweep {name} 0", tr("From"), options, values[0])
    end = form.select(f"form sweep {name} -1", tr("To"), options, values[-1])
    least, most = sorted([start.value, end.value])
    if (least, most) != (values[0], values[-1]):
        values = spread([each for each in allowed if least <= each <= most])
    return Field(Sweep(name, values), join(chooser, tag("div.ck-pair", start.html, end.html)))


def _setting_fields(form: Form, letter: str, plan: Plan, bots: Mapping[str, Bot]) -> Field[Plan]:
    counts = {n: n for n in ([len(plan.bots)] if plan.position else plan.kit.players)}
    count = form.select(f"form {letter} players", tr("Players"), counts, len(plan.bots))
    seated, names = _names(plan, bots), {name: shown_bot(name) for name in bots}
    seats = [
        form.select(f"form {letter} {seat}", seat_name(seat), names, seated[: seat + 1][-1])
        for seat in range(count.value)
    ]
    rules = RuleFields(form, f"form {letter}", plan.kit, plan.rules)
    chosen = replace(plan, bots=tuple(bots[seat.value] for seat in seats), rules=rules.value)
    title = tr("Setting {letter}", letter=letter)
    players = tag("div.ck-fields", count.html, (seat.html for seat in seats))
    return Field(chosen, group("div.ck-stacked", title, tag("h3", title), players, rules.html))
