"""The search bot against the random one, in games that it has never been told about."""

import re
from pathlib import Path

from tests.own_games.go_fish import GoFish
from tests.own_games.whist import SmallWhist

from .strength import match, percent
from .timing import print_table, sized

PAGE = (Path(__file__).parents[2] / "docs/own-game.md").read_text("utf-8")
EXAMPLE = re.search("```python\n(.*?)```", PAGE, re.DOTALL)[1]


def crazy_eights():
    exec(EXAMPLE, names := {})
    return names["CrazyEights"]


def row(game, deals):
    wins, decided = match(game, sized("strong", "easy"), "random", 2, deals)
    return game.__name__, f"{decided} of {deals}", percent(wins)


def main():
    deals = {crazy_eights(): 100, SmallWhist: 100, GoFish: 1000}  # a small edge needs many to show
    print_table(["Game", "Decided", "strong wins"], map(row, deals, deals.values()))
