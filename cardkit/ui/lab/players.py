"""The editor's form: the players, the rules, and the words that go with a position."""

from dataclasses import replace
from typing import NamedTuple

from ...analysis.comparison import shown_bot, shown_title
from ...formats.reading import Fields
from ...play import HUMAN, Bots
from ...text import shown_name, tr, translated
from ..toolkit.fields import Form
from ..toolkit.house_rules import RuleFields
from ..toolkit.markup import Child, tag
from .draft import Draft


class Rivals(NamedTuple):
    """Who "Play from here" seats against the reader."""

    player: str = "basic"
    open_hands: bool = False


class PlayersForm:
    def __init__(self, form: Form, draft: Draft, rivals: Rivals) -> None:
        kit = draft.kit
        counts = {count: count for count in kit.players}
        self._count = form.select("form players", tr("Players"), counts, len(draft.names))
        self._draft = draft.with_players(self._count.value)
        seats = dict(enumerate(map(shown_name, self._draft.names)))
        self._seat = form.select("form seat", tr("You are"), seats, self._draft.seat)
        kinds = {level: tr("{level} bots", level=shown_bot(level)) for level in Bots.of(kit).levels}
        kinds |= {HUMAN: tr("people")}
        self._against = form.select("form against", tr("Against"), kinds, rivals.player)
        self._open = form.tick(
            "form open", tr("Open hands: show everyone’s cards"), rivals.open_hands
        )
        lasts = tr("Start every deal from this position")
        self._lasts = form.tick("form every deal", lasts, "every_deal" in draft.keys)
        self._rules = RuleFields(form, "form rule", kit, draft.rules)
        title, question = shown_title(draft.keys["title"]), translated(draft.keys["question"])
        self._as_shown = {"title": title, "question": question}
        self._title = form.text("form title", tr("Title"), title)
        self._question = form.lines("form question", tr("Question"), question, rows=3, prose=True)

    def rows(self) -> Child:
        return [
            tag("div.ck-pair", self._seat.html, self._count.html),
            self._against.html,
            self._open.html,
            self._lasts.html,
            self._rules.html,
            tag("h3", tr("For whoever you share it with")),
            self._title.html,
            self._question.html,
        ]

    def draft(self) -> Draft:
        words = {"title": self._title.value, "question": self._question.value}
        # Our own words stay in English unless they are changed, so that any reader gets theirs.
        words |= {key: self._draft.keys[key] for key in words if words[key] == self._as_shown[key]}
        typed = Fields(words, words)
        draft = replace(self._draft, seat=self._seat.value).with_rules(self._rules.value)
        draft = draft.with_keys(
            title=typed.text("title", 200), question=typed.text("question"), every_deal=True
        )
        return draft if self._lasts.value else draft.without_key("every_deal")

    def rivals(self) -> Rivals:
        return Rivals(self._against.value, self._open.value)
