"""Running somebody's file, for the game or the bot in it."""

import ast
import sys
from contextlib import chdir
from pathlib import Path
from types import ModuleType

from ..engine import CardkitError, Kit
from ..formats.reading import read_file
from ..play import failed
from .register import GAMES


def run_file(path: Path, code: ast.Module | None = None) -> ModuleType:
    """In its own folder, however its editor saved it. With `code`, only that part of it."""
    path = path.absolute()
    if str(path.parent) not in sys.path:  # last, so that a pupil's random.py hides nothing
        sys.path.append(str(path.parent))
    module = ModuleType(f"file:{path.name}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    with chdir(path.parent):
        exec(compile(code or read_file(path), path, "exec"), vars(module))
    return module


def game_in(path: Path) -> Kit:
    """The last that the file registers."""
    before = dict(GAMES)
    try:
        run_file(path)
    except Exception as error:
        raise failed(path.name, error) from error
    added = [kit for name, kit in GAMES.items() if before.get(name) is not kit]
    if not added:
        raise CardkitError("{file} does not call cardkit.register.", file=path.name)
    return added[-1]
