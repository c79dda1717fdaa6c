"""A teacher's own copies of our notebooks, in her language."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import nbformat

from cardkit import CardkitError
from cardkit.app import chapters
from cardkit.app.contents import read_notebook
from cardkit.app.outputs import store_outputs
from cardkit.app.terminal import failing_with
from cardkit.authoring import material
from cardkit.formats.resources import folder
from cardkit.languages import markdown
from cardkit.teaching import own
from cardkit.text import ENGLISH, Language


def copy_missing(source: Path, target: Path) -> tuple[int, int]:
    """Copy the files that `target` lacks. Return how many were copied and how many left alone."""
    names = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    names = [name for name in names if not any(part.startswith(".") for part in name.parts)]
    missing = [name for name in names if not (target / name).exists()]
    if target.is_file():
        raise CardkitError(f"{target} is a file: name a folder for the notebooks.")
    with failing_with(f"Cannot copy the notebooks to {target}"):
        for name in missing:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            # Contents only: the installed files may be read-only, and the copies must not be.
            shutil.copyfile(source / name, target / name)
    return len(missing), len(names) - len(missing)


def translate(directory: Path, language: Language) -> list[str]:
    """Put the copies into this language. Returns the names of any that she has changed."""
    copies = [path for path in sorted(directory.glob("*.ipynb")) if material.is_a_copy(path)]
    changed = [path for path in copies if not own.is_unchanged(path)]
    due = [p for p in copies if p not in changed and own.stamp(p).get("language") != language.code]
    with ThreadPoolExecutor(4) as pool:  # each waits for a kernel of its own
        list(pool.map(lambda path: _rewrite(path, language), due))
    return [path.name for path in changed]


def _rewrite(copy: Path, language: Language) -> None:
    notebook = read_notebook(folder("notebooks") / copy.name)
    if language is not ENGLISH:
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = _legible(markdown.in_language(cell.source, language))
        chapters.speak(notebook, language.code)
        if chapters.can_be_read(notebook):
            store_outputs(notebook, copy.parent)
        cells = own.fingerprint((cell.cell_type, cell.source) for cell in notebook.cells)
        notebook.metadata[own.STAMP] = {"language": language.code, "cells": cells}
    with failing_with(f"Cannot write {copy}"):
        nbformat.write(notebook, copy)


def _legible(source: str) -> str:
    """She may edit this, and a colon or a cry before a space is no markup."""
    return re.sub(r"&#(?:33|58);(?![^\s*])", lambda found: unescape(found[0]), source)
