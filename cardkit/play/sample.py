"""What a few games at random show of a game that says little about itself."""

from collections import defaultdict
from random import Random

from ..engine import Kit, Move, Outcome, Part, Position
from .playout import Effort, play_out, quickly, random_bot

_GAMES, _LONGEST, _WORK = 12, 2000, 20_000


class Sample(Part):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        self.results: list[tuple[Outcome, list[int]]] = []  # each with its points
        self.scores_as_it_goes = False
        self.sizes = defaultdict[str, set[int]](set)  # by kind, of moves that are only cards
        self.without_cards: dict[Move, None] = {}  # those that are one word
        self._effort = Effort(limit=_WORK)
        for seed in range(_GAMES):
            if self._effort.spent < _WORK:
                quickly(kit, self._play, seed)

    def _play(self, kit: Kit, seed: int) -> None:
        def step(table: Position, move: Move) -> None:
            self.scores_as_it_goes |= any(table.points)
            self.without_cards |= {} if move.cards or move.extras else {move: None}
            if move.cards and not move.extras:
                self.sizes[move.kind].add(len(move.cards))
            kit.step(table, move)

        table = kit.deal(kit.players[-1], 0, kit.house_rules, rng := Random(seed), seed)
        bots = [random_bot] * table.players
        play_out(kit, table, bots, rng, step=step, most=_LONGEST, effort=self._effort)
        if table.outcome:
            self.results.append((table.outcome, table.points))
