"""The files in a teacher's own folder, and the code in them that registers a game."""

import ast
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..engine import CardkitError
from ..formats.reading import read_file
from ..formats.resources import folder

FOLDER = "CARDKIT_FOLDER"  # how a server tells its kernels


def root() -> Path | None:
    return Path(found) if (found := os.environ.get(FOLDER)) else None


def files(*patterns: str) -> list[Path]:
    """Nothing hidden, and nothing that a link leads out of the folder to."""
    if (base := root()) is None:
        return []
    found = sorted(path for pattern in patterns for path in base.glob(pattern))
    return [
        path
        for path in found
        if not any(part.startswith(".") for part in path.relative_to(base).parts)
        and path.is_file()
        and path.resolve().is_relative_to(base)
    ]


def notebooks() -> list[Path]:
    """With any that have the name of one of ours, and so take its place."""
    return files("*.ipynb")


def is_a_copy(notebook: Path) -> bool:
    return (folder("notebooks") / notebook.name).exists()


def cells(notebook: Path) -> list[tuple[str, str]]:
    """The kind and the text of each."""
    try:
        found = json.loads(notebook.read_bytes())["cells"]
        return [(cell["cell_type"], "".join(cell["source"])) for cell in found]
    except (OSError, ValueError, LookupError, TypeError):
        raise CardkitError("{file} is not a notebook that can be read.", file=notebook) from None


def _code(notebook: Path) -> Iterator[list[ast.stmt]]:
    """Cell by cell, without IPython's magics."""
    for kind, source in cells(notebook):
        with suppress(SyntaxError, ValueError):
            if kind == "code":
                yield ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body


def nodes(notebook: Path) -> Iterator[ast.AST]:
    return (each for cell in _code(notebook) for top in cell for each in ast.walk(top))


def game_files() -> list[Path]:
    """By their text, so that one with a mistake in it is still among them."""
    return [path for path in files("*.[pP][yY]") if _speaks_of_a_game(path)]


def _speaks_of_a_game(path: Path) -> bool:
    with suppress(CardkitError):
        text = read_file(path)
        return "cardkit" in text and bool(re.search(r"(?m)^[^#\n]*\bregister\b", text))
    return False


def until_registered(notebook: Path) -> ast.Module | None:
    """Its code up to its last game. A cell's last expression is only there to be shown."""
    code = [
        each
        for cell in _code(notebook)
        for each in cell
        if _registers(each) or not (each is cell[-1] and isinstance(each, ast.Expr))
    ]
    while code and not _registers(code[-1]):
        code.pop()
    return ast.Module(code, []) if code else None


def _registers(statement: ast.stmt) -> bool:
    """A class, that is. A file that it names is run anyway."""
    names = (getattr(each, "attr", getattr(each, "id", "")) for each in ast.walk(statement))
    return "register" in names and not re.search(r"(?i)register\('.*\.py'", ast.unparse(statement))
