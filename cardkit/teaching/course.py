"""Each game's course: the lessons in its `exercises.toml`, a coached game and a check.

docs/write-lessons.md describes the file. A game that has none still has the last two.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from ..authoring import material
from ..authoring.register import GAMES, HOMES, MORE, featured, is_ours, is_python, kit_for, titles
from ..engine import CardkitError, at
from ..engine.cards import Cards, cards
from ..formats.reading import Fields, check_version, peek, read_file, read_toml
from ..formats.resources import SEEDS_FOLDER
from ..text import Message, cache_by_language, tr, translated, unknown
from .exercise import Exercise, TableExercise, load_exercise

VERSION = 1
LIST = "exercises.toml"
FINISH = "#finish"  # a lesson's last screen
_EMBLEM = cards("AS KH")
_MOST = 100  # lessons, or steps in one
_NAME = re.compile(r"[\w-]{1,80}")


class Lesson(NamedTuple):
    """One notebook. Its steps are named by exercise id, as `GAME/NAME`."""

    notebook: str
    title: str
    core: tuple[str, ...]
    extras: tuple[str, ...]
    game: str = ""  # whose course it is in

    @property
    def steps(self) -> tuple[str, ...]:
        return self.core + self.extras

    @property
    def page(self) -> str:
        """As a link names it."""
        return f"{quote(self.notebook)}.ipynb"


class Course(NamedTuple):
    game: str
    home: Path | None = None
    lessons: tuple[Lesson, ...] = ()
    emblem: Cards = _EMBLEM
    letter: str = ""  # marks its part of a progress code. With none, its steps go by name
    slots: Mapping[str, int] = {}  # each step's own place in that part, for ever

    @property
    def whole_game(self) -> str:
        """The coached game, which is a step with no exercise file."""
        return f"{self.game}/whole-game"

    @property
    def check(self) -> str:
        """The questions that end the course, which are another."""
        return f"{self.game}/check"

    @property
    def core(self) -> list[str]:
        return [step for lesson in self.lessons for step in lesson.core]

    @property
    def steps(self) -> list[str]:
        return [step for lesson in self.lessons for step in lesson.steps]

    @property
    def exercises(self) -> list[str]:
        return [step for step in self.steps if step not in (self.whole_game, self.check)]

    def with_its_ending(self) -> "Course":
        last = [
            Lesson(f"{self.game}-{page}", title, (step,), (), game=self.game)
            for page, title, step in [
                ("game", tr("A coached game"), self.whole_game),
                ("check", tr("The check"), self.check),
            ]
            if step not in self.steps
        ]
        return self._replace(lessons=(*self.lessons, *last))


def course(game: str) -> Course:
    """A list with a mistake in it is left out. The teacher's view and `cardkit check` name it."""
    with suppress(CardkitError):
        if path := _list_of(game):
            return read_course(path)
    return Course(game).with_its_ending()


def _list_of(game: str) -> Path | None:
    theirs = () if game in featured() else (HOMES.get(game), material.root())
    ours = None if game in GAMES and not is_ours(GAMES[game]) else SEEDS_FOLDER
    paths = (base / game / LIST for base in (*theirs, ours) if base and _NAME.fullmatch(game))
    return next(filter(Path.is_file, paths), None)


def read_hers(path: Path) -> Course:
    """And see that each lesson has its notebook, and that each game's file named there exists."""
    whole, folder = read_course(path), path.parent.parent
    for each in (each for each in whole.lessons if {*each.steps} & {*whole.exercises}):
        notebook = folder / f"{each.notebook}.ipynb"
        nodes = material.nodes(notebook) if notebook.exists() else ()
        named = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
        wanted = [(f"{whole.game}/{LIST}", notebook.name)]
        for where, file in wanted + [(notebook.name, name) for name in named if is_python(name)]:
            if not (folder / file).exists():
                raise CardkitError(
                    "{where} names {file}, which is not there.", where=where, file=file
                )
    return whole


def read_course(path: Path) -> Course:
    return _as_saved(path, path.stat().st_mtime_ns)


@cache_by_language
def _as_saved(path: Path, when: int) -> Course:
    with at(path.relative_to(path.parent.parent).as_posix()):
        check_version(table := read_toml(read_file(path)), VERSION)
        fields = Fields(table, ("version", "letter", "emblem", "lessons"))
        game, slots = path.parent.name, dict[str, int]()
        lessons = tuple(_lesson(each, game, slots) for each in fields.items("lessons", _MOST))
        emblem = cards(fields.text("emblem")) or _EMBLEM
    return Course(
        game, path.parent, lessons, emblem, fields.text("letter"), slots
    ).with_its_ending()


