"""The page for whole games: a live table, and a form to set up another."""

from collections.abc import Mapping

from ..engine.game import Game
from ..engine.reading import at
from ..games import GAMES, kit_for
from .markup import Html
from .panel import About, uploaded
from .setup import Setup, bots_among, names_for, shared_sitting
from .sitting import HUMAN, Sitting
from .table import Table

_FIRST_PLAYERS = [HUMAN, "easy", "basic"]
_FORM_OPEN = "setting up"


def _first_game(name: str) -> Game:
    return GAMES[kit_for(name).name](names_for(_FIRST_PLAYERS))


class Play(Table):
    """A table that opens on the game in progress, the game in the page's link, or a new one."""

    _at_any_time = Table._at_any_time | {"deal", "back", "upload"}

    def __init__(self, game: str = next(iter(GAMES))) -> None:
        super().__init__(_first_game(game), bots_among(_FIRST_PLAYERS))

    def __repr__(self) -> str:
        return f"A table with a new game of {self._sitting.kit.book.title}"

    def _name_to_keep_as(self, game: Game) -> str:
        return "play"

    def _about(self) -> About:
        return self._about_the_game()

    def _open_link(self, asked: Mapping[str, str]) -> None:
        with at("The link could not be opened, so here is a new game"):
            if "game" in asked:
                self._seat(shared_sitting(asked["game"], asked.get("seats", "")))
            elif "new" in asked:
                self._seat(Sitting(_first_game(asked["new"]), self._sitting.bots))
        self._moves_given = len(self.game._steps)

    @property
    def _setting_up(self) -> bool:
        return bool(self._form.typed.get(_FORM_OPEN))

    def _draw(self) -> Html:
        if self._setting_up:
            return Setup(self._form, self._sitting).draw(self._problem)
        return super()._draw()

    def _alert(self) -> Html | None:
        return None if self._setting_up else super()._alert()

    def _next_tick(self) -> int | None:
        return None if self._setting_up else super()._next_tick()

    def _do_drawer(self, name: str) -> None:
        if name == "new":
            self._form.fill(_FORM_OPEN, "yes")
            self._scroll_to("title")
        else:
            super()._do_drawer(name)

    def _do_back(self, arg: str) -> None:
        self._form.clear(_FORM_OPEN)
        self._show_the_table()

    def _do_deal(self, arg: str) -> None:
        if self._setting_up:
            self._begin(Setup(self._form, self._sitting).sitting())

    def _do_upload(self, file: str) -> None:
        self._begin(shared_sitting(uploaded(file)))

    def _begin(self, sitting: Sitting) -> None:
        """The game that was on the table stays among the unfinished ones."""
        self._form.clear()
        self._set_aside()
        self._other, self._looking_back = None, False
        self._seat(sitting)
        self._moves_given = len(self.game._steps)
        self._say(f"New game. {self._prompt()}")
        self._show_the_table()
