"""The whole card table: a board, with tools and drawers around it."""

import zlib
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import traitlets

from ..analysis.advice import AdviceJob
from ..analysis.arguments import whole
from ..analysis.review import ReviewJob
from ..engine.blame import going_round
from ..engine.cards import how_many
from ..engine.errors import CardkitError
from ..engine.events import Event
from ..engine.game import Game
from ..engine.protocol import Bot
from ..engine.reading import Fields, at
from ..engine.scenario import MOST_MOVES, to_toml
from . import advice, drawers, saving, tools
from .board import PACES, Board, what_if_link
from .markup import Child, Html, button, join, tag
from .page import About, Page, in_class
from .rulebook import house_rules_in_force, reference
from .sitting import Sitting
from .timeline import Timeline

_COUNTS = range(MOST_MOVES + 1)
_made = count(1)


class Table(Board):
    """A live card table. Seats with no bot are played by people who share the device.

    `bots` maps a seat to a level or a function. With `open_hands`, everyone's hand is shown.
    `code` is the game's share code, and can be observed.
    """

    code = traitlets.Unicode(read_only=True)
    # A bot's move does not change what these mean.
    _at_any_time = frozenset(
        {"more", "drawer", "pace", "undo", "seek", "step", "branch", "skip", "download", "turn_to"}
    )

    def __init__(
        self, game: Game, bots: Mapping[int, str | Bot] | None = None, *, open_hands: bool = False
    ) -> None:
        sitting = Sitting(game, bots, open_hands)
        self._number = next(_made)
        self._more = False
        self._drawer = ""
        self._other: Timeline | None = None  # the deal before this one, or the deal after
        self._looking_back = False
        self._moves_given = len(game._steps)  # not the reader's own
        super().__init__(sitting)
        self._show()

    @property
    def game(self) -> Game:
        """The game on the table. Set it to show another, or this one after playing it in code."""
        return self._sitting.game

    @game.setter
    def game(self, game: Game) -> None:
        self._seat(Sitting(game, self._sitting.bots, self._sitting.open_hands))
        self._other, self._looking_back = None, False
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

    # Keeping

    def _keep(self) -> str:
        deals = self._timeline, self._pace, self._other, self._looking_back
        return saving.save(saving.Saved(self._sitting, *deals, self._notes()))

    def _notes(self) -> Mapping[str, Any]:
        """Whatever else a subclass keeps. `_restore` is handed it back."""
        return {}

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            with at(
                "The game saved in this browser could not be opened, so this one starts afresh"
            ):
                self._restore(saving.restore(page.kept, self._sitting))

    def _restore(self, saved: saving.Saved) -> None:
        if saved.sitting.game.code() != self.code:
            self._moves_given = 0
        self._pace, self._other, self._looking_back = saved.pace, saved.other, saved.looking_back
        self._seat(saved.sitting, saved.timeline)

    def _about_the_game(self) -> About:
        """For a table that is what its page is for."""
        kit, humans = self._sitting.kit, self._sitting.humans
        game = self._other.game if self._other and self._looking_back else self.game
        own_move = self._sitting.last_human_step()
        played = own_move is not None and own_move >= self._moves_given
        if not (played or self._other or self._timeline.branches):
            return About(topic=kit.name)
        others = [name for seat, name in enumerate(game.names) if [seat] != humans]
        so_far = f"{how_many(len(game._steps), 'move')} played" if game._steps else "just dealt"
        stage = "the deal is over" if game.outcome else so_far
        title = f"{kit.book.title} with {', '.join(others)}: {stage}"
        return About(title, kit.name, unfinished=game.outcome is None)

    # Drawing

    def _draw(self) -> Html:
        drawer = self._drawer and tools.drawer(self._drawer, self._drawer_contents())
        return join(self._heading(), super()._draw(), self._tools(), drawer)

    def _heading(self) -> Html:
        kit, setting = self._sitting.kit, self.game._setting
        changed = house_rules_in_force(kit, self.game._state.rules)
        return tag(
            "div.ck-title",
            tag("strong", ": ".join(filter(None, [kit.book.title, setting.title]))),
            self._other_deal(),
            changed and tag("span.ck-aside", " ".join(rule.when_changed for rule in changed)),
            setting.question and tag("p", setting.question),
            data_key="title",
        )

    def _other_deal(self) -> Html | None:
        if self._other is None:
            return None
        label, way = (
            ("Back to the new deal", "new") if self._looking_back else ("Last deal", "last")
        )
        return button(label, "turn_to", way, "quiet")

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
        can_undo = self._sitting.last_human_step() is not None
        what_if = self._more and self._page.voila and what_if_link(self._sitting)
        return tools.tools(self._drawer, self._can_open, can_undo, self._more, what_if)

    def _show_the_table(self) -> None:
        self._scroll_to("title", f"seat {self._sitting.near}")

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
        if self._drawer in tools.MORE:
            self._drawer = ""

    def _do_drawer(self, name: str) -> None:
        self._job = self._sitting.refusal = None
        self._drawer = name if name != self._drawer and self._can_open(name) else ""
        if self._drawer == "hint":
            self._job = AdviceJob(self.game, rollouts=200 if in_class() else 1000)
            self._job.work()
        self._scroll_to("drawer")

    def _can_open(self, name: str) -> bool:
        return self._sitting.viewer_to_act if name == "hint" else name in tools.FIRST | tools.MORE

    def _do_review(self, seat: str) -> None:
        if self.game.outcome:
            self._job = ReviewJob(self.game, whole("seat", seat, _COUNTS))
            self._drawer = "review"
            self._scroll_to("drawer")

    def _do_pace(self, pace: str) -> None:
        self._pace = Fields({"speed": pace}, ["speed"]).choice("speed", PACES)

    def _do_undo(self, arg: str) -> None:
        if (step := self._sitting.last_human_step()) is not None:
            self._timeline.take_back(step)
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
            self._show_the_table()
        self._jumped()
        self._say(f"Move {len(self.game._steps)}. {self._prompt()}")

    def _do_resume(self, arg: str) -> None:
        self._timeline.ahead = None

    def _do_skip(self, arg: str) -> None:
        try:
            while self._sitting.bot_to_act and len(self.game._steps) < MOST_MOVES:
                self._sitting.play(self._sitting.bot_move())
            if self._sitting.bot_to_act:
                why = going_round(self._sitting.kit, self.game.moves) or "never ends the game."
                raise CardkitError(f"The bot playing {self.game.names[self.game.turn or 0]} {why}")
        finally:
            self._timeline.ahead = None
            self._jumped()
        self._say(self._prompt())

    def _do_next_deal(self, arg: str) -> None:
        game = self.game.next_deal()
        begun = self._other if self._looking_back else None
        self._turn_to(begun if begun and begun.game._setting == game._setting else Timeline(game))

    def _do_redeal(self, arg: str) -> None:
        game = type(self.game)(self.game.names, **self.game._state.rules._asdict())
        self._turn_to(Timeline(game))

    def _do_turn_to(self, way: str) -> None:
        if self._other and way == ("new" if self._looking_back else "last"):
            self._turn_to(self._other, looking_back=way == "last")

    def _turn_to(self, deal: Timeline, looking_back: bool = False) -> None:
        """Put another deal on the table. The one that was there stays a press away."""
        self._other, self._looking_back = self._timeline, looking_back
        self._seat(Sitting(deal.game, self._sitting.bots, self._sitting.open_hands), deal)
        self._say(f"{'Last' if looking_back else 'New'} deal. {self._prompt()}")
        self._show_the_table()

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
