"""A class's league from the command line, on every core and on one."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from .timing import print_table, sized

BOTS, GAMES = sized((30, 100), (3, 2))
LIKE_BASIC = """
import cardkit
basic = cardkit.bot({game!r}, "basic")
def bot(view, rng):
    return basic(view, rng)
"""


def seconds(game, cores):
    with TemporaryDirectory() as folder:
        for number in range(BOTS):
            Path(folder, f"pupil{number}.py").write_text(LIKE_BASIC.format(game=game), "utf-8")
        command = [Path(sys.executable).with_name("cardkit"), "league", game, folder]
        start = time.perf_counter()
        flags = [f"--games={GAMES}", f"--cores={cores}"]
        subprocess.run([*command, *flags], check=True, capture_output=True)
        return time.perf_counter() - start


def row(game):
    every, one = seconds(game, os.cpu_count()), seconds(game, 1)
    return game.title(), f"{every:.0f} s", f"{one:.0f} s", f"{every / one:.2f}x"


def main():
    print_table(["Game", "All cores", "One core", "Ratio"], map(row, ["dwala", "kowah"]))
