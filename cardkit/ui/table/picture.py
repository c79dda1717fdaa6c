"""A game as a still picture, for questions and printouts. Needs no widgets."""

from ...play import Controls, Deal
from ..toolkit.markup import Html
from .felt import Felt, sides


def still(game: Deal, seat: int | None) -> Html:
    """The table as one seat sees it."""
    return Felt(game.scene(seat), game.names, seat or 0, game.dealer, news=game.ending(seat)).draw()


def unaided(game: Deal, marks_turn: bool = True) -> Html:
    """What the first seat sees, with nothing marked: the table for a question."""
    scene = Controls.of(game.kit).in_a_lesson(aids=False).scene(game.view(0), game.readers[0])
    if not marks_turn:  # a question about whose turn it is would be misled or answered by it
        scene = scene._replace(turn=None)
    return Felt(scene, game.names, 0, game.dealer, sides(len(game.names))).draw()
