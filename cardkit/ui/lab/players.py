"""The editor's form: the players, the rules, and the words that go with a position."""

from dataclasses import replace

from ...engine.match import HUMAN
from ...engine.reading import Fields
from ..toolkit.fields import Form
from ..toolkit.house_rules import RuleFields
from ..toolkit.markup import Child, tag
from .draft import Draft
from .keeping import Rivals


class PlayersForm:
    def __init__(self, form: Form, draft: Draft, rivals: Rivals) -> None:
        kit = draft.kit
        counts = {count: count for count in kit.players}
        self._count = form.select("form players", "Players", counts, len(draft.names))
        self._draft = draft.with_players(self._count.value)
        seats = dict(enumerate(self._draft.names))
        self._seat = form.select("form seat", "You are", seats, self._draft.seat)
        kinds = {level: f"{level} bots" for level in kit.bots} | {HUMAN: "people"}
        self._against = form.select("form against", "Against", kinds, rivals.player)
        self._open = form.tick("form open", "Open hands: show everyone’s cards", rivals.open_hands)
        self._rules = RuleFields(form, "form rule", kit, draft.rules)
        self._title = form.text("form title", "Title", draft.keys["title"])
        self._question = form.lines("form question", "Question", draft.keys["question"], rows=3)

    def rows(self) -> Child:
        return [
            tag("div.ck-pair", self._seat.html, self._count.html),
            self._against.html,
            self._open.html,
            self._rules.html,
            tag("h3", "For whoever you share it with"),
            self._title.html,
            self._question.html,
        ]

    def draft(self) -> Draft:
        words = {"title": self._title.value, "question": self._question.value}
        typed = Fields(words, words)
        return (
            replace(self._draft, seat=self._seat.value)
            .with_keys(title=typed.text("title", 200), question=typed.text("question"))
            .with_rules(self._rules.value)
        )

    def rivals(self) -> Rivals:
        return Rivals(self._against.value, self._open.value)
