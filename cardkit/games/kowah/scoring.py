"""Kowah's points, and how a rollout is scored without the luck of the wait.

Most of a deal's luck is in who draws a winning card, and it would drown the gap between two moves.
So in a rollout nobody ever does: each draw is credited with its exact chance of winning, and play
goes on as if it had missed. The average is the same, and needs far fewer rollouts.
"""

from functools import cached_property
from itertools import cycle
from typing import Any, ClassVar

from cardkit.parts import N_, Aim, Cards, Judge, Move, Position, Scoring, Sense, tr, without

from .hands import claimant, waits
from .moves import DRAW, ENDINGS, WINS, draw_ending, points_for


class KowahScoring(Scoring):
    names: ClassVar = {
        "single": Sense("Single", "how a game ends"),
        "double": Sense("Double", "how a game ends"),
        "triple": Sense("Triple", "how a game ends"),
        "stock_empty": Sense("Stock empty", "how a game ends"),
    }

    @cached_property
    def aim(self) -> Aim:
        judge = PointsAsTheyFall if self.kit.changed else Points
        return Aim(N_("the points you can expect from this deal"), judge, "points")

    def aim_under(self, rules: Any) -> Aim:
        return self.aim._replace(most=max(1, *(self.kit.rules.worth(each, rules) for each in WINS)))

    @property
    def score_name(self) -> str:
        return tr("Points")

    def scored(self, table: Position) -> list[int]:
        assert table.outcome
        return [table.outcome.points * (seat == table.outcome.winner) for seat in table.seats]


class PointsAsTheyFall(Judge):
    """For a variant, whose draws may win in ways that `Points` does not count."""

    def worth(self, table: Position) -> float:
        assert table.outcome
        return table.outcome.points * (table.outcome.winner == self.seat)


class Points(PointsAsTheyFall):
    """What one seat can expect from a rollout, which must start with its stock shuffled."""

    _credited = 0.0
    _all_missed = 1.0  # the chance of getting this far
    _counted_for: tuple[Cards, ...] = ()

    def step(self, table: Position, move: Move) -> None:
        if move != DRAW or not any(table.checki):
            return self.plain_step(table, move)
        if (laid := tuple(map(tuple, table.checki))) != self._counted_for:
            self._count_winners(table, laid)
        stock = table.stock
        miss = next((card for card in stock if card not in self._winners), None)
        if miss is None or all(laid):
            return self._draw_to_the_end(table)
        self._credit(table.turn, len(stock))
        if miss != stock[0]:
            stock.lay_out((miss, *without(stock, [miss])))
        return self.plain_step(table, move)

    def worth(self, table: Position) -> float:
        return self._credited + self._all_missed * super().worth(table)

    def _count_winners(self, table: Position, laid: tuple[Cards, ...]) -> None:
        rules, seat = table.rules, self.seat
        wanted = {card for checki in laid for card in waits(checki, rules)}
        self._counted_for, self._winners = laid, [card for card in table.stock if card in wanted]
        self._at_stake = [  # for each drawer: our points, summed over the winning cards
            points_for(draw_ending(drawer, seat), rules)
            * sum(claimant(laid, rules, card, drawer, drawn=True) == seat for card in self._winners)
            for drawer in range(len(laid))
        ]

    def _credit(self, drawer: int, stock_size: int) -> None:
        self._credited += self._all_missed * self._at_stake[drawer] / stock_size
        self._all_missed *= 1 - len(self._winners) / stock_size

    def _draw_to_the_end(self, table: Position) -> None:
        """With no choice left to anybody (K9), or no card left to miss, the rest is arithmetic."""
        drawers = cycle([table.turn, *table.others])
        for stock_size in range(len(table.stock), 0, -1):
            self._credit(next(drawers), stock_size)
        table.outcome, table.turn = ENDINGS["stock_empty"], None
