"""One search for any game: guess the unseen cards, try a move, and play on from there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, log2
from random import Random
from typing import Any

from ..engine import Kit, Move, Position, State, shuffled
from .knowledge import Knowledge
from .playout import Bot, Effort, play_out, quickly
from .scoring import Scoring

SHORTLIST = 12  # of more moves than this, only the most promising are compared
HORIZON = 150  # moves, after which an imagined game is judged as it stands
_MOST_GUESSES = 200  # in a round, which is plenty near the end of a game
_GUESSING, _SETTING_UP = 15, 5  # the effort of a guess, and of each table made from it
_FEWEST_GAMES = 30  # so no one of them may take more than that share of the work


class Search:
    """It does so much `work`, however many moves there are. `rest` plays on, in every seat."""

    def __init__(
        self, kit: Kit, view: Any, rng: Random, rest: Bot, work: float, horizon: int = HORIZON
    ) -> None:
        self._kit, self._view, self._rng, self._rest = kit, view, rng, rest
        self._work, self._horizon, self._effort = work, horizon, Effort()
        self._promise = Scoring.of(kit).promise
        self._gains = defaultdict[object, list[float]](list)

    def tries(self, moves: Sequence[Move]) -> Iterator[float]:
        """What each move brings on one guess, with the same luck for all."""
        guess = Knowledge.of(self._kit).redeal(self._view, self._rng).frozen()
        seed, effort = int(self._rng.random() * 2**32), self._effort
        effort.spent += _GUESSING
        for move in moves:
            effort.spent += _SETTING_UP
            effort.limit = effort.spent + max(self._work / _FEWEST_GAMES, 2 * self._horizon)
            table = quickly(self._kit, self._imagine, guess, move, seed)
            yield self._promise(table, self._view.seat)

    def _imagine(self, kit: Kit, guess: State, move: Move, seed: int) -> Position:
        table = kit.thaw(guess, seed)
        table.is_watched = kit is not kit.bare
        kit.step(table, move)
        bots = [self._rest] * table.players
        play_out(kit, table, bots, Random(seed), most=self._horizon, effort=self._effort)
        return table

    def sift(self, moves: Sequence[Move], share: float = 1) -> Iterator[None]:
        """Try very many moves at random, in slices, for this share of the work."""
        work, effort, waiting = self._work * share, self._effort, list[Move]()
        while effort.spent < work:
            waiting = waiting or list(shuffled(moves, self._rng))
            found, enough = [], effort.spent + work / _FEWEST_GAMES
            for worth in self.tries(waiting[::-1]):
                found.append((waiting.pop(), worth))
                if effort.spent > enough and len(found) > 3:
                    break
            usual = sum(worth for _, worth in found) / len(found)  # the luck of that guess
            for move, worth in found:
                for part in _parts(move):
                    self._gains[part].append(worth - usual)
            yield

    def shortlist(self, moves: Sequence[Move]) -> list[Move]:
        """Few were tried twice, so a move is judged by all that share a card or a word with it."""
        worths = {part: sum(gains) / (len(gains) + 1) for part, gains in self._gains.items()}

        def promise(move: Move) -> float:
            parts = _parts(move)
            return sum(worths.get(part, 0) for part in parts) / len(parts)

        return sorted(moves, key=promise, reverse=True)[:SHORTLIST]

    def best(self, moves: Sequence[Move], gives_up: bool = False) -> Move:
        """After each round the worse half is dropped. Of equals, the earlier move stays.

        It `gives_up` if, on its first guess, no move changes anything that counts.
        """
        worths, effort = dict.fromkeys(moves, 0.0), self._effort
        now = gives_up and self._promise(
            Knowledge.of(self._kit).table_like(self._view), self._view.seat
        )
        for rounds_left in range(ceil(log2(len(worths))), 0, -1):
            enough = effort.spent + (self._work - effort.spent) / rounds_left
            for _ in range(_MOST_GUESSES):
                for move, worth in zip(worths, list(self.tries(list(worths))), strict=True):
                    worths[move] += worth
                if gives_up and {*worths.values()} == {now}:
                    return moves[0]
                gives_up = False
                if effort.spent >= enough:
                    break
            ranked = sorted(worths, key=lambda move: -worths[move])
            worths = {move: worths[move] for move in ranked[: ceil(len(worths) / 2)]}
        return next(iter(worths))


def _parts(move: Move) -> list[object]:
    words = (*move.cards, *move.extras)
    return [(move.kind, len(words)), *((move.kind, repr(word)) for word in words)]
