"""A game as a still picture, for notebooks and printouts. Needs no widgets."""

from ...engine.game import Game
from ..toolkit.markup import Html, static, tag
from .felt import Felt


def still(game: Game, seat: int | None) -> Html:
    """The table as one seat sees it."""
    kit = game._kit
    news = game.outcome and kit.ending(game.outcome, game._voices[seat])
    return Felt(kit.scene(game._view(seat)), game.names, seat or 0, game.dealer, news=news).draw()


def picture(game: Game) -> str:
    """What the seat to act sees, with the style sheet that it needs."""
    style = tag("style", Html(static("panel.css", "cards.css", "felt.css")))
    return str(tag("div.cardkit", style, still(game, game.turn)))
