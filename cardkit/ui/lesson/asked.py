"""An exercise that asks a question, whose answer is a choice or a number."""

import json

from ...engine.cards import write
from ...engine.errors import CardkitError
from ...engine.language import translated
from ...engine.reading import at, read_saved
from ...engine.rulebook import Rulebook
from ...engine.wording import tr
from ...teaching.exercise import QuestionExercise
from ...teaching.goals import LEARNER
from ...teaching.numbers import LONGEST
from ...teaching.progress import HINT_STAGES
from ..table.picture import unaided
from ..toolkit.faces import face
from ..toolkit.markup import Child, Html, button, tag
from ..toolkit.page import Page
from .steps import AFRESH, CHECK, Step, Verdict


class QuestionStep(Step):
    _exercise: QuestionExercise

    def __init__(self, exercise: QuestionExercise, step: str | None) -> None:
        super().__init__(exercise, step)
        self._unreadable = ""  # why what was typed is no answer at all
        self._show()

    def __repr__(self) -> str:
        exercise = self._exercise
        seen = exercise.start.text(LEARNER).partition("\n")[2] if exercise.start else ""
        lines = self._heading(), seen, write(exercise.cards), " / ".join(exercise.choices)
        return "\n".join(filter(None, lines))

    def _keep(self) -> str | None:
        return json.dumps({"version": 1, "hints": self._hints}) if self._hints else None

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            with at(AFRESH):
                kept = read_saved(page.kept, 1, ["hints"])
                self._hints = kept.number("hints", range(HINT_STAGES + 1))

    def _book(self) -> Rulebook:
        start = self._exercise.start
        return start.kit.book_under(start.rules) if start else super()._book()

    def _top_words(self) -> Child:
        """The question stays, as a sum may have little to do with the rule."""
        return self._words.marked(self._task())

    def _cards(self) -> Child:
        if self._exercise.start:
            return unaided(self._exercise.start)
        cards = [face(card) for card in self._exercise.cards]
        return cards and tag("div.ck-felt.ck-spread.ck-full", cards)

    def _message(self) -> Html:
        if self._unreadable and not self._hint_open:
            return tag("p.ck-refusal", self._unreadable, role="alert", data_key="prompt")
        return super()._message()

    def _prompt(self) -> str:
        number = self._exercise.number
        if number is None:
            return tr("Choose an answer.")
        forms = tr(
            "Type a fraction, a decimal or a percentage." if number.tolerance else "Type a number."
        )
        return f"{forms} {number.how_near}"

    def _buttons(self) -> Child:
        if choices := self._exercise.choices:
            return [button(translated(each), "answer", n) for n, each in enumerate(choices)]
        plain = {"autocapitalize": "off", "dir": "ltr"}
        field = self._form.text("answer", tr("Your answer"), maxlength=LONGEST, **plain)
        check = button(tr(CHECK), "answer", kind="primary", data_with="answer")
        return tag("div.ck-entry", field.html, check)

    def _second_hint(self) -> str:
        return self._exercise.hint or tr("Read the question again, one part at a time.")

    def _show_me(self) -> None:
        self._judge(Verdict("shown", self._the_answer()))

    def _the_answer(self) -> str:
        answer = tr("The answer is {answer}.", answer=self._exercise.shown_answer)
        return f"{answer} {self._exercise.if_done}".strip()

    def _do_answer(self, given: str) -> None:
        exercise, self._unreadable = self._exercise, ""
        choices = {str(place): each for place, each in enumerate(exercise.choices)}
        if self._verdict or (choices and given not in choices):
            return
        given = choices.get(given, given.strip())
        try:
            right = exercise.number.accepts(given) if exercise.number else given == exercise.answer
        except CardkitError as error:
            self._unreadable = str(error)
            return
        if right:
            words = self._the_answer()
        else:
            self._count_a_miss()
            wrong = tr(
                "“{given}” is not the answer.", given=translated(given) if choices else given
            )
            words = f"{wrong} {exercise.if_missed}"
        self._judge(Verdict("done" if right else "missed", words.strip()))

    def _do_again(self, arg: str) -> None:
        if self._verdict and self._verdict.kind != "missed":  # a wrong number stays, to be mended
            self._form.clear()
        super()._do_again(arg)
        self._browser.say(self._exercise.task)
