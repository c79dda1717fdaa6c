"""Write a file for a translator to fill in, or bring one up to date."""

import argparse
import os

from cardkit import CardkitError
from cardkit.app.terminal import failing_with
from cardkit.authoring import material
from cardkit.engine import at
from cardkit.languages import template


def run(arguments: argparse.Namespace) -> None:
    path = arguments.file.expanduser()
    if path.suffix.lower() not in (".po", ".pot"):
        raise CardkitError("Name a file after its language’s code, such as jv.po for Javanese.")
    os.environ[material.FOLDER] = str(path.resolve().parent)
    with at(str(path)):
        catalog = template.brought_up_to_date(path)
    with failing_with(f"Cannot write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Whole or not at all: it may hold weeks of somebody's work.
        (new := path.with_name(f".{path.name}.new")).write_bytes(template.as_bytes(catalog))
        new.replace(path)
    print(f"{path} has {len(catalog):,} messages. Open it in Poedit or any text editor.")
