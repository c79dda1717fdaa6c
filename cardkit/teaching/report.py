"""An exercise played out in words."""

from collections.abc import Iterator
from math import ceil

from ..engine.cards import show
from ..engine.errors import quote
from ..engine.history import History
from ..engine.moves import in_words
from . import runner, wording
from .exercise import CardsExercise, Exercise, QuestionExercise, TableExercise

_MOST_LISTED = 4  # lines of play


def played_out(exercise: Exercise) -> list[str]:
    """The solution, as the learner would see it happen. Raises if it does not work."""
    if isinstance(exercise, CardsExercise):
        return [f"You choose {show(exercise.answers[0])}."]
    if isinstance(exercise, QuestionExercise):
        how_near = [exercise.number.how_near] if exercise.number else []
        return [f"The answer is {exercise.answer}.", *how_near]
    assert isinstance(exercise, TableExercise)
    game = runner.solved(exercise)
    right = [f"{exercise.question} {option.say}." for option in runner.came_true(exercise, game)]
    return [*map(str, runner.story(exercise, game).events), *right]


def report(exercise: Exercise) -> list[str]:
    """What an author wants to know."""
    cited = f" ({', '.join(exercise.teaches)})" if exercise.teaches else ""
    lines = [f"Task{cited}: {exercise.task}", *played_out(exercise)]
    if isinstance(exercise, TableExercise):
        endings = runner.some_endings(exercise)
        lines += _unmade_replies(exercise, endings)
        lines += _notes(exercise, runner.cut_where_lost(exercise, endings))
    number = exercise.number if isinstance(exercise, QuestionExercise) else None
    if number and number.tolerance >= abs(number.value) > 0:
        lines.append("Warning: the tolerance is as big as the answer, so even 0 counts as right.")
    return lines


def _unmade_replies(exercise: TableExercise, endings: list[History]) -> Iterator[str]:
    made = {str(move).lower() for game in endings for move in runner.replies_made(exercise, game)}
    tried_all = len(endings) < runner.MOST_LINES
    when = "however the learner plays" if tried_all else f"in the {len(endings)} games tried"
    for move in dict.fromkeys(exercise.replies):
        if str(move).lower() not in made:
            yield (
                f"Warning: the reply {quote(move)} is never made, {when}. "
                "Check that somebody gets a turn on which it is allowed."
            )


def _notes(exercise: TableExercise, endings: list[History]) -> Iterator[str]:
    """Only the author can tell whether a verdict is true of every try that gets it."""
    missed = [game for game in endings if runner.verdict(exercise, game) != "done"]
    others = [game for game in endings[1:] if runner.verdict(exercise, game) == "done"]
    if praised := [game for game in others if wording.authored_praise(exercise, game)]:
        yield f"Note: if_done must also be true after: {_listed(exercise, praised)}."
    if not missed:
        yield "Note: no legal way to miss the goal was found."
    said = [wording.authored_miss(exercise, game) for game in missed]
    for words in filter(None, dict.fromkeys(said)):
        games = [game for game, each in zip(missed, said, strict=True) if each == words]
        name = "if_missed" if words == exercise.if_missed else quote(words)
        yield f"Note: {name} must be true after: {_listed(exercise, games)}."


def _listed(exercise: TableExercise, games: list[History]) -> str:
    """Lines of play, taken evenly from the list, as neighbours in it are much alike."""
    shown = games[:: ceil(len(games) / _MOST_LISTED)]
    lines = [
        ", then ".join(in_words(move, exercise.kit.forms) for move in runner.own_moves(exercise, g))
        for g in shown
    ]
    return "; ".join(lines) + ("; and others" if len(shown) < len(games) else "")
