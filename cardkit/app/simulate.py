"""Let bots play many games, and count what happened."""

import argparse
import os
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from cardkit import CardkitError
from cardkit.games import GAMES

if TYPE_CHECKING:
    from cardkit.analysis.simulation import Plan, Record

BATCH = 25  # games that a core plays between reports


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", help=" or ".join(GAMES))
    add("--bots", nargs="+", default=["basic"], metavar="BOT", help="one a seat, or one for all")
    add("--players", type=int, help="default: one for each bot, or 2")
    add("--games", type=int, default=1000, help="default: 1000")
    add("--seed", type=int, default=1, help="default: 1")
    add("--rule", action="append", default=[], metavar="NAME[=false]", help="set a house rule")
    add("--cores", type=int, default=os.cpu_count() or 1, help="default: all; results do not vary")
    add("--csv", type=Path, metavar="FILE", help="also write one row a game to this file")


def run(arguments: argparse.Namespace) -> None:
    from cardkit.analysis.arguments import whole
    from cardkit.analysis.simulation import Simulation, plan

    bots = arguments.bots if len(arguments.bots) > 1 else arguments.bots[0]
    settings = (rule.partition("=") for rule in arguments.rule)
    rules = {name: value if equals else True for name, equals, value in settings}
    asked = plan(arguments.game, bots, arguments.games, arguments.seed, rules, arguments.players)
    cores = whole("cores", arguments.cores, range(1, 1025))
    _write(arguments.csv, "", mode="a")  # find out now, not after an hour, if it cannot be written
    records: list[Record] = []
    try:
        for batch in _play(asked, cores):
            records += batch
            _show_progress(f"{len(records):,} of {len(asked.seeds):,} games. Ctrl-C stops.")
    finally:  # a run that is stopped still reports the games it has played
        _show_progress("")
        if records:
            result = Simulation(asked, records)
            print(result)
            _write(arguments.csv, result.csv() if arguments.csv else "")


def _play(plan: "Plan", cores: int) -> Iterator[list["Record"]]:
    from multiprocessing import get_context

    batches = [plan.seeds[start : start + BATCH] for start in range(0, len(plan.seeds), BATCH)]
    if min(cores, len(batches)) == 1:
        yield from map(plan.records, batches)
        return
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)  # the parent ends the pool
    with get_context("spawn").Pool(min(cores, len(batches)), signal.signal, ignore_ctrl_c) as pool:
        yield from pool.imap(plan.records, batches)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:60}\r", end="", file=sys.stderr, flush=True)


def _write(path: Path | None, text: str, mode: str = "w") -> None:
    if path is None:
        return
    try:
        with path.open(mode, encoding="utf-8", newline="") as file:
            file.write(text)
    except OSError as error:
        raise CardkitError(f'Cannot write "{path}": {error.strerror}.') from None
