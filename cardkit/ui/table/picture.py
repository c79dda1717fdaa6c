"""A game as a still picture, for notebooks and printouts. Needs no widgets."""

from ...engine.history import History
from ...engine.language import current
from ..toolkit.markup import Html, static, tag
from .felt import Felt, sides


def still(game: History, seat: int | None) -> Html:
    """The table as one seat sees it."""
    return Felt(game.scene(seat), game.names, seat or 0, game.dealer, news=game.ending(seat)).draw()


def unaided(game: History, marks_turn: bool = True) -> Html:
    """What the first seat sees, with nothing marked: the table for a question."""
    scene = game.kit.controls.in_a_lesson(aids=False).scene(game.view(0), game.readers[0])
    if not marks_turn:  # a question about whose turn it is would be misled or answered by it
        scene = scene._replace(turn=None)
    return Felt(scene, game.names, 0, game.dealer, sides(len(game.names))).draw()


def picture(game: History) -> str:
    """What the seat to act sees, with the style sheet that it needs."""
    style = tag("style", Html(static("panel.css", "cards.css", "felt.css")))
    table, language = still(game, game.turn), current()
    return str(tag("div.cardkit", style, table, lang=language.code, dir=language.direction))
