"""A panel on which a teacher chooses a game, its house rules and a number."""

from collections.abc import Mapping

from ...analysis.arguments import whole
from ...engine.errors import CardkitError, unknown
from ...engine.scenario import SEEDS
from ...games import GAMES, kit_for
from ..markup import Html, tag
from ..panel import Panel


def select(label: str, do: str, options: Mapping[str, str], chosen: str) -> Html:
    """A list to choose from. `options` maps what `_do_<do>` is given to what is shown."""
    rows = (
        tag("option", shown, value=key, selected=key == chosen) for key, shown in options.items()
    )
    return field(label, tag("select", rows, data_do=do, data_key=do))


def entry(label: str, do: str, value: object, **attributes: object) -> Html:
    return field(
        label, tag("input", type="text", value=value, data_do=do, data_key=do, **attributes)
    )


def field(label: str, control: Html) -> Html:
    return tag("label.ck-field", tag("span", label), control, data_key=label)


def one_of(what: str, typed: str, options: Mapping[str, object]) -> str:
    if typed not in options:
        raise CardkitError(unknown(what, typed, options))
    return typed


class GameChoices(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._number = 1
        self._do_game(next(iter(GAMES)))

    def _game_choice(self) -> Html:
        titles = {name: kit_for(name).book.title for name in GAMES}
        return select("Game", "game", titles, self._kit.name)

    def _rule_choices(self) -> Html:
        boxes = (
            tag(
                "label",
                tag("input", type="checkbox", value=key, checked=on, data_do="rule", data_key=key),
                self._kit.book.house_rules[key].name,
            )
            for key, on in self._rules._asdict().items()
        )
        return tag("fieldset.ck-ticks", tag("legend", "House rules"), boxes)

    def _do_game(self, name: str) -> None:
        self._kit = kit_for(name)
        self._rules = self._kit.house_rules

    def _do_rule(self, key: str) -> None:
        flags = self._rules._asdict()
        self._rules = self._rules._replace(**{key: not flags[one_of("house rule", key, flags)]})

    def _do_number(self, typed: str) -> None:
        self._number = whole("number", typed, SEEDS)
