"""A half-played step, as the browser keeps it. docs/saving.md describes the format."""

import json
from copy import copy
from typing import NamedTuple

from ..engine.errors import CardkitError
from ..engine.history import History
from ..engine.reading import read_saved
from ..games import open_text
from . import runner
from .exercise import Option, TableExercise
from .progress import HINT_STAGES

VERSION = 2


class Unfinished(NamedTuple):
    game: History
    guess: Option | None
    hints: int
    free_play: str = ""  # says what is on the table, when it is not the exercise


def save(exercise: TableExercise, now: Unfinished) -> str | None:
    """Only the learner's moves: the replies follow from them, and might name hidden cards."""
    if now.free_play:
        return json.dumps({"version": VERSION, "free_play": now.free_play, "game": now.game.code()})
    moves = list(map(str, runner.own_moves(exercise, now.game)))
    if not (moves or now.guess or now.hints):
        return None
    guess = now.guess and exercise.options.index(now.guess)
    return json.dumps({"version": VERSION, "moves": moves, "guess": guess, "hints": now.hints})


def restore(exercise: TableExercise, text: str) -> Unfinished:
    fields = read_saved(text, VERSION, ["moves", "guess", "hints", "free_play", "game"])
    if "game" in fields:
        return Unfinished(open_text(fields.values["game"]), None, 0, fields.text("free_play"))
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
    return Unfinished(game, guess, fields.number("hints", range(HINT_STAGES + 1)))
