"""The frame round any exercise: its task, its hints and its verdict, all on one screen."""

import zlib
from typing import Any, ClassVar, Literal, NamedTuple

from ...authoring import material
from ...engine import Rulebook, at
from ...formats.reading import Fields
from ...formats.saved import SavedRecord
from ...teaching import course, owed
from ...teaching.exercise import Exercise
from ...teaching.progress import HINT_STAGES, KEY_PREFIX, Record
from ...teaching.questions import askable
from ...text import ENGLISH, N_, Message, Sense, speaking, tr
from ..toolkit.host import app_address
from ..toolkit.markup import Child, Html, button, join, tag
from ..toolkit.page import Page
from . import detour, further
from .dock import dock
from .tracker import Tracker
from .watched import Watched
from .words import Words
from .worked import Picture

SAVED = SavedRecord(4, "hints hint_open reading verdict")
_AFRESH = Message("Your last try at this step could not be opened, so it starts afresh")
WRONG = N_("Not correct.")
CHECK = Sense("Check", "a button that marks an answer")
_REPLAY = Sense("Replay", "a button that sets a finished step again")
_LEADS = {"done": N_("Well done!"), "missed": WRONG, "shown": N_("That is how it goes.")}


class Verdict(NamedTuple):
    kind: Literal["done", "missed", "shown"]
    words: str
    gives_it_away: bool = False  # is the answer known now, so that another try proves little?

    def __str__(self) -> str:
        return f"{tr(_LEADS[self.kind])} {self.words}"


def shown() -> Verdict:
    return Verdict("shown", tr("Now do it yourself."))


