"""Questions for paper, found in real games and answered by the engine."""

from collections.abc import Iterator
from copy import copy
from random import Random
from typing import Any, NamedTuple

from ..engine.chance import choose, derive, shuffled
from ..engine.errors import IllegalMove
from ..engine.game import Game
from ..engine.moves import Move, in_words

QUESTIONS = 6
_GAMES_SEARCHED = 12
_MOST_IN_HAND = 9  # so that a picture fits its corner of the page


class Question(NamedTuple):
    game: Game  # seat 0, "You", is to act
    move: Move
    asked: str
    allowed: bool
    rule: str
    explanation: str


def worksheet(kind: type[Game], rules: Any, number: int) -> list[Question]:
    """Moves to judge, each about another rule, half allowed and half not. A number repeats them."""
    rng = Random(derive(number, "worksheet"))
    found: dict[tuple[bool, str], list[Question]] = {}
    for game in _positions(kind, rules, rng):
        for move in _moves_to_try(game, rng):
            if question := _ask(game, move):
                found.setdefault((question.allowed, question.rule), []).append(question)
    topics = shuffled(found, rng)
    refused = [topic for topic in topics if not topic[0]][: QUESTIONS // 2]
    allowed = [topic for topic in topics if topic[0]]
    chosen = (refused + allowed + list(topics))[:QUESTIONS]
    return [choose(found[topic], rng) for topic in shuffled(chosen, rng)]


def _positions(kind: type[Game], rules: Any, rng: Random) -> Iterator[Game]:
    bot = kind._kit.bots["basic"]
    for _ in range(_GAMES_SEARCHED):
        game = kind(["You", "Tiger"], seed=int(rng.random() * 2**32), **rules._asdict())
        while game.turn is not None:
            # With an empty pile a picture cannot show whether play has begun.
            view = game.view(0)
            if game.turn == 0 and view.top and len(view.hand) <= _MOST_IN_HAND:
                yield copy(game)
            game.play(bot(game.view(game.turn), rng))


def _moves_to_try(game: Game, rng: Random) -> Iterator[Move]:
    """Every legal move, and near misses: one card changed, or a move left over from last turn."""
    view = game.view(0)
    mine = view.hand + game._kit.scene(view).places[0].up
    for move in game.legal_moves():
        yield move
        if move.checki:
            yield move._replace(checki=(*move.checki[1:], choose(mine, rng)))
        elif move.cards:
            yield move._replace(cards=(*move.cards[1:], choose(mine, rng)))
    yield from game.moves[-4:]


def _ask(game: Game, move: Move) -> Question | None:
    """A question, if the move turns on a rule and the picture is enough to answer it."""
    after, asked = copy(game), f"May you {in_words(move, game._kit.forms)}?"
    try:
        after.play(str(move))
    except IllegalMove as refusal:
        explanation = f"{refusal} ({refusal.rule})"
        rule = refusal.rule
        return Question(game, move, asked, False, rule, explanation) if rule else None
    events = after._events(len(game._steps), None)  # an onlooker is told of no hidden card
    cited = [event.rule for event in events if event.rule]
    by_chance = any(e.cards and e._telling.source in ("stock", "down") for e in events)
    if by_chance or not cited:
        return None
    return Question(game, move, asked, True, cited[0], " ".join(map(str, events)))
