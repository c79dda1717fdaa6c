"""Write a file for a translator to fill in, or bring one up to date."""

import argparse
import os
from pathlib import Path

from cardkit import CardkitError
from cardkit.authoring import material


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="such as my-class/jv.po for Javanese, or cardkit.pot for a bare template. "
        "It takes in the lessons in its folder, and keeps what is already translated",
    )


def run(arguments: argparse.Namespace) -> None:
    from cardkit.engine.errors import at
    from cardkit.languages import template

    path = arguments.file.expanduser()
    if path.suffix.lower() not in (".po", ".pot"):
        raise CardkitError("Name a file after its language’s code, such as jv.po for Javanese.")
    os.environ[material.FOLDER] = str(path.resolve().parent)
    with at(str(path)):
        catalog = template.brought_up_to_date(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Whole or not at all: it may hold weeks of somebody's work.
        (new := path.with_name(f".{path.name}.new")).write_bytes(template.as_bytes(catalog))
        new.replace(path)
    except OSError as error:
        raise CardkitError(f"Cannot write {path}: {error.strerror}.") from error
    print(f"{path} has {len(catalog):,} messages. Open it in Poedit or any text editor.")
