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


def wins_from(seat, game, deals):
    """A tie is left out."""
    bots = ["random", "strong"] if seat else ["strong", "random"]
    rows = cardkit.simulate(game, bots, games=deals, seed=SEED + seat).rows()
    return [each["winner"] == seat for each in rows if each["winner"] is not None]


def row(game, deals):
    wins = wins_from(0, game, deals // 2) + wins_from(1, game, deals // 2)
    return game.__name__, f"{len(wins)} of {deals}", percent(share(sum(wins), len(wins)))


def main():
    deals = {crazy_eights(): 100, SmallWhist: 100, GoFish: 1000}  # a small edge needs many to show
    print_table(["Game", "Decided", "strong wins"], map(row, deals, deals.values()))
