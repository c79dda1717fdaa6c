"""The playable part of a table: the felt, the prompt beneath it, and the moves on offer."""

from collections.abc import Callable, Mapping

from ...authoring.register import is_on_every_page
from ...engine import Cards, Event, IllegalMove, Move, worded
from ...play import Pick
from ...text import Sentence, tr
from ..toolkit.browser import Browser
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, button, button_row, tag
from .felt import Felt
from .motion import flights
from .side import Side

PACES = {"slow": (420, 1200), "normal": (300, 600), "fast": (110, 40)}  # ms: a beat, and a pause
_NEWS_LINES, _LAST_LINES = 3, 6  # the end of a deal may have much to tell
_RESULTS = ("winner", "loser", "tie")
_YOUR_TURN = Sentence("{who}, your turn.", "Your turn.")
_THEIR_TURN = Sentence("{who}’s turn…", "Your turn…")
_HAND_OVER = Sentence(
    "{who}’s turn. Pass the device to {who}, and look away.",
    "Your turn. Take the device, while the others look away.",
)
_IT_IS_ME = Sentence("I am {who}: show my cards", "Show my cards")


class Board:
    """A part of a panel, which shows one side of a match.

    The panel words the `prompt`, and `on_move` tells it what the viewer saw of each move.
    """

    def __init__(
        self,
        side: Side,
        browser: Browser,
        prompt: Callable[[], str],
        on_move: Callable[[list[Event]], None],
    ) -> None:
        self.side, self.pace = side, "normal"
        self._browser, self._prompt, self._on_move = browser, prompt, on_move
        self._picks: dict[str, Pick] = {}
        self._beats = 1
        self.tell: Callable[[Event], Child] = str  # words the news
        self.pointed: Cards = ()  # cards to point at, until the position changes

    def __repr__(self) -> str:
        return self.side.game.text(self.side.viewer)

    def catch_up(self) -> None:
        """The position has changed."""
        self.side.catch_up()
        self._browser.stamp += 1
        self._beats, self.pointed = 1, ()

    # Drawing

    def felt(self, labels: Mapping[int, str], before_any_move: str) -> Html:
        """`before_any_move` holds the place of the news, so that a first move shifts no cards."""
        side, game = self.side, self.side.game
        everyone = range(len(game.names)) if side.open_hands else ()
        news = self._news()
        felt = Felt(
            side.scene,
            game.names,
            side.near,
            game.dealer,
            labels=labels,
            open_hands={seat: game.view(seat).hand for seat in everyone},
            news=[tag("p", self.tell(event)) for event in news] or tag("span", before_any_move),
            playable=side.playable,
            picked=side.picked,
            fresh=self._fresh(news),
            pointed=self.pointed,
        )
        html = felt.draw()
        self._picks = felt.picks
        return html

    def _news(self) -> list[Event]:
        """The last few things that happened, and of a pass of hands only the viewer's part."""
        game, viewer = self.side.game, self.side.viewer
        is_counting = game.outcome and not game.kit.parts
        steps = range(len(game.steps))[-1 if is_counting else -_NEWS_LINES :]
        events = [event for step in steps for event in game.events(step, viewer)]
        told = [e for e in events if e.kind != "pass" or e.other in (None, viewer)]
        told = [e for e in told if e.kind != "choose"]  # each seat shows that it has
        if is_counting and len(told) > _NEWS_LINES:  # the prompt and the cards tell the rest
            told = [e for e in told if e.rule or not (e.cards or e.kind in _RESULTS)] or told
        return told[-(_LAST_LINES if is_counting else _NEWS_LINES) :]

    def _fresh(self, news: list[Event]) -> Cards:
        if not news or (last := news[-1]).target != "hand":
            return ()
        is_drawn = last.source != "hand" and last.is_for_you
        return last.cards if is_drawn or (last.count == 1 and last.seat == self.side.viewer) else ()

    def dock(self, buttons: Child) -> Html:
        return tag(
            "div.ck-dock" + (".ck-over" if self.side.game.outcome else ""),
            tag("p.ck-prompt", self._prompt(), tabindex=-1, data_key="prompt"),
            self.refusal(),
            button_row(buttons, data_key="buttons"),
            data_key="dock",
            data_uncover=self.side.viewer_to_act and f"seat {self.side.near}",
        )

    def refusal(self) -> Html | None:
        if (refusal := self.side.refusal) is None:
            return None
        rule = refusal.rule and tag("span.ck-rule", refusal.rule)
        return tag("p.ck-refusal", rule, " ", self._worded(refusal), data_key="refusal")

    def _worded(self, refusal: IllegalMove) -> str:
        return worded(refusal, self.side.game.readers[self.side.viewer])

    def usual_prompt(self) -> str:
        side, game = self.side, self.side.game
        if game.outcome:
            return game.ending(side.viewer if side.alone else None)
        onlooker = game.readers[None]
        if side.is_waiting:
            return onlooker.say(_THEIR_TURN, game.turn)
        if side.handing_over:
            return onlooker.say(_HAND_OVER, game.turn)
        turn = tr("Your turn.") if side.alone else onlooker.say(_YOUR_TURN, game.turn)
        return f"{turn} {side.prompt}"

    def usual_buttons(self) -> Child:
        side = self.side
        if side.handing_over:
            label = side.game.readers[None].say(_IT_IS_ME, side.near)
            return button(label, "reveal", kind="primary", data_focus=True)
        offers = side.offers()
        best = next((offer for offer in offers if offer.may_stand_out and not offer.warning), None)
        if not side.aids or (len(offers) > 1 and not side.picked):  # colour must not sway a choice
            best = None
        moves = (
            button(o.label, "move", o.move, "primary" if o is best else "", data_focus=True)
            for o in offers
        )
        return [moves, (tag("p.ck-warning", offer.warning) for offer in offers if offer.warning)]

    def what_if_link(self) -> Html | None:
        """Opens this moment in the editor, as the viewer knows it."""
        side, host = self.side, self._browser.host
        has_an_editor = host.links_pages and is_on_every_page(side.kit)
        if side.viewer is None or side.keeps_secrets or not has_an_editor:
            return None
        target = relative_link("what-if.ipynb", game=side.game.code(), seat=str(side.viewer))
        return tag("a.ck-button.ck-quiet", tr("What if?"), href=host.link(target))

    # Presses

    def do_pick(self, key: str) -> None:
        if key in self._picks and (move := self.side.tap(self._picks[key])):
            self._attempt(move)
        else:
            self._browser.say(str(self.side.refusal or self._prompt()))

    def do_move(self, notation: str) -> None:
        if self.side.viewer_to_act:
            self._attempt(notation)

    def do_reveal(self, arg: str) -> None:
        self.side.take_device()
        self._browser.say(self._prompt())

    def _attempt(self, move: Move | str) -> None:
        before = len(self.side.game.steps)
        try:
            self.side.play(move)
        except IllegalMove as refusal:
            self.side.refusal = refusal
            self._browser.refusals += bool(refusal.rule)
            self._browser.say(f"{self._worded(refusal)} {refusal.rule or ''}")
        else:
            self.show_move(is_a_choice=len(self.side.game.steps) == before)

    def show_move(self, is_a_choice: bool = False) -> None:
        """Fly and announce the move just made, unless it waits for the others' choices."""
        self.catch_up()
        side, browser = self.side, self._browser
        events = [] if is_a_choice else side.game.events(-1, side.viewer)
        browser.once["flights"], self._beats = flights(events, side.kit)
        browser.once["beat"] = PACES[self.pace][0]
        browser.say(" ".join(map(str, events)))
        self._on_move(events)
        if not side.is_waiting:
            browser.say(self._prompt())

    # Bots

    def next_tick(self) -> int | None:
        if not self.side.match.bot_to_act or self.side.match.in_the_past:
            return None
        beat, pause = PACES[self.pace]
        return self._beats * beat + pause * (3 if self.side.game.needs_a_look else 1)

    def tick(self) -> None:
        self.side.match.play_bot()
        self.show_move()
