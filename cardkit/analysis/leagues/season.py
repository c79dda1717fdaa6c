"""Playing a league's fixtures, and keeping the score."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from math import perm
from time import perf_counter
from typing import Any

from ...play import Bot
from ...text import tr
from .schedule import STRIKES, Fixture, Played, Schedule, kit_of_league, schedule
from .standings import League
from .umpire import Umpire, on_cores

WORTH_MORE_CORES = 2  # seconds: a shorter league is over before other processes would have started


class Season:
    def __init__(self, schedule: Schedule, show: Callable[[str], None]) -> None:
        self.schedule, self._show = schedule, show
        self._kit = kit_of_league(schedule.game)
        self._played: dict[Fixture, Played] = {}
        self._strikes = Counter[int]()
        self._start = self._shown = perf_counter()
        self._reached = 0  # of the fixtures, some of which may have been passed over

    @property
    def age(self) -> float:
        return perf_counter() - self._start

    def fixtures(self) -> Iterator[Fixture]:
        """Each bot is loaded first. The games of one that is out need not be played."""
        loads = (Fixture(0, bot, None) for bot in range(len(self.schedule.names)))
        for fixture in chain(loads, self.schedule.fixtures()):
            self._reached += fixture.second is not None
            if self._both_in(fixture):
                yield fixture

    def record(self, results: Iterable[tuple[Fixture, Played]]) -> None:
        games = perm(len(self.schedule.names), 2) * len(self.schedule.seeds)
        try:
            for fixture, played in results:
                if not self._both_in(fixture):  # another core began it before that was known
                    continue
                self._played[fixture] = played
                for fault in filter(lambda fault: fault.strikes, played.faults):
                    self._strikes[fault.bot] += fault.strikes
                if self.age > 1 and perf_counter() > self._shown + 0.25:
                    self._shown = perf_counter()
                    done = tr("{played:,} of {games:,} games", played=self._reached, games=games)
                    self._show(done)
        finally:
            if self._shown != self._start:
                self._show("")

    @property
    def _out(self) -> set[int]:
        return {bot for bot, strikes in self._strikes.items() if strikes >= STRIKES}

    def _both_in(self, fixture: Fixture) -> bool:
        return self._out.isdisjoint(fixture[1:])

    def result(self) -> League | None:
        """Of the deals that every pair has played, if there are any."""
        waiting = (
            fixture.deal
            for fixture in self.schedule.fixtures()
            if fixture not in self._played and self._both_in(fixture)
        )
        deals = next(waiting, len(self.schedule.seeds))
        return League(self._kit, self.schedule, deals, self._played, self._out) if deals else None


def league(
    game: str,
    bots: Mapping[str, str | Bot],
    games: int = 100,
    seed: int = 1,
    rules: Mapping[str, Any] | None = None,
    seconds: float = 1,
) -> League:
    """Every pair of bots meets `games` times, on the same deals from both seats.

    A bot may think for `seconds` in each game.
    """
    season = Season(schedule(game, bots, games, seed, rules, seconds), _show)
    season.record(_here_and_then_everywhere(season))
    result = season.result()
    assert result
    return result


def _here_and_then_everywhere(season: Season) -> Iterator[tuple[Fixture, Played]]:
    """Only a fork can take a notebook's functions along, and only on Linux is that safe."""
    umpire, fixtures, cores = Umpire(season.schedule), season.fixtures(), os.cpu_count() or 1
    for fixture in fixtures:
        yield fixture, umpire.play(fixture)
        if season.age > WORTH_MORE_CORES and cores > 1 and sys.platform == "linux":
            yield from on_cores(season.schedule, fixtures, cores, "fork")


def _show(progress: str) -> None:
    if sys.stderr.isatty() or "ipykernel" in sys.modules:
        print(f"\r{progress:40}", end="" if progress else "\r", file=sys.stderr, flush=True)
