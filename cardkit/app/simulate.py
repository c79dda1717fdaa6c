"""Let bots play many games, and count what happened."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from cardkit.analysis.simulation import Plan, Record, Simulation, plan
from cardkit.analysis.workers import in_processes
from cardkit.app import terminal
from cardkit.authoring.register import game_in, is_python
from cardkit.formats.reading import whole

BATCH = 25  # games that a core plays between reports


def run(arguments: argparse.Namespace) -> None:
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


def _plan(game: str, *rest: Any) -> Plan:
    return plan(game_in(Path(game)).game if is_python(game) else game, *rest)


def _play(asked: Plan, given: tuple[Any, ...], cores: int) -> Iterator[list[Record]]:
    batches = [asked.seeds[start : start + BATCH] for start in range(0, len(asked.seeds), BATCH)]
    if min(cores, len(batches)) == 1:
        yield from map(asked.records, batches)
        return
    for _, records in in_processes(partial(_hire, given), iter(batches), cores, "spawn"):
        yield records


def _hire(given: tuple[Any, ...], clock: object) -> Callable[[range], list[Record]]:
    return _plan(*given).records  # each process runs a game's file for itself
