"""A try at a step on a table, as the browser keeps it. docs/formats.md describes the format."""

from copy import copy
from typing import Any, NamedTuple

from ..engine import CardkitError
from ..formats.reading import Fields
from ..games import open_text
from ..play import Deal
from . import course, runner
from .exercise import Option, TableExercise

KEYS = ("moves", "replied", "guess", "shown", "first_release", "free_play", "game")


class Unfinished(NamedTuple):
    exercise: TableExercise
    game: Deal
    guess: Option | None = None
    shown: bool = False  # has the table made a move for the learner, in this try?
    free_play: str = ""  # says what is on the table, when it is not the exercise


def spell(now: Unfinished, current: TableExercise) -> dict[str, Any]:
    """Only the learner's moves: the replies follow from them, and might name hidden cards."""
    exercise, game = now.exercise, now.game
    if now.free_play:
        return {"free_play": now.free_play, "game": game.code()}
    if not (now.guess or now.shown or game.moves != exercise.start.moves):
        return {}
    return {
        "moves": list(map(str, runner.own_moves(exercise, game))),
        "replied": bool(runner.replies_made(exercise, game)),
        "guess": now.guess and exercise.options.index(now.guess),
        "shown": now.shown,
        "first_release": exercise is not current,
    }


def restore(fields: Fields, exercise: TableExercise, step: str | None) -> Unfinished:
    """A try that was begun before a step's cards changed goes on with the cards that it had."""
    if "game" in fields:
        game = open_text(fields.values["game"])
        return Unfinished(exercise, game, free_play=fields.text("free_play"))
    begun = bool(fields.values.get("moves")) or "guess" in fields
    is_old = fields.flag("first_release", default=fields.number("version", range(1, 9), 1) < 3)
    if step and begun and is_old:
        old = course.as_first_released(step)
        exercise = old if isinstance(old, TableExercise) else exercise
    guess = None
    if exercise.options and "guess" in fields:
        guess = exercise.options[fields.number("guess", range(len(exercise.options)))]
    game = copy(exercise.start)
    for move in fields.items("moves", most=exercise.within):
        game = runner.answered(exercise, game)
        if runner.verdict(exercise, game):
            raise CardkitError("It has moves after the end of the step.")
        game.play(move)
    if fields.values.get("moves") or fields.flag("replied"):
        game = runner.answered(exercise, game)
    return Unfinished(exercise, game, guess, fields.flag("shown"))
