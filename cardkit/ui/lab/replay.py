"""A game already played, on a table that steps through it."""

from collections.abc import Mapping
from copy import copy

from ...authoring.game import Game, history_of
from ...engine import CardkitError
from ...formats.reading import whole
from ...play import Bot, Deal
from ...text import Message, quote, shown_name, tr, unknown
from ..table.table import AT_ANY_TIME, Table
from ..toolkit.markup import Child, button


class Replay(Table):
    """Step through a game with every hand on show, or take over the first seat.

    `start` is a number of moves, or a kind of event to stop just before.
    """

    _root_class = "cardkit-table cardkit-replay"
    _at_any_time = AT_ANY_TIME | {"next"}

    def __init__(
        self, game: Game, bots: Mapping[int, str | Bot] | None = None, *, start: int | str = 0
    ) -> None:
        step = _step_of(history_of(game), start)
        others = dict.fromkeys(range(1, len(game.names)), "basic")
        super().__init__(copy(game), others if bots is None else bots, open_hands=True)
        self._go_to(step)
        self._show()

    def _jumped(self) -> None:
        """The first seat's moves were not the reader's, so it is told by name like any other."""
        game = self._match.game
        game.readers = dict.fromkeys(game.readers, game.readers[None])
        super()._jumped()

    def _prompt(self) -> str:
        side, ahead = self._side, self._match.timeline.ahead
        if ahead is None or side.picked:
            return super()._prompt()
        game = self._match.game
        now = tr("Move {number} of {total}.", number=len(game.steps), total=len(ahead.steps))
        invitation = tr(
            "Press Next to see what {name} did, or make a move of your own."
            if side.viewer_to_act
            else "Press Next to see what {name} did.",
            name=shown_name(game.names[game.turn or 0]),
        )
        return f"{now} {invitation}"

    def _buttons(self) -> Child:
        if self._match.timeline.ahead is None or self._side.picked:
            return super()._buttons()
        return [
            button(
                tr("Back"), "step", "back", disabled=not self._match.game.steps, data_repeat=True
            ),
            button(tr("Next"), "next", kind="primary", data_focus=True, data_repeat=True),
            (button(offer.label, "move", offer.move) for offer in self._side.offers()),
        ]

    def _do_next(self, arg: str) -> None:
        """Played rather than jumped to, so that the cards are seen to move."""
        if ahead := self._match.timeline.ahead:
            self._match.play(ahead.steps[len(self._match.game.steps)].move)
            self._board.show_move()
            self._match.timeline.ahead = None if self._match.game.moves == ahead.moves else ahead


def _step_of(game: Deal, start: int | str) -> int:
    if not isinstance(start, str):
        return whole("start", start, range(len(game.moves) + 1))
    if start not in game.kit.tellings:
        raise CardkitError(unknown(Message("kind of event"), start, game.kit.tellings))
    for number in range(len(game.steps)):
        if any(event.kind == start for event in game.events(number, None)):
            return number
    raise CardkitError("There is no {kind} in this game.", kind=quote(start))
