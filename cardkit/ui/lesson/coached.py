"""A short game on one screen, with a coach above the table."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any
from zlib import crc32

from ...authoring.game import face
from ...authoring.register import kit_for
from ...engine import CardkitError, Event, at
from ...formats.reading import whole_number
from ...formats.saved import SavedRecord
from ...games import open_text
from ...play import Deal, Match
from ...teaching.coach import Coach, Said
from ...teaching.course import course
from ...teaching.goals import LEARNER
from ...teaching.progress import KEY_PREFIX, Record
from ...text import Message, tr
from ..table import advice, surround
from ..table.rulebook import in_force, shown_variant
from ..table.saving import describe
from ..table.side import Side
from ..table.table import AT_ANY_TIME, Table
from ..toolkit.markup import Child, Html, button, join, tag
from ..toolkit.page import About, Page
from .tracker import Tracker
from .watched import Watched
from .words import Words

SAVED = SavedRecord(1, "hinted drawer")  # inside its table's
_MOST_HINTS = 10_000


def _apart(kept: str | None) -> tuple[str | None, str]:
    """The table's part and the coach's. Any damage is for the table to report."""
    try:
        table = json.loads(kept or "")
        coach = table.pop("coach")
    except (ValueError, RecursionError, KeyError, AttributeError, TypeError):
        return kept, "{}"
    return json.dumps(table), json.dumps(coach)


class CoachedTable(Watched, Table):
    _root_class = "cardkit-table cardkit-coach cardkit-screen"
    _reads = (KEY_PREFIX,)
    _at_any_time = AT_ANY_TIME | {"word", "take_back"}

    def __init__(self, game: str, rules: Mapping[str, Any] | None = None) -> None:
        self._coach = Coach(kit_for(game).name, rules)
        deal = self._coach.first_deal
        # A notebook that is given other rules has no game to take up.
        asked_for = f"-{crc32(repr(rules).encode()):x}" if rules else ""
        self._name = f"coach-{deal.kit.name}{asked_for}"
        super().__init__(face(deal), dict.fromkeys(range(1, len(deal.names)), "easy"))
        self._parts += (self._words,)
        self._board.tell = Event.without_its_number
        self._screen_name, self._reported_at = course(deal.kit.name).whole_game, 0

    def _refusals(self, count: int) -> int | None:
        """A whole game has many moves, so only refusals in a row mean that somebody is stuck."""
        before, self._reported_at = self._reported_at, self._browser.stamp
        return count if count or before == self._reported_at else None

    @cached_property
    def _words(self) -> Words:
        return Words(self._match.kit.name, self._browser)

    def _open_link(self, asked: Mapping[str, str]) -> None:
        """A link's game gives only its house rules, and their name."""
        if "game" in asked:
            with at(Message("The link could not be opened, so here are the usual rules")):
                self._play_by(open_text(asked["game"]))
            self._seat(Side(Match(self._coach.first_deal, self._match.bots)))

    def _play_by(self, game: Deal) -> None:
        if game.kit is not self._match.kit:
            raise CardkitError("It is for {game}.", game=game.kit.book.title)
        self._coach = Coach(game.kit.name, game.rules._asdict(), game.setting.variant)

    @property
    def _tracker(self) -> Tracker:
        return Tracker(self._browser)

    @property
    def _said(self) -> Said:
        return self._coach.said(self._match.game)

    def _name_to_keep_as(self, game: Deal) -> str:
        return self._name

    def _about(self) -> About:
        about = describe(self._match, self._moves_given)
        return about._replace(title=about.title and tr("Coached {game}", game=about.title))

    def _keep(self) -> str:
        hinted, drawer = sorted(self._coach.hints_given), self._tools.drawer
        coach = json.loads(SAVED.write(hinted=hinted, drawer=drawer))
        return json.dumps(json.loads(super()._keep()) | {"coach": coach})

    def _arrive(self, page: Page) -> None:
        table, coach = _apart(page.kept)
        super()._arrive(page._replace(kept=table))
        kept = SAVED.read(coach)
        marks = kept.items("hinted", _MOST_HINTS)
        self._coach.hints_given = {whole_number("hinted", each, range(2**32)) for each in marks}
        drawer = "" if page.is_new_visit else kept.text("drawer")
        if drawer == "review":
            self._tools.do_review(str(LEARNER))
        elif drawer:
            self._tools.do_drawer(drawer)

    def _restore(self, side: Side, pace: str) -> None:
        self._play_by(side.game)
        super()._restore(side, pace)

    def _moved(self, events: list[Event]) -> None:
        super()._moved(events)
        remark, step, _ = self._said
        if remark and step == len(self._match.game.steps) - 1:
            self._browser.say(str(remark.words))
        self._note_the_end()

    def _do_skip(self, arg: str) -> None:
        super()._do_skip(arg)
        self._note_the_end()

    def _note_the_end(self) -> None:
        """Only as the game ends. Merely showing a finished game earns the next pupil nothing."""
        if self._match.game.outcome:
            self._tracker.save(self._screen_name, Record(done=True))

    def _act(self, message: dict[str, Any]) -> None:
        if message.get("do") not in ("word", "tick", "hello"):
            self._words.open = ""
        super()._act(message)
        if tip := self._tools.tip:
            self._coach.hinted(self._match.game, tip.move)

    def _do_take_back(self, arg: str) -> None:
        """To before the slip, whatever has been played since."""
        remark, step, _ = self._said
        if remark and remark.kind == "slip" and step is not None:
            self._match.timeline.take_back(step + 1)
            self._do_undo("")

    # Drawing

    def _draw(self) -> Html:
        remark = self._said.remark
        felt = self._felt("", remark.cards if remark else ())
        dock = self._words.dock() or self._dock()
        return join(self._heading(), self._speech(), felt, dock, self._tools.draw(with_hint=False))

    def _heading(self) -> Html:
        game = self._match.game
        variant = game.setting.variant and tag("strong", shown_variant(game.setting.variant))
        parts = join(variant, surround.other_deal(self._match), in_force(game.kit, game.rules))
        return join(self._tracker.notice(), tag("div.ck-title", parts, data_key="title"))

    def _speech(self) -> Html:
        """A hint takes the place of a remark. The box is always there, so no card moves."""
        remark, tools = self._said.remark, self._tools
        idle = tr("The game is over." if self._match.game.outcome else "I am watching.")
        kind, words = (remark.kind, str(remark.words)) if remark else ("silent", idle)
        action: Child = kind == "slip" and button(tr("Undo"), "take_back")
        if tools.tip:
            kind, words = "hint", str(tools.tip.words)
            action = advice.numbers_button(tools.shows_numbers, tr("Show numbers"))
        elif tools.hint:
            kind, words, action = "hint", tr("Thinking…"), None
        return tag(
            f"div.ck-speech.ck-speech-{kind}",
            tag("span.ck-coach", role="img", aria_label=tr("Coach")),
            tag("p", self._words.marked(words)),
            action,
            data_key="speech",
        )

    def _buttons(self) -> Child:
        game, host = self._match.game, self._browser.host
        if not game.outcome:
            return super()._buttons()
        check = host.link(f"{game.kit.name}-check.ipynb")
        return (
            host.links_pages
            and tag("a.ck-button.ck-primary", tr("Take the check"), href=check, data_focus=True),
            button(tr("Next deal"), "next_deal")
            if game.setting.dealt
            else button(tr("Play again"), "seek", 0),
            button(tr("Review"), "review", LEARNER),
        )
