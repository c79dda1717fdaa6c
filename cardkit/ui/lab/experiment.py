"""An experiment: its panel, and under it any game that is opened from the results."""

from collections.abc import Mapping, Sequence

from ...analysis.measures import Key
from ...analysis.question import Asked, Question
from ...analysis.simulation import Simulation
from ...analysis.sweeps import Sweep
from ...authoring.register import kit_for
from ...engine import CardkitError, Kit, at
from ...formats.reading import Fields, whole
from ...formats.scenario import SEEDS
from ...text import Counted, Sense, quote
from ..toolkit.numbering import next_name
from ..toolkit.shelf import Shelf, WithShelf
from .design import LETTERS, SIZES, Design, Settings, most_games
from .results import Results


class Experiment(WithShelf):
    """Predict, let bots play the same deals under each setting, and see what differs.

    `settings` maps up to four labels to `bots`, `players`, `rules` and `position` of `simulate`.
    `measure` is "seats", "points", "moves", "endings", a kind of event, or a function of a finished
    game. `focus` is a seat or an ending. `split` groups the games by that seat's starting hand:
    by its cards of some ranks, such as "2 10", or by a function of it.
    `sweep` names a number of the first setting, such as "players", and `over` gives its values.
    """

    def __init__(
        self,
        game: str,
        settings: Settings | None = None,
        *,
        measure: Asked = "seats",
        focus: Key | None = None,
        split: Asked | None = None,
        sweep: str | None = None,
        over: Sequence[int] | None = None,
        games: int = 1000,
        seed: int = 1,
    ) -> None:
        kit = kit_for(game)
        design = Design(
            kit,
            _checked(_first_house_rule(kit) if settings is None else settings),
            min(whole("games", games, range(1, SIZES[-1] + 1)), most_games()),
            whole("seed", seed, SEEDS),
            Question.checked(kit, measure, focus, split),
            Sweep.checked(kit, sweep, over) if sweep or over else None,
        )
        shelf = Shelf()
        self._results = Results(shelf, design, next_name("experiment"))
        super().__init__(self._results, shelf)

    @property
    def results(self) -> dict[str, Simulation]:
        """The games played so far under each setting."""
        return self._results.job.result


def _first_house_rule(kit: Kit) -> Settings:
    usual: Settings = {Sense("Usual rules", "a setting of an experiment"): {}}
    if not (key := next(iter(kit.book.house_rules), None)):
        return usual
    changed = {"rules": {key: not getattr(kit.house_rules, key)}}
    return {**usual, Sense("House rule", "a setting of an experiment"): changed}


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
