"""The whole card table: a board, with tools and drawers around it."""

import zlib
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import traitlets

from ..analysis.advice import AdviceJob
from ..analysis.arguments import whole
from ..analysis.review import ReviewJob
from ..engine.events import Event
from ..engine.game import Game
from ..engine.protocol import Bot
from ..engine.reading import Fields, at
from ..engine.scenario import MOST_MOVES, to_toml
from . import advice, drawers, saving
from .board import PACES, Board, what_if_link
from .markup import Child, Html, button, join, tag
from .panel import Page, in_class
from .rulebook import house_rules_in_force, reference
from .sitting import Sitting
from .timeline import Timeline

_COUNTS = range(MOST_MOVES + 1)
_FIRST_TOOLS = {"hint": "Hint", "rules": "Rules", "new": "New game"}
_MORE_TOOLS = {
    "log": "Log",
    "timeline": "Timeline",
    "memory": "Memory aid",
    "odds": "Odds",
    "scores": "Scores",
    "speed": "Speed",
    "share": "Share",
}
_TITLES = {**_FIRST_TOOLS, **_MORE_TOOLS, "review": "Review"}
_made = count(1)


class Table(Board):
    """A live card table. Seats with no bot are played by people who share the device.

    `bots` maps a seat to a level or a function. With `open_hands`, everyone's hand is shown.
    `code` is the game's share code, and can be observed.
    """

    code = traitlets.Unicode(read_only=True)

    def __init__(
        self, game: Game, bots: Mapping[int, str | Bot] | None = None, *, open_hands: bool = False
    ) -> None:
        sitting = Sitting(game, bots, open_hands)
        self._number = next(_made)
        self._more = False
        self._drawer = ""
        super().__init__(sitting)
        self._show()

    @property
    def game(self) -> Game:
        """The game on the table. Set it to show another, or this one after playing it in code."""
        return self._sitting.game

    @game.setter
    def game(self, game: Game) -> None:
        self._seat(Sitting(game, self._sitting.bots, self._sitting.open_hands))
        self._show()

    def _seat(self, sitting: Sitting, timeline: Timeline | None = None) -> None:
        self._timeline = timeline or Timeline(sitting.game)
        self._drawer = self._drawer if self._drawer in ("log", "memory", "odds") else ""
        if not self._greeted:
            self._keep_as = self._name_to_keep_as(sitting.game)
        super()._seat(sitting)

    def _name_to_keep_as(self, game: Game) -> str:
        # Without the seed, as a notebook that gives none deals another game at every refresh.
        start = repr(game._scenario() | {"seed": None})
        return f"table-{self._number}-{zlib.crc32(start.encode()):x}"

    def _jumped(self) -> None:
        super()._jumped()
        self._changed()

    def _moved(self, events: list[Event]) -> None:
        self._timeline.ahead = None
        self._changed()

    def _changed(self) -> None:
        self._job: AdviceJob | ReviewJob | None = None
        if self._drawer in ("hint", "review", "new"):
            self._drawer = ""
        self.set_trait("code", self.game.code())

    def _act(self, message: dict[str, Any]) -> None:
        if self.code != self.game.code():  # a cell has played a move, so this press is out of date
            self._timeline.ahead = None
            self._jumped()
        super()._act(message)

    def _keep(self) -> str:
        return saving.save(self._sitting, self._timeline, self._pace)

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            with at(
                "The game saved in this browser could not be opened, so this one starts afresh"
            ):
                sitting, timeline, self._pace = saving.restore(page.kept, self._sitting)
            self._seat(sitting, timeline)

    # Drawing

    def _draw(self) -> Html:
        return join(self._heading(), super()._draw(), self._tools(), self._open_drawer())

    def _heading(self) -> Html:
        kit, setting = self._sitting.kit, self.game._setting
        changed = house_rules_in_force(kit, self.game._state.rules)
        return tag(
            "div.ck-title",
            tag("strong", ": ".join(filter(None, [kit.book.title, setting.title]))),
            changed and tag("span.ck-aside", " ".join(rule.when_changed for rule in changed)),
            setting.question and tag("p", setting.question),
        )

    def _before_any_move(self) -> str:
        return self._sitting.kit.book.about

    def _prompt(self) -> str:
        if self._timeline.ahead and self._sitting.bot_to_act:
            return f"Paused. {super()._prompt()}"
        return super()._prompt()

    def _buttons(self) -> Child:
        sitting, game = self._sitting, self.game
        if game.outcome:
            scores = zip(game.names, game.scores, strict=True)
            totals = ", ".join(f"{score} for {name}" for name, score in scores)
            alone = len(sitting.humans) == 1
            return [
                tag("p.ck-aside.ck-totals", f"{sitting.kit.score_name}: {totals}"),
                button("Next deal", "next_deal", kind="primary", data_focus=True),
                (
                    button("Review" if alone else f"Review: {game.names[seat]}", "review", seat)
                    for seat in sitting.humans
                ),
            ]
        if sitting.bot_to_act and self._timeline.ahead:
            return button("Play on from here", "resume", kind="primary")
        if sitting.bot_to_act and not self._humans_hold_cards():
            return button("Skip to the end", "skip")
        return super()._buttons()

    def _humans_hold_cards(self) -> bool:
        places = self._sitting.kit.scene(self._sitting.view).places
        held = (places[seat] for seat in self._sitting.humans)
        return any(place.hand_size or place.up or place.down_size for place in held)

    def _tools(self) -> Html:
        def openers(tools: Mapping[str, str]) -> Child:
            return (
                button(
                    label,
                    "drawer",
                    name,
                    "quiet",
                    aria_expanded=str(name == self._drawer).lower(),
                    disabled=not self._can_open(name),
                )
                for name, label in tools.items()
            )

        undo = button(
            "Undo", "undo", kind="quiet", disabled=self._sitting.last_human_step() is None
        )
        more = button("More", "more", kind="quiet", aria_expanded=str(self._more).lower())
        first = tag("div.ck-tools", undo, openers(_FIRST_TOOLS), more, data_key="tools")
        if not self._more:
            return first
        what_if = self._page.voila and what_if_link(self._sitting)
        return join(
            first, tag("div.ck-tools", openers(_MORE_TOOLS), what_if, data_key="more tools")
        )

    def _open_drawer(self) -> Html | None:
        if not self._drawer:
            return None
        title = _TITLES[self._drawer]
        inside = tag("h2", title), self._drawer_contents()
        return tag(
            "div.ck-box.ck-drawer", inside, role="group", aria_label=title, data_key="drawer"
        )

    def _drawer_contents(self) -> Child:
        sitting, job = self._sitting, self._job
        if isinstance(job, AdviceJob):
            return advice.hint(job, sitting.kit.aim)
        if isinstance(job, ReviewJob):
            return advice.review(job)
        contents: dict[str, Callable[[], Child]] = {
            "rules": lambda: reference(sitting.kit, self.game._state.rules),
            "new": drawers.new_game,
            "log": lambda: drawers.log(sitting),
            "timeline": lambda: self._timeline.draw(sitting.viewer),
            "memory": lambda: drawers.memory(sitting),
            "odds": lambda: advice.exact_odds(sitting),
            "scores": lambda: drawers.scores(sitting),
            "speed": lambda: drawers.speed(self._pace),
            "share": lambda: drawers.share(sitting, self._page.url),
        }
        return contents[self._drawer]()

    # Presses

    def _do_more(self, arg: str) -> None:
        self._more = not self._more
        self._scroll_to("more tools")
        if self._drawer in _MORE_TOOLS:
            self._drawer = ""

    def _do_drawer(self, name: str) -> None:
        self._job = self._sitting.refusal = None
        self._drawer = name if name != self._drawer and self._can_open(name) else ""
        if self._drawer == "hint":
            self._job = AdviceJob(self.game, rollouts=200 if in_class() else 1000)
            self._job.work()
        self._scroll_to("drawer")

    def _can_open(self, name: str) -> bool:
        return self._sitting.viewer_to_act if name == "hint" else name in _FIRST_TOOLS | _MORE_TOOLS

    def _do_review(self, seat: str) -> None:
        if self.game.outcome:
            self._job = ReviewJob(self.game, whole("seat", seat, _COUNTS))
            self._drawer = "review"
            self._scroll_to("drawer")

    def _do_pace(self, pace: str) -> None:
        self._pace = Fields({"speed": pace}, ["speed"]).choice("speed", PACES)

    def _do_undo(self, arg: str) -> None:
        if (step := self._sitting.last_human_step()) is not None:
            for _ in self.game._steps[step:]:
                self.game.undo()
            self._timeline.ahead = None
            self._jumped()
            self._say(f"Undone. {self._prompt()}")

    def _do_seek(self, moves: str) -> None:
        self._go_to(whole("move", moves, _COUNTS))

    def _do_step(self, way: str) -> None:
        self._go_to(len(self.game._steps) + (-1 if way == "back" else 1))

    def _do_branch(self, number: str) -> None:
        for branch in self._timeline.all_branches()[whole("branch", number, _COUNTS) :][:1]:
            self._go_to(len(branch._steps), branch)

    def _go_to(self, moves: int, branch: Game | None = None) -> None:
        self._timeline.go_to(moves, branch)
        if self._drawer == "review":
            self._drawer, self._more = "timeline", True
            self._scroll_to("dock")
        self._jumped()
        self._say(f"Move {len(self.game._steps)}. {self._prompt()}")

    def _do_resume(self, arg: str) -> None:
        self._timeline.ahead = None

    def _do_skip(self, arg: str) -> None:
        try:
            while self._sitting.bot_to_act and len(self.game._steps) < MOST_MOVES:
                self._sitting.play(self._sitting.bot_move())
        finally:
            self._timeline.ahead = None
            self._jumped()
        self._say(self._prompt())

    def _do_next_deal(self, arg: str) -> None:
        self._deal(self.game.next_deal())

    def _do_redeal(self, arg: str) -> None:
        self._deal(type(self.game)(self.game.names, **self.game._state.rules._asdict()))

    def _deal(self, game: Game) -> None:
        self._seat(Sitting(game, self._sitting.bots, self._sitting.open_hands))
        self._say(f"New deal. {self._prompt()}")

    def _do_download(self, arg: str) -> None:
        self._download(f"{self._sitting.kit.name}.toml", to_toml(self.game._scenario()))

    def _next_tick(self) -> int | None:
        if self._job and not self._job.done:
            return 0
        return None if self._timeline.ahead else super()._next_tick()

    def _tick(self) -> None:
        if self._job is None or self._job.done:
            super()._tick()
            return
        self._job.work()
        if self._job.done:
            self._say(self._job.result.verdict)
