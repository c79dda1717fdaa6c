"""Opening an exercise: the widget that fits it."""

from ...teaching.exercise import CardsExercise, Exercise, QuestionExercise, TableExercise
from .asked import QuestionStep, ReadingStep
from .in_a_row import CardsStep
from .on_table import TableStep
from .steps import Step


def widget_for(exercise: Exercise, step: str | None = None) -> Step:
    if isinstance(exercise, CardsExercise):
        return CardsStep(exercise, step)
    if isinstance(exercise, QuestionExercise):
        return (QuestionStep if exercise.answer else ReadingStep)(exercise, step)
    assert isinstance(exercise, TableExercise)
    return TableStep(exercise, step)
