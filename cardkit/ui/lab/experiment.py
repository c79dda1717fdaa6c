"""An experiment: its panel, and under it any game that is opened from the results."""

from collections.abc import Mapping
from itertools import count

from ...analysis.arguments import whole
from ...analysis.comparison import Key, measures
from ...analysis.simulation import Simulation
from ...engine.errors import CardkitError, quote
from ...engine.kit import Kit
from ...engine.reading import Fields, at
from ...engine.scenario import SEEDS
from ...engine.wording import Counted
from ...games import kit_for
from ..toolkit.shelf import Shelf, WithShelf
from .design import LETTERS, SIZES, Design, Settings, most_games
from .results import Results

_made = count(1)


class Experiment(WithShelf):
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
        kit = kit_for(game)
        design = Design(
            kit,
            _checked(_first_house_rule(kit) if settings is None else settings),
            min(whole("games", games, range(1, SIZES[-1] + 1)), most_games()),
            whole("seed", seed, SEEDS),
        )
        plans = design.plans
        measure = Fields({"measure": measure}, ["measure"]).choice("measure", measures(kit))
        for each in plans.values():
            if focus is not None and focus not in (keys := list(measures(kit)[measure].keys(each))):
                raise CardkitError(
                    "focus must be one of {choices}, not {typed}.",
                    choices=str(keys),
                    typed=quote(focus),
                )
        shelf = Shelf()
        self._results = Results(shelf, design, measure, focus or 0, f"experiment-{next(_made)}")
        super().__init__(self._results, shelf)

    @property
    def results(self) -> dict[str, Simulation]:
        """The games played so far under each setting."""
        return self._results.job.result


def _first_house_rule(kit: Kit) -> Settings:
    if not kit.house_rules:
        return {"Usual rules": {}}
    key = kit.house_rules._fields[0]
    changed = {"rules": {key: not getattr(kit.house_rules, key)}}
    return {"Usual rules": {}, "House rule": changed}


def _checked(settings: object) -> Settings:
    if not isinstance(settings, Mapping) or not 1 <= len(settings) <= len(LETTERS):
        raise CardkitError(
            'Give 1 to {limit} by label, like {{"Three": {{"players": 3}}}}, not {typed}.',
            limit=Counted(len(LETTERS), "setting"),
            typed=quote(settings),
        )
    checked = {}
    for label, setting in settings.items():
        with at(str(label)):
            checked[str(label)] = Fields(setting, ["bots", "players", "rules", "position"]).values
    return checked
