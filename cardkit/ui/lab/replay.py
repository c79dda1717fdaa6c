"""A game already played, on a table whose timeline is open."""

from collections.abc import Mapping
from copy import copy

from ...analysis.arguments import a_game, whole
from ...engine.errors import CardkitError, unknown
from ...engine.game import Game
from ...engine.protocol import Bot
from ..panel import Page
from ..table import Table


class Replay(Table):
    """Step through a game with every hand on show, or take over the first seat.

    `start` is a number of moves, or a kind of event to stop just before, such as "pickup".
    """

    _wants_attention = False

    def __init__(
        self, game: Game, bots: Mapping[int, str | Bot] | None = None, *, start: int | str = 0
    ) -> None:
        step = _step_of(a_game(game), start)
        others = dict.fromkeys(range(1, len(game.names)), "basic")
        super().__init__(copy(game), others if bots is None else bots, open_hands=True)
        self._more, self._drawer = True, "timeline"
        self._go_to(step)
        self._show()

    def _arrive(self, page: Page) -> None:
        """It always opens at its start, so takes up nothing that was kept."""
        if self._wants_attention:
            self._scroll_to("drawer")


def _step_of(game: Game, start: int | str) -> int:
    if not isinstance(start, str):
        return whole("start", start, range(len(game.moves) + 1))
    if start not in game._kit.tellings:
        raise CardkitError(unknown("kind of event", start, game._kit.tellings))
    for number, step in enumerate(game._steps):
        if any(kind == start for kind, *_ in step.facts):
            return number
    raise CardkitError(f'There is no "{start}" in this game.')
