"""Kowah's rollouts leave out the luck of the wait. That must not move their average."""

from fractions import Fraction
from itertools import permutations
from random import Random
from statistics import fmean, stdev

import pytest

import cardkit
from cardkit.analysis.estimates import gap
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import cards
from cardkit.engine.chance import shuffled
from cardkit.play.playout import forgetful, play_out
from cardkit.play.scoring import Scoring
from tests.analysis.samples import kowah
from tests.playing import inside

KIT = kit_for(cardkit.Kowah)
WAITS_FOR_QC = {"hand": "3H 3H 3D 5S 5S 5D", "checki": "QC QC"}
WAITS_FOR_KC = {"hand": "4H 4H 4D 6S 6S 6D", "checki": "KC KC"}
WAITS_FOR_TWOS = {"hand": "8D 8D 8S", "checki": "2H 2H 2D 2D 2S"}
NEEDS_A_NINE = {"hand": "7S 7S 7H 9S 9H AS AS 8H"}
HOLDS_A_QC = {"hand": "7S 7H 9S 9H 4S 4S 6H QC"}


@forgetful
def steady(view, rng):
    return cardkit.bot("kowah", "basic")(view, Random(1))


def plain_and_judged(game, stock, bot, seat, seed=0):
    judge, tables = (
        Scoring.of(KIT).aim.judge(KIT.step, seat),
        [KIT.thaw(inside(game).state) for _ in range(2)],
    )
    for table, apply in zip(tables, (KIT.step, judge.step), strict=True):
        table.stock.lay_out(stock)
        play_out(KIT, table, [bot] * table.players, Random(seed), step=apply)
    plain, judged = tables
    return plain.outcome.points * (plain.outcome.winner == seat), judge.worth(judged)


@pytest.mark.parametrize("exact_pair", [True, False])
@pytest.mark.parametrize(
    ("seats", "stock"),
    [
        ([WAITS_FOR_QC, WAITS_FOR_KC], "QC KC KC 9D 8H"),
        ([WAITS_FOR_QC, WAITS_FOR_KC], "9D 8H"),
        ([WAITS_FOR_QC, NEEDS_A_NINE], "QC QC"),
        ([NEEDS_A_NINE, WAITS_FOR_QC], "QC AS 9D 4S 6H"),
        ([WAITS_FOR_QC, HOLDS_A_QC, NEEDS_A_NINE], "QC AS 9D 7D 4D"),
        ([WAITS_FOR_KC, NEEDS_A_NINE, WAITS_FOR_QC], "QC KC AS 9D 4S"),
    ],
)
def test_the_average_over_every_order_of_the_stock_is_unchanged(seats, stock, exact_pair):
    game = kowah(*seats, stock=stock, rules={"exact_pair": exact_pair})
    starts = list(permutations(cards(stock)))
    for seat in range(len(seats)):
        plain, judged = zip(*(plain_and_judged(game, s, steady, seat) for s in starts), strict=True)
        assert fmean(judged) == pytest.approx(fmean(plain))


def test_two_callers_get_their_exact_expectation_from_one_rollout():
    game = kowah(WAITS_FOR_QC, WAITS_FOR_TWOS, stock="9D 2H QC")
    # A triple at once, or else a miss and then a single from the other's draw.
    exact = Fraction(1, 3) * 3 + Fraction(1, 3) * Fraction(1, 2) * 1
    assert plain_and_judged(game, cards("9D 2H QC"), steady, 0)[1] == pytest.approx(exact)


@pytest.mark.parametrize("players", [2, 4])
def test_whole_deals_have_the_same_average_with_less_spread(players):
    game, basic = cardkit.Kowah(players, seed=1), cardkit.bot("kowah", "basic")
    starts = [shuffled(inside(game).table.stock, Random(n)) for n in range(400)]
    found = [plain_and_judged(game, start, basic, 0, seed) for seed, start in enumerate(starts)]
    plain, judged = zip(*found, strict=True)
    difference = gap(plain, judged, most=3)
    assert difference.low < 0 < difference.high
    assert stdev(judged) < 0.6 * stdev(plain)
