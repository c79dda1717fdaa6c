"""Running somebody's file, for the game or the bot in it."""

import ast
import sys
from contextlib import chdir
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from ..formats.reading import read_file


def run_file(path: Path, code: ast.Module | None = None) -> ModuleType:
    """In its own folder, however its editor saved it. With `code`, only that part of it."""
    path = path.absolute()
    if str(path.parent) not in sys.path:  # last, so that a pupil's random.py hides nothing
        sys.path.append(str(path.parent))
    name = f"file:{path.name}"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__, sys.modules[name] = str(path), module
    with chdir(path.parent):
        exec(compile(code or read_file(path), path, "exec"), vars(module))
    return module
