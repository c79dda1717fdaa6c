"""An experiment: some settings, and the form that changes them."""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets

from ...analysis.arguments import bot_name, whole
from ...analysis.comparison import Key, measures
from ...analysis.simulation import Plan, Simulation, plan
from ...engine.errors import CardkitError, quote
from ...engine.protocol import Bot, Kit
from ...engine.reading import Fields, at
from ...engine.scenario import SEEDS, default_name
from ...games import kit_for
from ..forms import dropdown, heading, rule_boxes, text_box
from ..panel import in_class
from .parts import Shelf
from .replay import Replay
from .results import LETTERS, Results

_SIZES = (100, 500, 1000, 2000, 5000, 20_000)
MOST_IN_CLASS = 500
Settings = Mapping[str, Mapping[str, Any]]


class Experiment(Shelf):
    """Predict, let bots play the same deals under each setting, and see what differs.

    `settings` maps up to four labels to `bots`, `players`, `rules` and `position` of `simulate`.
    `measure` is "seats", "points", "moves" or "endings", and `focus` a seat or an ending.
    """

    def __init__(
        self,
        game: str,
        settings: Settings | None = None,
        *,
        measure: str = "seats",
        focus: Key | None = None,
        games: int = 1000,
        seed: int = 1,
    ) -> None:
        self._kit = kit = kit_for(game)
        self._settings = _checked(_first_house_rule(kit) if settings is None else settings)
        self._games = min(whole("games", games, range(1, _SIZES[-1] + 1)), _most_games())
        self._seed = whole("seed", seed, SEEDS)
        plans = self._plans()
        self._bots = _named_bots(kit, [bot for each in plans.values() for bot in each.bots])
        measure = Fields({"measure": measure}, ["measure"]).choice("measure", measures(kit))
        for each in plans.values():
            if focus is not None and focus not in (keys := list(measures(kit)[measure].keys(each))):
                raise CardkitError(f"focus must be one of {keys}, not {quote(focus)}.")
        self._results = Results(self, plans, measure, focus or 0)
        super().__init__(self._results)

    @property
    def results(self) -> dict[str, Simulation]:
        """The games played so far under each setting."""
        return self._results._found()

    def _plans(self) -> dict[str, Plan]:
        plans = {}
        for label, setting in self._settings.items():
            with at(label):
                plans[label] = plan(self._kit.name, games=self._games, seed=self._seed, **setting)
        return plans

    def _new_deals(self) -> dict[str, Plan]:
        self._seed = (self._seed + 1) % SEEDS.stop
        return self._plans()

    def _replay(self, result: Simulation, seed: int) -> None:
        kit, bots = self._kit, result._plan.bots
        levels = {bot: level for level, bot in kit.bots.items()}
        others = {seat: levels.get(bot, bot) for seat, bot in enumerate(bots) if seat}
        table = Replay(result.game(seed), others)
        table._wants_attention = True
        self._hold("table", table)

    def _change(self) -> None:
        plans = self._plans()
        forms = [_SettingForm(each, self._bots) for each in plans.values()]
        sizes = sorted({self._games, *(size for size in _SIZES if size <= _most_games())})
        games = dropdown("Games", [(f"{size:,}", size) for size in sizes], self._games)
        seed = text_box("Seed", str(self._seed))

        def apply() -> None:
            self._seed, self._games = whole("seed", seed.value, SEEDS), games.value or self._games
            # A label such as "No red Jack" may be untrue of a setting that has been changed.
            self._settings = {
                label if form.is_unchanged() else f"Setting {letter}": form.setting()
                for letter, label, form in zip(LETTERS, plans, forms, strict=False)
            }
            if self._plans() != plans:
                self._results._set(self._plans())

        rows = []
        for letter, form in zip(LETTERS, forms, strict=False):
            rows += [heading(f"Setting {letter}"), *form.rows]
        self._open_form([*rows, heading("For every setting"), games, seed], apply)


class _SettingForm:
    def __init__(self, plan: Plan, bots: Mapping[str, Bot]) -> None:
        kit, self._bots, self._position = plan.kit, bots, plan.position
        counts = [len(plan.bots)] if plan.position else list(kit.players)
        seated = [next(name for name in bots if bots[name] is bot) for bot in plan.bots]
        seated += seated[-1:] * (kit.players[-1] - len(seated))
        self._players = dropdown("Players", counts, len(plan.bots))
        self._seats = [dropdown(default_name(n), bots, name) for n, name in enumerate(seated)]
        self._rules = rule_boxes(kit, plan.rules)
        self.rows: list[widgets.Widget] = [self._players, *self._seats, *self._rules.values()]
        self._players.observe(lambda _: self._show_seats(), "value")
        self._show_seats()
        self._first = self.setting()

    def _show_seats(self) -> None:
        for number, seat in enumerate(self._seats):
            seat.layout.display = "" if number < self._count else "none"

    @property
    def _count(self) -> int:
        return int(self._players.value or self._players.options[0])

    def setting(self) -> dict[str, Any]:
        return {
            "bots": [self._bots[seat.value or "basic"] for seat in self._seats[: self._count]],
            "rules": {key: box.value for key, box in self._rules.items()},
            "position": self._position,
        }

    def is_unchanged(self) -> bool:
        return self.setting() == self._first


def _most_games() -> int:
    return MOST_IN_CLASS if in_class() else _SIZES[-1]


def _first_house_rule(kit: Kit) -> Settings:
    key = kit.house_rules._fields[0]
    changed = {"rules": {key: not getattr(kit.house_rules, key)}}
    return {"Usual rules": {}, "House rule": changed}


def _checked(settings: object) -> Settings:
    if not isinstance(settings, Mapping) or not 1 <= len(settings) <= len(LETTERS):
        raise CardkitError(
            f"Give 1 to {len(LETTERS)} settings by label, "
            f'like {{"Three": {{"players": 3}}}}, not {quote(settings)}.'
        )
    checked = {}
    for label, setting in settings.items():
        with at(str(label)):
            checked[str(label)] = Fields(setting, ["bots", "players", "rules", "position"]).values
    return checked


def _named_bots(kit: Kit, given: list[Bot]) -> dict[str, Bot]:
    """The bots that the form offers. Two of the author's may have the same name."""
    named = dict(kit.bots)
    for bot in given:
        name = bot_name(kit, bot)
        while named.setdefault(name, bot) is not bot:
            name += "′"
    return named
