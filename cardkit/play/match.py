"""A game with people and bots seated at it, and its history. It is the same for every viewer."""

from collections.abc import Mapping
from random import Random

from ..engine import MOST_MOVES, CardkitError, IllegalMove, Kit, Move, derive
from ..text import Message, quote, shown_name
from .blame import chose_badly, failed, going_round
from .bots import Bots
from .deal import Deal
from .playout import Bot
from .timeline import Timeline

HUMAN = "human"
MOVED_ON = Message("The game has moved on since you chose that.")


class Match:
    """`bots` maps a seat to a level or a function. People play the other seats."""

    def __init__(self, game: Deal, bots: Mapping[int, str | Bot] | None = None) -> None:
        if not isinstance(bots, Mapping | None):
            raise CardkitError(
                'Give bots by seat, like {{1: "basic"}}, not {typed}.', typed=quote(bots)
            )
        self.timeline = Timeline(game)
        self.other: Timeline | None = None  # the last deal or, while `looking_back`, the new one
        self.looking_back = False
        self.position = 0  # only ever goes up, so that even an undo outdates a move on its way
        self._unchosen: set[int] = set()  # steps that were played for a person who had no choice
        self.bots: dict[int, str | Bot] = {
            game.check_seat(seat): bot if callable(bot) else Bots.of(game.kit).level(bot)
            for seat, bot in (bots or {}).items()
        }

    @property
    def game(self) -> Deal:
        return self.timeline.game

    @property
    def on_table(self) -> Deal:
        """The game as `to_act` has it."""
        return self.game

    @property
    def kit(self) -> Kit:
        return self.game.kit

    # Seats

    @property
    def humans(self) -> list[int]:
        return [seat for seat in range(len(self.game.names)) if seat not in self.bots]

    def players(self, own_bot: str = "basic") -> list[str]:
        """Who plays each seat, in words. A bot that is a function has none, so is `own_bot`."""
        seated = (self.bots.get(seat, HUMAN) for seat in range(len(self.game.names)))
        return [each if isinstance(each, str) else own_bot for each in seated]

    @property
    def to_act(self) -> int | None:
        """The seat that may move now."""
        return self.game.turn

    @property
    def awaited(self) -> list[int]:
        """The seats that have a move to make now. While all choose at once, there are several."""
        return self.game.choosing or [seat for seat in [self.to_act] if seat is not None]

    @property
    def bot_to_act(self) -> bool:
        return self.to_act in self.bots

    # Moves

    def play(self, move: Move | str, answering: int | None = None, chosen: bool = True) -> None:
        """`answering` is the `position` that it is for. Undo passes over a move not `chosen`."""
        if answering not in (None, self.position):
            raise IllegalMove(MOVED_ON)
        self.game.play(move)
        self.moved()
        if not chosen:
            self._unchosen.add(len(self.game.steps) - 1)

    def moved(self) -> None:
        """Take note of a move, which a notebook's cell may have made on the game itself."""
        self.position += 1
        self._unchosen.discard(len(self.game.steps) - 1)
        self.resume()

    def bot_move(self) -> Move | str:
        """The same position gets the same move, so an undo or a refresh changes nothing."""
        game, seat = self.on_table, self.on_table.turn
        assert seat is not None
        number = len(game.steps) + (self.game.choosing or [seat]).index(seat)
        rng = Random(derive(game.setting.seed, f"move {number}"))
        try:
            return self._bot(seat)(game.view(seat), rng)
        except Exception as error:
            raise failed(self._the_bot, error) from error

    def play_bot(self) -> None:
        move = self.bot_move()
        try:
            self.play(move)
        except IllegalMove as refusal:
            raise CardkitError(chose_badly(self._the_bot, move, refusal)) from None

    def skip(self) -> None:
        """Let the bots play to the end, or until it is a person's turn."""
        self.resume()
        while self.bot_to_act and len(self.game.steps) < MOST_MOVES:
            self.play(self.bot_move())
        if self.bot_to_act:
            if habit := going_round(self.kit, self.game.moves):
                kind, final = habit
                raise CardkitError(
                    "{bot} {kind}s for ever. "
                    "Make it return {final} when it has no good {kind} left.",
                    bot=self._the_bot,
                    kind=kind,
                    final=quote(final),
                )
            raise CardkitError("{bot} never ends the game.", bot=self._the_bot)

    def _bot(self, seat: int) -> Bot:
        chosen = self.bots[seat]
        return chosen if callable(chosen) else Bots.of(self.kit).named(chosen)

    @property
    def _the_bot(self) -> Message:
        player = shown_name(self.game.names[self.on_table.turn or 0])
        return Message("The bot playing {player}", player=player)

    # History

    def last_human_step(self) -> int | None:
        humans = self.humans
        steps = reversed(range(len(self.game.steps) if humans else 0))
        chosen = (step for step in steps if step not in self._unchosen)
        return next((step for step in chosen if self.game.mover(step) in humans), None)

    def undo(self) -> bool:
        """Go back to before the last move that a person made. False if nobody has made one."""
        if (step := self.last_human_step()) is None:
            return False
        self.timeline.take_back(step)
        self.position += 1
        return True

    def go_to(self, moves: int, branch: Deal | None = None) -> None:
        self.timeline.go_to(moves, branch)
        self._unchosen.clear()
        self.position += 1

    @property
    def in_the_past(self) -> bool:
        """Bots wait while an earlier point of a branch is on the table."""
        return self.timeline.ahead is not None

    def resume(self) -> None:
        self.timeline.ahead = None

    # Deals

    def next_deal(self) -> None:
        """If that deal has been begun already, it carries on where it was left."""
        game = self.game.next_deal()
        begun = self.other if self.looking_back else None
        self._turn_to(begun if begun and begun.game.setting == game.setting else Timeline(game))

    def redeal(self) -> None:
        """A new deal for the same players and rules, with the scores back at nothing."""
        game = self.game
        dealt = Deal.dealt(self.kit, game.names, game.rules, variant=game.setting.variant)
        self._turn_to(Timeline(dealt))

    def turn_to_other_deal(self) -> None:
        if self.other:
            self._turn_to(self.other, looking_back=not self.looking_back)

    def _turn_to(self, deal: Timeline, looking_back: bool = False) -> None:
        self.timeline, self.other, self.looking_back = deal, self.timeline, looking_back
        self._unchosen.clear()
        self.position += 1
