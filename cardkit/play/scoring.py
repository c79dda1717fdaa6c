"""What a seat plays for, and what the end of a deal is worth."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple

from ..engine import EVERYONE, Fact, Move, Outcome, Part, Position, Telling, events_in
from ..formats.layout import Layout
from ..text import N_, Counted, Reader, Seats, Sentence, tr
from .playout import Mover
from .sample import Sample

IN_A_MATCH = {
    "winner": Telling(
        None, Sentence("{who} wins this deal", "You win this deal"), N_("{seats} win this deal")
    ),
    "loser": Telling(None, Sentence("{who} loses this deal", "You lose this deal")),
    "tie": Telling(None, Sentence("This deal is a tie"), N_("{seats} share this deal")),
}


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
        if outcome is None or outcome.seat is None:
            return self._tie
        return self.seat in outcome.winners


class _Lead(Judge):
    def __init__(self, scoring: "Scoring", step: Mover, seat: int) -> None:
        super().__init__(step, seat)
        self._scoring = scoring

    def worth(self, table: Position) -> float:
        return self._scoring.promise(table, self.seat)


class Aim(NamedTuple):
    """What a seat plays for, and so what advice measures."""

    measures: str  # completes "Each number is ..."
    judge: Callable[[Mover, int], Judge]  # a new one for each rollout, given the seat
    unit: str = "%"  # if a rollout is only ever worth 0 or 1
    most: int = 1  # a rollout is worth from 0 to this. If this is 0, it may be worth anything
    gist: Callable[[Any, Move], Hashable] = lambda _, move: move  # equal if moves are alike

    @property
    def meaning(self) -> str:
        return tr(self.measures)

    def bounds(self, worths: Iterable[float]) -> tuple[float, float]:
        """The least and the most that a rollout can be worth, given some that were played."""
        found = [] if self.most else [0, *worths]
        return min(found, default=0), max([self.most or 1, *found])


class Scoring(Part):
    names: ClassVar[Mapping[str, str]] = {}  # for endings in a chart, where the reason will not do

    @cached_property
    def endings(self) -> Mapping[str, Outcome]:
        """By reason, where seat 0 stands for some seat. Playing shows which a game has."""
        kit, found = self.kit, {"tie": Outcome("tie")}
        if kit.game.outcomes and "ending" not in kit.changed:
            return kit.game.outcomes
        for outcome, points in Sample.of(kit).results:
            if outcome.reason != "tie":
                ending = Layout.of(kit).possible_endings[outcome.reason]
                found = {ending.reason: ending._replace(points=int(any(points)))} | found
        return found

    @cached_property
    def aim(self) -> Aim:
        if self.kit.contest.is_a_match and any(each.points for each in self.endings.values()):
            meaning = N_("the lead over the others that you can expect in this deal")
            return Aim(meaning, partial(_Lead, self), "points", most=0)
        losing = any(each.loser is not None for each in self.endings.values())
        meaning = N_("your chance of not losing" if losing else "your chance of winning")
        return Aim(meaning, partial(Judge, tie=losing))

    def promise(self, table: Position, seat: int) -> float:
        """For a search: how good this is for the seat and its partners, over or not."""
        lead = self._lead(table.points, seat)
        if not self.aim.most:  # in a match, every point counts
            return lead
        won = (
            self.aim.judge(self.kit.step, seat).worth(table) if table.outcome else 1 / table.players
        )
        return won + lead * self._worth_of_a_point

    def _lead(self, points: Sequence[int], seat: int) -> float:
        if not any(points):
            return 0
        contest = self.kit.contest
        totals = contest.pooled(points)[: len(contest.sides(len(points)))]
        own = totals.pop(seat % len(totals))
        lead = own - sum(totals) / max(1, len(totals))
        return -lead if contest.lowest_wins else lead

    @cached_property
    def _worth_of_a_point(self) -> float:
        """A winner's usual lead counts as a quarter of a win, whichever way it points."""
        won = Sample.of(self.kit).results
        leads = [self._lead(points, seat) for outcome, points in won for seat in outcome.winners]
        usual = sum(leads) / max(1, len(leads))
        return 0.25 / usual if abs(usual) > 0.1 else 0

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
        outcome, contest = table.outcome, self.kit.contest
        assert outcome
        if any(table.points) or (contest.lowest_wins and outcome.loser is None):
            return contest.pooled(table.points)
        named = outcome.winners if outcome.loser is None else table.team(outcome.loser)
        return [int(seat in named) for seat in table.seats]

    def verdict(self, outcome: Outcome, reader: Reader) -> str:
        """The sentence under a finished deal."""
        fields = {"points": Counted(outcome.points, "point"), **outcome.fields}
        fact = Fact(EVERYONE, outcome.reason, outcome.seat or 0, fields=fields)
        uncited = {outcome.reason: self.kit.tellings[outcome.reason]._replace(rule=None)}
        return str(events_in([fact], uncited, reader)[0])

    def match_verdict(self, winners: Sequence[int], reader: Reader) -> str:
        if len(winners) > 1:
            return reader.say(N_("{seats} win the match!"), seats=Seats(winners))
        return reader.say(Sentence("{who} wins the match!", "You win the match!"), winners[0])
