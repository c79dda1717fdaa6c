"""The pages and the steps that a teacher's own folder adds to the app."""

import ast
import json
import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..authoring.material import cells, files, game_files, is_a_copy, nodes, notebooks, root
from ..authoring.register import GAMES, HOMES, read_the_folder
from ..engine import CardkitError
from ..formats.reading import read_file, read_toml
from ..formats.resources import folder
from ..play import Deal
from ..text import translated
from . import course
from .course import Lesson
from .exercise import load_exercise

PREFIX = "own/"
STAMP = "cardkit"  # in a notebook's metadata
_EXERCISE_PAGE = "exercise-"


def is_own(step: str) -> bool:
    return step.startswith(PREFIX)


def catalogues() -> list[Path]:
    return files("*.[pP][oO]")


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


def course_files() -> list[Path]:
    """The exercises of her games' courses."""
    return files("*/exercises/*.toml")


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
        return course.title_of(step)
    name, base = step.removeprefix(PREFIX), root() or Path()
    with suppress(CardkitError):
        title = read_toml(read_file(base / f"{name}.toml")).get("title")
        name = translated(str(title)) if title else name
    return name[:200]


def _steps_in(notebook: Path) -> Iterator[str]:
    for node in nodes(notebook):
        match node:
            case ast.Call(
                ast.Attribute(attr="step") | ast.Name("step"), [ast.Constant(str(name))]
            ) if name.lower().endswith(".toml") or course.has_a_file(name):
                yield from filter(None, [step_of(notebook.parent / name) if "." in name else name])


def lessons() -> list[Lesson]:
    """Each notebook under its first heading, then a page for each exercise that none shows."""
    found, shown = [], set[str]()
    of_courses = {lesson.notebook for each in course.written() for lesson in each.lessons}
    for path in notebooks():
        if not (is_a_copy(path) or path.stem in of_courses):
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
    if not (lessons() or changed or catalogues() or game_files() or course_files()):
        found.append(f"{root()} has no game, notebook or exercise of your own yet.")
    return found


def mistakes() -> list[str]:
    """In the folder's games, courses and exercises."""
    found = list(read_the_folder())
    trials: list[Callable[[], object]] = [
        *(partial(_deal, name) for name in HOMES if name in GAMES),
        *(partial(course.read_hers, path) for path in files(f"*/{course.LIST}")),
        *(partial(load_exercise, path) for path in (*exercises(), *course_files())),
    ]
    for trial in trials:
        try:
            trial()
        except CardkitError as error:
            found.append(str(error))
    return found


def _deal(game: str) -> object:
    kit = GAMES[game]
    return Deal.dealt(kit, kit.usual_players, kit.house_rules, seed=1)
