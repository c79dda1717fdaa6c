"""Each game's course, from `seeds/<game>/exercises.toml` and the folder beside it."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

from ..engine.cards import Cards, cards
from ..engine.errors import CardkitError, unknown
from ..engine.resources import folder
from ..engine.wording import Message
from ..games import TAUGHT
from .exercise import Exercise, load_exercise


class Lesson(NamedTuple):
    """One notebook. Its steps are named by exercise id, such as `dwala/red-jack`."""

    notebook: str
    title: str
    core: tuple[str, ...]
    extras: tuple[str, ...]

    @property
    def steps(self) -> tuple[str, ...]:
        return self.core + self.extras


class Course(NamedTuple):
    game: str
    letter: str  # marks its part of a progress code
    emblem: Cards
    lessons: tuple[Lesson, ...]
    slots: dict[str, int]  # each step's own place in a progress code, for ever
    coach: dict[str, Any]

    @property
    def whole_game(self) -> str:
        """The coached game: the one step that has no exercise file."""
        return f"{self.game}/whole-game"

    @property
    def core(self) -> list[str]:
        return [step for lesson in self.lessons for step in lesson.core]


@cache
def course(game: str) -> Course:
    data = tomllib.loads((folder("seeds") / game / "exercises.toml").read_text(encoding="utf-8"))
    lessons, slots = [], dict[str, int]()
    for lesson in data["lessons"]:
        core, extras = (
            {f"{game}/{name}": slot for name, slot in lesson.get(part, {}).items()}
            for part in ("core", "extras")
        )
        lessons.append(Lesson(lesson["notebook"], lesson["title"], tuple(core), tuple(extras)))
        slots |= core | extras
    emblem = cards(data["emblem"])
    return Course(game, data["letter"], emblem, tuple(lessons), slots, data["coach"])


def courses() -> list[Course]:
    return [course(game) for game in TAUGHT]


def exercise_ids() -> list[str]:
    return [step for each in courses() for step in each.slots if step != each.whole_game]


@cache
def exercise(step: str) -> Exercise:
    if step not in exercise_ids():
        raise CardkitError(unknown(Message("exercise"), step, exercise_ids()))
    game, name = step.split("/")
    return load_exercise(folder("seeds") / game / "exercises" / f"{name}.toml")


def rules_of(step: str) -> tuple[str, ...]:
    """The rules that a step teaches. None, for a coached game or a step this release lacks."""
    return exercise(step).teaches if step in exercise_ids() else ()


def following(step: str) -> str:
    """A link to what comes after a step: the next one on its page, or the next notebook."""
    lessons = course(step.partition("/")[0]).lessons
    place, here = next(found for found in enumerate(lessons) if step in found[1].steps)
    if step in (*here.core[-1:], here.steps[-1]):
        return f"{lessons[place + 1].notebook}.ipynb"
    return f"#step-{here.steps.index(step) + 2}"


def lesson(notebook: str) -> Lesson:
    lessons = {each.notebook: each for whole in courses() for each in whole.lessons}
    if notebook not in lessons:
        raise CardkitError(unknown(Message("lesson"), notebook, lessons))
    return lessons[notebook]
