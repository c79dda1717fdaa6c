"""The page for whole games: a live table, and a form to set up another."""

from collections.abc import Callable

import ipywidgets as widgets

from ..engine.errors import CardkitError
from ..engine.game import Game
from ..engine.reading import at
from ..games import GAMES, kit_for
from .links import query
from .panel import Page
from .setup import Setup, bots_among, names_for, shared_sitting
from .sitting import HUMAN, Sitting
from .table import Table

_FIRST_PLAYERS = [HUMAN, "easy", "basic"]


def _first_game(name: str) -> Game:
    return GAMES[kit_for(name).name](names_for(_FIRST_PLAYERS))


class _PageTable(Table):
    """Opens the game in the page's link, and leaves "New game" to the form."""

    _keep_on_device = True

    def __init__(self, game: Game, set_up: Callable[[], None]) -> None:
        self._set_up = set_up
        super().__init__(game, bots_among(_FIRST_PLAYERS))

    def _name_to_keep_as(self, game: Game) -> str:
        return "play"

    def _arrive(self, page: Page) -> None:
        try:
            self._open_link(query(page.url))
        except CardkitError:
            if page.kept is None:  # otherwise they have been told, and have played on
                raise
        super()._arrive(page)

    def _open_link(self, asked: dict[str, str]) -> None:
        with at("The link could not be opened, so here is a new game"):
            if "game" in asked:
                self._seat(shared_sitting(asked["game"], asked.get("seats", "")))
            elif "new" in asked:
                self._seat(Sitting(_first_game(asked["new"]), self._sitting.bots))

    def _do_drawer(self, name: str) -> None:
        if name == "new":
            self._set_up()
        else:
            super()._do_drawer(name)


class Play(widgets.VBox):  # type: ignore[misc]
    """A table that opens on a game against two bots, or on the game in the page's link."""

    def __init__(self, game: str = next(iter(GAMES))) -> None:
        self._table = _PageTable(_first_game(game), self._open_form)
        self._setup: Setup | None = None  # made when first wanted, so that the page loads sooner
        super().__init__([self._table])

    def __repr__(self) -> str:
        return f"A table with a new game of {self._table._sitting.kit.book.title}"

    def _open_form(self) -> None:
        self._setup = self._setup or Setup(self._close_form)
        self._setup.fill_from(self._table._sitting)
        self._table.layout.display = "none"  # hidden, not removed: it carries the form's styles
        self.children = [self._table, self._setup.form]

    def _close_form(self, sitting: Sitting | None) -> None:
        self.children = [self._table]
        self._table.layout.display = ""
        if sitting:
            self._table._seat(sitting)
        self._table._scroll_to("dock")
        self._table._show()
