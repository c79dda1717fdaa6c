"""Questions without end: on either game, one rule or all, under any house rules."""

from collections.abc import Mapping
from random import Random
from typing import Any
from zlib import crc32

from ...authoring.register import featured, kit_for, titles
from ...engine import CardkitError, Kit, at, fresh_seed
from ...formats.house_rules import changed_rules, house_rules
from ...formats.saved import SavedRecord
from ...formats.scenario import SEEDS
from ...games import open_text
from ...teaching import questions
from ...teaching.attempt import MOST_OPTIONS
from ...teaching.course import course
from ...teaching.leaning import next_rule
from ...teaching.moments import UNCITED
from ...teaching.questions import Question
from ...text import N_, Message, quote, tr
from ..table.rulebook import in_force
from ..toolkit.forms import WithForm
from ..toolkit.house_rules import RuleFields, folded_fields
from ..toolkit.markup import Child, Html, button, join, tag
from ..toolkit.page import About, Page
from .quiz import Quiz

SAVED = SavedRecord(1, "game rules only rule seed chosen right answered")
_COUNTS = range(10**9)


class Practice(WithForm, Quiz):
    _form_title = N_("What to practise")
    _back = "practice"

    def __init__(self, game: str | None, rules: Mapping[str, Any] | None) -> None:
        kit = kit_for(game or featured()[0])
        self._rules = house_rules(kit, rules or {})
        self._only = ""  # the one rule to ask about, if not all
        self._seed = self._right = self._answered = 0
        # A notebook that asks for something else has no work to take up.
        asked_for = f"-{crc32(repr((game, rules)).encode()):x}" if game or rules else ""
        self._keep_as = f"practice{asked_for}"
        super().__init__(kit)
        self._set(kit, self._rules, "")
        self._show()

    def __repr__(self) -> str:
        return f"Questions on the rules of {self._kit.book.title}, without end"

    def _set(self, kit: Kit, rules: Any, only: str) -> None:
        if not questions.askable(kit, rules):
            raise CardkitError("{game} has no questions for this.", game=kit.book.title)
        if only and (only == UNCITED or only not in questions.askable(kit, rules)):
            raise CardkitError(
                "{game} has no questions on a rule {typed}.", game=kit.book.title, typed=quote(only)
            )
        self._kit, self._rules, self._only = kit, rules, only
        self._right = self._answered = 0

    def _ask(self) -> None:
        last, self._seed = self._question and self._question.rule, fresh_seed()
        rules = [self._only] if self._only else questions.askable(self._kit, self._rules)
        others = [rule for rule in rules if rule != last] or rules
        so_far = self._tracker.standings, self._tracker.progress
        rule = next_rule(course(self._kit.name), others, *so_far, Random(self._seed))
        self._pose(questions.find(self._kit, self._rules, rule, self._seed))

    def _mark(self, question: Question, chosen: int) -> None:
        super()._mark(question, chosen)
        self._right, self._answered = self._right + self._is_right, self._answered + 1

    def _do_next(self, arg: str) -> None:
        if self._chosen is not None:
            self._ask()
            self._announce()

    def _announce(self) -> None:
        self._browser.say(self._question.asked if self._question else "")

    # Links and keeping

    def _open_link(self, asked: Mapping[str, str]) -> None:
        try:
            with at(Message("Part of the link could not be opened")):
                if "game" in asked:
                    game = open_text(asked["game"])
                    self._set(game.kit, game.rules, "")
                elif "new" in asked:
                    self._set(kit := kit_for(asked["new"]), kit.house_rules, "")
                self._set(self._kit, self._rules, asked.get("rule", "").upper())
        finally:
            self._ask()

    def _keep(self) -> str | None:
        if self._question is None:
            return None
        setting = self._kit.name, changed_rules(self._kit, self._rules), self._only
        place = self._question.rule, self._seed, self._chosen, self._right, self._answered
        return SAVED.write(**dict(zip(SAVED.keys.split(), setting + place, strict=True)))

    def _about(self) -> About:
        return About(topic=self._kit.name)

    def _arrive(self, page: Page) -> None:
        if page.kept is None:
            if page.stored and not self._only:  # the first question knew nothing of this learner
                self._question = None
                self._ask()
            return
        with at(Message("Your last practice could not be opened, so it starts afresh")):
            kept = SAVED.read(page.kept)
            kit = kit_for(kept.text("game"))
            rules = house_rules(kit, kept.values.get("rules", {}))
            seed = kept.number("seed", SEEDS)
            question = questions.find(kit, rules, kept.text("rule"), seed)
            chosen = kept.number("chosen", range(MOST_OPTIONS)) if "chosen" in kept else None
            score = kept.number("right", _COUNTS), kept.number("answered", _COUNTS)
            self._set(kit, rules, kept.text("only"))
        self._seed, (self._right, self._answered) = seed, score
        self._pose(question, chosen)

    # Drawing

    def _draw(self) -> Html:
        book = self._kit.book_under(self._rules)
        topic = book.rules[self._only].called if self._only else tr("Practice")
        score = self._answered > 0 and tr(
            "{right} of {total} right", right=self._right, total=self._answered
        )
        head = tag(
            "div.ck-quiz-head",
            tag("div", tag("h1", f"{book.title}: {topic}"), score),
            self._house_rules(),
            button(tr("Change"), "form", kind="quiet", aria_label=tr("Change what to practise")),
            data_key="title",
        )
        return join(head, self._question and self._asking(self._question))

    def _house_rules(self) -> Html | None:
        if self._rules == self._kit.house_rules:
            return None
        said = tag("div.ck-box", in_force(self._kit, self._rules, on_paper=True))
        return tag(
            "details", tag("summary", tr("House rules")), said, data_key=f"rules {self._seed}"
        )

    # Choosing

    def _fields(self) -> tuple[Kit, Any, str, Child]:
        game = self._form.select("form game", tr("Game"), titles(), self._kit.name)
        kit = kit_for(game.value)
        house = RuleFields(self._form, f"form {kit.name}", kit, kit is self._kit and self._rules)
        book = kit.book_under(house.value).rules
        asked = (book[rule] for rule in questions.askable(kit, house.value) if rule in book)
        names = {rule.number: rule.called for rule in asked}
        only = self._form.select(
            "form rule", tr("Rule"), {"": tr("All rules"), **names}, self._only
        )
        changes = " ".join(kit.book.changes(house.value)) or tr("None")
        folded = folded_fields(tr("House rules"), changes, house.html)
        return kit, house.value, only.value, (game.html, only.html, folded)

    def _form_rows(self) -> Child:
        return self._fields()[-1]

    def _apply(self) -> None:
        self._set(*self._fields()[:3])
        self._ask()
        self._announce()
