"""An exercise played out in words."""

from ..engine.cards import show
from . import runner
from .exercise import CardsExercise, Exercise, TableExercise


def played_out(exercise: Exercise) -> list[str]:
    """The solution, as the learner would see it happen. Raises if it does not work."""
    if isinstance(exercise, CardsExercise):
        return [f"You choose {show(exercise.answers[0])}."]
    assert isinstance(exercise, TableExercise)
    game = runner.solved(exercise)
    right = [f"{exercise.question} {option.say}." for option in runner.came_true(exercise, game)]
    return [*map(str, runner.story(exercise, game).events), *right]


def report(exercise: Exercise) -> list[str]:
    """What an author wants to know."""
    lines = [f"Task ({', '.join(exercise.teaches)}): {exercise.task}", *played_out(exercise)]
    if isinstance(exercise, TableExercise) and not runner.can_be_missed(exercise):
        lines.append("Note: no legal way to miss the goal was found.")
    return lines
