"""The files of a course. A draft only ever adds to those that are there."""

import json
from collections.abc import Callable
from math import ceil
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ...authoring.register import GAMES, game_in, is_ours, is_python, kit_for, register
from ...engine import CardkitError, Kit
from ...formats.reading import read_file
from ...text import tr
from ..course import LIST, VERSION, Lesson, read_hers
from ..exercise import Exercise, load_exercise
from ..moments import Survey
from ..questions import unasked
from .chapter import notebook
from .steps import Planner, Step

_WORK, _SLICE = 300_000, 5_000  # of a survey: at most, and between reports of progress
_SEEN_ENOUGH = 20  # moments for a rule
_STEPS = 5  # in a lesson, before its last
_HEADING = """\
# The course: its notebooks in order, and the steps of each, which are files in exercises/.
# A coached game and a check follow. Progress is kept under a step's name, so keep those.
version = {version}
"""
Report = Callable[[float], None]  # of progress, from 0 to 1


class Draft(NamedTuple):
    steps: list[Exercise]
    files: dict[str, str]  # by path from the game's folder. The list of lessons is added to
    notes: list[str]

    def __repr__(self) -> str:
        cited = (f" ({', '.join(each.teaches)})" * bool(each.teaches) for each in self.steps)
        lines = (f"{each.title}{rules}" for each, rules in zip(self.steps, cited, strict=True))
        return "\n".join([*(f"{n}. {line}" for n, line in enumerate(lines, start=1)), *self.notes])


def course(game: type | str | PathLike[str], report: Report = lambda _: None) -> Draft:
    """Draft a game's lessons. Given its .py file, this also writes them beside that."""
    if isinstance(game, str | PathLike) and is_python(game):
        path = Path(game)
        kit, file = game_in(path), json.dumps(path.name, ensure_ascii=False)
        imports = f"from cardkit import lesson, register\n\n{kit.game.__name__} = register({file})"
        _write(draft := drafted(kit, imports, path.parent, report), path.parent)
        return draft
    if not is_ours(kit := kit_for(game)) and GAMES.get(kit.name) is not kit:
        kit = kit_for(register(kit.game))  # as an exercise names its game
    return drafted(kit, f"from cardkit import {kit.game.__name__}, lesson\n", None, report)


def drafted(kit: Kit, imports: str, folder: Path | None, report: Report) -> Draft:
    """For the rules that no course in the folder teaches yet."""
    home = (folder or Path()) / kit.name
    before = read_hers(home / LIST) if folder and (home / LIST).exists() else None
    had = [step.partition("/")[2] for step in before.exercises] if before else []
    taught = {r for name in had for r in load_exercise(home / f"exercises/{name}.toml").teaches}
    if before and taught >= kit.book.rules.keys():
        return Draft([], {}, [tr("Its course already has a step for every rule.")])
    planner = Planner(_surveyed(kit, taught, report), taught)
    steps = planner.steps(lambda done: report(0.7 + 0.3 * done))
    size = ceil(len(steps) / ceil(len(steps) / _STEPS)) if steps else 0
    files, made = dict[str, str](), list[Step]()
    listed = "" if before else _HEADING.format(version=VERSION)
    first = (
        1 + sum(bool({*each.steps} & {*before.exercises}) for each in before.lessons)
        if before
        else 1
    )
    for number, start in enumerate(range(0, len(steps) or 1, size or 1), start=first):
        part = steps[start : start + size]
        played = [each.rules[0] for each in part if each.moves]
        last = planner.on_your_own(f"on-your-own-{number}", [rule.number for rule in played])
        if not (part := [*part, *filter(None, [last])]):
            continue
        title = played[0].called if played else part[0].exercise.title
        lesson = Lesson(f"{kit.name}-{number}", title, tuple(each.name for each in part), ())
        files |= {f"{kit.name}/exercises/{each.name}.toml": each.text for each in part}
        files[f"{lesson.notebook}.ipynb"] = notebook(kit, imports, lesson, number, part)
        keys = {"notebook": lesson.notebook, "title": title, "core": lesson.core}
        lines = (
            f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items()
        )
        listed, made = "".join([listed, "\n[[lessons]]\n", *lines]), made + part
    files[f"{kit.name}/{LIST}"] = listed
    return Draft([each.exercise for each in made], files, unasked(kit))


def _surveyed(kit: Kit, taught: set[str], report: Report) -> Survey:
    survey, rules = Survey(kit, kit.house_rules, _SLICE), kit.book.rules.keys() - taught
    while survey.work_done < _WORK and any(len(survey.meets(r)) < _SEEN_ENOUGH for r in rules):
        report(0.7 * survey.work_done / _WORK)
        survey.go_on(_SLICE)
    return survey


def _write(draft: Draft, folder: Path) -> None:
    """The list goes last, so a course never names a file that is not there."""
    new = [name for name in draft.files if not name.endswith(f"/{LIST}")]
    if in_the_way := [name for name in new if (folder / name).exists()]:
        raise CardkitError(
            "Nothing was written, as these are in the way: {files}. "
            "Move them, or list them in {list}.",
            files=", ".join(in_the_way),
            list=next(reversed(draft.files)),
        )
    try:
        for name, text in draft.files.items():
            (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
            if path.exists():  # her editor may have saved it in another encoding
                text = read_file(path) + text
            (whole := path.with_name(f".{path.name}.new")).write_bytes(text.encode())
            whole.replace(path)
    except OSError as error:
        raise CardkitError(
            "Cannot write {file}: {reason}.", file=error.filename, reason=error.strerror
        ) from error