class Step(Watched):
    """Subclasses write the methods that raise, and call `_judge` as the learner acts."""

    _root_class = "cardkit-table cardkit-step cardkit-screen"
    _at_any_time = frozenset({"hint", "again", "house_rule", "word", "read"})
    _try_keys: ClassVar[tuple[str, ...]]  # what `_spell_the_try` may give

    def __init__(self, exercise: Exercise, step: str | None) -> None:
        super().__init__()
        self._tracker = Tracker(self._browser, exercise.kit.name)
        self._words = Words(exercise.kit.name, self._browser)
        self._parts = (self._words,)
        self._exercise = exercise
        self._step = step if step and course.has_a_file(step) else None  # of a course
        self._screen_name = step or ""  # what its record is kept under, if it leaves one
        rules = (
            owed.KEY_PREFIX + owed.prefix_of(exercise.kit.name) + rule for rule in exercise.teaches
        )
        self._reads = (KEY_PREFIX + step, *rules) if step else ()
        with speaking(ENGLISH):
            self._keep_as = f"step-{self._step or zlib.crc32(self._heading().encode())}"
        self._hints = 0  # the furthest stage reached
        self._hint_open = 0
        self._reading = False  # is the further reading open?
        self._verdict: Verdict | None = None

    def _cards(self) -> Child:
        """The table, or whatever else there is to look at."""
        raise NotImplementedError

    def _prompt(self) -> str:
        raise NotImplementedError

    def _buttons(self) -> Child:
        raise NotImplementedError

    def _second_hint(self) -> str:
        raise NotImplementedError

    def _show_me(self) -> None:
        raise NotImplementedError

    def _spell_the_try(self) -> dict[str, Any]:
        """What the learner has done, in no language. Nothing, if they have not begun."""
        raise NotImplementedError

    def _resume(self, kept: Fields, verdict: str) -> None:
        """Take up a try. If it had a verdict of some kind, word that again, and count nothing."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """A notebook also stores the exercise as a picture, for a reader who has no kernel."""
        data, metadata = super()._repr_mimebundle_(**options)
        if not app_address():
            still = Picture(self._exercise)
            data |= {"text/plain": repr(still), "text/html": still.html()}
        return data, metadata

    def _heading(self, task: str = "") -> str:
        title = self._exercise.title or "Exercise"
        return f"{title}{'' if title[-1] in '.!?' else '.'} {task or self._exercise.task}"

    def _task(self) -> str:
        return self._exercise.task

    def _book(self) -> Rulebook:
        return self._exercise.kit.book

    # The record

    @property
    def _record(self) -> Record:
        return self._tracker.record(self._screen_name)

    def _note(self, done: bool = False, failed: bool = False) -> None:
        before = self._record
        if self._screen_name and not before.done:
            after = Record(done, max(before.hints, self._hints), before.fails + failed)
            self._tracker.save(self._screen_name, after)

    def _refusals(self, count: int) -> int | None:
        return 0 if self._record.done else count

    def _owe(self, rule: str | None = None) -> None:
        """The step's first rule is to come back, unless another that it teaches was broken."""
        kit, teaches = self._exercise.kit, self._exercise.teaches
        if self._step and teaches and not self._record.done:
            due = rule if rule and rule in teaches else teaches[0]
            if due in askable(kit, kit.house_rules):  # or it could never be settled
                self._tracker.owe(due)

    def _count_a_miss(self, rule: str | None = None) -> None:
        self._owe(rule)
        self._note(failed=True)

    def _judge(self, verdict: Verdict, broken: str | None = None) -> None:
        """`broken` is the rule, if one refused the learner's move."""
        if verdict.kind == "missed" and not verdict.gives_it_away:  # a guess counts when made
            self._count_a_miss(broken)
        self._verdict, self._hint_open = verdict, 0
        self._note(done=verdict.kind == "done")
        self._browser.stamp += 1
        self._browser.say(str(verdict))
        self._browser.scroll_to("dock")

    # Keeping

    @property
    def _saved(self) -> SavedRecord:
        return SAVED._replace(keys=" ".join([SAVED.keys, *self._try_keys]))

    def _keep(self) -> str | None:
        frame = self._hints, self._hint_open, self._reading, self._verdict and self._verdict.kind
        kept = {key: value for key, value in zip(SAVED.keys.split(), frame, strict=True) if value}
        kept |= self._spell_the_try()
        return self._saved.write(**kept) if kept else None

    def _arrive(self, page: Page) -> None:
        """A refresh brings back the screen. A later visit goes on only with a try that is open."""
        if page.kept is None:
            return
        with at(_AFRESH):
            kept = self._saved.read(page.kept)
            verdict = kept.choice("verdict", _LEADS) if "verdict" in kept else ""
            self._hints = kept.number("hints", range(HINT_STAGES + 1))
            self._resume(kept, verdict)
            if not page.is_new_visit:
                self._hint_open = kept.number("hint_open", range(HINT_STAGES))
                self._reading = kept.flag("reading")
            elif verdict:
                self._start_again()

    # Drawing

    def _draw(self) -> Html:
        top = tag("div.ck-task", tag("p", self._top_words()), data_key="task")
        if self._reading:
            return join(top, further.reading(self._exercise, self._book(), self._ways_further()))
        below = self._words.dock() or self._dock()
        return join(top, self._cards(), below, not self._verdict and self._help())

    def _top_words(self) -> Child:
        """The task first, and the rule once it has been answered."""
        teaches, verdict = self._exercise.teaches, self._verdict
        if len(teaches) == 1 and verdict and (verdict.kind == "done" or verdict.gives_it_away):
            rule = self._book().rules[teaches[0]].in_plain_words
            return tag("b.ck-label", tr("The rule:"), " "), self._words.marked(rule)
        return self._words.marked(self._task())

    def _dock(self) -> Html:
        if self._verdict:
            return self._verdict_dock(self._verdict)
        return dock(self._message(), self._buttons())

    def _message(self) -> Html:
        if self._hint_open:
            hint = self._words.marked(self._hint(self._hint_open))
            return tag("p.ck-hint", hint, tabindex=-1, data_key="prompt", data_label=tr("Hint:"))
        return tag("p.ck-prompt", self._prompt(), tabindex=-1, data_key="prompt")

    def _verdict_dock(self, verdict: Verdict) -> Html:
        is_settled = verdict.kind == "done" or verdict.gives_it_away
        goes_on = is_settled and self._onward()
        label = tr(_REPLAY if verdict.kind == "done" else "Try again")
        kind = "" if goes_on or verdict.kind == "done" else "primary"
        again = button(label, "again", kind=kind, data_focus=True)
        is_owed = self._step and set(self._exercise.teaches) & set(self._tracker.owed)
        comes_back = verdict.kind == "missed" and is_owed and not self._record.done
        words = tag("strong", tr(_LEADS[verdict.kind])), " ", self._words.marked(verdict.words)
        more = button(tr("More"), "read", kind="quiet")
        # The page points this at the step's passage, or hides it if there is none.
        why = tag("a.ck-button.ck-quiet.ck-why", tr("Why?"), href="#why")
        more = join(is_settled and self._browser.host.links_pages and why, more)
        said = tag("p", words, tabindex=-1, data_key="prompt")
        later = tr("This comes back later, with other cards.")
        aside = bool(comes_back) and tag("p.ck-aside", later)
        return dock([said, aside], [goes_on, again, more], f".ck-verdict.ck-was-{verdict.kind}")

    def _onward(self) -> Child:
        host = self._browser.host
        if not (self._step and host.links_pages):
            return None
        theirs = {path.stem for path in material.notebooks() if not material.is_a_copy(path)}
        if host.notebook in theirs - {course.place_of(self._step)[0].notebook}:
            return None  # a teacher has borrowed the step, and their page goes its own way
        if back := detour.way_back(host, self._exercise.kit.name):
            return back
        target = course.following(self._step)
        label = tr("Finish" if target == course.FINISH else "Next step")
        return tag("a.ck-button.ck-primary", label, href=target, data_focus=True)

    def _help(self) -> Html:
        labels = [tr("Hint {number}", number=n) for n in (1, 2)] if self._hints else [tr("Hint")]
        hints = (
            button(label, "hint", n, "quiet", aria_expanded=n == self._hint_open)
            for n, label in enumerate(labels, start=1)
        )
        return tag(
            "div.ck-help",
            hints,
            self._hints >= HINT_STAGES - 1 and button(tr("Show me"), "show", kind="quiet"),
            self._is_begun() and button(tr("Restart"), "again", kind="quiet"),
            button(tr("More"), "read", kind="quiet"),
            data_key="help",
        )

    def _is_begun(self) -> bool:
        return False

    def _hint(self, stage: int) -> str:
        """The rule, and then where to look. Of ours, the first rule is the one that matters."""
        rules, teaches = self._book().rules, self._exercise.teaches
        if stage == 1 and teaches:
            return " ".join(rules[n].in_plain_words for n in teaches[: 1 if self._step else None])
        return self._second_hint()

    def _ways_further(self) -> Child:
        """Buttons under the further reading."""
        return further.practice_link(self._exercise, self._browser.host)

    # Presses

    def _act(self, message: dict[str, Any]) -> None:
        if message.get("do") not in ("hello", "tick", "type", "word"):
            self._words.open = ""
            if message.get("do") != "hint":
                self._hint_open = 0
        super()._act(message)

    def _do_hint(self, arg: str) -> None:
        stage = 2 if arg == "2" and self._hints else 1
        self._hint_open = 0 if stage == self._hint_open or self._verdict else stage
        if self._hint_open:
            self._hints = max(self._hints, stage)
            self._note()
            self._browser.say(self._hint(stage))

    def _do_show(self, arg: str) -> None:
        if self._hints >= HINT_STAGES - 1 and not self._verdict:
            if self._hints < HINT_STAGES:
                self._owe()
            self._hints = HINT_STAGES
            self._note()
            self._show_me()

    def _do_read(self, arg: str) -> None:
        self._reading = arg != "close"

    def _do_again(self, arg: str) -> None:
        self._start_again()
        self._announce()

    def _announce(self) -> None:
        self._browser.say(self._task())

    def _start_again(self) -> None:
        if self._verdict and self._verdict.kind == "done":
            self._hints = 0
        self._verdict, self._reading = None, False
        self._browser.stamp += 1
