"""Let a folder of bots play each other. This runs their code, and is no sandbox."""

import argparse
import sys
from pathlib import Path

from cardkit import CardkitError
from cardkit.analysis.leagues.schedule import schedule
from cardkit.analysis.leagues.season import Season
from cardkit.analysis.leagues.umpire import on_cores
from cardkit.analysis.sheets import to_csv
from cardkit.app import terminal
from cardkit.authoring.register import is_python
from cardkit.formats.reading import whole
from cardkit.text import quote


def run(arguments: argparse.Namespace) -> None:
    game = Path(arguments.game).resolve() if is_python(arguments.game) else arguments.game
    files = _bots_in(arguments.folder, but=game)
    bots = files | {f"{level} (built in)": level for level in arguments.bots}
    if len(bots) < 2:
        raise CardkitError(
            'A league needs two bots, and "{folder}" has {count} ending in .py. '
            "Add more, or try --bots basic.",
            folder=arguments.folder,
            count="only one file" if files else "no file",
        )
    rules = terminal.rules_in(arguments.rule)
    asked = schedule(game, bots, arguments.games, arguments.seed, rules, arguments.seconds)
    cores = whole("cores", arguments.cores, range(1, 1025))
    terminal.check_writable(arguments.csv, arguments.log)
    print("This runs the files as you, with no sandbox. Use only files you trust.", file=sys.stderr)
    season = Season(asked, terminal.show_progress)
    try:
        season.record(on_cores(asked, season.fixtures(), cores, "spawn"))
    finally:  # a league that is stopped still reports the deals that every pair has played
        if result := season.result():
            if arguments.csv:
                terminal.write_csv(arguments.csv, result.csv())
            if arguments.log:
                terminal.write_csv(arguments.log, to_csv(result.games()))
            print(result)


def _bots_in(folder: Path, but: object) -> dict[str, Path | str]:
    with terminal.failing_with(f'Cannot open the folder "{folder}"'):
        everything = sorted(
            path for path in folder.iterdir() if not path.name.startswith((".", "__"))
        )
    files = [path for path in everything if is_python(path.name)]
    if others := [path.name for path in everything if path.suffix.lower() not in (".py", ".csv")]:
        print(
            f"Left out, as they do not end in .py: {quote(', '.join(others), 500).text}",
            file=sys.stderr,
        )
    stems = [file.stem for file in files]
    return {
        file.stem if stems.count(file.stem) == 1 else file.name: file.absolute()
        for file in files
        if file.resolve() != but
    }
