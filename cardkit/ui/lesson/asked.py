"""An exercise that asks a question, whose answer is a choice or a number."""

from typing import Any

from ...engine import CardkitError, Rulebook, write
from ...formats.reading import Fields
from ...teaching.exercise import QuestionExercise
from ...teaching.goals import LEARNER
from ...teaching.numbers import LONGEST
from ...text import tr, translated
from ..table.picture import unaided
from ..toolkit.faces import face
from ..toolkit.markup import Child, Html, button, tag
from .dock import dock, replies
from .steps import CHECK, Step, Verdict

_A_WORD_OR_TWO = 16  # characters


class QuestionStep(Step):
    _exercise: QuestionExercise
    _try_keys = ("given",)

    def __init__(self, exercise: QuestionExercise, step: str | None) -> None:
        super().__init__(exercise, step)
        self._given = ""  # the last answer: what was typed, or a choice as its author wrote it
        self._unreadable = ""  # why what was typed is no answer at all
        self._show()

    def __repr__(self) -> str:
        exercise = self._exercise
        seen = exercise.start.text(LEARNER).partition("\n")[2] if exercise.start else ""
        lines = self._heading(), seen, write(exercise.cards), " / ".join(exercise.choices)
        return "\n".join(filter(None, lines))

    def _spell_the_try(self) -> dict[str, Any]:
        return {"given": self._given} if self._verdict else {}

    def _resume(self, kept: Fields, verdict: str) -> None:
        """Not marked again, as "5 dari 13" is a number in only one language."""
        self._given = kept.text("given")
        if verdict == "missed":
            self._verdict = self._wrong()
        elif verdict:
            self._verdict = Verdict("done" if verdict == "done" else "shown", self._the_answer())

    def _book(self) -> Rulebook:
        start = self._exercise.start
        return start.kit.book_under(start.rules) if start else super()._book()

    def _top_words(self) -> Child:
        """The question stays, as a sum may have little to do with the rule."""
        return self._words.marked(self._task())

    def _cards(self) -> Child:
        if self._exercise.start:
            return unaided(self._exercise.start, tells=bool(self._exercise.answer))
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
            labels = list(map(translated, choices))
            if max(map(len, labels)) > _A_WORD_OR_TWO:
                return replies(labels, may_be_long=True)
            return [button(label, "answer", n, data_one_of=True) for n, label in enumerate(labels)]
        plain = {"autocapitalize": "off", "dir": "ltr"}
        field = self._form.text("answer", tr("Your answer"), maxlength=LONGEST, **plain)
        check = button(tr(CHECK), "answer", kind="primary", data_with="answer")
        return tag("div.ck-entry", field.html, check)

    def _second_hint(self) -> str:
        return self._exercise.hint or tr("Read the question again, one part at a time.")

    def _show_me(self) -> None:
        self._judge(Verdict("shown", self._the_answer()))

    def _the_answer(self) -> str:
        shown = self._exercise.shown_answer
        is_a_sentence = self._exercise.choices and shown.count(" ") > 1
        answer = tr(
            "The answer is “{answer}”." if is_a_sentence else "The answer is {answer}.",
            answer=shown,
        )
        return f"{answer} {self._exercise.if_done}".strip()

    def _wrong(self) -> Verdict:
        given = translated(self._given) if self._exercise.choices else self._given
        words = tr("“{given}” is not the answer.", given=given)
        return Verdict("missed", f"{words} {self._exercise.if_missed}".strip())

    def _do_answer(self, given: str) -> None:
        exercise, self._unreadable = self._exercise, ""
        choices = {str(place): each for place, each in enumerate(exercise.choices)}
        given = given if exercise.answer else ""
        if self._verdict or (choices and given not in choices):
            return
        given = choices.get(given, given.strip())
        try:
            right = exercise.number.accepts(given) if exercise.number else given == exercise.answer
        except CardkitError as error:
            self._unreadable = str(error)
            return
        self._given = given
        self._judge(Verdict("done", self._the_answer()) if right else self._wrong())

    def _start_again(self) -> None:
        if self._verdict and self._verdict.kind != "missed":  # a wrong number stays, to be mended
            self._form.clear()
        super()._start_again()


class ReadingStep(QuestionStep):
    """Nothing is asked, so it is done once the learner says so."""

    def _dock(self) -> Html:
        read = button(tr("I have read it"), "answer", kind="primary", data_focus=True)
        words = tr("Read this, and look at the table.") if not self._verdict else tr("Well done!")
        prompt = tag("p.ck-prompt", words, tabindex=-1, data_key="prompt")
        return dock(prompt, self._onward() if self._verdict else read)

    def _help(self) -> Html:
        return Html()

    def _the_answer(self) -> str:
        return ""
