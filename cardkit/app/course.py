"""Draft the lessons of a game of your own, beside its file."""

import argparse

import nbformat

from cardkit import CardkitError, check, course, register, set_language
from cardkit.app import environment, terminal
from cardkit.app.contents import read_notebook
from cardkit.app.outputs import store_outputs
from cardkit.authoring.register import is_python

_BAR = 30  # characters


def run(arguments: argparse.Namespace) -> None:
    if not is_python(file := arguments.file.expanduser()):
        raise CardkitError(f"Name your game’s Python file, such as snap.py, and not {file}.")
    environment.plain_python()
    try:
        _show(0)
        check(register(file), games=5)
        set_language(arguments.language or "en")
        draft = course(file, lambda done: _show(0.8 * done))
        notebooks = [file.with_name(name) for name in draft.files if name.endswith(".ipynb")]
        for number, path in enumerate(notebooks):  # run, so that they read well as they stand
            _show(0.8 + 0.2 * number / len(notebooks))
            store_outputs(notebook := read_notebook(path), file.parent)
            nbformat.write(notebook, path)
    finally:
        terminal.show_progress("")
    print(draft)
    if notebooks:
        names = ", ".join(path.name for path in notebooks)
        print(f"\nThese are yours to edit: {names}, and {next(reversed(draft.files))}.")
        print(f'To teach with them: cardkit serve --lan "{file.parent}"')


def _show(done: float) -> None:
    terminal.show_progress(f"[{'#' * round(_BAR * done):{_BAR}}] {done:.0%}")