def _lesson(table: object, game: str, slots: dict[str, int]) -> Lesson:
    """It adds to the `slots`."""
    fields = Fields(table, ("notebook", "title", "core", "extras"))

    def steps(part: str) -> tuple[str, ...]:
        names: Any = fields.values.get(part)
        if isinstance(names, dict):
            slots.update({f"{game}/{name}": slot for name, slot in names.items()})
        else:
            names = fields.items(part, _MOST)
        if not all(_NAME.fullmatch(str(name)) for name in names):
            raise fields.wrong(part, "a list of names of exercises, with no .toml")
        return tuple(f"{game}/{name}" for name in names)

    if not (notebook := fields.text("notebook").removesuffix(".ipynb")):
        raise CardkitError("{key} is missing.", key="notebook")
    title = translated(fields.text("title", 200)) or notebook
    return Lesson(notebook, title, steps("core"), steps("extras"), game)


def courses() -> list[Course]:
    """Of every game. It runs the teacher's code, to find hers."""
    return [course(game) for game in titles()]


def featured_courses() -> list[Course]:
    return [course(game) for game in featured()]


def _listed() -> Iterator[str]:
    yield from (*featured(), *MORE, *HOMES)
    yield from (path.parent.name for path in material.files(f"*/{LIST}"))


def written() -> Iterator[Course]:
    """Those that can be found without running anybody's code."""
    return map(course, _listed())


def exercise_ids(among: Iterable[Course] | None = None) -> list[str]:
    return [step for each in among or featured_courses() for step in each.exercises]


def game_of(step: str) -> str:
    return step.partition("/")[0]


def has_a_file(step: str) -> bool:
    """Is it an exercise of some course?"""
    return step in course(game_of(step)).exercises


def _file_of(step: str, folder: str = "") -> Path:
    game, _, name = step.partition("/")
    if not (has_a_file(step) and (home := course(game).home)):
        raise CardkitError(unknown(Message("exercise"), step, exercise_ids(written())))
    return home / "exercises" / folder / f"{name}.toml"


def exercise(step: str) -> Exercise:
    path = _file_of(step)
    return _loaded(path, path.exists() and path.stat().st_mtime_ns, kit_for(game_of(step)))


@cache
def _loaded(path: Path, *what_may_change: object) -> Exercise:
    return load_exercise(path)


def as_first_released(step: str) -> Exercise:
    """A step as it was first released, of which a browser may still hold half a try."""
    path = _file_of(step, "1.0")
    return load_exercise(path) if path.exists() else exercise(step)


def title_of(step: str) -> str:
    """Without opening its game. Empty for a step that is a whole page."""
    if not has_a_file(step):
        return ""
    with suppress(CardkitError):
        if title := peek(read_toml(read_file(_file_of(step))), "title").text("title", 200):
            return translated(title)
    return step.partition("/")[2]


def rules_of(step: str) -> tuple[str, ...]:
    """The rules that a step teaches. None, for a coached game or a step that cannot be read."""
    with suppress(CardkitError):
        return exercise(step).teaches if has_a_file(step) else ()
    return ()


def is_a_prediction(step: str) -> bool:
    """A miss at one gives its answer away. Any other step can be tried again."""
    return isinstance(found := exercise(step), TableExercise) and bool(found.options)


def place_of(step: str) -> tuple[Lesson, int]:
    """A step's lesson, and its number there."""
    here = next(each for each in course(game_of(step)).lessons if step in each.steps)
    return here, here.steps.index(step) + 1


def following(step: str) -> str:
    """A link to what comes after a step: the next one, or the finish once the core is over."""
    here, number = place_of(step)
    return FINISH if step in (*here.core[-1:], here.steps[-1]) else f"#step-{number + 1}"


def chapter_after(notebook: str) -> str | None:
    """The next notebook of its course, if that has exercises too."""
    for whole in written():
        for here, there in pairwise(whole.lessons):
            if here.notebook == notebook and any(map(has_a_file, there.core)):
                return there.notebook
    return None


def step_for(game: str, rule: str) -> str | None:
    """A link to the step that is most nearly about this rule alone. An invented rule has none."""
    steps = [step for step in course(game).exercises if rule in rules_of(step)]
    if not steps:
        return None
    here, number = place_of(min(steps, key=lambda step: len(rules_of(step))))
    return f"{here.page}#step-{number}"


def lesson(notebook: str) -> Lesson:
    known = []
    for each in (each for whole in written() for each in whole.lessons):
        if each.notebook == notebook:
            return each
        known.append(each.notebook)
    for path in filter(None, map(_list_of, _listed())):
        read_course(path)  # its mistake may be the cause
    raise CardkitError(unknown(Message("lesson"), notebook, known))
