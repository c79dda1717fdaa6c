"""Trying moves out: deal the unseen cards again, make each move, and let a bot play the rest."""

from collections.abc import Generator, Iterator, Sequence
from copy import copy
from math import inf
from random import Random

from ..engine import CardkitError, Kit, Move, State, View, derive
from ..play import SHORTLIST, Bot, Deal, Effort, Knowledge, Scoring, Search, play_out, quickly
from .estimates import Estimate, gap

ROLLOUTS = range(1, 100_001)
MOST_COMPARED = 40  # moves
_SIFTING, _SETTING_UP = 50_000, 10  # effort


def choices(kit: Kit, view: View) -> list[Move]:
    """One move for each sensibly different thing to do."""
    final_first = sorted(
        view.legal_moves, key=lambda move: bool(kit.forms[move.kind].made_final_by)
    )
    alike: dict[object, Move] = {}
    for move in final_first:
        alike.setdefault(Scoring.of(kit).aim.gist(view, move), move)
    return list(alike.values())


def shortlist(
    game: Deal, bot: Bot, seed: int, progress: float = 0
) -> Generator[float, None, list[Move]]:
    """The `choices` of the seat to act or, if they are too many to compare, the most promising."""
    view = game.view(game.turn)
    if len(moves := choices(game.kit, view)) <= MOST_COMPARED:
        return moves
    search = Search(game.kit, view, Random(derive(seed, "shortlist")), bot, _SIFTING)
    for _ in search.sift(moves):
        yield progress
    usual = bot(view, Random(seed))  # which may know better than a first trial
    return list(dict.fromkeys([*(m for m in moves if m == usual), *search.shortlist(moves)]))[
        :SHORTLIST
    ]


class Rollouts:
    """What some moves were worth to the seat to act, all on the same redeals."""

    def __init__(
        self, game: Deal, moves: Sequence[Move], bot: Bot, seed: int, work: float = inf
    ) -> None:
        assert game.turn is not None
        # Of the game we keep only what the seat knows, so hidden cards cannot sway the result.
        self._kit, self._seat, self._view = game.kit, game.turn, game.view(game.turn)
        self._bots, self._seed = [bot] * len(game.names), seed
        self._names = game.names
        # The seat to act keeps its own memory. The others start from what everybody saw.
        seats = range(len(game.names))
        self._memories = [copy(game.memory(seat if seat == game.turn else None)) for seat in seats]
        self.worths: dict[Move, list[float]] = {move: [] for move in moves}
        self.count, self._effort = 0, Effort(limit=work)

    def run(self, redeals: int) -> Iterator[float]:
        """Yields the progress after each game. A redeal counts once every move has had it."""
        effort = self._effort
        for number in range(redeals):
            seed = derive(self._seed, number)
            state = Knowledge.of(self._kit).redeal(self._view, Random(seed)).frozen()
            found = []
            for move in self.worths:
                found.append(self._worth(state, move, seed + 1))
                effort.spent += _SETTING_UP
                if effort.spent > effort.limit:
                    return
                done = (number + len(found) / len(self.worths)) / redeals
                yield max(done, effort.spent / effort.limit)
            for worths, worth in zip(self.worths.values(), found, strict=True):
                worths.append(worth)
            self.count += 1

    def gap(self, first: Move, second: Move, comparisons: int = 1) -> Estimate:
        ours, theirs = self.worths[first], self.worths[second]
        least, most = Scoring.of(self._kit).aim_under(self._view.rules).bounds(ours + theirs)
        return gap(ours, theirs, most - least, comparisons)

    def _worth(self, state: State, move: Move, seed: int) -> float:
        try:
            return quickly(self._kit, self._play_on, state, move, seed)
        except CardkitError as error:
            raise CardkitError(
                "Playing on from {move}, seed {seed}: {problem}",
                move=str(move),
                seed=self._seed,
                problem=error.message,
            ) from error

    def _play_on(self, kit: Kit, state: State, move: Move, seed: int) -> float:
        table, judge = kit.thaw(state, seed), Scoring.of(self._kit).aim.judge(kit.step, self._seat)
        # Left to itself, the bot would take back a move that it did not like.
        for each in filter(None, [move, kit.forms[move.kind].made_final_by]):
            judge.step(table, each)
        seats = self._memories, self._names
        play_out(kit, table, self._bots, Random(seed), *seats, judge.step, effort=self._effort)
        return judge.worth(table) if table.outcome else 0  # which is never counted
