"""The position editor, and under it the table on which its position is played."""

from itertools import count

from ...engine.game import Game, face, history_of
from ...games import TAUGHT
from ..toolkit.shelf import Shelf, WithShelf
from . import sources
from .bench import Bench

_made = count(1)


class Editor(WithShelf):
    """Put any card anywhere, and play from there.

    It opens on `game` as `seat` knows it, on the game in the page's link, or on the gallery.
    """

    def __init__(self, game: Game | None = None, seat: int | None = None) -> None:
        if game is None:
            draft = next(iter(sources.gallery(TAUGHT[0]).values()))
        else:
            draft = sources.from_game(history_of(game), seat)
        shelf = Shelf()
        self._bench = Bench(shelf, draft, f"editor-{next(_made)}")
        super().__init__(self._bench, shelf)

    @property
    def game(self) -> Game:
        """A new game from the position as it now stands."""
        return face(self._bench.draft.game())
