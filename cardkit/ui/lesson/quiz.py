"""The frame round a question that the engine found: its table, its answers and its verdict."""

from ...authoring.register import kit_of
from ...engine import Kit
from ...teaching import course
from ...teaching.moments import UNCITED
from ...teaching.questions import Question, has_its_own
from ...text import tr
from ..table.picture import unaided
from ..toolkit.faces import row
from ..toolkit.markup import Child, Html, button, join, tag
from .detour import way_there
from .dock import dock, replies
from .steps import WRONG
from .tracker import EVERYTHING, Tracker
from .watched import Watched
from .words import Words

_SPARKS = 12


class Quiz(Watched):
    """Subclasses call `_pose`, and write `_do_next`."""

    _root_class = "cardkit-screen cardkit-quiz"
    _reads: tuple[str, ...] = EVERYTHING
    _at_any_time = frozenset({"word"})
    _back = ""  # its name in a detour, if a wrong answer offers one

    def __init__(self, kit: Kit) -> None:
        super().__init__()
        self._kit = kit
        self._pose(None)

    @property
    def _tracker(self) -> Tracker:
        return Tracker(self._browser, self._kit.name)

    def _pose(self, question: Question | None, chosen: int | None = None) -> None:
        self._question, self._chosen = question, chosen
        self._words = Words(self._taught, self._browser)
        self._parts = (self._words,)
        self._browser.stamp += 1

    @property
    def _taught(self) -> str:
        return kit_of(self._kit.original).name

    @property
    def _is_right(self) -> bool:
        return self._question is not None and self._chosen == self._question.answer

    def _is_usual(self, question: Question) -> bool:
        return bool(question.game.rules == self._kit.house_rules) and not self._kit.changed

    def _mark(self, question: Question, chosen: int) -> None:
        """An answer has just been given."""
        if question.rule != UNCITED:
            (self._tracker.settle if self._is_right else self._tracker.owe)(question.rule)

    def _do_answer(self, option: str) -> None:
        question = self._question
        if question and self._chosen is None and option in map(str, range(len(question.options))):
            self._pose(question, int(option))
            self._mark(question, int(option))
            self._browser.say(" ".join(self._verdict_words(question)))

    # Drawing

    def _asking(self, question: Question, explains_words: bool = True) -> Html:
        asked = self._words.marked(question.asked) if explains_words else question.asked
        below = self._answers(question) if self._chosen is None else self._verdict(question)
        return join(
            tag("div.ck-task", tag("p", asked), data_key="task"),
            unaided(question.game, marks_turn=False),
            self._words.dock() or below,
        )

    def _answers(self, question: Question) -> Html:
        warning = not self._is_usual(question) and tag("b", tr("Play by the house rules."), " ")
        return tag(
            "div.ck-dock",
            tag("p.ck-aside", warning, tr("Choose one answer."), tabindex=-1, data_key="prompt"),
            replies(question.options, may_be_long=not has_its_own(self._kit)),
            data_key="dock",
        )

    def _verdict_words(self, question: Question) -> tuple[str, str, str]:
        """Right or wrong, then why, and after a miss the rule."""
        if self._is_right:
            return tr("Correct!"), question.explanation, ""
        game, answer = question.game, question.options[question.answer].rstrip(".")
        why = " ".join([tr("The answer is “{answer}”.", answer=answer), question.explanation])
        rule = game.kit.book_under(game.rules).rules.get(question.rule)
        if not rule or rule.in_plain_words.lower().rstrip(".") in why.lower():
            return tr(WRONG), why, ""
        return tr(WRONG), why, " ".join([tr("The rule:"), rule.in_plain_words])

    def _verdict(self, question: Question) -> Html:
        lead, why, rule = self._verdict_words(question)
        said = tag("p", tag("strong", lead), " ", why, tabindex=-1, data_key="prompt")
        onward = button(self._onward(), "next", kind="primary", data_focus=True, data_lingers=True)
        return dock(
            [said, rule and tag("p.ck-the-rule", self._words.marked(rule))],
            [self._way_to_the_step(question), onward],
            f".ck-verdict.ck-was-{'done' if self._is_right else 'missed'}",
        )

    def _onward(self) -> str:
        """What the button under a verdict says."""
        return tr("Next question")

    def _link(self, label: Child, target: str, primary: bool = False) -> Html:
        href, kind = self._browser.host.link(target), ".ck-primary" * primary
        return tag(f"a.ck-button{kind}", label, href=href, data_focus=primary)

    def _way_to_the_step(self, question: Question) -> Html | None:
        """A step teaches the usual rule, which a house rule may contradict."""
        is_due = self._back and not self._is_right and self._is_usual(question)
        target = is_due and self._step_for(question.rule)
        return self._link(tr("Learn this rule"), target) if target else None

    def _step_for(self, rule: str) -> str | None:
        return way_there(self._kit.name, rule, self._browser.host, self._back)

    def _poster(self, title: str, words: Child, festive: bool = False) -> Html:
        """What stands in the table's place while nothing is asked."""
        sparks = (tag("i", "♠♥♣♦"[n % 4], style=f"--n:{n}") for n in range(_SPARKS))
        emblem = row(course.course(self._taught).emblem, "full")
        return tag(
            "div.ck-poster" + ".ck-festive" * festive,
            tag("div.ck-emblem", festive and sparks, emblem, aria_hidden="true"),
            tag("h2", title, tabindex=-1, data_key="prompt"),
            tag("p", words),
            data_key=f"poster {festive}",
        )


def ways(label: str, links: list[Html]) -> Child:
    """Places to go back to, under a poster."""
    return links and tag("nav.ck-ways", tag("p", label), links, aria_label=label.rstrip(":"))
