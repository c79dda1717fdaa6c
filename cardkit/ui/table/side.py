"""One viewer's side of a match: whose cards are on show, and what is selected."""

from ...engine import IllegalMove, Kit, Move, View
from ...play import Controls, Deal, Match, Offer, Pick, Scene


class Side:
    """The match's people share this device, and pass it round unless hands are open."""

    def __init__(self, match: Match, open_hands: bool = False) -> None:
        self.match, self.open_hands = match, open_hands
        self._holder: int | None = None  # of several humans, the one who has the device
        self.controls = Controls.of(match.kit)
        self.aids = True  # are the cards that can be played lit, and the rest greyed?
        self.not_met: tuple[str, ...] = ()  # kinds of move that are offered only if legal
        self.catch_up()

    def for_a_lesson(self, aids: bool) -> "Side":
        self.controls, self.aids = self.controls.in_a_lesson(aids), aids
        return self

    def catch_up(self) -> None:
        """Drop whatever belonged to the position before."""
        self._position = self.match.position
        self.picked: tuple[Pick, ...] = ()
        self.refusal: IllegalMove | None = None
        if self._holder != self.game.turn:
            self._holder = None

    @property
    def game(self) -> Deal:
        return self.match.on_table

    @property
    def kit(self) -> Kit:
        return self.match.kit

    @property
    def alone(self) -> bool:
        return len(self.match.humans) == 1

    @property
    def keeps_secrets(self) -> bool:
        """From others at this device. Then nothing may lead to the whole deal until it is over."""
        return len(self.match.humans) > 1 and not (self.open_hands or self.game.outcome)

    @property
    def near(self) -> int:
        """The seat drawn at the bottom: the human who acts now, or next."""
        turn = self.game.turn or 0
        return min(self.match.humans, key=lambda seat: (seat < turn, seat), default=0)

    @property
    def viewer(self) -> int | None:
        """The one seat whose secrets may reach the browser, if any."""
        if self.open_hands or self.alone:
            return self.near
        return self._holder if self._holder == self.game.turn else None

    @property
    def view(self) -> View:
        return self.game.view(self.viewer)

    @property
    def scene(self) -> Scene:
        scene = self.controls.scene(self.view, self.game.readers[self.viewer])
        seats = frozenset(range(len(scene.seats)) if self.match.game.choosing else ())
        # It is nobody's turn while a lesson asks who starts.
        return scene._replace(turn=self.match.to_act, chosen=seats - {*self.match.awaited})

    @property
    def prompt(self) -> str:
        """What the viewer is to do."""
        view, reader = self.view, self.game.readers[self.viewer]
        own = self.controls.own_prompt(view, reader)
        return own or self.controls.prompt(view, self.picked)

    @property
    def viewer_to_act(self) -> bool:
        return self.match.to_act in self.match.humans and self.viewer == self.game.turn

    @property
    def handing_over(self) -> bool:
        return self.game.turn in self.match.humans and self.viewer is None

    @property
    def is_waiting(self) -> bool:
        """For a move that will not be made on this device."""
        return self.match.bot_to_act

    def take_device(self) -> None:
        if self.handing_over:
            self._holder = self.game.turn

    def playable(self, pick: Pick) -> bool | None:
        """Would pressing this lead anywhere? None when it is nobody's to press."""
        if not (self.viewer_to_act and self.aids):
            return None
        result = self.controls.tap(self.view, () if pick.card else self.picked, pick)
        if isinstance(result, Move):
            return result in self.game.legal
        return pick.card is not None or result != self.picked

    def offers(self) -> list[Offer]:
        if not self.viewer_to_act:
            return []
        found = self.controls.offers(self.view, self.picked, self.game.readers[self.viewer])
        return [o for o in found if o.move.kind not in self.not_met or o.move in self.game.legal]

    def tap(self, pick: Pick) -> Move | None:
        """Change the selection, or return the move that this press asks for."""
        self.refusal = None
        if not self.viewer_to_act:
            self.refusal = None if self.game.outcome else IllegalMove("It is not your turn.")
            return None
        result = self.controls.tap(self.view, self.picked, pick)
        if isinstance(result, Move):
            return result
        self.picked = result
        return None

    def play(self, move: Move | str) -> None:
        self.match.play(move, answering=self._position)
