"""A whole game, which stops to explain each rule the first time it comes up."""

from ...engine.events import Event
from ...engine.game import Game
from ...engine.moves import Move
from ...games import kit_for
from ...teaching.coach import Coach
from ...teaching.course import course
from ...teaching.goals import LEARNER
from ...teaching.progress import Record
from ..markup import Html, button, join, tag
from ..panel import Page
from ..table import Table
from .tracked import Tracked


class CoachedTable(Tracked, Table):
    _root_class = "cardkit-table cardkit-coach"
    _keep_on_device = True

    def __init__(self, game: str) -> None:
        self._coach = Coach(kit_for(game).name)
        deal = self._coach.first_deal
        Table.__init__(self, deal, dict.fromkeys(range(1, len(deal.names)), "easy"))

    def _name_to_keep_as(self, game: Game) -> str:
        return f"coach-{game._kit.name}"

    def _arrive(self, page: Page) -> None:
        super()._arrive(page)
        if steps := len(self.game._steps):  # back after a refresh: what came up has been read
            for step in range(steps):
                self._coach.watch(self.game._rewound(step + 1), self.game._events(step, LEARNER))
            self._coach.explained = len(self._coach.met)

    def _moved(self, events: list[Event]) -> None:
        super()._moved(events)
        self._coach.watch(self.game, events)
        self._say(self._explanation())

    def _changed(self) -> None:
        super()._changed()
        if self.game.outcome:
            self._save(course(self._sitting.kit.name).whole_game, Record(done=True))

    def _attempt(self, move: Move | str) -> None:
        super()._attempt(move)
        if refusal := self._sitting.refusal:
            self._coach.meet([refusal.rule])

    def _next_tick(self) -> int | None:
        working = self._job and not self._job.done
        return None if self._coach.waiting and not working else super()._next_tick()

    def _heading(self) -> Html:
        met, rules = self._coach.explained, self._sitting.kit.book.rules
        count = tag("span.ck-aside", f"Rules met so far: {met} of {len(rules)}")
        title = tag("div.ck-title", tag("strong", self._sitting.kit.book.title), count)
        return join(self._storage_notice(), title)

    def _explanation(self) -> str:
        rule = self._sitting.kit.book.rules.get(self._coach.waiting or "")
        if rule is None:
            return ""
        return rule.tradition or rule.ruling

    def _dock(self) -> Html:
        if not (number := self._coach.waiting):
            return super()._dock()
        name = tag("strong", self._sitting.kit.book.rules[number].name, ". ")
        words = tag("span.ck-rule", number), " ", name, self._explanation()
        got_it = button("Got it", "got_it", number, "primary", data_focus=True)
        return tag(
            "div.ck-dock.ck-coaching",
            self._refusal(),
            tag("p", words, tabindex=-1, data_key="prompt"),
            tag("div.ck-buttons", got_it, data_key="buttons"),
            data_key="dock",
        )

    def _do_got_it(self, number: str) -> None:
        if number == self._coach.waiting:
            self._coach.explained += 1
            self._scroll_to("tools")  # so that the dock does not cover the hand
            self._say(self._explanation() or self._prompt())
