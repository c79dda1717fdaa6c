"""The `cardkit` command.

A subcommand is a module with a docstring, `add_arguments(parser)` and `run(arguments)`, which may
return an exit status. Such a module imports anything slow inside `run`, to keep the others quick.
"""

import argparse
import inspect
import sys
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from types import ModuleType

from cardkit import CardkitError
from cardkit.app import check, course, lab, league, preview, serve, simulate, site, translate

COMMANDS: dict[str, ModuleType] = {
    "serve": serve,
    "lab": lab,
    "site": site,
    "preview": preview,
    "course": course,
    "simulate": simulate,
    "league": league,
    "check": check,
    "translate": translate,
}
INTERRUPTED = 130  # what shells report after Ctrl-C


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="cardkit",
        description="Learn card games by playing them.",
        epilog="With no command, cardkit means `cardkit serve`.",
    )
    parser.add_argument("--version", action="version", version=f"cardkit {version('cardkit')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in COMMANDS.items():
        summary = (inspect.getdoc(module) or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    arguments = build_parser().parse_args(words)
    if isinstance(sys.stdout, TextIOWrapper):  # Windows' own encoding has no suits
        sys.stdout.reconfigure(errors="replace")
    try:
        return arguments.run(arguments) or 0
    except CardkitError as error:
        print(f"cardkit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
