"""A lesson's last screen: the rules that were missed come back, and then it sums up."""

from ...authoring.register import kit_for
from ...engine import at, fresh_seed
from ...formats.saved import SavedRecord
from ...formats.scenario import SEEDS
from ...teaching import course, questions
from ...teaching.attempt import MOST_OPTIONS
from ...teaching.course import Lesson
from ...teaching.questions import Question
from ...text import Message, Plural, tr
from ..toolkit.markup import Html, join, tag
from ..toolkit.page import Page
from .quiz import Quiz, ways

SAVED = SavedRecord(1, "rule seed chosen")
_TO_GO = Plural("{count} rule to go", "{count} rules to go")
_DONE = Plural("You have done {done} of {count} step.", "You have done {done} of {count} steps.")


class Review(Quiz):
    _screen_name = course.FINISH

    def __init__(self, lesson: Lesson) -> None:
        whole = course.course(lesson.game)
        self._lesson, self._seed = lesson, 0
        self._steps = lesson.core or lesson.extras
        self._keep_as = f"review-{lesson.notebook}"
        self._after = whole.lessons[whole.lessons.index(lesson) + 1 :]
        super().__init__(kit_for(whole.game))
        self._show()

    def __repr__(self) -> str:
        return "A rule that you missed in this lesson comes back here, with other cards."

    def _owed(self) -> list[str]:
        taught = dict.fromkeys(r for step in self._lesson.steps for r in course.rules_of(step))
        owed = [rule for rule in taught if rule in self._tracker.owed]
        askable = questions.askable(self._kit, self._kit.house_rules) if owed else []
        return [rule for rule in owed if rule in askable]

    def _greet(self, page: Page, new_view: bool) -> None:
        """Any panel may have written progress. What is on show stays while it has a purpose."""
        super()._greet(page, new_view)
        owed = self._owed()
        if self._question is None:
            if owed:
                self._ask(owed)
        elif self._chosen is None and self._question.rule not in owed:
            self._ask(owed)

    def _ask(self, owed: list[str]) -> None:
        self._pose(self._find(owed[0], fresh_seed()) if owed else None)

    def _find(self, rule: str, seed: int) -> Question:
        self._seed = seed
        return questions.find(self._kit, self._kit.house_rules, rule, seed)

    def _do_next(self, arg: str) -> None:
        if self._question and self._chosen is not None:
            just_asked = self._question.rule  # its rule was on show a moment ago, so it waits
            self._ask(sorted(self._owed(), key=lambda rule: rule == just_asked))
            self._browser.say(self._question.asked if self._question else " ".join(self._summary()))

    # Keeping

    def _keep(self) -> str | None:
        if self._question is None:
            return None
        return SAVED.write(rule=self._question.rule, seed=self._seed, chosen=self._chosen)

    def _arrive(self, page: Page) -> None:
        if page.kept is not None and not page.is_new_visit:
            with at(Message("Your last practice could not be opened, so it starts afresh")):
                kept = SAVED.read(page.kept)
                chosen = kept.number("chosen", range(MOST_OPTIONS)) if "chosen" in kept else None
                self._pose(self._find(kept.text("rule"), kept.number("seed", SEEDS)), chosen)

    # Drawing

    def _draw(self) -> Html:
        if self._question is None:
            return self._ending()
        left = len({*self._owed(), self._question.rule})
        to_go = tag("span", tr(_TO_GO, count=left))
        head = tag("div.ck-quiz-head", tag("strong", tr("Once more")), to_go)
        return join(head, self._asking(self._question))

    def _onward(self) -> str:
        return tr("Next question" if self._owed() else "Finish")

    def _left(self) -> list[str]:
        return [step for step in self._steps if not self._tracker.is_done(step)]

    def _summary(self) -> tuple[str, str]:
        steps, left = len(self._steps), len(self._left())
        if not left:
            praise = tr("You did every step of “{lesson}”.", lesson=self._lesson.title)
            return tr("Lesson complete!"), praise
        return tr("Not finished yet"), tr(_DONE, done=steps - left, count=steps)

    def _ending(self) -> Html:
        left = self._left()
        onward = [
            self._link(tr("Next: {lesson}", lesson=each.title), each.page, primary=not left)
            for each in self._after[:1]
        ]
        extras = [step for step in self._lesson.extras if not self._tracker.is_done(step)]
        label = tr("Still to do:" if left else "Extra, if you like:")
        return join(
            self._poster(*self._summary(), festive=not left),
            ways(label, [self._way_to(step) for step in left or extras]),
            tag("div.ck-replies", onward),
        )

    def _way_to(self, step: str) -> Html:
        number = self._lesson.steps.index(step) + 1
        title = course.title_of(step) or self._lesson.title
        if not self._browser.host.links_pages:
            return tag("span", f"{number}. {title}")
        return self._link(f"{number}. {title}", f"#step-{number}")
