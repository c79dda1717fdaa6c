"""A game as a still picture, for questions and printouts. Needs no widgets."""

from ...play import Controls, Deal
from ...teaching.questions import has_its_own
from ..toolkit.markup import Child, Html, tag
from .felt import Felt, sides


def still(game: Deal, seat: int | None) -> Html:
    """The table as one seat sees it."""
    return Felt(game.scene(seat), game.names, seat or 0, game.dealer, news=game.ending(seat)).draw()


def on_paper(game: Deal) -> Html:
    return Felt(game.scene(0), game.names, 0, game.dealer, news=_situation(game)).draw()


def _situation(game: Deal) -> Child:
    """What a table would say besides its cards. A game's own questions say that themselves."""
    if has_its_own(game.kit):
        return None
    last = game.events(-1, 0)[-2:] if game.steps else []
    controls = Controls.of(game.kit)
    prompt = controls.own_prompt(game.view(0), game.readers[0]) if game.turn == 0 else ""
    words = [*(each.without_its_number() for each in last if each.kind != "choose"), prompt]
    return tag("p", " ".join(filter(None, words)))


def unaided(game: Deal, marks_turn: bool = True, tells: bool = True) -> Html:
    """What the first seat sees, with nothing marked: the table for a question."""
    scene = Controls.of(game.kit).in_a_lesson(aids=False).scene(game.view(0), game.readers[0])
    if not marks_turn:  # a question about whose turn it is would be misled or answered by it
        scene = scene._replace(turn=None)
    news = tells and _situation(game)
    return Felt(scene, game.names, 0, game.dealer, sides(len(game.names)), news=news).draw()
