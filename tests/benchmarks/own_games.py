"""The bots of any game, in games that they have never been told about, and how long they take."""

import re
from pathlib import Path
from random import Random
from time import process_time

import cardkit
from cardkit.analysis.estimates import share
from cardkit.analysis.hints import HintJob
from tests.own_games.go_fish import GoFish
from tests.own_games.whist import SmallWhist
from tests.play.plenty import Plenty
from tests.playing import inside

from .strength import SEED, percent
from .timing import print_table, sized

PAGE = (Path(__file__).parents[2] / "docs/own-game.md").read_text("utf-8")
EXAMPLE = re.search("```python\n(.*?)```", PAGE, re.DOTALL)[1]
MORE = cardkit.Hearts, cardkit.Sueca, cardkit.Golf, cardkit.Scopa, cardkit.Goofspiel


def crazy_eights():
    exec(EXAMPLE, names := {})
    return names["CrazyEights"]


def wins(game, bot, rival, deals):
    """Of the deals that only one of them wins. They take every other seat, each way round."""
    seats, won = len(game().names), []
    for first in 0, 1:
        bots = [bot if seat % 2 == first else rival for seat in range(seats)]
        rows = cardkit.simulate(game, bots, sized(deals // 2, 1), SEED + first).rows()
        sides = ({seat % 2 for seat in row["winners"]} for row in rows)
        won += [first in each for each in sides if len(each) == 1]
    return percent(share(sum(won), len(won)))


def slowest(game):
    """Over the first few choices of a deal."""
    played, moves, hints = game(seed=SEED), [], []
    while played.turn is not None and len(moves) < sized(4, 1):
        start = process_time()
        move = cardkit.bot(game, "strong")(played.view(played.turn), Random(1))
        moves.append(process_time() - start)
        HintJob(inside(played)).finish()
        hints.append(process_time() - start - moves[-1])
        played.play(move)
    return game.__name__, f"{max(moves):.2f} s", f"{max(hints):.2f} s"


def main():
    games = sized([crazy_eights(), SmallWhist, GoFish, *MORE], [SmallWhist])
    rows = (
        (game.__name__, wins(game, "easy", "random", 400), wins(game, "basic", "random", 400))
        for game in games
    )
    print_table(["Against random", "easy wins", "basic wins"], rows)
    timed = map(slowest, sized([*games, Plenty], games))
    print_table(["Slowest", "A move of strong", "A hint"], timed)
