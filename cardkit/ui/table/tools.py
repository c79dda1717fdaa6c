"""The row of tools under a table, and the drawer that one of them has opened."""

from collections.abc import Callable, Iterator, Mapping

from ...analysis.advice import AdviceJob
from ...analysis.hints import HintJob
from ...analysis.review import ReviewJob
from ...engine import MOST_MOVES
from ...formats.reading import Fields, whole
from ...formats.scenario import to_toml
from ...play import Tip
from ...text import N_, Sense, tr
from ..toolkit.browser import Browser
from ..toolkit.markup import Child, Html, button, button_row, group, join, tag
from ..toolkit.page import in_class
from . import advice, drawers
from .board import PACES, Board
from .rulebook import reference
from .score_sheet import score_sheet

COUNTS = range(MOST_MOVES + 1)
_FIRST = {
    "hint": N_("Hint"),
    "rules": N_("Rules"),
    "new": Sense("New game", "one of five buttons in a row, so very short"),
}
_MORE = {
    "log": N_("Log"),
    "timeline": N_("Timeline"),
    "memory": N_("Memory aid"),
    "odds": N_("Odds"),
    "scores": N_("Scores"),
    "speed": N_("Speed"),
    "share": N_("Share"),
}


class Tools:
    _first: Mapping[str, str] = _FIRST  # each drawer's title in English, by row
    _more: Mapping[str, str] = _MORE

    def __init__(self, board: Board, browser: Browser) -> None:
        self._board, self._browser = board, browser
        self.drawer = ""  # the one that is open
        self.more = False  # is the second row on show?
        self.hint: HintJob | None = None  # while that drawer is open
        self._job: HintJob | AdviceJob | ReviewJob | None = None  # the latest

    def catch_up(self) -> None:
        """Close whatever was about the position before."""
        self._job = self.hint = None
        if self.drawer in ("hint", "review", "new"):
            self.drawer = ""

    def change_game(self) -> None:
        if self.drawer not in ("log", "memory", "odds"):
            self.drawer = ""

    # Drawing

    def draw(self, with_hint: bool = True) -> Html:
        """A panel may show the hint elsewhere, which leaves only its numbers for the drawer."""
        unfold = button(tr("More"), "more", kind="quiet", aria_expanded=self.more)
        tools = self._undo(), self._openers(self._first), unfold
        first = tag("div.ck-tools", tools, data_key="tools")
        is_open = self.drawer and (with_hint or not self.hint or self.shows_numbers)
        return join(first, self.more and self._second_row(), is_open and self._open_drawer())

    def _undo(self) -> Child:
        can_undo = self._board.side.match.last_human_step() is not None
        return button(tr("Undo"), "undo", kind="quiet", disabled=not can_undo, data_repeat=True)

    def _second_row(self) -> Html:
        tools = self._openers(self._more), self._what_if()
        return tag("div.ck-tools", tools, data_key="more tools")

    def _what_if(self) -> Child:
        return self._board.what_if_link()

    def _way_back(self, step: int) -> Child:
        return button(tr("Try again from here"), "seek", step)

    def _openers(self, names: Mapping[str, str]) -> Iterator[Html]:
        for name, label in names.items():
            expanded, shut = name == self.drawer, not self._can_open(name)
            yield button(tr(label), "drawer", name, "quiet", aria_expanded=expanded, disabled=shut)

    def _can_open(self, name: str) -> bool:
        is_offered = name in self._first or name in self._more
        return is_offered and (name != "hint" or self._board.side.viewer_to_act)

    def _open_drawer(self) -> Html:
        title = tr({**self._first, **self._more}.get(self.drawer, N_("Review")))
        inside = tag("h2", title), self._contents()
        return group("div.ck-box.ck-drawer", title, inside, data_key="drawer")

    def _contents(self) -> Child:
        side, job = self._board.side, self._job
        if self.hint:
            unfold = self.hint.done and advice.numbers_button(self.shows_numbers)
            numbers = isinstance(job, AdviceJob) and advice.numbers(job, side.game, self.hint.row)
            return advice.hint(self.hint), button_row(unfold), numbers
        if isinstance(job, ReviewJob):
            return advice.review(job, self._way_back)
        contents: dict[str, Callable[[], Child]] = {
            "rules": lambda: reference(side.kit, side.game.rules),
            "new": drawers.new_game,
            "log": lambda: drawers.log(side),
            "timeline": lambda: drawers.timeline(side),
            "memory": lambda: drawers.memory(side),
            "odds": lambda: advice.odds(side),
            "scores": lambda: score_sheet(side.game),
            "speed": lambda: drawers.speed(self._board.pace),
            "share": lambda: drawers.share(side, self._browser.host),
        }
        return contents[self.drawer]()

    @property
    def shows_numbers(self) -> bool:
        return isinstance(self._job, AdviceJob)

    # Presses

    def do_more(self, arg: str) -> None:
        self.more = not self.more
        self._browser.scroll_to("more tools")
        if self.drawer in self._more:
            self.drawer = ""

    def do_drawer(self, name: str) -> None:
        self._job = self.hint = self._board.side.refusal = None
        self.drawer = name if name != self.drawer and self._can_open(name) else ""
        if self.drawer == "hint":
            self._job = self.hint = HintJob(self._board.side.game)
            self.tick()
        self._browser.scroll_to("drawer")

    def do_numbers(self, arg: str) -> None:
        if self.shows_numbers:
            self._job = None
        elif self.hint and self.hint.done:
            self._job = AdviceJob(self._board.side.game, rollouts=200 if in_class() else 1000)
            self.tick()
            self._browser.scroll_to("drawer")

    def do_review(self, seat: str) -> None:
        if (game := self._board.side.game).outcome:
            self._job, self.drawer = ReviewJob(game, whole("seat", seat, COUNTS)), "review"
            self._browser.scroll_to("drawer")

    def do_pace(self, pace: str) -> None:
        self._board.pace = Fields({"speed": pace}, ["speed"]).choice("speed", PACES)

    def do_download(self, arg: str) -> None:
        if not (side := self._board.side).keeps_secrets:
            self._browser.download(f"{side.kit.name}.toml", to_toml(side.game.scenario()))

    # A hint or a review

    @property
    def working(self) -> bool:
        return self._job is not None and not self._job.done

    def tick(self) -> None:
        assert self._job
        job = self._job
        try:
            job.work()
        except BaseException:  # somebody's rule or bot has failed, so there is no hint
            if job is self.hint:
                self.catch_up()
            raise
        if not job.done:
            return
        if isinstance(job, HintJob):
            self._browser.say(str(job.result.words))
            self._browser.scroll_to("drawer")  # which has grown
        else:
            self._browser.say(job.result.verdict)

    @property
    def tip(self) -> Tip | None:
        return self.hint.result if self.hint and self.hint.done else None
