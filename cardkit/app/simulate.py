"""Let bots play many games, and count what happened."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardkit.app import terminal
from cardkit.authoring.register import game_in, is_python, titles

if TYPE_CHECKING:
    from cardkit.analysis.simulation import Plan, Record

BATCH = 25  # games that a core plays between reports


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", help=f"{', '.join(titles())}, or a .py file that registers a game")
    add("--bots", nargs="+", default=["basic"], metavar="BOT", help="one a seat, or one for all")
    add("--players", type=int, help="default: one for each bot, or 2")
    add("--games", type=int, default=1000, help="default: 1000")
    terminal.add_playing_arguments(parser)
    add("--csv", type=Path, metavar="FILE", help="also write one row a game to this file")
    add("--events", type=Path, metavar="FILE", help="also write one row an event to this file")


def run(arguments: argparse.Namespace) -> None:
    from cardkit.analysis.simulation import Simulation
    from cardkit.formats.reading import whole

    bots = arguments.bots if len(arguments.bots) > 1 else arguments.bots[0]
    rules = terminal.rules_in(arguments.rule)
    given = arguments.game, bots, arguments.games, arguments.seed, rules, arguments.players
    asked = _plan(*given)
    cores = whole("cores", arguments.cores, range(1, 1025))
    terminal.check_writable(arguments.csv, arguments.events)
    records: list[Record] = []
    try:
        for batch in _play(asked, given, cores):
            records += batch
            terminal.show_progress(f"{len(records):,} of {len(asked.seeds):,} games")
    finally:  # a run that is stopped still reports the games it has played
        terminal.show_progress("")
        if records:
            result = Simulation(asked, records)
            print(result)
            if arguments.csv:
                terminal.write_csv(arguments.csv, result.csv())
            if arguments.events:
                terminal.write_csv(arguments.events, result.events_csv())


def _plan(game: str, *rest: Any) -> "Plan":
    from cardkit.analysis.simulation import plan

    return plan(game_in(Path(game)).game if is_python(game) else game, *rest)


def _play(plan: "Plan", given: tuple[Any, ...], cores: int) -> Iterator[list["Record"]]:
    from cardkit.analysis.workers import in_processes

    batches = [plan.seeds[start : start + BATCH] for start in range(0, len(plan.seeds), BATCH)]
    if min(cores, len(batches)) == 1:
        yield from map(plan.records, batches)
        return
    for _, records in in_processes(partial(_hire, given), iter(batches), cores, "spawn"):
        yield records


def _hire(given: tuple[Any, ...], clock: object) -> Callable[[range], list["Record"]]:
    return _plan(*given).records  # each process runs a game's file for itself
