"""Running somebody's file, for the game or the bot in it."""

import ast
import sys
from contextlib import chdir
from pathlib import Path
from types import ModuleType

from ..formats.reading import read_file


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
