"""Plays any exercise on a table. A try is just a game, so each function here takes one."""

from collections import Counter, deque
from collections.abc import Iterator
from copy import copy
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from ..engine import CardkitError, IllegalMove, Move, among, at, with_rule
from ..play import Bots, Deal
from ..text import N_, Message, quote
from .exercise import Option, TableExercise
from .goals import LEARNER, Story

Verdict = Literal["done", "missed"] | None
MOST_REPLIES = 20  # in a row: the others could play on for long after the learner has finished
MOST_LINES = 300  # that a check looks at
_MOST_POSITIONS = 1000  # that a search looks at, which keeps it quick


def story(exercise: TableExercise, game: Deal) -> Story:
    events = [each for step in _steps(exercise, game) for each in game.events(step, LEARNER)]
    return Story(game, events, own_moves(exercise, game))


def own_moves(exercise: TableExercise, game: Deal) -> list[Move]:
    """What the learner has done in this try."""
    moves = game.moves
    return [moves[step] for step in _steps(exercise, game) if game.mover(step) == LEARNER]


def replies_made(exercise: TableExercise, game: Deal) -> list[Move]:
    """What the others have done in this try."""
    moves = game.moves
    return [moves[step] for step in _steps(exercise, game) if game.mover(step) != LEARNER]


def _steps(exercise: TableExercise, game: Deal) -> range:
    return range(len(exercise.start.steps), len(game.steps))


def verdict(exercise: TableExercise, game: Deal) -> Verdict:
    """None while the try goes on. After a miss the others still answer, to show what it cost."""
    so_far = story(exercise, game)
    if exercise.goal.met(so_far):
        return "done"
    if game.turn == LEARNER:
        spent = len(so_far.moves) >= exercise.within
        return "missed" if spent or exercise.goal.spoilt(so_far) else None
    movers = [game.mover(step) for step in _steps(exercise, game)[-MOST_REPLIES:]]
    left_out = len(movers) == MOST_REPLIES and LEARNER not in movers
    return "missed" if game.turn is None or left_out else None


def reply(exercise: TableExercise, game: Deal) -> Move | str:
    """An opponent's move: the first scripted one that is unused and legal, or else a bot's."""
    assert game.turn is not None
    used, legal = Counter(replies_made(exercise, game)), game.legal
    for move in filter(None, (among(each, legal) for each in exercise.replies)):
        used[move] -= 1
        if used[move] < 0:
            return move
    return Bots.of(exercise.kit).named("basic")(game.view(game.turn), Random(len(game.steps)))


def answered(exercise: TableExercise, game: Deal, move: Move | None = None) -> Deal:
    """A copy of the game, after this move of the learner's and all the replies to it."""
    game = copy(game)
    if move:
        game.play(move)
    while game.turn != LEARNER and not verdict(exercise, game):
        game.play(reply(exercise, game))
    return game


def endings(exercise: TableExercise, game: Deal) -> Iterator[Deal]:
    """Every way in which the try can end from here. The solution's moves are tried first."""
    game = answered(exercise, game)
    if verdict(exercise, game):
        yield game
        return
    planned = exercise.solution[len(own_moves(exercise, game)) :] + exercise.solution
    legal = game.legal
    for move in dict.fromkeys([*filter(None, (among(each, legal) for each in planned)), *legal]):
        yield from endings(exercise, answered(exercise, game, move))


class Outlook(NamedTuple):
    move: Move | None  # the learner's next towards the goal, if a short search finds one
    is_lost: bool  # the search saw every line, and none reaches the goal


def outlook(exercise: TableExercise, game: Deal) -> Outlook:
    """By the solution's own line, and failing that the shortest, so that a hint never wanders."""
    made, reached, looked_at = len(own_moves(exercise, game)), next(endings(exercise, game)), 0
    others = _nearest_first(exercise, game)
    while verdict(exercise, reached) != "done":
        if (found := next(others, None)) is None or looked_at >= _MOST_POSITIONS:
            return Outlook(None, is_lost=found is None)
        reached, looked_at = found, looked_at + 1
    return Outlook(next(iter(own_moves(exercise, reached)[made:]), None), is_lost=False)


