"""A whole game, which stops to explain each rule the first time it comes up."""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

from ...engine.errors import CardkitError
from ...engine.events import Event
from ...engine.game import face
from ...engine.history import History
from ...engine.match import Match
from ...engine.reading import Fields, at
from ...engine.wording import Message
from ...games import kit_for, open_text
from ...teaching.coach import Coach
from ...teaching.course import course
from ...teaching.goals import LEARNER
from ...teaching.progress import KEY_PREFIX, Record
from ..table import surround
from ..table.rulebook import in_force
from ..table.saving import Saved, describe
from ..table.side import Side
from ..table.table import Table
from ..toolkit.markup import Html, button, join, tag
from ..toolkit.page import About
from .tracker import Tracker


class CoachedTable(Table):
    _root_class = "cardkit-table cardkit-coach"
    _reads = (KEY_PREFIX,)

    def __init__(self, game: str, rules: Mapping[str, Any] | None = None) -> None:
        self._coach = Coach(kit_for(game).name, rules)
        deal = self._coach.first_deal
        # A notebook that is given other rules has no game to take up.
        self._name = f"coach-{deal.kit.name}" + (
            f"-{crc32(repr(rules).encode()):x}" if rules else ""
        )
        super().__init__(face(deal), dict.fromkeys(range(1, len(deal.names)), "easy"))

    def _open_link(self, asked: Mapping[str, str]) -> None:
        """A link's game gives only its house rules, and their name."""
        if "game" in asked:
            with at(Message("The link could not be opened, so here are the usual rules")):
                self._play_by(open_text(asked["game"]))
            self._seat(Side(Match(self._coach.first_deal, self._match.bots)))

    def _play_by(self, game: History) -> None:
        if game.kit is not self._match.kit:
            raise CardkitError("It is for {game}.", game=game.kit.book.title)
        self._coach = Coach(game.kit.name, game.rules._asdict(), game.setting.variant)

    @property
    def _tracker(self) -> Tracker:
        return Tracker(self._browser)

    def _name_to_keep_as(self, game: History) -> str:
        return self._name

    def _about(self) -> About:
        about = describe(self._match, self._moves_given)
        return about._replace(title=about.title and f"Coached {about.title}")

    def _notes(self) -> Mapping[str, Any]:
        return {"met": self._coach.met, "explained": self._coach.explained}

    def _restore(self, saved: Saved) -> None:
        self._play_by(saved.side.game)
        super()._restore(saved)
        coach, notes = self._coach, Fields(saved.notes, ["met", "explained"])
        rules = coach.rules
        coach.meet(rule for rule in map(str, notes.items("met", len(rules))) if rule in rules)
        if "met" not in notes:  # version 1 kept only the moves
            for step in range(len(self._match.game.steps)):
                coach.watch(
                    self._match.game.rewound(step + 1), self._match.game.events(step, LEARNER)
                )
        read = len(coach.met) if self._match.game.steps else 0
        coach.explained = notes.number("explained", range(len(coach.met) + 1), read)

    def _moved(self, events: list[Event]) -> None:
        super()._moved(events)
        self._coach.watch(self._match.game, events)
        self._browser.say(self._explanation())
        self._note_the_end()

    def _do_skip(self, arg: str) -> None:
        super()._do_skip(arg)
        self._note_the_end()

    def _note_the_end(self) -> None:
        """Only as the game ends. Merely showing a finished game earns the next pupil nothing."""
        if self._match.game.outcome:
            self._tracker.save(course(self._match.kit.name).whole_game, Record(done=True))

    def _act(self, message: dict[str, Any]) -> None:
        super()._act(message)
        if refusal := self._side.refusal:
            self._coach.meet([refusal.rule])

    def _next_tick(self) -> int | None:
        return None if self._coach.waiting and not self._tools.working else super()._next_tick()

    def _heading(self) -> Html:
        met, rules = self._coach.explained, self._coach.rules
        count = tag("span.ck-aside", f"Rules met so far: {met} of {len(rules)}")
        game = self._match.game
        beside = count, surround.other_deal(self._match), in_force(game.kit, game.rules)
        title = tag("div.ck-title", tag("strong", game.title), beside, data_key="title")
        return join(self._tracker.notice(), title)

    def _explanation(self) -> str:
        rule = self._coach.rules.get(self._coach.waiting or "")
        if rule is None:
            return ""
        return rule.tradition or rule.ruling

    def _dock(self) -> Html:
        if not (number := self._coach.waiting):
            return super()._dock()
        name = tag("strong", self._coach.rules[number].name, ". ")
        words = tag("span.ck-rule", number), " ", name, self._explanation()
        got_it = button("Got it", "got_it", number, "primary", data_focus=True)
        return tag(
            "div.ck-dock.ck-coaching",
            self._board.refusal(),
            tag("p", words, tabindex=-1, data_key="prompt"),
            tag("div.ck-buttons", got_it, data_key="buttons"),
            data_key="dock",
        )

    def _do_got_it(self, number: str) -> None:
        if number == self._coach.waiting:
            self._coach.explained += 1
            self._browser.scroll_to("tools")  # so that the dock does not cover the hand
            self._browser.say(self._explanation() or self._prompt())
