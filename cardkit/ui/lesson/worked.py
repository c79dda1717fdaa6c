"""An exercise to read. It is no widget, so a notebook shows it even before it is run."""

from ...engine import Cards, write
from ...play import Controls, Deal, Scene, as_text, sketch
from ...teaching.exercise import CardsExercise, Exercise, QuestionExercise, TableExercise
from ...teaching.goals import LEARNER, Happens
from ...teaching.report import played_out
from ...teaching.runner import right_option
from ...text import ENGLISH, speaking, tr, translated
from ..toolkit.markup import Html, tag


class Solution:
    def __init__(self, exercise: Exercise) -> None:
        self._lines = played_out(exercise)

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_html_(self) -> str:
        return str(tag("div.prose", _folded(tr("Stuck? See one way, played out"), self._lines)))


class Picture:
    """What is asked, the cards, and then the answer, folded away."""

    def __init__(self, exercise: Exercise) -> None:
        self._asked, self._answer = exercise.task, played_out(exercise)
        self._choices: list[str] = []
        match exercise:
            case TableExercise():
                if right := right_option(exercise):
                    self._asked = exercise.question
                    self._choices = [option.say for option in exercise.options]
                    self._answer = [right.say, *self._answer[:-1]]
                self._rows, self._text = _table(exercise.start, not _asks_who_moves(exercise))
            case QuestionExercise(start=Deal() as start):
                self._rows, self._text = _table(start)
            case CardsExercise(cards=cards) | QuestionExercise(cards=cards):
                self._rows, self._text = _row(cards)
        if isinstance(exercise, QuestionExercise):
            self._choices = list(map(translated, exercise.choices))

    def __repr__(self) -> str:
        answer = (f"  {line}" for line in self._answer)
        fold = f"▸ {tr('The answer')}" if self._answer else ""
        lines = self._asked, self._text, " / ".join(self._choices), fold, *answer
        return "\n".join(filter(None, lines))

    def html(self) -> str:
        return str(
            tag(
                "div.prose.ck-exercise",
                tag("p", tag("b", self._asked)),
                Html(sketch.figure(self._rows, self._text)) if self._rows else None,
                self._choices and tag("ul", (tag("li", each) for each in self._choices)),
                self._answer and _folded(tr("The answer"), self._answer),
            )
        )

    _repr_html_ = html


def _folded(summary: str, lines: list[str]) -> Html:
    return tag("details", tag("summary", summary), (tag("p", line) for line in lines))


def _table(game: Deal, marks_turn: bool = True) -> tuple[list[sketch.Row], str]:
    """As the learner sees it with no aids, and the same in notation."""

    def scene() -> Scene:
        controls = Controls.of(game.kit).in_a_lesson(aids=False)
        seen = controls.scene(view := game.view(LEARNER), game.readers[LEARNER])
        asked = game.turn == LEARNER and controls.own_prompt(view, game.readers[LEARNER])
        seen = seen._replace(notes=(*seen.notes, asked)) if asked else seen
        return seen if marks_turn else seen._replace(turn=None)

    with speaking(ENGLISH):
        text = as_text(scene(), game.names, game.dealer)
    return sketch.of_scene(scene(), game.names, game.dealer), text


def _row(cards: Cards) -> tuple[list[sketch.Row], str]:
    return [sketch.Row("", [sketch.Bunch("", cards)])] if cards else [], write(cards)


def _asks_who_moves(exercise: TableExercise) -> bool:
    """Then a mark on the seat to act would be the answer."""
    kinds = {move.kind for move in exercise.start.legal}
    clauses = (clause for option in exercise.options for clause in option.goal.clauses)
    movers = {each.who for each in clauses if isinstance(each, Happens) and each.kind in kinds}
    return len(movers) > 1
