"""The whole card table: a board and its tools, on a match that can be rewound and dealt again."""

import zlib
from collections.abc import Mapping
from typing import Any

import traitlets

from ...authoring.game import Game, face, history_of
from ...engine import Cards, Event, at
from ...formats.reading import whole
from ...play import Bot, Deal, Match
from ...text import Message, tr
from ..toolkit.markup import Child, Html, join
from ..toolkit.numbering import next_name
from ..toolkit.page import Page
from ..toolkit.panel import Panel
from . import saving, surround
from .board import Board
from .forced import Forced
from .side import Side
from .tools import COUNTS, Tools

# A bot's move does not change what these presses mean.
AT_ANY_TIME = frozenset(
    {"more", "drawer", "pace", "undo", "seek", "step", "branch", "skip", "download", "turn_to"}
) | {"stop"}
_AFRESH = Message("The game saved in this browser could not be opened, so this one starts afresh")


class Table(Panel):
    """A live card table. Seats with no bot are played by people who share the device.

    `bots` maps a seat to a level or a function. With `open_hands`, everyone's hand is shown.
    `code` is the game's share code, and can be observed.
    """

    code = traitlets.Unicode(read_only=True)
    _root_class = "cardkit-table"
    _at_any_time = AT_ANY_TIME

    def __init__(
        self, game: Game, bots: Mapping[int, str | Bot] | None = None, *, open_hands: bool = False
    ) -> None:
        side = Side(Match(history_of(game), bots), open_hands)
        super().__init__()
        self._game = game
        self._name = next_name("table")
        self._moves_given = len(game.moves)  # not the reader's own
        self._board = Board(side, self._browser, self._prompt, self._moved)
        self._tools = Tools(self._board, self._browser)
        self._forced = Forced(self._board)
        self._parts = self._board, self._tools, self._forced
        self._seat(side)
        self._show()

    def __repr__(self) -> str:
        return repr(self._board)

    @property
    def game(self) -> Game:
        """The game on the table. Set it to show another, or this one after playing it in code."""
        if history_of(self._game) is not self._match.game:
            self._game = face(self._match.game)
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        self._seat(Side(Match(history_of(game), self._match.bots), self._side.open_hands))
        self._game = game
        self._show()

    @property
    def _side(self) -> Side:
        return self._board.side

    @property
    def _match(self) -> Match:
        return self._side.match

    def _seat(self, side: Side) -> None:
        """Put another game on the table."""
        self._board.side = side
        self._tools.change_game()
        if not self._greeted:
            self._keep_as = self._name_to_keep_as(side.game)
        self._jumped()

    def _jumped(self) -> None:
        """The position has changed, and not by a move."""
        self._board.catch_up()
        self._forced.stop()
        self._changed()

    def _moved(self, events: list[Event]) -> None:
        self._forced.catch_up()
        self._changed()

    def _changed(self) -> None:
        self._tools.catch_up()
        self.set_trait("code", self._match.game.code())

    def _act(self, message: dict[str, Any]) -> None:
        # If a cell has played a move, this press is out of date.
        if self.code != self._match.game.code():
            self._match.moved()
            self._jumped()
        super()._act(message)

    def _next_tick(self) -> int | None:
        return 0 if self._tools.working else self._mover.next_tick()

    def _tick(self) -> None:
        (self._tools if self._tools.working else self._mover).tick()

    @property
    def _mover(self) -> Board | Forced:
        return self._forced if self._forced.running else self._board

    # Keeping

    def _name_to_keep_as(self, game: Deal) -> str:
        # Without the seed, as a notebook that gives none deals another game at every refresh.
        start = repr(game.scenario() | {"seed": None})
        return f"{self._name}-{zlib.crc32(start.encode()):x}"

    def _keep(self) -> str:
        return saving.save(self._side, self._board.pace)

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            with at(_AFRESH):
                self._restore(*saving.restore(page.kept, self._match))

    def _restore(self, side: Side, pace: str) -> None:
        if side.game.code() != self.code:
            self._moves_given = 0
        self._board.pace = pace
        self._seat(side)

    # Drawing

    def _draw(self) -> Html:
        felt = self._felt(self._match.kit.book.about)
        return join(self._heading(), felt, self._dock(), self._tools.draw())

    def _felt(self, before_any_move: str, pointed: Cards = ()) -> Html:
        self._board.pointed = tip.cards if (tip := self._tools.tip) else pointed
        return self._board.felt(surround.bot_labels(self._match), before_any_move)

    def _heading(self) -> Html:
        return surround.heading(self._match)

    def _dock(self) -> Html:
        return self._board.dock(self._buttons())

    def _prompt(self) -> str:
        if self._forced.running:
            return tr("Your turns are being played for you.")
        paused = self._match.in_the_past and self._match.bot_to_act
        return f"{tr('Paused.')} " * paused + self._board.usual_prompt()

    def _buttons(self) -> Child:
        if self._forced.running:
            return self._forced.button()
        return surround.ways_on(self._side) or [self._board.usual_buttons(), self._forced.button()]

    def _announce(self, news: str) -> None:
        self._browser.say(f"{news} {self._prompt()}")

    def _scroll_to_the_table(self) -> None:
        self._browser.scroll_to("title", f"seat {self._side.near}")

    # Presses that go through the history

    def _do_undo(self, arg: str) -> None:
        if self._match.undo():
            self._jumped()
            self._announce(tr("Undone."))

    def _do_seek(self, moves: str) -> None:
        self._go_to(whole("move", moves, COUNTS))

    def _do_step(self, way: str) -> None:
        self._go_to(len(self._match.game.steps) + (-1 if way == "back" else 1))

    def _do_branch(self, number: str) -> None:
        for branch in self._match.timeline.all_branches()[whole("branch", number, COUNTS) :][:1]:
            self._go_to(len(branch.steps), branch)

    def _go_to(self, moves: int, branch: Deal | None = None) -> None:
        self._match.go_to(moves, branch)
        if self._tools.drawer == "review":
            self._tools.drawer, self._tools.more = "timeline", True
            self._scroll_to_the_table()
        self._jumped()
        self._announce(tr("Move {number}.", number=len(self._match.game.steps)))

    def _do_resume(self, arg: str) -> None:
        self._match.resume()

    def _do_skip(self, arg: str) -> None:
        try:
            self._match.skip()
        finally:
            self._jumped()
        self._browser.say(self._prompt())

    # Presses that change the deal

    def _do_next_deal(self, arg: str) -> None:
        self._match.next_deal()
        self._show_the_deal()

    def _do_redeal(self, arg: str) -> None:
        self._match.redeal()
        self._show_the_deal()

    def _do_turn_to(self, way: str) -> None:
        if self._match.other and way == ("new" if self._match.looking_back else "last"):
            self._match.turn_to_other_deal()
            self._show_the_deal()

    def _show_the_deal(self) -> None:
        self._seat(Side(self._match, self._side.open_hands))  # nobody has the device yet
        self._announce(tr("Last deal." if self._match.looking_back else "New deal."))
        self._scroll_to_the_table()
