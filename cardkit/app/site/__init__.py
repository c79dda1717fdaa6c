"""Build the app as a static site, whose Python runs in the visitor's browser."""

import argparse
from pathlib import Path

from cardkit.app.serve import own_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder to put the site in")
    parser.add_argument(
        "directory",
        nargs="?",
        type=Path,
        metavar="DIR",
        help="add this folder's notebooks and exercises to the site",
    )
    parser.add_argument(
        "--packages",
        type=Path,
        metavar="FOLDER",
        help="take Pyodide and the other npm packages from this folder, and download nothing",
    )


def run(arguments: argparse.Namespace) -> None:
    from .build import build

    own = own_folder(arguments.directory)
    build(
        arguments.out.expanduser(),
        own,
        arguments.packages,
        say=lambda words: print(words, flush=True),
    )
