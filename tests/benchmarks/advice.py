"""Does a player who follows `advise` do better than `basic`, the bot that plays its rollouts?"""

from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import fmean, stdev

import cardkit
from cardkit.analysis.estimates import share, sigmas
from cardkit.engine.chance import shuffled
from cardkit.play.playout import play_out
from cardkit.play.scoring import Scoring
from tests.playing import inside

from .strength import SEED, percent
from .timing import print_table, sized


def dwala_loser(number: int, rollouts: int) -> int | None:
    """Seat 0 follows the advice at every move, against `basic`."""
    game = cardkit.Dwala(seed=SEED + number, dealer=number % 2)
    basic, rng = cardkit.bot("dwala", "basic"), Random(number)
    while game.turn is not None:
        kinds = [move.kind for move in game.legal_moves()]
        if game.turn == 0 and len(kinds) > 1 and "flip" not in kinds:
            game.play(cardkit.advise(game, rollouts, seed=number).best)
        else:
            game.play(basic(game.view(game.turn), rng))
    return game.outcome.loser


def dwala() -> list[str]:
    deals, rollouts = sized((100, 20), (1, 2))
    losers = [dwala_loser(number, rollouts) for number in range(deals)]
    decided = deals - losers.count(None)
    lost = percent(share(losers.count(0), decided))
    return ["Dwala", f"{decided} decided of {deals}", rollouts, f"loses {lost}"]


def kowah_gain(number: int, rollouts: int) -> float:
    """The points that seat 0 gains in one deal by following the advice at every move.

    The deal's own result is nearly all luck. But a way of playing gains on `basic` exactly the sum
    of what each of its moves gains, with `basic` playing the rest, and those can be measured.
    """
    game = cardkit.Kowah(seed=SEED + number, dealer=number % 2)
    basic, rng, gain = cardkit.bot("kowah", "basic"), Random(number), 0.0
    while game.turn is not None:
        if game.turn == 0 and len(game.legal_moves()) > 1:
            move = cardkit.advise(game, rollouts, seed=rng.getrandbits(48)).best
            gain += fmean(move_gain(game, move, rng) for _ in range(sized(100, 2)))
        else:
            move = basic(game.view(game.turn), rng)
        game.play(move)
    return gain


def move_gain(game, move, rng: Random) -> float:
    """This move against `basic`'s, on the true hands and a stock that the advice never saw."""
    basic, seed = cardkit.bot("kowah", "basic"), rng.getrandbits(48)
    history = inside(game)
    kit, stock = history.kit, shuffled(history.table.stock, rng)

    def points(first) -> float:
        table, judge = kit.thaw(history.state), Scoring.of(kit).aim.judge(kit.step, 0)
        table.stock.lay_out(stock)
        judge.step(table, first)
        play_out(kit, table, [basic] * 2, Random(seed), step=judge.step)
        return judge.worth(table)

    usual = basic(game.view(0), rng)
    return 0.0 if move == usual else points(move) - points(usual)


def kowah() -> list[str]:
    deals, rollouts = sized((200, 200), (2, 2))
    with Pool() as pool:
        gains = pool.map(partial(kowah_gain, rollouts=rollouts), range(deals), 1)
    gain, reach = fmean(gains), sigmas() * stdev(gains) / deals**0.5
    result = f"gains {gain:+.3f} points a deal ({gain - reach:+.3f} to {gain + reach:+.3f})"
    return ["Kowah", deals, rollouts, result]


def main() -> None:
    rows = (game() for game in (dwala, kowah))
    print_table(["Advice followed in", "Deals", "Rollouts", "Result"], rows)
