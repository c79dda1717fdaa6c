"""Plays any exercise on a table. A try is just a game, so each function here takes one."""

from collections import Counter, deque
from collections.abc import Iterator
from copy import copy
from itertools import chain, islice
from random import Random
from typing import Literal

from ..engine.errors import CardkitError, IllegalMove, quote, with_rule
from ..engine.history import History
from ..engine.moves import Move, among
from ..engine.reading import at
from ..engine.wording import Message
from .exercise import Option, TableExercise
from .goals import LEARNER, Story

Verdict = Literal["done", "missed"] | None
MOST_REPLIES = 20  # in a row: the others could play on for long after the learner has finished
MOST_LINES = 300  # that a check looks at
_MOST_POSITIONS = 1000  # that a hint looks at, which keeps it quick


def story(exercise: TableExercise, game: History) -> Story:
    return Story(game, [e for step in _steps(exercise, game) for e in game.events(step, LEARNER)])


def own_moves(exercise: TableExercise, game: History) -> list[Move]:
    """What the learner has done in this try."""
    moves = game.moves
    return [moves[step] for step in _steps(exercise, game) if game.mover(step) == LEARNER]


def replies_made(exercise: TableExercise, game: History) -> list[Move]:
    """What the others have done in this try."""
    moves = game.moves
    return [moves[step] for step in _steps(exercise, game) if game.mover(step) != LEARNER]


def _steps(exercise: TableExercise, game: History) -> range:
    return range(len(exercise.start.steps), len(game.steps))


def verdict(exercise: TableExercise, game: History) -> Verdict:
    """None while the try goes on. After a miss the others still answer, to show what it cost."""
    so_far = story(exercise, game)
    if exercise.goal.met(so_far):
        return "done"
    if game.turn == LEARNER:
        spent = len(own_moves(exercise, game)) >= exercise.within
        return "missed" if spent or exercise.goal.spoilt(so_far) else None
    movers = [game.mover(step) for step in _steps(exercise, game)[-MOST_REPLIES:]]
    left_out = len(movers) == MOST_REPLIES and LEARNER not in movers
    return "missed" if game.turn is None or left_out else None


def reply(exercise: TableExercise, game: History) -> Move | str:
    """An opponent's move: the first scripted one that is unused and legal, or else a bot's."""
    assert game.turn is not None
    used, legal = Counter(replies_made(exercise, game)), game.legal
    for move in filter(None, (among(each, legal) for each in exercise.replies)):
        used[move] -= 1
        if used[move] < 0:
            return move
    return exercise.kit.bot("basic")(game.view(game.turn), Random(len(game.steps)))


def answered(exercise: TableExercise, game: History, move: Move | None = None) -> History:
    """A copy of the game, after this move of the learner's and all the replies to it."""
    game = copy(game)
    if move:
        game.play(move)
    while game.turn != LEARNER and not verdict(exercise, game):
        game.play(reply(exercise, game))
    return game


def endings(exercise: TableExercise, game: History) -> Iterator[History]:
    """Every way in which the try can end from here. The solution's moves are tried first."""
    game = answered(exercise, game)
    if verdict(exercise, game):
        yield game
        return
    planned = exercise.solution[len(own_moves(exercise, game)) :] + exercise.solution
    legal = game.legal
    for move in dict.fromkeys([*filter(None, (among(each, legal) for each in planned)), *legal]):
        yield from endings(exercise, answered(exercise, game, move))


def way_on(exercise: TableExercise, game: History) -> Move | None:
    """The learner's next move towards the goal, if a short search finds one."""
    made = len(own_moves(exercise, game))
    # The solution's own line, and failing that the shortest, so that a hint never wanders.
    for reached in chain(islice(endings(exercise, game), 1), _nearest_first(exercise, game)):
        if verdict(exercise, reached) == "done":
            return next(iter(own_moves(exercise, reached)[made:]), None)
    return None


def _nearest_first(exercise: TableExercise, game: History) -> Iterator[History]:
    """Where the learner's moves can lead. A position that many lines reach is followed once."""
    waiting, seen = deque([answered(exercise, game)]), set[object]()
    while waiting and len(seen) < _MOST_POSITIONS:
        game = waiting.popleft()
        for move in [] if verdict(exercise, game) else game.legal:
            after = answered(exercise, game, move)
            so_far = story(exercise, after)
            met = tuple(clause.met(so_far) for clause in exercise.goal.clauses)
            if (position := (after.state, met, *replies_made(exercise, after))) not in seen:
                seen.add(position)
                waiting.append(after)
                yield after


def some_endings(exercise: TableExercise) -> list[History]:
    """All of them, if there are fewer than `MOST_LINES`."""
    return list(islice(endings(exercise, exercise.start), MOST_LINES))


def solved(exercise: TableExercise) -> History:
    """The game after the exercise's own solution. Raises the reason if that does not work."""
    game = answered(exercise, exercise.start)
    if verdict(exercise, game) == "done":
        raise CardkitError("goal: It is reached before the learner has made a move.")
    for number, move in enumerate(exercise.solution, start=1):
        with at(Message("solution: Move {number}, {move}", number=number, move=quote(move))):
            if ended := verdict(exercise, game):
                if ended == "done":
                    raise CardkitError("The goal is already reached before this move.")
                raise CardkitError("The goal is already missed before this move.")
            try:
                game = answered(exercise, game, move)
            except IllegalMove as refusal:
                raise CardkitError(with_rule(refusal)) from None
    if verdict(exercise, game) != "done":
        events = " ".join(map(str, story(exercise, game).events))
        raise CardkitError(
            "solution: It does not reach the goal. This is what happens: {events}", events=events
        )
    if exercise.options and (right := len(came_true(exercise, game))) != 1:
        raise CardkitError(
            "predict: Exactly one option must come true, but {count} do.", count=right
        )
    if exercise.house_rule:
        with at("house_rule"):
            with_house_rule(exercise)
    return game


def came_true(exercise: TableExercise, game: History) -> list[Option]:
    so_far = story(exercise, game)
    return [option for option in exercise.options if option.goal.met(so_far)]


def with_house_rule(exercise: TableExercise) -> History:
    """The exercise's position, with its house rule switched the other way."""
    rules = exercise.start.rules._asdict()
    rules[exercise.house_rule] = not rules[exercise.house_rule]
    return exercise.start.altered(rules=rules)
