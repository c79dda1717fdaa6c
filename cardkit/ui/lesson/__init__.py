"""What the lesson notebooks display. This module is `cardkit.lesson`; see docs/learn.md."""

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from ...teaching import course as _course
from ...teaching import exercise as _exercise
from ...teaching import own as _own
from . import opener as _opener
from . import trail as _trail

if TYPE_CHECKING:
    from ipywidgets import Widget

__all__ = [
    "check",
    "coach",
    "home",
    "picture",
    "practice",
    "progress",
    "review",
    "solution",
    "step",
    "workshop",
]


def step(name: str | PathLike[str]) -> "Widget":
    """An exercise to play: a built-in one, as "GAME/NAME", or a .toml file."""
    return _opener.widget_for(*_find(name))


def picture(name: str | PathLike[str]) -> object:
    """An exercise to read or print, with its answer folded away."""
    from .worked import Picture

    return Picture(_find(name)[0])


def solution(name: str | PathLike[str]) -> object:
    """An exercise's solution, played out in words and folded away."""
    from .worked import Solution

    return Solution(_find(name)[0])


def progress(notebook: str) -> "Widget":
    """Links to the steps of a lesson, by its notebook's name, ticked where they are done."""
    return _trail.Trail(_course.lesson(notebook))


def review(notebook: str) -> "Widget":
    """A lesson's last screen, which asks again about each of its rules that was missed."""
    from .reviewing import Review

    return Review(_course.lesson(notebook))


def practice(game: str | None = None, *, rules: Mapping[str, Any] | None = None) -> "Widget":
    """Questions without end, which lean toward the rules that this learner has missed."""
    from .practising import Practice

    return Practice(game, rules)


def check(game: str) -> "Widget":
    """The questions that end a game's course."""
    from .checking import Check

    return Check(game)


def home() -> "Widget":
    """Every course with its progress, which can be moved to another device or reset."""
    from .overview import Home

    return Home()


def coach(game: str, *, rules: Mapping[str, Any] | None = None) -> "Widget":
    """A whole game against a bot, in which each rule is explained when it first comes up."""
    from .coached import CoachedTable  # it brings the whole table with it, which steps do not need

    return CoachedTable(game, rules)


def workshop() -> "Widget":
    """A place to open, change, try and share an exercise file."""
    from .writing import Workshop

    return Workshop()


def _find(name: str | PathLike[str]) -> tuple[_exercise.Exercise, str | None]:
    """The exercise, and the id to keep its progress under if it has one."""
    if isinstance(name, _exercise.Exercise):  # of a draft
        return name, None
    if isinstance(name, PathLike) or str(name).lower().endswith(".toml"):
        return _exercise.load_exercise(name), _own.step_of(name)
    return _course.exercise(str(name)), name
