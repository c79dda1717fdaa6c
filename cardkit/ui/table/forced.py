"""Playing a person's moves for them, while they have no choice."""

from itertools import islice

from ...play import Deal, Tutor
from ...text import tr
from ..toolkit.markup import Html, button
from .board import PACES, Board

_HABIT = 2  # so many forced moves in a row, and a game that we know nothing about may have more


class Forced:
    """A part of a table. A run is not saved, so after a refresh it is on offer again."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._seats: set[int] = set()  # whose people have asked

    @property
    def running(self) -> bool:
        """Not while another person has a move to make."""
        side = self._board.side
        return bool(self._seats) and (side.is_waiting or side.match.to_act in self._seats)

    def stop(self) -> None:
        self._seats.clear()

    def catch_up(self) -> None:
        """After each move: a choice, a claim or the end stops a run."""
        game = self._board.side.game
        if game.turn is None:
            self.stop()
        elif not _is_forced(game):
            self._seats.discard(game.turn)

    def button(self) -> Html | None:
        if self.running:
            return button(tr("Stop"), "stop", data_focus=True)
        return button(tr("Play my turns for me"), "run") if self._is_on_offer() else None

    def _is_on_offer(self) -> bool:
        side = self._board.side
        if not (Tutor.of(side.kit).may_wait and side.viewer_to_act and _is_forced(side.game)):
            return False
        if Tutor.of(side.kit).only_waits(side.view):
            return True
        # Where a device goes round, a run would tell the others which hands have no choice.
        return (side.alone or side.open_hands) and _had_no_choice(side.game)

    def do_run(self, arg: str) -> None:
        if self._is_on_offer():
            self._seats.add(self._board.side.near)
            self._play(chosen=True)

    def do_stop(self, arg: str) -> None:
        self.stop()

    def next_tick(self) -> int:
        """Brisker than a bot's usual move, as there is nothing to think about."""
        beat, pause = PACES[self._board.pace]
        return (self._board.next_tick() or beat + pause) - pause // 2

    def tick(self) -> None:
        if self._board.side.match.bot_to_act:
            self._board.tick()
        else:
            self._play(chosen=False)

    def _play(self, chosen: bool) -> None:
        match = self._board.side.match
        try:
            match.play(match.game.legal[0], chosen=chosen)
        except BaseException:  # somebody's rule has failed, and would again
            self.stop()
            raise
        self._board.show_move()


def _is_forced(game: Deal) -> bool:
    return len(game.legal) == 1 and not Tutor.of(game.kit).is_a_claim(game.legal[0])


def _had_no_choice(game: Deal) -> bool:
    """In the latest moves of the seat to act."""
    own = (step for step in reversed(range(len(game.steps))) if game.mover(step) == game.turn)
    forced = [_is_forced(game.rewound(step)) for step in islice(own, _HABIT)]
    return forced == [True] * _HABIT