def _nearest_first(exercise: TableExercise, game: Deal) -> Iterator[Deal]:
    """Where the learner's moves can lead. A position that many lines reach is followed once."""
    waiting, seen = deque([answered(exercise, game)]), set[object]()
    while waiting:
        game = waiting.popleft()
        for move in [] if verdict(exercise, game) else game.legal:
            after = answered(exercise, game, move)
            so_far = story(exercise, after)
            met = tuple(clause.met(so_far) for clause in exercise.goal.clauses)
            how_far = met, verdict(exercise, after), *replies_made(exercise, after)
            if (position := (after.state, how_far)) not in seen:
                seen.add(position)
                waiting.append(after)
                yield after


def some_endings(exercise: TableExercise) -> list[Deal]:
    """All of them, if there are fewer than `MOST_LINES`."""
    return list(islice(endings(exercise, exercise.start), MOST_LINES))


def cut_where_lost(exercise: TableExercise, games: list[Deal]) -> list[Deal]:
    """These endings as a learner meets them: a miss stops once the losing move is answered."""
    if len(games) >= MOST_LINES:  # a line that is not among them might still be won
        return games
    lines = [own_moves(exercise, game) for game in games]
    won = [line for line, g in zip(lines, games, strict=True) if verdict(exercise, g) == "done"]
    hopeful = {tuple(line[:length]) for line in won for length in range(len(line) + 1)}
    cut: dict[tuple[Move, ...], Deal] = {}
    for line, game in zip(lines, games, strict=True):
        starts = (tuple(line[:length]) for length in range(1, len(line) + 1))
        lost = next((start for start in starts if start not in hopeful), tuple(line))
        own_steps = [step for step in _steps(exercise, game) if game.mover(step) == LEARNER]
        cut[lost] = game.rewound(own_steps[len(lost)]) if len(lost) < len(line) else game
    return list(cut.values())


def solved(exercise: TableExercise) -> Deal:
    """The game after the exercise's own solution. Raises the reason if that does not work."""
    game = answered(exercise, exercise.start)
    if verdict(exercise, game) == "done":
        raise CardkitError("goal: It is reached before the learner has made a move.")
    for number, move in enumerate(exercise.solution, start=1):
        with at(Message("solution: Move {number}, {move}", number=number, move=quote(move))):
            if (ended := verdict(exercise, game)) == "done":
                raise CardkitError("The goal is already reached before this move.")
            if ended:
                raise CardkitError("The goal is already missed before this move.")
            try:
                game = answered(exercise, game, move)
            except IllegalMove as refusal:
                raise CardkitError(with_rule(refusal)) from None
    if verdict(exercise, game) != "done":
        events = " ".join(map(str, story(exercise, game).events))
        problem = N_("solution: It does not reach the goal. This is what happens: {events}")
        raise CardkitError(problem, events=events)
    if exercise.options and (right := len(came_true(exercise, game))) != 1:
        problem = N_("predict: Exactly one option must come true, but {count} do.")
        raise CardkitError(problem, count=right)
    if exercise.house_rule:
        with at("house_rule"):
            with_house_rule(exercise)
    return game


def came_true(exercise: TableExercise, game: Deal) -> list[Option]:
    so_far = story(exercise, game)
    return [option for option in exercise.options if option.goal.met(so_far)]


def right_option(exercise: TableExercise) -> Option | None:
    """The answer to the prediction, if there is one."""
    return came_true(exercise, solved(exercise))[0] if exercise.options else None


def with_house_rule(exercise: TableExercise) -> Deal:
    """The exercise's position, with its house rule switched the other way."""
    rules = exercise.start.rules._asdict()
    rules[exercise.house_rule] = not rules[exercise.house_rule]
    return exercise.start.altered(rules=rules)
