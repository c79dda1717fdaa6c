"""The form for a new game, in stock ipywidgets."""

from collections.abc import Callable

import ipywidgets as widgets

from ..engine.errors import CardkitError
from ..engine.scenario import default_name
from ..games import GAMES, kit_for, loads
from .forms import checkbox, dropdown, heading, rule_boxes, text_box
from .links import query
from .markup import join, tag
from .sitting import HUMAN, Sitting

_BOT_NAMES = (
    "Tiger",
    "Gecko",
    "Heron",
    "Otter",
    "Myna",
    "Civet",
    "Tapir",
    "Egret",
    "Loris",
    "Gibbon",
)


def names_for(players: list[str]) -> list[str]:
    """Names for seats that were given none."""
    alone = players.count(HUMAN) == 1
    return [
        _BOT_NAMES[seat] if player != HUMAN else "You" if alone else default_name(seat)
        for seat, player in enumerate(players)
    ]


def bots_among(players: list[str]) -> dict[int, str]:
    return {seat: player for seat, player in enumerate(players) if player != HUMAN}


class Setup:
    """Made once and reused, as a stock widget lives until it is closed."""

    def __init__(self, on_done: Callable[[Sitting | None], None]) -> None:
        self._on_done = on_done
        kits = [kit_for(name) for name in GAMES]
        games = [(kit.book.title, kit.name) for kit in kits]
        self._game = dropdown("Game", games, kits[0].name)
        self._count = dropdown("Players", [])
        self._seats = [_seat(seat) for seat in range(max(kit.players[-1] for kit in kits))]
        self._rules = {kit.name: rule_boxes(kit, kit.house_rules) for kit in kits}
        self._open = checkbox("Open hands: show everyone’s cards, for a projector", False)
        self._seed = text_box("Seed", placeholder="A number, to repeat a deal")
        self._code = text_box("Code", placeholder="Or paste a shared game")
        self._problem = widgets.HTML()
        self._seat_rows, self._rule_rows = widgets.VBox(), widgets.VBox()
        deal = widgets.Button(description="Deal", button_style="primary")
        back = widgets.Button(description="Back to the game")
        deal.on_click(lambda _: self._deal())
        back.on_click(lambda _: on_done(None))
        self._game.observe(lambda _: self._fit_game(), "value")
        self._count.observe(lambda _: self._fit_seats(), "value")
        foot = widgets.VBox([self._problem, widgets.HBox([deal, back])])
        foot.add_class("ck-form-foot")
        self.form = widgets.VBox(
            [
                widgets.HTML(tag("h2", "New game")),
                self._game,
                self._count,
                self._seat_rows,
                heading("House rules"),
                self._rule_rows,
                heading("Extras"),
                self._open,
                self._seed,
                self._code,
                foot,
            ]
        )
        self.form.add_class("ck-form")
        self._fit_game()

    def fill_from(self, sitting: Sitting) -> None:
        game = sitting.game
        players = sitting.players()
        self._game.value, self._count.value = sitting.kit.name, len(players)
        for row, name, player, usual in zip(
            self._seats, game.names, players, names_for(players), strict=False
        ):
            row.children[0].value = "" if name == usual else name
            row.children[1].value = player
        for key, box in self._rules[sitting.kit.name].items():
            box.value = getattr(game._state.rules, key)
        self._open.value = sitting.open_hands
        self._code.value = self._problem.value = ""

    def _fit_game(self) -> None:
        kit, count = kit_for(self._game.value), self._count.value or 3
        self._count.options = list(kit.players)
        self._count.value = min(count, kit.players[-1])
        self._rule_rows.children = list(self._rules[kit.name].values())
        self._fit_seats()

    def _fit_seats(self) -> None:
        self._seat_rows.children = self._seats[: self._count.value or 0]

    def _deal(self) -> None:
        try:
            self._on_done(self._sitting())
        except CardkitError as error:
            self._problem.value = join(tag("p.ck-form-problem", str(error), role="alert"))

    def _sitting(self) -> Sitting:
        if self._code.value.strip():
            return shared_sitting(self._code.value, query(self._code.value).get("seats", ""))
        rows = [row.children for row in self._seat_rows.children]
        players = [who.value for _, who in rows]
        usual = names_for(players)
        game = GAMES[self._game.value](
            [name.value.strip() or usual[seat] for seat, (name, _) in enumerate(rows)],
            seed=self._seed.value.strip() or None,
            **{key: box.value for key, box in self._rules[self._game.value].items()},
        )
        return Sitting(game, bots_among(players), self._open.value)


def shared_sitting(code_or_link: str, seats: str = "") -> Sitting:
    """A shared game. Unless `seats` says otherwise, you are the seat to act, among `basic` bots."""
    game = loads(code_or_link)
    players = [HUMAN if seat == (game.turn or 0) else "basic" for seat in range(len(game.names))]
    if seats:
        players = seats.lower().split(",")
        if len(players) != len(game.names):
            raise CardkitError(
                f"The link seats {len(players)} players in a game for {len(game.names)}."
            )
    return Sitting(game, bots_among(players))


def _seat(seat: int) -> widgets.HBox:
    levels = dict.fromkeys(level for name in GAMES for level in kit_for(name).bots)
    options = [("a person", HUMAN), *((f"{level} bot", level) for level in levels)]
    name = text_box(f"Seat {seat + 1}", placeholder="Name")
    who = widgets.Dropdown(
        description=f"Seat {seat + 1} is played by",
        options=options,
        value="easy" if seat else HUMAN,
    )
    row = widgets.HBox([name, who])
    row.add_class("ck-form-seat")
    return row
