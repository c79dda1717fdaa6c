"""The playable part of a table: the felt, the prompt beneath it, and the moves on offer."""

from ..engine.cards import Cards
from ..engine.errors import CardkitError, IllegalMove, quote
from ..engine.events import Event
from ..engine.moves import Move
from ..engine.scene import Pick
from .felt import Felt
from .links import relative_link
from .markup import Child, Html, button, join, tag
from .motion import flights
from .panel import Panel
from .sitting import Sitting

PACES = {"slow": (420, 1200), "normal": (300, 600), "fast": (110, 40)}  # ms: a beat, and a pause
_NEWS_LINES = 3


def what_if_link(sitting: Sitting) -> Html | None:
    """Opens this moment in the editor, as the viewer knows it."""
    if sitting.viewer is None:
        return None
    link = relative_link("what-if.ipynb", game=sitting.game.code(), seat=str(sitting.viewer))
    return tag("a.ck-button.ck-quiet", "What if?", href=link)


class Board(Panel):
    """Subclasses add to `_draw`, and may override `_moved`, `_prompt` and `_buttons`."""

    _root_class = "cardkit-table"

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self._pace = "normal"
        self._picks: dict[str, Pick] = {}
        self._seat(sitting)

    def __repr__(self) -> str:
        return self._sitting.game._text(self._sitting.viewer)

    def _seat(self, sitting: Sitting) -> None:
        """Put a game on the board."""
        self._sitting = sitting
        self._jumped()

    def _jumped(self) -> None:
        """The position has changed, and not by a move."""
        self._sitting.moved()
        self._stamp += 1
        self._beats = 1

    # Drawing

    def _draw(self) -> Html:
        return join(self._felt(), self._dock())

    def _felt(self) -> Html:
        sitting, game = self._sitting, self._sitting.game
        everyone = range(len(game.names)) if sitting.open_hands else ()
        news = self._news()
        felt = Felt(
            sitting.kit.scene(sitting.view),
            game.names,
            sitting.near,
            game.dealer,
            labels=self._labels(),
            open_hands={seat: game.view(seat).hand for seat in everyone},
            news=[tag("p", str(event)) for event in news] or tag("span", self._before_any_move()),
            playable=sitting.playable,
            picked=sitting.picked,
            fresh=self._fresh(news),
        )
        html = felt.draw()
        self._picks = felt.picks
        return html

    def _before_any_move(self) -> str:
        """Holds the place of the news, so that the first move does not shift the cards."""
        return "No moves yet."

    def _labels(self) -> dict[int, str]:
        bots = self._sitting.bots.items()
        return {seat: f"{bot} bot" if isinstance(bot, str) else "bot" for seat, bot in bots}

    def _news(self) -> list[Event]:
        """The last few things that happened, and of a pass of hands only the viewer's part."""
        game, viewer = self._sitting.game, self._sitting.viewer
        steps = range(len(game._steps))[-_NEWS_LINES:]
        events = [event for step in steps for event in game._events(step, viewer)]
        return [e for e in events if e.rule or e.other in (None, viewer)][-_NEWS_LINES:]

    def _fresh(self, news: list[Event]) -> Cards:
        last = news[-1] if news else None
        if last and last._telling.target == "hand" and last.count == 1:
            return last.cards if last.seat == self._sitting.viewer else ()
        return ()

    def _dock(self) -> Html:
        return tag(
            "div.ck-dock" + (".ck-over" if self._sitting.game.outcome else ""),
            tag("p.ck-prompt", self._prompt(), tabindex=-1, data_key="prompt"),
            self._refusal(),
            tag("div.ck-buttons", self._buttons(), data_key="buttons"),
            data_key="dock",
            data_uncover=self._sitting.viewer_to_act and f"seat {self._sitting.near}",
        )

    def _refusal(self) -> Html | None:
        if (refusal := self._sitting.refusal) is None:
            return None
        rule = refusal.rule and tag("span.ck-rule", refusal.rule)
        return tag("p.ck-refusal", rule, " ", str(refusal), data_key="refusal")

    def _prompt(self) -> str:
        sitting, game = self._sitting, self._sitting.game
        if game.outcome:
            reader = sitting.viewer if len(sitting.humans) == 1 else None
            return sitting.kit.ending(game.outcome, game._voices[reader])
        name = game.names[game.turn or 0]
        whose = game._voices[None].whose(game.turn or 0)
        if sitting.bot_to_act:
            return f"{whose} turn…"
        if sitting.handing_over and whose == "Your":  # a seat that is called You
            return "Your turn. Take the device, while the others look away."
        if sitting.handing_over:
            return f"{whose} turn. Pass the device to {name}, and look away."
        whose = "Your turn" if len(sitting.humans) == 1 or whose == "Your" else f"{name}, your turn"
        return f"{whose}. {sitting.kit.prompt(sitting.view, sitting.picked)}"

    def _buttons(self) -> Child:
        sitting = self._sitting
        if sitting.handing_over:
            name = sitting.game.names[sitting.near]
            label = "Show my cards" if name.lower() == "you" else f"I am {name}: show my cards"
            return button(label, "reveal", kind="primary", data_focus=True)
        offers = sitting.offers()
        best = next((offer for offer in offers if not offer.warning), None)
        if len(offers) > 1 and not sitting.picked:  # a free choice, which colour must not sway
            best = None
        return [
            (
                button(o.label, "move", o.move, "primary" if o is best else "", data_focus=True)
                for o in offers
            ),
            (tag("p.ck-warning", offer.warning) for offer in offers if offer.warning),
        ]

    # Presses

    def _do_pick(self, key: str) -> None:
        if key in self._picks and (move := self._sitting.tap(self._picks[key])):
            self._attempt(move)
        else:
            self._say(str(self._sitting.refusal or self._prompt()))

    def _do_move(self, notation: str) -> None:
        if self._sitting.viewer_to_act:
            self._attempt(notation)

    def _do_reveal(self, arg: str) -> None:
        self._sitting.take_device()
        self._say(self._prompt())

    def _attempt(self, move: Move | str) -> None:
        try:
            self._play(move)
        except IllegalMove as refusal:
            self._sitting.refusal = refusal
            self._say(f"{refusal} {refusal.rule or ''}")

    def _play(self, move: Move | str) -> None:
        sitting = self._sitting
        sitting.play(move)
        self._stamp += 1
        events = sitting.game._events(len(sitting.game._steps) - 1, sitting.viewer)
        self._once["flights"], self._beats = flights(events)
        self._once["beat"] = PACES[self._pace][0]
        self._say(" ".join(map(str, events)))
        self._moved(events)
        if not sitting.bot_to_act:
            self._say(self._prompt())

    def _moved(self, events: list[Event]) -> None:
        """A move has been made, and the viewer saw these events."""

    def _next_tick(self) -> int | None:
        if not self._sitting.bot_to_act:
            return None
        beat, pause = PACES[self._pace]
        return self._beats * beat + pause

    def _tick(self) -> None:
        game, move = self._sitting.game, self._sitting.bot_move()
        try:
            self._play(move)
        except IllegalMove as refusal:
            name = game.names[game.turn or 0]
            raise CardkitError(f"The bot playing {name} chose {quote(move)}. {refusal}") from None
