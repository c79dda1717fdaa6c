"""How a deal ends, who plays together, and who is ahead."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..text import Seat, Seats


class Outcome(NamedTuple):
    """How a deal ended."""

    reason: str
    winner: int | None = None  # if there is just one
    loser: int | None = None
    points: int = 0
    winners: tuple[int, ...] = ()

    @property
    def seat(self) -> int | None:
        """Whom it is about."""
        if self.winner is None and self.loser is None:
            return self.winners[0] if self.winners else None
        return self.loser if self.winner is None else self.winner

    @property
    def fields(self) -> dict[str, Seats]:
        """For its sentence, if that is about several winners."""
        is_shared = len(self.winners) > 1 and self.loser is None
        return {"seats": Seats(self.winners)} if is_shared else {}


PLAIN_ENDINGS = {  # by reason, where seat 0 stands for any
    "winner": Outcome("winner", winner=0),
    "loser": Outcome("loser", loser=0),
    "tie": Outcome("tie"),
}


class Contest(NamedTuple):
    """Who plays against whom, and for what."""

    teams: int = 0
    lowest_wins: bool = False
    match_to: int = 0
    match_deals: int = 0

    @property
    def is_a_match(self) -> bool:
        return bool(self.match_to or self.match_deals)

    def sides(self, players: int) -> list[range]:
        """Partners sit apart. If the teams would be uneven, each plays alone."""
        count = self.teams if self.teams and players % self.teams == 0 else players
        return [range(first, players, count) for first in range(count)]

    def side_of(self, seat: int, players: int) -> range:
        sides = self.sides(players)
        return sides[seat % len(sides)]

    def pooled(self, points: Sequence[int]) -> list[int]:
        """By seat, the points of its whole side."""
        totals = [sum(points[seat] for seat in side) for side in self.sides(len(points))]
        return totals * (len(points) // len(totals))

    def leaders(self, scores: Sequence[int]) -> list[int]:
        best = min(scores) if self.lowest_wins else max(scores)
        return [seat for seat, score in enumerate(scores) if score == best]

    def won_by(self, seats: Sequence[Any], points: Sequence[int], is_level: bool) -> Outcome:
        """If they are level, several sides share the win. Nobody wins if all would."""
        players, scores = len(points), self.pooled(points)
        winners = sorted({each for seat in seats for each in self.side_of(seat, players)})
        if not winners or len(winners) == players > 1:
            return Outcome("tie")
        is_shared = is_level and len(winners) > len(self.side_of(0, players))
        alone = winners[0] if len(winners) == 1 else None
        reason = "tie" if is_shared else "winner"
        return Outcome(reason, alone, points=scores[winners[0]], winners=tuple(winners))

    def with_winners(self, outcome: Outcome, players: int) -> Outcome:
        """A winner's partners have won too. Where one side loses, all the others have won."""
        if outcome.winners or outcome.seat is None:
            return outcome
        side, has_won = self.side_of(outcome.seat, players), outcome.winner is not None
        return outcome._replace(winners=tuple(n for n in range(players) if (n in side) == has_won))


class Series(NamedTuple):
    """Where a deal stands among those of the same players."""

    scores: tuple[int, ...] = ()  # by seat, before it. Empty is all zeros
    deal_number: int = 1


FIRST_DEAL = Series()


class Standing:
    """What a table and a view both say of the sides and the match."""

    _contest: Contest
    match_so_far: Series
    points: Any

    def team(self, seat: int) -> Seats:
        """The seat and its partners."""
        return Seats(map(Seat, self._contest.side_of(seat, len(self.points))))

    @property
    def scores(self) -> tuple[int, ...]:
        """From the deals before this one."""
        return self.match_so_far.scores or (0,) * len(self.points)

    @cached_property
    def deal_number(self) -> int:
        return self.match_so_far.deal_number
