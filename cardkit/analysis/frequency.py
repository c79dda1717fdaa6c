"""Dealing hand after hand, to watch a frequency settle on its exact probability."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ..engine import CardkitError, Cards, Kit, Memory
from ..play import Figures
from .job import Job


class Tally:
    """The lucky hands among those dealt so far."""

    def __init__(self, kit: Kit, rules: Any, seed: int) -> None:
        self.kit, self.rules, self._rng = kit, rules, Random(seed)
        self.exact = Figures.of(kit).deal_odds(kit.players[0], rules)
        if not self.exact.is_exact:
            raise CardkitError(
                "{game} has no exact odds of a deal, "
                "as a hand is not simply some cards of the pack.",
                game=kit.book.title,
            )
        self.hands = self.lucky = 0
        self.last: Cards = ()
        self.last_lucky: Cards = ()
        self._path: list[tuple[int, int]] = []

    @property
    def path(self) -> list[tuple[int, int]]:
        """Lucky hands and hands, noted ever more rarely: enough for a logarithmic chart."""
        return [*self._path, (self.lucky, self.hands)]

    def deal(self) -> None:
        kit, players = self.kit.bare, self.kit.players[0]
        table = kit.deal(players, 0, self.rules, self._rng)
        view = kit.view(table, 0, Memory(), ())
        self.hands, self.last = self.hands + 1, view.hand
        if Figures.of(self.kit).is_lucky(view):
            self.lucky, self.last_lucky = self.lucky + 1, view.hand
        if not self._path or self.hands > 1.04 * self._path[-1][1]:
            self._path.append((self.lucky, self.hands))


class DealingJob(Job[Tally]):
    def __init__(self, tally: Tally, more: int) -> None:
        self._tally, self._more = tally, more

    @property
    def result(self) -> Tally:
        return self._tally

    def _steps(self) -> Iterator[float]:
        for dealt in range(self._more):
            self._tally.deal()
            yield dealt / self._more
