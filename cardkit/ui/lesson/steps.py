"""The frame round any exercise: its task, its hints, its verdict and our ruling."""

import zlib

from ...engine.rulebook import Rule, Rulebook
from ...teaching import course
from ...teaching.exercise import Exercise
from ...teaching.progress import HINT_STAGES, KEY_PREFIX, Record
from ...teaching.runner import Verdict
from ..toolkit.markup import Child, Html, button, tag
from ..toolkit.panel import Panel
from .tracker import Tracker

NO_WAY = "There seems to be no way from here. Press Start again."
_DONE = "You reached the goal."
_MISSED = "That is allowed, but it does not reach the goal."


def _in_short(rule: Rule) -> str:
    """A house rule may leave the gist as it was, so a changed rule is given whole."""
    words = f"{rule.tradition} {rule.ruling}".strip() if rule.house_rule else f"{rule.gist}."
    return f"Rule {rule.number}: {words}"


class Step(Panel):
    """Subclasses write `_worked_hint` and `_do_again`, and call `_judge` as the learner acts."""

    _root_class = "cardkit-table cardkit-step"
    _at_any_time = frozenset({"hint", "again", "house_rule"})

    def __init__(self, exercise: Exercise, step: str | None) -> None:
        super().__init__()
        self._tracker = Tracker(self._browser)
        self._exercise = exercise
        self._step = step  # None for somebody's own exercise, which leaves no record
        self._reads = (KEY_PREFIX + step,) if step else ()
        self._keep_as = f"step-{step or zlib.crc32(self._heading().encode())}"
        self._hints = 0
        self._verdict: Verdict = None

    @property
    def _record(self) -> Record:
        return self._tracker.record(self._step or "")

    def _note(self, done: bool = False, failed: bool = False) -> None:
        before = self._record
        if self._step and not before.done:
            after = Record(done, max(before.hints, self._hints), before.fails + failed)
            self._tracker.save(self._step, after)

    def _judge(self, verdict: Verdict, guessed_wrong: bool = False) -> None:
        self._verdict = verdict
        self._note(done=verdict == "done", failed=verdict == "missed" or guessed_wrong)
        if verdict:
            self._browser.say(" ".join(self._verdict_words()))
            self._browser.scroll_to("dock")

    def _heading(self) -> str:
        title = self._exercise.title or "Exercise"
        return f"{title}{'' if title[-1] in '.!?' else '.'} {self._exercise.task}"

    # Drawing

    def _task(self, words: str = "") -> Html:
        return tag(
            "p.ck-task",
            tag("strong", words or self._exercise.task),
            self._record.done and tag("span.ck-done", "✓ Done"),
            data_key="task",
        )

    def _verdict_words(self) -> tuple[str, str]:
        if self._verdict == "done":
            return "Well done!", self._authored_praise() or _DONE
        return "Not quite.", self._exercise.if_missed or _MISSED

    def _authored_praise(self) -> str:
        return self._exercise.if_done

    def _verdict_dock(self, remark: Child = None, more: Child = None) -> Html:
        lead, words = self._verdict_words()
        done = self._verdict == "done"
        label, kind = ("Replay", "") if done else ("Try again", "primary")
        again = button(label, "again", kind=kind, data_focus=True)
        return tag(
            f"div.ck-dock.ck-verdict.ck-was-{self._verdict}",
            tag("p", tag("strong", lead), " ", words, tabindex=-1, data_key="prompt"),
            remark,
            tag("div.ck-buttons", done and self._onward(), more, again, data_key="buttons"),
            data_key="dock",
        )

    def _onward(self) -> Html | None:
        host = self._browser.host
        if not (self._step and host.links_pages):
            return None
        target = course.following(self._step)
        label = "Next step" if target.startswith("#") else "Next lesson"
        return tag("a.ck-button.ck-primary", label, href=host.link(target), data_focus=True)

    def _help(self, can_restart: bool) -> Html:
        labels = ["Hint", "Another hint", "Show me"]
        has_more = self._hints < HINT_STAGES and not (self._hints and NO_WAY in self._hint_lines())
        more = has_more and button(labels[self._hints], "hint", kind="quiet")
        restart = can_restart and button("Start again", "again", kind="quiet")
        return tag(
            "div.ck-help",
            self._hints > 0 and tag("div.ck-hint", self._hint(), data_key="hint"),
            tag("div.ck-buttons", more, restart, self._what_if(), data_key="help buttons"),
            data_key="help",
        )

    def _what_if(self) -> Child:
        """A way into the editor, for a step that has a position."""
        return None

    def _hint(self) -> Child:
        return (tag("p", line) for line in self._hint_lines())

    def _hint_lines(self) -> list[str]:
        """The rule, then the cards, then the move."""
        if self._hints == 1 and self._exercise.teaches:
            return [_in_short(self._book().rules[number]) for number in self._exercise.teaches]
        if self._hints == 2 and (hint := self._authored_hint()):
            return [hint]
        return [self._worked_hint(whole=self._hints == HINT_STAGES)]

    def _book(self) -> Rulebook:
        return self._exercise.kit.book

    def _authored_hint(self) -> str:
        return self._exercise.hint

    def _worked_hint(self, whole: bool) -> str:
        """What to do next, or only which cards to look at."""
        raise NotImplementedError

    def _ruling(self, house_rule: str = "") -> Html | None:
        """Where the tradition is silent about the one rule that this step teaches."""
        book, numbers = self._book(), self._exercise.teaches
        if house_rule:
            numbers = tuple(book.house_rules[house_rule].changes[:1])
        ruling = len(numbers) == 1 and book.rules[numbers[0]].ruling
        if not (ruling or house_rule):
            return None
        title = (
            f"Our ruling on {numbers[0]}" if ruling else f"Other ways to play {' '.join(numbers)}"
        )
        return tag(
            "details.ck-our-ruling",
            tag("summary", title, bool(ruling and house_rule) and ", and a house rule to try"),
            bool(ruling) and tag("p", "The tradition leaves gaps, so we decided: ", ruling),
            house_rule
            and [
                tag("p", self._switched(house_rule)),
                button("Try the house rule", "house_rule"),
            ],
            data_key="ruling",
        )

    def _switched(self, house_rule: str) -> str:
        """What changes when it is switched: back to the usual, if this step plays by it."""
        usual = self._exercise.kit.book
        house = usual.house_rules[house_rule]
        if house.changes and self._book().rules[number := house.changes[0]].house_rule:
            return f"Without the house rule: {usual.rules[number].gist}."
        return f"With the house rule: {house.when_changed}"

    # Presses

    def _do_hint(self, arg: str) -> None:
        self._hints = min(self._hints + 1, HINT_STAGES)
        self._note()
        self._browser.say(" ".join(self._hint_lines()))
        self._browser.scroll_to("help")
