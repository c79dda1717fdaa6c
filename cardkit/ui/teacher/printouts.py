"""Pages for paper: a rule card, and a worksheet with its answers. Each fits A4 and Letter."""

from typing import Any

from ...engine.protocol import Kit
from ...games import GAMES
from ...teaching.worksheets import Question, worksheet
from ..assets import STYLES
from ..markup import Child, Html, button, join, tag
from ..picture import still
from ..rulebook import articles, house_rules_in_force
from .choices import GameChoices, entry, one_of, select

_KINDS = {"rules": "Rule card", "worksheet": "Worksheet"}


def _sheet(title: str, beside: str, *contents: Child) -> Html:
    heading = tag("header", tag("h2", title), tag("p", beside))
    return tag("section.ck-sheet", heading, contents)


def rule_card(kit: Kit, rules: Any) -> Html:
    key = (
        "The stock is the face-down rest of the pack, and the pile the face-up heap of played "
        "cards. A ruling settles something that the folk account leaves open."
    )
    columns = tag("div.ck-rule-card", articles(kit, rules))
    return _sheet(kit.book.title, kit.book.about, columns, tag("footer", key))


def worksheet_pages(kit: Kit, rules: Any, number: int) -> Html:
    questions = worksheet(GAMES[kit.name], rules, number)
    title = f"{kit.book.title} worksheet {number}"
    changes = " ".join(rule.when_changed for rule in house_rules_in_force(kit, rules))
    task = [
        tag("p", "It is your turn. If the move is allowed, say what happens. If not, say why."),
        changes and tag("p.ck-changes", tag("b", "House rules: "), changes),
    ]
    asked = (_question(place, each) for place, each in enumerate(questions, start=1))
    answers = (
        tag(
            "li",
            each.asked,
            tag("br"),
            tag("b", "Yes. " if each.allowed else "No. "),
            each.explanation,
        )
        for each in questions
    )
    return join(
        _sheet(title, "Name: " + "_" * 28, task, tag("div.ck-questions", asked)),
        _sheet(f"{title}: answers", "For the teacher", tag("ol.ck-answers", answers)),
    )


def _question(place: int, question: Question) -> Html:
    asked = tag("p", tag("b", f"{place}. {question.asked}"))
    return tag("div.ck-question", asked, tag("div.ck-figure", still(question.game, 0)), tag("hr"))


class Printouts(GameChoices):
    """Chooses a rule card or a worksheet, and shows it ready to print."""

    def __init__(self) -> None:
        super().__init__()
        self._kind = "rules"
        self._show()

    def __repr__(self) -> str:
        return f"Ready to print: {self._kit.book.title}, {_KINDS[self._kind].lower()}"

    def _draw(self) -> Html:
        numbered = entry("Number", "number", self._number, inputmode="numeric")
        form = tag(
            "div.ck-box.ck-narrow",
            tag(
                "div.ck-fields",
                self._game_choice(),
                select("Page", "kind", _KINDS, self._kind),
                numbered if self._kind == "worksheet" else None,
            ),
            self._rule_choices(),
            tag(
                "div.ck-buttons",
                tag("button.ck-button.ck-primary", "Print", type="button", data_print=True)
                if self._page.voila
                else None,
                button("Download to print later", "download"),
            ),
        )
        preview = tag(
            "div.ck-preview", self._sheets(), tabindex=0, role="group", aria_label="Preview"
        )
        return join(form, preview)

    def _sheets(self) -> Html:
        if self._kind == "rules":
            return rule_card(self._kit, self._rules)
        return worksheet_pages(self._kit, self._rules, self._number)

    def _do_kind(self, kind: str) -> None:
        self._kind = one_of("page", kind, _KINDS)

    def _do_download(self, arg: str) -> None:
        name = f"{self._kit.name}-{self._kind}"
        head = Html('<meta charset="utf-8">'), tag("title", name), tag("style", Html(STYLES))
        page = tag(
            "html", tag("head", head), tag("body", tag("div.cardkit", self._sheets())), lang="en"
        )
        self._download(f"{name}.html", f"<!DOCTYPE html>{page}")
