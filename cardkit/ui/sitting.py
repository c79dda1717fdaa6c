"""A game with people and bots seated at it: whose cards are on show, and what is selected."""

from collections.abc import Mapping
from random import Random

from ..engine.blame import bot_failed
from ..engine.chance import derive
from ..engine.errors import CardkitError, IllegalMove, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.protocol import Bot, View
from ..engine.scene import Offer, Pick
from ..games import bot

HUMAN = "human"


class Sitting:
    def __init__(
        self, game: Game, bots: Mapping[int, str | Bot] | None = None, open_hands: bool = False
    ) -> None:
        if not isinstance(game, Game):
            raise CardkitError(f"A table needs a game, such as cardkit.Dwala(), not {quote(game)}.")
        if not isinstance(bots, Mapping | None):
            raise CardkitError(f'Give bots by seat, like {{1: "basic"}}, not {quote(bots)}.')
        self.game, self.kit = game, game._kit
        self.bots = dict(bots or {})
        self._deciders = {seat: self._decider(seat, each) for seat, each in self.bots.items()}
        self.humans = [seat for seat in range(len(game.names)) if seat not in self.bots]
        self.open_hands = open_hands
        self.picked: tuple[Pick, ...] = ()
        self.refusal: IllegalMove | None = None
        self._holder: int | None = None  # of several humans, the one who has the device

    def _decider(self, seat: int, chosen: str | Bot) -> Bot:
        self.game.view(seat)  # refuses a seat that is not there
        return chosen if callable(chosen) else bot(self.kit.name, chosen)

    def players(self, own_bot: str = "basic") -> list[str]:
        """Who plays each seat, in words. A bot that is a function has none, so is `own_bot`."""
        seated = (self.bots.get(seat, HUMAN) for seat in range(len(self.game.names)))
        return [each if isinstance(each, str) else own_bot for each in seated]

    @property
    def near(self) -> int:
        """The seat drawn at the bottom: the human who acts now, or next."""
        turn = self.game.turn or 0
        return min(self.humans, key=lambda seat: (seat < turn, seat), default=0)

    @property
    def viewer(self) -> int | None:
        """The one seat whose secrets may reach the browser, if any."""
        if self.open_hands or len(self.humans) == 1:
            return self.near
        return self._holder if self._holder == self.game.turn else None

    @property
    def view(self) -> View:
        return self.game._view(self.viewer)

    @property
    def bot_to_act(self) -> bool:
        return self.game.turn in self.bots

    @property
    def viewer_to_act(self) -> bool:
        return self.game.turn in self.humans and self.viewer == self.game.turn

    @property
    def handing_over(self) -> bool:
        return self.game.turn in self.humans and self.viewer is None

    def take_device(self) -> None:
        if self.handing_over:
            self._holder = self.game.turn

    def playable(self, pick: Pick) -> bool | None:
        """Would pressing this lead anywhere? None when it is nobody's to press."""
        if not self.viewer_to_act:
            return None
        result = self.kit.tap(self.view, () if pick.card else self.picked, pick)
        return not isinstance(result, Move) or result in self.game._legal

    def offers(self) -> list[Offer]:
        return self.kit.offers(self.view, self.picked) if self.viewer_to_act else []

    def tap(self, pick: Pick) -> Move | None:
        """Change the selection, or return the move that this press asks for."""
        self.refusal = None
        if not self.viewer_to_act:
            self.refusal = (
                IllegalMove("It is not your turn.") if self.game.outcome is None else None
            )
            return None
        result = self.kit.tap(self.view, self.picked, pick)
        if isinstance(result, Move):
            return result
        self.picked = result
        return None

    def play(self, move: Move | str) -> None:
        self.game.play(move)
        self.moved()

    def moved(self) -> None:
        """The position has changed."""
        self.picked, self.refusal = (), None
        if self._holder != self.game.turn:
            self._holder = None

    def bot_move(self) -> Move | str:
        """The same position gets the same move, so an undo or a refresh changes nothing."""
        game, seat = self.game, self.game.turn
        assert seat is not None
        rng = Random(derive(game._setting.seed, f"move {len(game._steps)}"))
        try:
            return self._deciders[seat](game.view(seat), rng)
        except Exception as error:
            raise bot_failed(f"The bot playing {game.names[seat]}", error) from error

    def last_human_step(self) -> int | None:
        steps = reversed(range(len(self.game._steps)))
        return next((step for step in steps if self.game._mover(step) in self.humans), None)
