"""Each game's course, from `exercises.toml` in its folder and the exercises beside that."""

import tomllib
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import quote

from ..authoring.register import folder_of, taught
from ..engine import CardkitError, at
from ..engine.cards import Cards, cards
from ..text import Message, cache_by_language, translated, unknown
from .exercise import Exercise, TableExercise, read_exercise

FINISH = "#finish"  # a lesson's last screen


class Lesson(NamedTuple):
    """One notebook. Its steps are named by exercise id, as `GAME/NAME`."""

    notebook: str
    title: str
    core: tuple[str, ...]
    extras: tuple[str, ...]
    not_met: tuple[str, ...] = ()  # kinds of move that only a later lesson teaches

    @property
    def steps(self) -> tuple[str, ...]:
        return self.core + self.extras

    @property
    def page(self) -> str:
        """As a link names it."""
        return f"{quote(self.notebook)}.ipynb"


class Course(NamedTuple):
    game: str
    letter: str  # marks its part of a progress code
    emblem: Cards
    lessons: tuple[Lesson, ...]
    slots: dict[str, int]  # each step's own place in a progress code, for ever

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


@cache_by_language
def course(game: str) -> Course:
    data = tomllib.loads((folder_of(game) / "exercises.toml").read_text(encoding="utf-8"))
    lessons, slots = [], dict[str, int]()
    for lesson in data["lessons"]:
        core, extras = (
            {f"{game}/{name}": slot for name, slot in lesson.get(part, {}).items()}
            for part in ("core", "extras")
        )
        parts = map(tuple, (core, extras, lesson.get("not_met", ())))
        lessons.append(Lesson(lesson["notebook"], translated(lesson["title"]), *parts))
        slots |= core | extras
    return Course(game, data["letter"], cards(data["emblem"]), tuple(lessons), slots)


def courses() -> list[Course]:
    return [course(game) for game in taught()]


def exercise_ids() -> list[str]:
    without_a_file = {step for each in courses() for step in (each.whole_game, each.check)}
    return [step for each in courses() for step in each.slots if step not in without_a_file]


@cache
def exercise(step: str) -> Exercise:
    if step not in exercise_ids():
        raise CardkitError(unknown(Message("exercise"), step, exercise_ids()))
    game, name = step.split("/")
    with at(step):
        return read_exercise((folder_of(game) / f"exercises/{name}.toml").read_text("utf-8"))


def as_first_released(step: str) -> Exercise:
    """A step as it was first released, of which a browser may still hold half a try."""
    game, name = step.split("/")
    path = folder_of(game) / "exercises" / "1.0" / f"{name}.toml"
    return read_exercise(path.read_text("utf-8")) if path.exists() else exercise(step)


def rules_of(step: str) -> tuple[str, ...]:
    """The rules that a step teaches. None, for a coached game or a step this release lacks."""
    return exercise(step).teaches if step in exercise_ids() else ()


def is_a_prediction(step: str) -> bool:
    """A miss at one gives its answer away. Any other step can be tried again."""
    return isinstance(found := exercise(step), TableExercise) and bool(found.options)


def place_of(step: str) -> tuple[Lesson, int]:
    """A step's lesson, and its number there."""
    here = next(each for each in course(step.partition("/")[0]).lessons if step in each.steps)
    return here, here.steps.index(step) + 1


def following(step: str) -> str:
    """A link to what comes after a step: the next one, or the finish once the core is over."""
    here, number = place_of(step)
    return FINISH if step in (*here.core[-1:], here.steps[-1]) else f"#step-{number + 1}"


def after(here: Lesson) -> str:
    """The next notebook of the course, or the home page's."""
    lessons = next(each.lessons for each in courses() if here in each.lessons)
    return next((each.notebook for each in lessons[lessons.index(here) + 1 :]), "index")


def chapter_after(notebook: str) -> str | None:
    """The next notebook of its course, if that teaches rules too."""
    for whole in courses():
        for here, there in pairwise(whole.lessons):
            if here.notebook == notebook and any(map(rules_of, there.core)):
                return there.notebook
    return None


def step_for(rule: str) -> str | None:
    """A link to the step that is most nearly about this rule alone. An invented rule has none."""
    steps = [step for step in exercise_ids() if rule in rules_of(step)]
    if not steps:
        return None
    here, number = place_of(min(steps, key=lambda step: len(rules_of(step))))
    return f"{here.notebook}.ipynb#step-{number}"


def lesson(notebook: str) -> Lesson:
    lessons = {each.notebook: each for whole in courses() for each in whole.lessons}
    if notebook not in lessons:
        raise CardkitError(unknown(Message("lesson"), notebook, lessons))
    return lessons[notebook]
