"""An exercise played out in words."""

from collections.abc import Iterator
from math import ceil

from ..engine import in_words, show
from ..play import Deal
from ..text import N_, quote, tr
from . import runner, wording
from .exercise import CardsExercise, Exercise, QuestionExercise, TableExercise

_MOST_LISTED = 4  # lines of play


class Caution(str):
    """A line of a report that an author should not overlook."""


def played_out(exercise: Exercise) -> list[str]:
    """The solution, as the learner would see it happen. Raises if it does not work."""
    if isinstance(exercise, CardsExercise):
        return [tr("You choose {cards}.", cards=show(exercise.answers[0]))]
    if isinstance(exercise, QuestionExercise):
        how_near = [exercise.number.how_near] if exercise.number else []
        answer = tr("The answer is {answer}.", answer=exercise.shown_answer)
        return [answer, *how_near] if exercise.answer else []
    assert isinstance(exercise, TableExercise)
    game = runner.solved(exercise)
    right = [f"{exercise.question} {option.say}." for option in runner.came_true(exercise, game)]
    return [*map(str, runner.story(exercise, game).events), *right]


def report(exercise: Exercise) -> list[str]:
    """What an author wants to know."""
    cited = f" ({', '.join(exercise.teaches)})" if exercise.teaches else ""
    lines = [tr("Task{rules}: {task}", rules=cited, task=exercise.task), *played_out(exercise)]
    if isinstance(exercise, TableExercise):
        endings = runner.some_endings(exercise)
        lines += _unmade_replies(exercise, endings)
        lines += _notes(exercise, runner.cut_where_lost(exercise, endings))
    number = exercise.number if isinstance(exercise, QuestionExercise) else None
    if number and number.tolerance >= abs(number.value) > 0:
        words = tr("Warning: the tolerance is as big as the answer, so even 0 counts as right.")
        lines.append(Caution(words))
    return lines


def _unmade_replies(exercise: TableExercise, endings: list[Deal]) -> Iterator[str]:
    made = {str(move).lower() for game in endings for move in runner.replies_made(exercise, game)}
    if len(endings) < runner.MOST_LINES:
        never = N_("Warning: the reply {move} is never made, however the learner plays.")
    else:
        never = N_("Warning: the reply {move} is never made, in the {count} games tried.")
    advice = tr("Check that somebody gets a turn on which it is allowed.")
    for move in dict.fromkeys(exercise.replies):
        if str(move).lower() not in made:
            yield Caution(f"{tr(never, move=quote(move), count=len(endings))} {advice}")


def _notes(exercise: TableExercise, endings: list[Deal]) -> Iterator[str]:
    """Only the author can tell whether a verdict is true of every try that gets it."""
    missed = [game for game in endings if runner.verdict(exercise, game) != "done"]
    others = [game for game in endings[1:] if runner.verdict(exercise, game) == "done"]
    if praised := [game for game in others if wording.authored_praise(exercise, game)]:
        moves = _listed(exercise, praised)
        yield tr("Note: if_done must also be true after: {moves}.", moves=moves)
    if not missed:
        yield tr("Note: no legal way to miss the goal was found.")
    said = [wording.authored_miss(exercise, game) for game in missed]
    for words in filter(None, dict.fromkeys(said)):
        games = [game for game, each in zip(missed, said, strict=True) if each == words]
        name = "if_missed" if words == exercise.if_missed else quote(words)
        moves = _listed(exercise, games)
        yield tr("Note: {text} must be true after: {moves}.", text=name, moves=moves)


def _listed(exercise: TableExercise, games: list[Deal]) -> str:
    """Lines of play, taken evenly from the list, as neighbours in it are much alike."""
    shown = games[:: ceil(len(games) / _MOST_LISTED)]
    lines = "; ".join(_line(exercise, game) for game in shown)
    return tr("{moves}; and others", moves=lines) if len(shown) < len(games) else lines


def _line(exercise: TableExercise, game: Deal) -> str:
    line = ""
    for move in runner.own_moves(exercise, game):
        words = in_words(move, exercise.kit.forms)
        line = tr("{moves}, then {move}", moves=line, move=words) if line else words
    return line
