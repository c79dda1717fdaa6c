"""What an experiment compares, the form that changes it, and how the browser keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any, Self

from ...analysis.arguments import bot_name
from ...analysis.comparison import Comparison, Run, shown_setting
from ...analysis.measures import seat_name
from ...analysis.question import Question
from ...analysis.simulation import Plan, plan
from ...analysis.sweeps import MOST_VALUES, Curve, Sweep, numbers_of
from ...engine import RANKS, CardkitError, Kit, at
from ...formats.house_rules import Powers, changed_rules, house_rules
from ...formats.reading import Fields, whole
from ...formats.scenario import SEEDS
from ...play import Bot, Bots
from ...text import Message, number, tr
from ..toolkit.fields import Form
from ..toolkit.house_rules import RuleFields
from ..toolkit.markup import Child, group, tag
from ..toolkit.page import in_class
from . import asking
from .names import shown_bot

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

    def named_bots(self) -> dict[str, Bot]:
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
        question = asking.to_data(self.question)
        data = {"settings": settings, "games": self.games, "seed": self.seed, "question": question}
        return data | ({"sweep": self.sweep} if self.sweep else {})

    def with_data(self, data: object, bots: Mapping[str, Bot]) -> Self:
        """As `to_data` wrote it. The positions and any functions come from this one."""
        settings: dict[str, Any]
        kept, settings = Fields(data, ["settings", "games", "seed", "question", "sweep"]), {}
        for written, now in zip(kept.items("settings", 4), self.as_set.values(), strict=False):
            setting = Fields(written, ["label", "bots", "rules"])
            settings[setting.text("label")] = {
                "bots": [bots.get(str(name), name) for name in setting.items("bots", 100)],
                "rules": _in_full(house_rules(self.kit, setting.values.get("rules", {}))),
                "position": now.position,
            }
        games = min(kept.number("games", range(1, SIZES[-1] + 1)), most_games())
        seed = kept.number("seed", SEEDS)
        question = asking.from_data(kept.values.get("question"), self.question)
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
    def __init__(self, form: Form, design: Design, bots: Mapping[str, Bot], first: Design) -> None:
        """What the experiment was `first` given stays on offer."""
        self._design = design
        self._settings = [
            _SettingForm(form, letter, each, bots)
            for letter, each in zip(LETTERS, design.as_set.values(), strict=False)
        ]
        self._sweep = _SweepForm(form, design)
        seats = min(each.players for each in self._settings)
        self._question = asking.QuestionForm(form, design.question, first.question, seats)
        sizes = sorted({design.games, *(size for size in SIZES if size <= most_games())})
        shown = {size: number(size) for size in sizes}
        self._games = form.select("form games", tr("Games"), shown, design.games)
        self._seed = form.text("form seed", tr("Seed"), design.seed)

    def rows(self) -> Child:
        shared = tag("div.ck-pair", self._games.html, self._seed.html)
        settings = (each.rows() for each in self._settings[: 1 if self._sweep.name.value else None])
        asked = self._question.rows(), self._sweep.rows()
        return [asked, settings, tag("h3", tr("For every setting")), shared]

    def design(self) -> Design:
        # A label such as "No red Jack" may be untrue of a setting that has been changed.
        settings = {
            f"Setting {each.letter}" if each.is_changed() else label: each.setting()
            for label, each in zip(self._design.as_set, self._settings, strict=True)
        }
        seed = whole(tr("Seed"), self._seed.value, SEEDS)
        games, question = self._games.value, self._question.question()
        return Design(self._design.kit, settings, games, seed, question, self._sweep.sweep())


class _SweepForm:
    def __init__(self, form: Form, design: Design) -> None:
        self._design, numbers, now = design, numbers_of(design.kit), design.sweep
        names = {"": tr("Nothing")} | {name: each.label for name, each in numbers.items()}
        self.name = form.select("form sweep", tr("Sweep a number"), names, now and now.name)
        name, self._is_offered = self.name.value, bool(numbers)
        self._allowed = numbers[name].allowed if name else ()
        self._given = now.values if now and now.name == name else self._allowed[:6]
        options = {each: each for each in self._allowed}
        self._ends = [
            form.select(f"form sweep {name} {end}", label, options, self._given[end])
            for end, label in ([(0, tr("From")), (-1, tr("To"))] if name else ())
        ]

    def rows(self) -> Child:
        ends = self._ends and tag("div.ck-pair", (each.html for each in self._ends))
        return self._is_offered and [self.name.html, ends]

    def sweep(self) -> Sweep | None:
        if not self._ends:
            return None
        least, most = sorted(each.value for each in self._ends)
        values = [each for each in self._allowed if least <= each <= most]
        values = [least, *values[1 : -1 : ceil(len(values) / (MOST_VALUES - 2))], most]
        is_as_given = (least, most) == (self._given[0], self._given[-1])
        return Sweep.checked(
            self._design.kit, self.name.value, self._given if is_as_given else values
        )


class _SettingForm:
    def __init__(self, form: Form, letter: str, plan: Plan, bots: Mapping[str, Bot]) -> None:
        self.letter, self._plan, self._bots = letter, plan, bots
        counts = {n: n for n in ([len(plan.bots)] if plan.position else plan.kit.players)}
        self._count = form.select(f"form {letter} players", tr("Players"), counts, len(plan.bots))
        self.players = self._count.value
        seated, names = _names(plan, bots), {name: shown_bot(name) for name in bots}
        self._seats = [
            form.select(f"form {letter} {seat}", seat_name(seat), names, seated[: seat + 1][-1])
            for seat in range(self._count.value)
        ]
        self._rules = RuleFields(form, f"form {letter}", plan.kit, plan.rules)

    def rows(self) -> Child:
        seats = tag("div.ck-fields", self._count.html, (seat.html for seat in self._seats))
        title = tr("Setting {letter}", letter=self.letter)
        return group("div.ck-stacked", title, tag("h3", title), seats, self._rules.html)

    def setting(self) -> dict[str, Any]:
        bots = [self._bots[seat.value] for seat in self._seats]
        return {"bots": bots, "rules": _in_full(self._rules.value), "position": self._plan.position}

    def is_changed(self) -> bool:
        was = list(self._plan.bots), self._plan.rules
        return (self.setting()["bots"], self._rules.value) != was
