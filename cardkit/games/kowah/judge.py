"""Scoring a rollout without the luck of the wait.

Most of a deal's luck is in who draws a winning card, and it would drown the gap between two moves.
So in a rollout nobody ever does: each draw is credited with its exact chance of winning, and play
goes on as if it had missed. The average is the same, and needs far fewer rollouts.
"""

from itertools import cycle

from ...engine.cards import Cards, without
from ...engine.moves import Move
from ...engine.protocol import Outcome
from ..common import clockwise
from .hands import waits
from .legal import DRAW
from .play import Result, draw_ending, step
from .state import ENDINGS, State, claimant


class Points:
    """What one seat can expect from a rollout, which must start with its stock shuffled."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._credited = 0.0
        self._all_missed = 1.0  # the chance of getting this far
        self._counted_for: tuple[Cards, ...] = ()

    def step(self, state: State, move: Move) -> Result:
        if move != DRAW or not any(state.laid):
            return step(state, move)
        if state.laid != self._counted_for:
            self._count_winners(state)
        stock = state.stock
        miss = next((card for card in stock if card not in self._winners), None)
        if miss is None or all(state.laid):
            return self._draw_to_the_end(state), []
        self._credit(state.turn, len(stock))
        if miss != stock[0]:
            state = state._replace(stock=(miss, *without(stock, [miss])))
        return step(state, move)

    def worth(self, outcome: Outcome) -> float:
        return self._credited + self._all_missed * outcome.points * (outcome.winner == self._seat)

    def _count_winners(self, state: State) -> None:
        laid, rules, seat = state.laid, state.rules, self._seat
        wanted = {card for checki in laid for card in waits(checki, rules)}
        self._counted_for, self._winners = laid, [card for card in state.stock if card in wanted]
        self._at_stake = [  # for each drawer: our points, summed over the winning cards
            ENDINGS[draw_ending(drawer, seat)].points
            * sum(claimant(laid, rules, card, drawer, drawn=True) == seat for card in self._winners)
            for drawer in range(len(laid))
        ]

    def _credit(self, drawer: int, stock_size: int) -> None:
        self._credited += self._all_missed * self._at_stake[drawer] / stock_size
        self._all_missed *= 1 - len(self._winners) / stock_size

    def _draw_to_the_end(self, state: State) -> State:
        """With no choice left to anybody (K9), or no card left to miss, the rest is arithmetic."""
        drawers = cycle(clockwise(len(state.laid), after=state.turn - 1))
        for stock_size in range(len(state.stock), 0, -1):
            self._credit(next(drawers), stock_size)
        return state._replace(turn=None, outcome=ENDINGS["stock_empty"])
