"""Open the lessons and the card tables in a browser."""

import argparse

from cardkit.app.network import DEFAULT_PORT
from cardkit.engine.resources import folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=int,
        metavar="N",
        help=f"listen on this port (default: {DEFAULT_PORT} or the next free one)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> None:
    from cardkit.app.server import serve

    serve(folder("notebooks"), port=arguments.port, open_browser=not arguments.no_browser)
