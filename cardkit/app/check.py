"""Check exercise files by replaying their solutions."""

import argparse
import sys

from cardkit import CardkitError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="an exercise, written in TOML")


def run(arguments: argparse.Namespace) -> int:
    from cardkit.engine.reading import at
    from cardkit.teaching.exercise import load_exercise
    from cardkit.teaching.report import report

    status = 0
    for path in arguments.files:
        try:
            exercise = load_exercise(path)
            with at(path):
                lines = report(exercise)
        except CardkitError as error:
            print(f"cardkit: {error}", file=sys.stderr)
            status = 1
        else:
            text = "\n  ".join([f"OK: {exercise.title or path}", *lines])
            # Output that Windows sends to a file has no suit symbols.
            encoding = sys.stdout.encoding or "utf-8"
            print(text.encode(encoding, "replace").decode(encoding))
    return status
