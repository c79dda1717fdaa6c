"""A variant beside the usual game, on the same deals: length, stalls, fairness and skill."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from math import comb
from typing import Any, NamedTuple

from ..engine import Kit, Outcome
from ..play import Bots
from ..text import N_, tr
from .comparison import ComparisonJob, as_a_gap
from .estimates import Estimate, gap, mean, share
from .job import Job
from .measures import has_a_loser, seat_name
from .simulation import Plan, Record, plan

SIDES = ("variant", "usual")
# By mark, for a variant that is higher, lower, and not clearly either.
_SENTENCES = {
    N_("Length"): (
        N_("Its games are longer, by {gap}."),
        N_("Its games are shorter, by {gap}."),
        N_("Its games are about as long: the gap could be luck."),
    ),
    N_("Stalls"): (
        N_("It stalls more often, by {gap}."),
        N_("It stalls less often, by {gap}."),
        N_("It stalls about as often: any gap could be luck."),
    ),
    N_("Skill"): (
        N_("Skill matters more, by {gap}."),
        N_("Skill matters less, by {gap}."),
        N_("Skill matters about as much: the gap could be luck."),
    ),
    N_("Points"): (
        N_("A deal scores more, by {gap}."),
        N_("A deal scores less, by {gap}."),
        N_("A deal scores about the same: the gap could be luck."),
    ),
}


class Finding(NamedTuple):
    key: str  # its name in English
    what: str  # the figure is
    unit: str
    variant: Estimate
    usual: Estimate
    sentence: str

    @property
    def name(self) -> str:
        return tr(self.key)


def plans(kit: Kit, rules: Any, players: int, games: int) -> list[dict[str, Plan]]:
    """Basic bots alone. Then, on fewer deals as it is slow, the strong bot in each seat in turn."""
    basic = plan(kit.game, "basic", games, players=players)
    plain = {"variant": replace(basic, rules=rules), "usual": basic}
    # The strong bot of any game searches for a second a move, so it cannot play hundreds.
    deals = games // 4 // players if "strong" in Bots.of(kit).own else 0
    skilled = {
        f"{side} {seat}": replace(
            each,
            bots=(*each.bots[:seat], Bots.of(kit).named("strong"), *each.bots[seat + 1 :]),
            seeds=each.seeds[:deals],
        )
        for side, each in plain.items()
        for seat in range(players)
    }
    return [plain, skilled]


class ReportJob(Job[list[Finding]]):
    def __init__(self, plain: ComparisonJob, skilled: ComparisonJob) -> None:
        self.parts = plain, skilled
        self._plan = plain.runs["usual"].plan
        self._players = len(self._plan.bots)
        self._by_losing = has_a_loser(self._plan.kit)

    def _steps(self) -> Iterator[float]:
        for start, size, job in ((0.0, 0.3, self.parts[0]), (0.3, 0.7, self.parts[1])):
            while not job.done:
                job.work(0)
                yield start + size * job.progress

    @property
    def games(self) -> tuple[int, int]:
        """On each side: among basic bots, and with the strong one."""
        return self.parts[0].played, self.parts[1].played * self._players

    @property
    def result(self) -> list[Finding]:
        plain, skilled = ({k: run.records for k, run in job.runs.items()} for job in self.parts)
        if not plain["usual"]:
            return []
        lengths = _each(plain, lambda record: record.moves)
        stalls = _each(plain, lambda record: record.outcome.seat is None)
        points = _each(plain, lambda record: record.outcome.points)
        found = [
            _compared("Length", tr("Moves in an average game"), "moves", *lengths),
            _compared("Stalls", tr("Games that end with no result"), "%", *stalls),
        ]
        found += [self._fairness(plain)] if self._players > 1 else []
        found += [self._skill(skilled)] if skilled["usual 0"] else []
        if any(record.outcome.points for record in plain["usual"]):
            found.append(_compared("Points", tr("Won in an average deal"), "points", *points))
        return found

    def _fairness(self, runs: Mapping[str, list[Record]]) -> Finding:
        (variant, best, worst), (usual, _, _) = (self._widest_gap(runs[side]) for side in SIDES)
        sentence = tr("The seats look fair: the gaps between them could be luck.")
        if variant.low > 0:
            sentence = tr(
                "The seats are not even: {best} does better than {worst}, by more than luck "
                "would explain. Player 1 starts.",
                best=seat_name(best),
                worst=seat_name(worst),
            )
        lost = N_("Gap in games lost between the best and worst seat")
        won = N_("Gap in games won between the best and worst seat")
        what = tr(lost if self._by_losing else won)
        return Finding(N_("Fair seats"), what, "%", variant, usual, sentence)

    def _widest_gap(self, records: list[Record]) -> tuple[Estimate, int, int]:
        """The intervals of all pairs hold at once, so their highest ends bound the widest gap."""
        seats, pairs = range(self._players), comb(self._players, 2)
        good = [[self._good(record.outcome, seat) for record in records] for seat in seats]
        gaps = {(a, b): gap(good[a], good[b], 1, pairs) for a, b in permutations(seats, 2)}
        value, low, high = map(max, zip(*gaps.values(), strict=True))
        return Estimate(value, max(low, 0), high), *max(gaps, key=lambda pair: gaps[pair].low)

    def _skill(self, runs: Mapping[str, list[Record]]) -> Finding:
        """By deal, how much better the strong bot did than the basic bots beside it."""
        seats = range(self._players)
        deals = (zip(*(runs[f"{side} {seat}"] for seat in seats), strict=True) for side in SIDES)
        edges = [list(map(self._average_edge, of_a_side)) for of_a_side in deals]
        lost = N_("Gap in games lost between a strong bot and a basic one")
        won = N_("Gap in games won between a strong bot and a basic one")
        return _compared("Skill", tr(lost if self._by_losing else won), "%", *edges)

    def _average_edge(self, deal: Sequence[Record]) -> float:
        return sum(self._edge(record.outcome, seat) for seat, record in enumerate(deal)) / len(deal)

    def _edge(self, outcome: Outcome, seat: int) -> float:
        side = self._plan.kit.contest.side_of(seat, self._players)
        others = [self._good(outcome, other) for other in range(self._players) if other not in side]
        return self._good(outcome, seat) - sum(others) / max(1, len(others))

    def _good(self, outcome: Outcome, seat: int) -> int:
        return outcome.loser != seat if self._by_losing else seat in outcome.winners


def _each(runs: Mapping[str, list[Record]], value: Callable[[Record], float]) -> list[list[float]]:
    return [list(map(value, runs[side])) for side in SIDES]


def _compared(key: str, what: str, unit: str, variant: list[float], usual: list[float]) -> Finding:
    least, most = min(0, *variant, *usual), max(1, *variant, *usual)

    def estimate(found: list[float]) -> Estimate:
        if isinstance(found[0], bool):
            return share(round(sum(found)), len(found))
        return mean(found, least, most if unit == "%" else max(1, *found))

    more, less = gap(variant, usual, most - least), gap(usual, variant, most - least)
    sentence = _SENTENCES[key][0 if more.low > 0 else 1 if less.low > 0 else 2]
    said = tr(sentence, gap=as_a_gap(max(more, less), unit))
    return Finding(key, what, unit, estimate(variant), estimate(usual), said)
