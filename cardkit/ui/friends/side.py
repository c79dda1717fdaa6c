"""What one visitor sees of a shared match, and the tools that give nothing away."""

from ...classroom.shared_match import SharedMatch
from ...text import N_, tr
from ..table.board import Board
from ..table.side import Side
from ..table.tools import Tools
from ..toolkit.browser import Browser
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, button, tag
from .seats import players


class OwnSide(Side):
    """Always one seat's, or an onlooker's."""

    match: SharedMatch
    alone = True
    handing_over = False

    @property
    def near(self) -> int:
        return self.match.seat or 0

    @property
    def viewer(self) -> int | None:
        return self.match.seat_in_this_deal

    @property
    def is_waiting(self) -> bool:
        return self.match.to_act is not None and not self.viewer_to_act


class SharedTools(Tools):
    """Whatever holds the whole deal waits until the deal is over."""

    def __init__(self, board: Board, browser: Browser, match: SharedMatch) -> None:
        super().__init__(board, browser)
        self._match = match
        self.catch_up()

    def catch_up(self) -> None:
        super().catch_up()
        match = self._match
        helps = match.record.hints and match.seat is not None
        self._first = {"hint": N_("Hint")} if helps else {}
        self._first |= {"rules": N_("Rules"), "players": N_("Players")}
        self._more = {"log": N_("Log"), "scores": N_("Scores")}
        self._more |= {"memory": N_("Memory aid"), "odds": N_("Odds")} if helps else {}
        self._more |= {"share": N_("Share")} if match.game.outcome else {}
        if not self._can_open(self.drawer):
            self.drawer = ""

    def _undo(self) -> Child:
        if self._match.seat is None or self._match.record.in_tournament:
            return None
        return button(tr("Undo"), "ask", "undo", "quiet", disabled=not self._match.may_ask("undo"))

    def _what_if(self) -> Child:
        return super()._what_if() if self._match.game.outcome else None

    def _way_back(self, step: int) -> Child:
        link = relative_link("play.ipynb", game=self._match.game.rewound(step).code())
        label, href = tr("Try again from here, alone"), self._browser.host.link(link)
        # In another tab, as the others may be waiting at this one.
        return tag("a.ck-button", label, href=href, target="_blank")

    def _contents(self) -> Child:
        if self.drawer == "players":
            return players(self._match, self._browser.host)
        return super()._contents()

    def do_download(self, arg: str) -> None:
        if self._match.game.outcome:
            super().do_download(arg)
