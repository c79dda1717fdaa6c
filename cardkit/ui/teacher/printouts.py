"""Pages for paper: a rule card, and a worksheet with its answers. Each fits A4 and Letter."""

import re
from functools import lru_cache
from math import sqrt
from typing import Any

from ...authoring.register import kit_for
from ...engine import CardkitError, Kit
from ...teaching.worksheets import Question, worksheet
from ...text import ENGLISH, Language, Sense, current, speaking, tr
from ..table.picture import on_paper
from ..table.rulebook import articles, in_force
from ..toolkit.assets import styles
from ..toolkit.fields import Form
from ..toolkit.host import Host
from ..toolkit.house_rules import RuleFields
from ..toolkit.markup import Child, Html, button, join, tag
from ..toolkit.panel import Panel
from .choices import game_choice, number_in

_YES, _NO = Sense("Yes.", "to “May you …?”"), Sense("No.", "to “May you …?”")


def _sheet(title: str, beside: str, *contents: Child) -> Html:
    heading = tag("header", tag("h2", title), tag("p", beside))
    return tag("section.ck-sheet", heading, contents)


def rule_card(kit: Kit, rules: Any, variant: str = "") -> Html:
    key = tr(
        "The stock is the face-down rest of the pack, and the pile the face-up heap of played "
        "cards. A ruling settles something that the folk account leaves open."
    )
    size = f"zoom: {_type_size(kit, rules):.2f}"
    columns = tag("div.ck-rule-card", articles(kit, rules), style=size)
    is_changed = rules != kit.house_rules
    changes = is_changed and tag("div.ck-changes", in_force(kit, rules, on_paper=True))
    heading = (f"{kit.book.title}: {variant}", "") if variant else (kit.book.title, kit.book.about)
    return _sheet(*heading, changes, columns, bool(kit.game.folder) and tag("footer", key))


def _type_size(kit: Kit, rules: Any) -> float:
    """English fills the page, so a longer language is set smaller."""

    def letters() -> int:
        return len(re.sub("<[^>]*>", "", join(articles(kit, rules), in_force(kit, rules))))

    with speaking(ENGLISH):
        in_english = letters()
    return min(1, sqrt(in_english / max(1, letters())) or 1)


def ready_to_print(sheets: Html, host: Host) -> Child:
    """The panel's `_do_download` is to hand over `as_a_file`."""
    to_printer = tag("button.ck-button.ck-primary", tr("Print"), type="button", data_print=True)
    later = button(tr("Download to print later"), "download")
    preview = tag("div.ck-preview", sheets, tabindex=0, role="group", aria_label=tr("Preview"))
    return tag("div.ck-buttons.ck-narrow", host.prints and to_printer, later), preview


def as_a_file(name: str, sheets: Html) -> tuple[str, str]:
    head = Html('<meta charset="utf-8">'), tag("title", name), tag("style", Html(styles()))
    body, language = tag("body", tag("div.cardkit", sheets)), current()
    page = tag("html", tag("head", head), body, lang=language.code, dir=language.direction)
    return f"{name}.html", f"<!DOCTYPE html>{page}"


@lru_cache(maxsize=4)  # the panel is drawn again at every press
def _worksheet_in(language: Language, game: str, rules: Any, number: int) -> Html:
    kit = kit_for(game)
    questions = worksheet(kit, rules, number)
    title = tr("{game} worksheet {number}", game=kit.book.title, number=number)
    changes = " ".join(kit.book.changes(rules))
    task = [
        tag("p", tr("It is your turn. If the move is allowed, say what happens. If not, say why.")),
        changes and tag("p.ck-changes", tag("b", tr("House rules:"), " "), changes),
    ]
    asked = (_question(place, each) for place, each in enumerate(questions, start=1))
    answers = tag("ol.ck-answers", map(_answer, questions))
    return join(
        _sheet(title, tr("Name: {blank}", blank="_" * 28), task, tag("div.ck-questions", asked)),
        _sheet(tr("{title}: answers", title=title), tr("For the teacher"), answers),
    )


def _question(place: int, question: Question) -> Html:
    asked = tag("p", tag("b", f"{place}. {question.asked}"))
    return tag("div.ck-question", asked, tag("div.ck-figure", on_paper(question.game)), tag("hr"))


def _answer(question: Question) -> Html:
    verdict = tag("b", tr(_YES if question.allowed else _NO), " ")
    return tag("li", question.asked, tag("br"), verdict, question.explanation)


class _SheetForm:
    def __init__(self, form: Form) -> None:
        self.game = game_choice(form)
        self.kind = form.select(
            "kind", tr("Page"), {"rules": tr("Rule card"), "worksheet": tr("Worksheet")}
        )
        self._number = form.text("number", tr("Number"), 1, inputmode="numeric")
        self._rules = RuleFields(form, self.game.value.name, self.game.value)

    def rows(self) -> Child:
        number = self.kind.value == "worksheet" and self._number.html
        return tag("div.ck-fields", self.game.html, self.kind.html, number), self._rules.html

    def sheets(self) -> Html:
        if self.kind.value == "rules":
            return rule_card(self.game.value, self._rules.value)
        number = number_in(self._number, tr("Number"))
        return _worksheet_in(current(), self.game.value.name, self._rules.value, number)


class Printouts(Panel):
    """Chooses a rule card or a worksheet, and shows it ready to print."""

    _keep_as = "printouts"

    def __init__(self) -> None:
        super().__init__()
        self._show()

    def __repr__(self) -> str:
        form = _SheetForm(self._form)
        return tr(
            "Ready to print: {game}, rule card"
            if form.kind.value == "rules"
            else "Ready to print: {game}, worksheet",
            game=form.game.value.book.title,
        )

    def _draw(self) -> Html:
        form = _SheetForm(self._form)
        try:
            sheets = form.sheets()
        except CardkitError as error:  # nothing to print, rather than the sheet from before
            problem = tag("p.ck-refusal", str(error), role="status")
            return tag("div.ck-box.ck-narrow", form.rows(), problem)
        choices = tag("div.ck-box.ck-narrow", form.rows())
        return tag("div.ck-stacked", choices, ready_to_print(sheets, self._browser.host))

    def _do_download(self, arg: str) -> None:
        form = _SheetForm(self._form)
        name = f"{form.game.value.name}-{form.kind.value}"
        self._browser.download(*as_a_file(name, form.sheets()))
