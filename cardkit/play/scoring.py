"""What a seat plays for, and what the end of a deal is worth."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial
from random import Random
from typing import Any, ClassVar, NamedTuple

from ..engine import Move, Outcome, Part, Position
from ..formats.layout import Layout
from ..text import N_, Counted, Reader, tr
from .playout import Mover, play_out, random_bot


class Judge:
    """Makes the moves of one rollout, and then says what it was worth to one seat.

    This one plays it as it falls. It is worth 1 to a seat that wins, or escapes losing.
    """

    def __init__(self, step: Mover, seat: int, tie: float = 0) -> None:
        self.plain_step, self.seat, self._tie = step, seat, tie

    def step(self, table: Position, move: Move) -> None:
        self.plain_step(table, move)

    def worth(self, table: Position) -> float:
        outcome = table.outcome
        if outcome is None or outcome.winner is outcome.loser is None:
            return self._tie
        return outcome.winner == self.seat or outcome.loser not in (None, self.seat)


class Aim(NamedTuple):
    """What a seat plays for, and so what advice measures."""

    measures: str  # completes "Each number is ..."
    judge: Callable[[Mover, int], Judge]  # a new one for each rollout, given the seat
    unit: str = "%"  # if a rollout is only ever worth 0 or 1
    most: int = 1  # a rollout is worth from 0 to this
    gist: Callable[[Any, Move], Hashable] = lambda _, move: move  # equal if moves are alike

    @property
    def meaning(self) -> str:
        return tr(self.measures)


class Scoring(Part):
    names: ClassVar[Mapping[str, str]] = {}  # for endings in a chart, where the reason will not do

    @cached_property
    def endings(self) -> Mapping[str, Outcome]:
        """By reason, where seat 0 stands for some seat. Playing shows which a game has."""
        kit, found = self.kit, {"tie": Outcome("tie")}
        if kit.game.outcomes and "ending" not in kit.changed:
            return kit.game.outcomes
        for seed in range(12):
            table = kit.deal(kit.players[-1], 0, kit.house_rules, rng := Random(seed), seed)
            play_out(kit, table, [random_bot] * table.players, rng, most=2000)
            if table.outcome and table.outcome.reason != "tie":
                ending = Layout.of(kit).possible_endings[table.outcome.reason]
                found = {ending.reason: ending._replace(points=int(any(table.points)))} | found
        return found

    @cached_property
    def aim(self) -> Aim:
        losing = any(each.loser is not None for each in self.endings.values())
        meaning = N_("your chance of not losing" if losing else "your chance of winning")
        return Aim(meaning, partial(Judge, tie=losing))

    def aim_under(self, rules: Any) -> Aim:
        """House rules may change what is at stake."""
        return self.aim

    @property
    def score_name(self) -> str:
        if any(each.points for each in self.endings.values()):
            return tr("Points")
        return tr("Losses" if "loser" in self.endings else "Wins")

    def scored(self, table: Position) -> list[int]:
        """What each seat adds to its running score: its points, or else 1 for a win or a loss."""
        assert table.outcome
        named = table.outcome.winner, table.outcome.loser
        return table.points if any(table.points) else [int(seat in named) for seat in table.seats]

    def verdict(self, outcome: Outcome, reader: Reader) -> str:
        """The sentence under a finished game."""
        sentence = self.kit.tellings[outcome.reason].sentence
        assert not callable(sentence)
        said = reader.say(sentence, outcome.seat, points=Counted(outcome.points, "point"))
        return f"{said.rstrip('.')}."
