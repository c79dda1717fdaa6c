"""The search bot against the random one, in games that it has never been told about."""

import re
from pathlib import Path

import cardkit
from tests.own_games.go_fish import GoFish
from tests.own_games.whist import SmallWhist

from .strength import SEED, percent, share
from .timing import print_table


def crazy_eights():
    page = (Path(__file__).parents[2] / "docs/own-game.md").read_text("utf-8")
    names = {}
    exec(re.search("```python\n(.*?)```", page, re.DOTALL)[1], names)
    return names["CrazyEights"]


def row(game, deals=100):
    """Half the deals from each seat. A tie is left out."""
    wins = []
    for seat, bots in enumerate([["strong", "random"], ["random", "strong"]]):
        rows = cardkit.simulate(game, bots, games=deals // 2, seed=SEED + seat).rows()
        wins += [each["winner"] == seat for each in rows if each["winner"] is not None]
    return game.__name__, f"{len(wins)} of {deals}", percent(share(sum(wins), len(wins)))


def main():
    print_table(["Game", "Decided", "strong wins"], map(row, [crazy_eights(), SmallWhist, GoFish]))
