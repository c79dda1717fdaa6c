"""A teacher's own folder: its notebooks, its exercises and the games that they register."""

import ast
import json
import logging
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout, suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..authoring.loading import run_file
from ..authoring.register import GAMES
from ..engine import CardkitError
from ..formats.reading import read_file, read_toml
from ..formats.resources import folder
from ..text import translated
from . import course
from .course import Lesson
from .exercise import load_exercise

FOLDER = "CARDKIT_FOLDER"  # how a server tells its kernels
PREFIX = "own/"
STAMP = "cardkit"  # in a notebook's metadata
_EXERCISE_PAGE = "exercise-"


def root() -> Path | None:
    return Path(found) if (found := os.environ.get(FOLDER)) else None


def is_own(step: str) -> bool:
    return step.startswith(PREFIX)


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


def catalogues() -> list[Path]:
    return files("*.[pP][oO]")


def is_a_copy(notebook: Path) -> bool:
    return (folder("notebooks") / notebook.name).exists()


def is_unchanged(notebook: Path) -> bool:
    """A copy of one of ours, cell for cell, or as `cardkit lab` translated it."""
    with suppress(CardkitError):
        ours = fingerprint(cells(folder("notebooks") / notebook.name))
        return fingerprint(cells(notebook)) in (ours, stamp(notebook).get("cells"))
    return False


def fingerprint(texts: Iterable[tuple[str, str]]) -> int:
    return zlib.crc32(json.dumps(list(texts)).encode())


def stamp(notebook: Path) -> dict[str, Any]:
    """Of a translated copy: its language, and the fingerprint that it was given."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return dict(json.loads(notebook.read_bytes())["metadata"][STAMP])
    return {}


def exercises() -> list[Path]:
    """Of the TOML files, those that set a task. One with a mistake in it is still among them."""
    return [path for path in files("*.toml", "*/*.toml") if _sets_a_task(path)]


def _sets_a_task(path: Path) -> bool:
    with suppress(CardkitError):
        return any(re.match(r"(?i)\W*task\W*=", line) for line in read_file(path).splitlines())
    return False


def step_of(path: str | os.PathLike[str]) -> str | None:
    """The id under which an exercise file's progress is kept, if it is in the folder."""
    base, whole = root(), Path(path).resolve()
    if base and whole.is_relative_to(base):
        return PREFIX + whole.relative_to(base).with_suffix("").as_posix()
    return None


def title_of(step: str) -> str:
    """Of any step, ours included. Empty for a step that is a whole page."""
    if not is_own(step):
        return course.exercise(step).title if step in course.exercise_ids() else ""
    name, base = step.removeprefix(PREFIX), root() or Path()
    with suppress(CardkitError):
        title = read_toml(read_file(base / f"{name}.toml")).get("title")
        name = translated(str(title)) if title else name
    return name[:200]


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


def _steps_in(notebook: Path) -> Iterator[str]:
    for node in nodes(notebook):
        match node:
            case ast.Call(
                ast.Attribute(attr="step") | ast.Name("step"), [ast.Constant(str(name))]
            ) if name.lower().endswith(".toml") or name in course.exercise_ids():
                yield from filter(None, [step_of(notebook.parent / name) if "." in name else name])


def lessons() -> list[Lesson]:
    """Each notebook under its first heading, then a page for each exercise that none shows."""
    found, shown = [], set[str]()
    for path in notebooks():
        if not is_a_copy(path):
            with suppress(CardkitError):
                steps = tuple(dict.fromkeys(_steps_in(path)))
                found.append(Lesson(path.stem, _heading(path), steps, ()))
                shown.update(steps)
    loose = (step for step in map(step_of, exercises()) if step and step not in shown)
    return found + [Lesson(_page_of(step), title_of(step), (step,), ()) for step in loose]


def _heading(notebook: Path) -> str:
    prose = "\n".join(source for kind, source in cells(notebook) if kind == "markdown")
    found = re.search(r"(?m)^#+ +(.*\S)", prose)
    if not found:
        return notebook.stem
    return re.sub(r"</?\w[^>]*>|[*`]", "", translated(found[1]))[:200]


def _page_of(step: str) -> str:
    return _EXERCISE_PAGE + step.removeprefix(PREFIX).replace("/", "--")


def exercise_on(page: str) -> Path | None:
    """The file that a page made for one exercise shows."""
    paths = exercises() if page.startswith(_EXERCISE_PAGE) else []
    return next((path for path in paths if _page_of(step_of(path) or "") == page), None)


def warnings() -> list[str]:
    """What a teacher should know as the server starts. It runs none of their code."""
    found, changed = [], []
    for path in notebooks():
        try:
            cells(path)
            changed += [path.name] * (is_a_copy(path) and not is_unchanged(path))
        except CardkitError as error:
            found.append(str(error))
    if changed:
        names = ", ".join(changed)
        found.append(f"These differ from cardkit’s own notebooks, and replace them: {names}")
    if not (lessons() or changed or catalogues()):
        found.append(f"{root()} has no notebook or exercise of your own yet.")
    return found


def mistakes() -> list[str]:
    """In the folder's games and exercises."""
    found = list(register_games())
    for path in exercises():
        try:
            load_exercise(path)
        except CardkitError as error:
            found.append(str(error))
    return found


def register_games() -> list[str]:
    """Make the folder's games known in this kernel, once. Returns what went wrong."""
    return _register_games(root())


@cache
def _register_games(base: Path | None) -> list[str]:
    known, problems = dict(GAMES), []
    for path in notebooks():
        try:
            if not is_a_copy(path):
                _run_until_registered(path)
        except Exception as error:
            problems.append(f"{path.name}: {type(error).__name__}: {error}")
            logging.getLogger("cardkit").error("cardkit: %s", problems[-1])
    GAMES.update(known)  # a notebook's own page has the game as its cells left it
    return problems


def _run_until_registered(notebook: Path) -> None:
    """A cell's last expression is only there to be shown, so it is passed over."""
    code = [
        each
        for cell in _code(notebook)
        for each in cell
        if _registers(each) or not (each is cell[-1] and isinstance(each, ast.Expr))
    ]
    while code and not _registers(code[-1]):
        code.pop()
    if code:
        with redirect_stdout(None):
            run_file(notebook, ast.Module(code, []))


def _registers(statement: ast.stmt) -> bool:
    names = (getattr(each, "attr", getattr(each, "id", "")) for each in ast.walk(statement))
    return "register" in names
