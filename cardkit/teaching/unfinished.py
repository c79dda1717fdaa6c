"""A half-played step, as the browser keeps it. docs/saving.md describes the format."""

import json
from copy import copy
from typing import NamedTuple

from ..engine.errors import CardkitError
from ..engine.history import History
from ..engine.reading import read_saved
from ..games import open_text
from . import course, runner
from .exercise import Option, TableExercise
from .progress import HINT_STAGES

VERSION = 3
_KEYS = ["moves", "guess", "hints", "shown", "first_release", "free_play", "game"]


class Unfinished(NamedTuple):
    exercise: TableExercise
    game: History
    guess: Option | None = None
    hints: int = 0
    shown: bool = False  # has the table made a move for the learner, in this try?
    free_play: str = ""  # says what is on the table, when it is not the exercise


def save(now: Unfinished, current: TableExercise) -> str | None:
    """Only the learner's moves: the replies follow from them, and might name hidden cards."""
    if now.free_play:
        return json.dumps({"version": VERSION, "free_play": now.free_play, "game": now.game.code()})
    moves = list(map(str, runner.own_moves(now.exercise, now.game)))
    if not (moves or now.guess or now.hints):
        return None
    return json.dumps(
        {
            "version": VERSION,
            "moves": moves,
            "guess": now.guess and now.exercise.options.index(now.guess),
            "hints": now.hints,
            "shown": now.shown,
            "first_release": now.exercise is not current,
        }
    )


def restore(text: str, exercise: TableExercise, step: str | None) -> Unfinished:
    """A try that was begun before a step's cards changed goes on with the cards that it had."""
    fields = read_saved(text, VERSION, _KEYS)
    if "game" in fields:
        game = open_text(fields.values["game"])
        return Unfinished(exercise, game, free_play=fields.text("free_play"))
    begun = bool(fields.values.get("moves")) or "guess" in fields
    is_old = fields.flag("first_release", default=fields.number("version", range(1, 9), 1) < 3)
    if (
        step
        and begun
        and is_old
        and isinstance(old := course.as_first_released(step), TableExercise)
    ):
        exercise = old
    guess = None
    if exercise.options and "guess" in fields:
        guess = exercise.options[fields.number("guess", range(len(exercise.options)))]
    game = copy(exercise.start)
    for move in fields.items("moves", most=exercise.within):
        game = runner.answered(exercise, game)
        if runner.verdict(exercise, game):
            raise CardkitError("It has moves after the end of the step.")
        game.play(move)
    if fields.values.get("moves"):
        game = runner.answered(exercise, game)
    hints = fields.number("hints", range(HINT_STAGES + 1))
    return Unfinished(exercise, game, guess, hints, fields.flag("shown"))
