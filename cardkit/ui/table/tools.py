"""The row of tools under a table, and the drawer that one of them has opened."""

from collections.abc import Callable, Iterator, Mapping

from ...analysis.advice import AdviceJob
from ...analysis.arguments import whole
from ...analysis.review import ReviewJob
from ...engine.reading import Fields
from ...engine.scenario import MOST_MOVES, to_toml
from ..toolkit.browser import Browser
from ..toolkit.markup import Child, Html, button, join, tag
from ..toolkit.page import in_class
from . import advice, drawers
from .board import PACES, Board
from .rulebook import reference

COUNTS = range(MOST_MOVES + 1)
_FIRST = {"hint": "Hint", "rules": "Rules", "new": "New game"}
_MORE = {
    "log": "Log",
    "timeline": "Timeline",
    "memory": "Memory aid",
    "odds": "Odds",
    "scores": "Scores",
    "speed": "Speed",
    "share": "Share",
}
_TITLES = {**_FIRST, **_MORE, "review": "Review"}


class Tools:
    def __init__(self, board: Board, browser: Browser) -> None:
        self._board, self._browser = board, browser
        self.drawer = ""  # the one that is open
        self.more = False  # is the second row on show?
        self._job: AdviceJob | ReviewJob | None = None

    def catch_up(self) -> None:
        """Close whatever was about the position before."""
        self._job = None
        if self.drawer in ("hint", "review", "new"):
            self.drawer = ""

    def change_game(self) -> None:
        if self.drawer not in ("log", "memory", "odds"):
            self.drawer = ""

    # Drawing

    def draw(self) -> Html:
        can_undo = self._board.side.match.last_human_step() is not None
        undo = button("Undo", "undo", kind="quiet", disabled=not can_undo, data_repeat=True)
        unfold = button("More", "more", kind="quiet", aria_expanded=str(self.more).lower())
        first = tag("div.ck-tools", undo, self._openers(_FIRST), unfold, data_key="tools")
        return join(first, self.more and self._second_row(), self.drawer and self._open_drawer())

    def _second_row(self) -> Html:
        what_if = self._board.what_if_link()
        return tag("div.ck-tools", self._openers(_MORE), what_if, data_key="more tools")

    def _openers(self, names: Mapping[str, str]) -> Iterator[Html]:
        for name, label in names.items():
            expanded, shut = str(name == self.drawer).lower(), not self._can_open(name)
            yield button(label, "drawer", name, "quiet", aria_expanded=expanded, disabled=shut)

    def _can_open(self, name: str) -> bool:
        return self._board.side.viewer_to_act if name == "hint" else name in _FIRST | _MORE

    def _open_drawer(self) -> Html:
        title = _TITLES[self.drawer]
        inside = tag("h2", title), self._contents()
        return tag(
            "div.ck-box.ck-drawer", inside, role="group", aria_label=title, data_key="drawer"
        )

    def _contents(self) -> Child:
        side, job = self._board.side, self._job
        if isinstance(job, AdviceJob):
            return advice.hint(job, side.kit.aim_under(side.game.rules))
        if isinstance(job, ReviewJob):
            return advice.review(job)
        contents: dict[str, Callable[[], Child]] = {
            "rules": lambda: reference(side.kit, side.game.rules),
            "new": drawers.new_game,
            "log": lambda: drawers.log(side),
            "timeline": lambda: drawers.timeline(side),
            "memory": lambda: drawers.memory(side),
            "odds": lambda: advice.exact_odds(side),
            "scores": lambda: drawers.scores(side),
            "speed": lambda: drawers.speed(self._board.pace),
            "share": lambda: drawers.share(side, self._browser.host),
        }
        return contents[self.drawer]()

    # Presses

    def do_more(self, arg: str) -> None:
        self.more = not self.more
        self._browser.scroll_to("more tools")
        if self.drawer in _MORE:
            self.drawer = ""

    def do_drawer(self, name: str) -> None:
        self._job = self._board.side.refusal = None
        self.drawer = name if name != self.drawer and self._can_open(name) else ""
        if self.drawer == "hint":
            self._job = AdviceJob(self._board.side.game, rollouts=200 if in_class() else 1000)
            self._job.work()
        self._browser.scroll_to("drawer")

    def do_review(self, seat: str) -> None:
        if (game := self._board.side.game).outcome:
            self._job, self.drawer = ReviewJob(game, whole("seat", seat, COUNTS)), "review"
            self._browser.scroll_to("drawer")

    def do_pace(self, pace: str) -> None:
        self._board.pace = Fields({"speed": pace}, ["speed"]).choice("speed", PACES)

    def do_download(self, arg: str) -> None:
        side = self._board.side
        self._browser.download(f"{side.kit.name}.toml", to_toml(side.game.scenario()))

    # A hint or a review

    @property
    def working(self) -> bool:
        return self._job is not None and not self._job.done

    def tick(self) -> None:
        assert self._job
        self._job.work()
        if self._job.done:
            self._browser.say(self._job.result.verdict)
