"""The questions that end a course. The attempt is an entry on the device, which all tabs follow."""

from functools import lru_cache

from ...authoring.register import kit_for
from ...engine import Kit, at, derive, fresh_seed
from ...teaching import course, exam
from ...teaching.attempt import KEY_PREFIX, Attempt, read_attempt
from ...teaching.exam import PASS_MARK, SIZE
from ...teaching.questions import Question
from ...text import Language, Message, Sense, current, tr
from ..toolkit.links import relative_link
from ..toolkit.markup import Html, button, join, tag
from ..toolkit.page import Page
from .quiz import Quiz, ways
from .tracker import EVERYTHING

_START = Sense("Start", "a button that begins the check")


@lru_cache(maxsize=2)
def _paper(kit: Kit, seed: int, language: Language) -> list[Question]:
    """The language is there for the cache's sake, as the questions are worded in it."""
    return exam.paper(kit, seed)


class Check(Quiz):
    _back = "check"

    def __init__(self, game: str) -> None:
        kit = kit_for(game)
        self._step, self._key = course.course(kit.name).check, KEY_PREFIX + kit.name
        self._reads, self._screen_name = (*EVERYTHING, self._key), self._step
        self._attempt: Attempt | None = None
        self._reported: str | None = None  # the entry, as the browser last told of it
        super().__init__(kit)
        self._show()

    def __repr__(self) -> str:
        return f"The {self._kit.book.title} check: {SIZE} questions, and {PASS_MARK} right to pass."

    def _greet(self, page: Page, new_view: bool) -> None:
        """Follow only a change, so that a browser that stores nothing undoes no answer."""
        super()._greet(page, new_view)
        entry, before = page.stored.get(self._key), self._reported
        self._reported = entry
        if entry != before:
            with at(Message("Your last check could not be opened")):
                self._turn_to(read_attempt(entry) if entry else None)

    def _turn_to(self, attempt: Attempt | None) -> None:
        if attempt == self._attempt:
            return
        if attempt and attempt.place < SIZE:
            self._pose(_paper(self._kit, attempt.seed, current())[attempt.place], attempt.chosen)
        else:
            self._pose(None)
        self._attempt = attempt

    def _go_on(self, attempt: Attempt) -> None:
        self._turn_to(attempt)
        self._browser.store(self._key, attempt.entry())

    def _mark(self, question: Question, chosen: int) -> None:
        assert self._attempt
        super()._mark(question, chosen)
        self._go_on(attempt := self._attempt.answered(chosen, self._is_right))
        record = self._tracker.record(self._step)
        if attempt.is_marked and not record.done:
            fails = record.fails + (not attempt.passed)
            self._tracker.save(self._step, record._replace(done=attempt.passed, fails=fails))

    def _do_start(self, arg: str) -> None:
        if self._question is None:
            self._go_on(Attempt(derive(fresh_seed(), fresh_seed())))
            self._announce()

    def _do_next(self, arg: str) -> None:
        if self._attempt and self._chosen is not None:
            self._go_on(self._attempt._replace(chosen=None))
            self._announce()

    def _announce(self) -> None:
        asked = self._question and f"{self._place()}. {self._question.asked}"
        self._browser.say(asked or " ".join(self._summary()))

    # Drawing

    def _draw(self) -> Html:
        title = tag("h1", tr("{game} check", game=self._kit.book.title))
        marks = self._attempt.marks if self._attempt else ()
        dots = [tag("i.ck-hit" if right else "i.ck-miss") for right in marks]
        dots += [tag("i")] * (SIZE - len(marks))
        said = tr("{right} right, {wrong} wrong", right=sum(marks), wrong=marks.count(False))
        head = tag(
            "div.ck-quiz-head",
            title,
            self._attempt and tag("span.ck-marks", dots, role="img", aria_label=said),
            self._question and tag("span", self._place()),
        )
        if self._question is None:
            return join(head, self._tracker.notice(), self._between())
        # What a word means may be the very thing that is asked.
        return join(head, self._asking(self._question, explains_words=self._chosen is not None))

    def _place(self) -> str:
        assert self._attempt
        return tr("{number} of {total}", number=self._attempt.place + 1, total=SIZE)

    def _onward(self) -> str:
        assert self._attempt
        return tr("See your result" if self._attempt.is_marked else "Next question")

    @property
    def _has_passed(self) -> bool:
        return self._attempt.passed if self._attempt else self._tracker.is_done(self._step)

    def _summary(self) -> tuple[str, str]:
        game = self._kit.book.title
        if self._has_passed:
            title, words = tr("You passed!"), tr("You know how to play {game}.", game=game)
        elif self._attempt is None:
            title = tr("Do you know {game}?", game=game)
            words = tr(
                "{total} questions, no hints. Get {mark} right to pass.", total=SIZE, mark=PASS_MARK
            )
        elif self._tracker.is_done(self._step):
            title, words = tr("Not this time"), tr("Your earlier pass still counts.")
        else:
            title, words = tr("Not passed yet"), tr("You need {mark}.", mark=PASS_MARK)
        if self._attempt is None:
            return title, words
        score = tr("You got {right} of {total} right.", right=sum(self._attempt.marks), total=SIZE)
        return title, f"{score} {words}"

    def _between(self) -> Html:
        """Before the first attempt, and after each."""
        passed, game = self._has_passed, self._kit.name
        again = tr("Try a new check" if passed or self._attempt else _START)
        kind = "" if passed else "primary"
        start = button(again, "start", kind=kind, data_focus=not passed, data_lingers=True)
        if passed:
            label = tr("Play {game}", game=self._kit.book.title)
            play = self._link(label, relative_link("play.ipynb", new=game), True)
            pages = (each.page for each in course.course(game).lessons)
            puzzles = (self._link(tr("Try the puzzles"), to) for to in pages if "-puzzles." in to)
            buttons = [play, *puzzles, start]
        else:
            practice = relative_link("practice.ipynb", new=game)
            buttons = [start, self._link(tr("Practise first"), practice)]
        return join(
            self._poster(*self._summary(), festive=passed),
            ways(tr("Learn what you missed:"), self._missed()),
            tag("div.ck-replies", buttons, data_key="buttons"),
        )

    def _missed(self) -> list[Html]:
        if self._attempt is None or all(self._attempt.marks):
            return []
        paper = _paper(self._kit, self._attempt.seed, current())
        marked = zip(paper, self._attempt.marks, strict=True)
        steps = {each.rule: self._step_for(each.rule) for each, right in marked if not right}
        named = {number: rule.called for number, rule in self._kit.book.rules.items()}
        return [self._link(named[rule], step) for rule, step in steps.items() if step]
