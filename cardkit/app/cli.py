"""The `cardkit` command, and the arguments of each subcommand.

A subcommand is a module with `run(arguments)`, which may return an exit status. Only the chosen
one is imported, to keep the others quick.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.metadata import version
from io import TextIOWrapper
from os import cpu_count
from pathlib import Path

from cardkit import CardkitError
from cardkit.app import network
from cardkit.app.imports import IRI_CHECKER, leave_out
from cardkit.authoring.register import titles

MAX_KERNELS = 80  # a class of 40, each between one page and the next
INTERRUPTED = 130  # what shells report after Ctrl-C
Add = Callable[..., object]  # a parser's `add_argument`


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cardkit",
        description="Learn card games by playing them.",
        epilog="With no command, cardkit means `cardkit serve`.",
    )
    parser.add_argument("--version", action="version", version=f"cardkit {version('cardkit')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    any_game = f"{', '.join(titles())}, or a .py file that registers a game"

    def command(name: str, summary: str, module: str = "") -> Add:
        each = commands.add_parser(name, help=summary, description=summary)
        each.set_defaults(module=f"cardkit.app.{module or name}")
        return each.add_argument

    add = command(
        "serve", "Open the lessons and the card tables in a browser, or serve them to a class."
    )
    _directory(add, "add this folder's notebooks and exercises to the app")
    _listening(add, network.DEFAULT_PORT)
    add("--lan", action="store_true", help="let a class on the local network join, with a token")
    add(
        "--max-kernels",
        type=int,
        default=MAX_KERNELS,
        metavar="N",
        help="how many pages may be open before the room is full (default: %(default)s)",
    )

    add = command("lab", "Copy the notebooks to a folder of your own and open them in JupyterLab.")
    _directory(
        add,
        "where your copies live (default: %(default)s); files already there are kept",
        default=Path("cardkit-notebooks"),
    )
    add(
        "--language",
        metavar="CODE",
        help="put the copies that you have not changed into this language, such as id",
    )

    add = command(
        "site",
        "Build the app as a static site, whose Python runs in the visitor's browser.",
        module="site.build",
    )
    add("out", type=Path, metavar="OUT", help="the folder to put the site in")
    _directory(add, "add this folder's notebooks and exercises to the site")
    add(
        "--packages",
        type=Path,
        metavar="FOLDER",
        help="take Pyodide and the other npm packages from this folder, and download nothing",
    )

    add = command("preview", "Try a site that `cardkit site` has built, on this computer.")
    add("out", type=Path, metavar="OUT", help="the site's folder")
    _listening(add, network.PREVIEW_PORT)

    add = command("course", "Draft the lessons of a game of your own, beside its file.")
    add("file", type=Path, metavar="FILE.py", help="it registers a game")
    add("--language", metavar="CODE", help="to draft in, such as id")

    add = command("simulate", "Let bots play many games, and count what happened.")
    add("game", help=any_game)
    add("--bots", nargs="+", default=["basic"], metavar="BOT", help="one a seat, or one for all")
    add("--players", type=int, help="default: one for each bot, or 2")
    add("--games", type=int, default=1000, help="default: 1000")
    _playing(add)
    add("--csv", type=Path, metavar="FILE", help="also write one row a game to this file")
    add("--events", type=Path, metavar="FILE", help="also write one row an event to this file")

    add = command(
        "league", "Let a folder of bots play each other. This runs their code, and is no sandbox."
    )
    add("game", help=any_game)
    add("folder", type=Path, help="each .py file in it defines bot, and plays under its name")
    add("--games", type=int, default=100, help="for each pairing; default: 100")
    add("--bots", nargs="+", default=[], metavar="LEVEL", help="built-in bots that play too")
    add("--seconds", type=float, default=1, help="that a bot may think for in a game; default: 1")
    _playing(add)
    add("--csv", type=Path, metavar="FILE", help="also write the standings to this file")
    add("--log", type=Path, metavar="FILE", help="also write every game, with its share code")

    add = command(
        "check",
        "Check a game, an exercise, a translation, or a folder of these with its notebooks.",
    )
    add(
        "files",
        nargs="+",
        metavar="FILE|DIR",
        help="a game (.py), an exercise (.toml), a translation (.po), or a folder",
    )

    add = command("translate", "Write a file for a translator to fill in, or bring one up to date.")
    add(
        "file",
        type=Path,
        metavar="FILE",
        help="such as my-class/jv.po for Javanese, or cardkit.pot for a bare template. "
        "It takes in the lessons in its folder, and keeps what is already translated",
    )
    return parser


def _directory(add: Add, help: str, default: Path | None = None) -> None:
    add("directory", nargs="?", type=Path, default=default, metavar="DIR", help=help)


def _listening(add: Add, usual: int) -> None:
    port = f"listen on this port (default: {usual} or the next free one)"
    add("--port", type=int, metavar="N", help=port)
    add("--no-browser", action="store_true", help="only print the address")


def _playing(add: Add) -> None:
    add("--seed", type=int, default=1, help="default: 1")
    add(
        "--rule",
        action="append",
        default=[],
        metavar="NAME[=VALUE]",
        help="set a house rule: NAME alone for a switch, NAME=4, NAME=1,1,5 or NAME=7:lower,8:skip",
    )
    add("--cores", type=int, default=cpu_count() or 1, help="default: all; results do not vary")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    arguments = build_parser().parse_args(words)
    if isinstance(sys.stdout, TextIOWrapper):  # Windows' own encoding has no suits
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    leave_out(IRI_CHECKER)
    try:
        return import_module(arguments.module).run(arguments) or 0
    except CardkitError as error:
        print(f"cardkit: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
