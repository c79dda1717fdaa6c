"""The position editor, and under it the table on which its position is played."""

from ...authoring.game import Game, face, history_of
from ...authoring.register import featured
from ..toolkit.numbering import next_name
from ..toolkit.shelf import Shelf, WithShelf
from . import sources
from .bench import Bench


class Editor(WithShelf):
    """Put any card anywhere, and play from there.

    It opens on `game` as `seat` knows it, on the game in the page's link, or on the gallery.
    """

    def __init__(self, game: Game | None = None, seat: int | None = None) -> None:
        if game is None:
            draft = next(iter(sources.gallery(featured()[0]).values()))
        else:
            draft = sources.from_game(history_of(game), seat)
        shelf = Shelf()
        self._bench = Bench(shelf, draft, next_name("editor"))
        super().__init__(self._bench, shelf)

    @property
    def game(self) -> Game:
        """A new game from the position as it now stands."""
        return face(self._bench.draft.game())
