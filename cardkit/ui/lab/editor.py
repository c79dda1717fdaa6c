"""The position editor, its form, and the table on which its position is played."""

from dataclasses import replace
from itertools import count

from ...analysis.arguments import a_game
from ...engine.game import Game
from ...engine.reading import Fields
from ...games import GAMES
from ..forms import checkbox, dropdown, heading, rule_boxes, text_box
from ..panel import Page
from ..sitting import HUMAN
from ..table import Table
from . import sources
from .bench import Bench
from .parts import Shelf

_made = count(1)


class Editor(Shelf):
    """Put any card anywhere, and play from there.

    It opens on `game` as `seat` knows it, on the game in the page's link, or on the gallery.
    """

    def __init__(self, game: Game | None = None, seat: int | None = None) -> None:
        if game is None:
            draft = next(iter(sources.gallery(next(iter(GAMES))).values()))
        else:
            draft = sources.from_game(a_game(game), seat)
        self._name = f"editor-{next(_made)}"
        self._others, self._open_hands = "basic", False
        self._bench = Bench(self, draft, self._name)
        super().__init__(self._bench)

    @property
    def game(self) -> Game:
        """A new game from the position as it now stands."""
        return self._bench._draft.game()

    def _play(self, game: Game, resuming: bool = False) -> None:
        seats = [seat for seat in range(len(game.names)) if seat != self._bench._draft.seat]
        bots = {} if self._others == HUMAN else dict.fromkeys(seats, self._others)
        self._hold("table", _Trial(game, bots, self._open_hands, f"{self._name}-table", resuming))

    def _resume(self) -> None:
        """After a refresh. Any game will do, as the table then takes up the one it has kept."""
        draft = self._bench._draft
        self._play(GAMES[draft.kit.name]() if draft.problem() else draft.game(), resuming=True)

    def _change(self) -> None:
        draft = self._bench._draft
        levels = [*((f"{level} bots", level) for level in draft.kit.bots), ("people", HUMAN)]
        players = dropdown("Players", draft.kit.players, len(draft.names))
        seat = dropdown("You are", [(name, n) for n, name in enumerate(draft.names)], draft.seat)
        others = dropdown("Against", levels, self._others)
        open_hands = checkbox("Open hands: show everyone’s cards in play", self._open_hands)
        rules = rule_boxes(draft.kit, draft.rules)
        texts = {key: text_box(key.title(), draft.keys[key]) for key in ("title", "question")}

        def apply() -> None:
            typed = Fields({key: box.value for key, box in texts.items()}, texts)
            changed = (
                replace(draft, seat=seat.value or 0)
                .with_keys(title=typed.text("title", 200), question=typed.text("question"))
                .with_rules({key: box.value for key, box in rules.items()})
                .with_players(players.value or len(draft.names))
            )
            self._others, self._open_hands = others.value or HUMAN, open_hands.value
            self._bench._edit(changed)

        rows = [players, seat, others, open_hands, heading("House rules"), *rules.values()]
        self._open_form([*rows, heading("For whoever you share it with"), *texts.values()], apply)


class _Trial(Table):
    """A table that starts afresh at each "Play from here", yet survives a refresh."""

    def __init__(
        self, game: Game, bots: dict[int, str], open_hands: bool, name: str, resuming: bool
    ) -> None:
        self._name, self._resuming = name, resuming
        super().__init__(game, bots, open_hands=open_hands)

    def _name_to_keep_as(self, game: Game) -> str:
        return self._name

    def _arrive(self, page: Page) -> None:
        if self._resuming:
            super()._arrive(page)
        self._scroll_to("tools")
