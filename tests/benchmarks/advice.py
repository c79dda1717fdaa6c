"""Does a player who follows `advise` do better than `basic`, the bot that plays its rollouts?"""

from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import fmean, stdev

import cardkit
from cardkit.analysis.estimates import share, sigmas
from cardkit.engine.chance import shuffled
from cardkit.engine.playout import play_out

from .strength import SEED, percent
from .timing import print_table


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


def dwala(deals: int = 100, rollouts: int = 20) -> list[str]:
    losers = [dwala_loser(number, rollouts) for number in range(deals)]
    decided = deals - losers.count(None)
    lost = percent(share(losers.count(0), decided))
    return ["Dwala, every move", f"{decided} decided of {deals}", rollouts, f"loses {lost}"]


def kowah_gain(number: int, calling: bool, rollouts: int) -> float | None:
    """The points that one piece of advice gains: at the first chance to call, or an earlier turn.

    A whole deal's luck would drown that. So the advised move and `basic`'s are each played out
    many times on the true hands, with the stock in orders that the advice never saw.
    """
    game = cardkit.Kowah(seed=SEED + number, dealer=number % 2)
    kit, basic, rng = game._kit, cardkit.bot("kowah", "basic"), Random(number)
    while game.turn is not None:
        moves, usual = game.legal_moves(), basic(game.view(game.turn), rng)
        due = usual.checki if calling else rng.random() < 0.15
        if game.turn == 0 and len(moves) > 1 and due:
            break
        game.play(usual)
    else:
        return None

    def points(move, seed: int) -> int:
        state = game._state._replace(stock=shuffled(game._state.stock, Random(seed)))
        outcome = play_out(kit, kit.step(state, move)[0], [basic] * 2, Random(-seed))[0].outcome
        return outcome.points * (outcome.winner == 0)

    advised = cardkit.advise(game, rollouts, seed=number).best
    seeds = [rng.getrandbits(48) for _ in range(rollouts)]
    return 0.0 if advised == usual else fmean(points(advised, n) - points(usual, n) for n in seeds)


def kowah(calling: bool, deals: int = 100, rollouts: int = 200) -> list[str]:
    with Pool() as pool:
        found = pool.map(partial(kowah_gain, calling=calling, rollouts=rollouts), range(deals), 5)
    gains = [gain for gain in found if gain is not None]
    gain, reach = fmean(gains), sigmas() * stdev(gains) / len(gains) ** 0.5
    return [
        "Kowah, at the call" if calling else "Kowah, at any one move",
        f"{len(gains)} positions",
        rollouts,
        f"gains {gain:+.3f} points ({gain - reach:+.3f} to {gain + reach:+.3f})",
    ]


def rows():
    yield dwala()
    yield kowah(calling=True)
    yield kowah(calling=False, deals=500)


def main() -> None:
    print_table(["Advice followed", "Sample", "Rollouts", "Result"], rows())
