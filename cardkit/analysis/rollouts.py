"""Trying moves out: deal the unseen cards again, make each move, and let a bot play the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from ..engine.chance import derive
from ..engine.errors import CardkitError
from ..engine.events import Voice, witness
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.playout import is_forgetful, play_out
from ..engine.protocol import Bot, Kit, State, View
from .estimates import Estimate, gap

ROLLOUTS = range(1, 100_001)


def choices(kit: Kit, view: View) -> list[Move]:
    """One move for each sensibly different thing to do."""
    final_first = sorted(view.legal_moves, key=lambda move: move.kind in kit.aim.made_final_by)
    alike: dict[object, Move] = {}
    for move in final_first:
        alike.setdefault(kit.aim.gist(view, move), move)
    return list(alike.values())


class Rollouts:
    """What some moves were worth to the seat to act, all on the same redeals."""

    def __init__(self, game: Game, moves: Sequence[Move], bot: Bot, seed: int) -> None:
        assert game.turn is not None
        # Of the game we keep only what the seat knows, so hidden cards cannot sway the result.
        self._kit, self._seat, self._view = game._kit, game.turn, game.view(game.turn)
        self._bots, self._seed = [bot] * len(game.names), seed
        self._names = game.names
        self._memories = [] if is_forgetful(bot) else _memories(game)
        self.worths: dict[Move, list[float]] = {move: [] for move in moves}
        self.count = 0

    def run(self, redeals: int) -> Iterator[float]:
        """Yields the progress after each game. A redeal counts once every move has had it."""
        for number in range(redeals):
            seed = derive(self._seed, number)
            state = self._kit.redeal(self._view, Random(seed))
            found = []
            for move in self.worths:
                found.append(self._worth(state, move, Random(seed + 1)))
                yield (number + len(found) / len(self.worths)) / redeals
            for worths, worth in zip(self.worths.values(), found, strict=True):
                worths.append(worth)
            self.count += 1

    def gap(self, first: Move, second: Move, comparisons: int = 1) -> Estimate:
        return gap(self.worths[first], self.worths[second], self._kit.aim.most, comparisons)

    def _worth(self, state: State, move: Move, rng: Random) -> float:
        judge = self._kit.aim.judge(self._seat)
        kit, memories = replace(self._kit, step=judge.step), self._memories
        # Left to itself, the bot would take back a move that it did not like.
        for each in filter(None, [move, kit.aim.made_final_by.get(move.kind)]):
            state, facts = kit.step(state, each)
            memories = [
                kit.remember(memory, seat, witness(facts, kit.tellings, Voice((), seat)))
                for seat, memory in enumerate(memories)
            ]
        try:
            state, _ = play_out(kit, state, self._bots, rng, memories, self._names)
        except CardkitError as error:
            raise CardkitError(f"Playing on from {move}, seed {self._seed}: {error}") from error
        return judge.worth(state.outcome)


def _memories(game: Game) -> list[object]:
    """The seat to act keeps its own memory. The others start from what everybody saw."""
    return [game._memory(seat if seat == game.turn else None) for seat in range(len(game.names))]
