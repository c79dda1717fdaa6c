"""A lesson's notebook. docs/write-lessons.md has the tags that say which cell goes where."""

import json
from collections.abc import Iterator
from html import escape
from typing import Any

from ...engine import Kit, Rule
from ...text import tr
from ..course import Lesson
from .positions import Keys
from .steps import Step

Cell = tuple[str, str, str]  # its kind, its tag and its text
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def notebook(kit: Kit, imports: str, lesson: Lesson, number: int, steps: list[Step]) -> str:
    """`imports` is the code that gives `lesson`, and the game's class under its own name."""
    title, about = _plain(f"{kit.book.title} {number}: {lesson.title}"), _plain(kit.book.about)
    how = tr(
        "Each step sets a table, and then gives its rule. Last, a few lines of Python put that "
        "rule to the test. In the code `7H` is 7♥, and a `?` is a card that you cannot see."
    )
    summary = (f"- {_stated(rule)} ({rule.number})" for step in steps for rule in step.rules)
    cells = [
        ("markdown", "one-step-at-a-time", f"# {title}\n\n{about}".strip()),
        ("markdown", "reading", how),
        ("code", "", f'{imports}\nlesson.progress("{lesson.notebook}")'),
        *(cell for n, step in enumerate(steps, start=1) for cell in _of_a_step(kit, n, step)),
        ("markdown", "", f'## <span id="finish"></span>{tr("Finish")}'),
        ("code", "", f'lesson.review("{lesson.notebook}")'),
        ("markdown", "reading", "\n".join([f"### {tr('In short')}\n", *summary])),
    ]
    written = [_cell(n, *cell) for n, cell in enumerate(cells, start=1)]
    whole = {"cells": written, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, ensure_ascii=False, indent=1, sort_keys=True) + "\n"


def _cell(number: int, kind: str, tag: str, text: str) -> dict[str, Any]:
    cell: dict[str, Any] = {"cell_type": kind, "id": f"cell-{number}"}
    cell |= {"metadata": {"tags": [tag]} if tag else {}, "source": text.splitlines(keepends=True)}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def _of_a_step(kit: Kit, number: int, step: Step) -> Iterator[Cell]:
    title = _plain(step.exercise.title)
    yield "markdown", "", f'## <span id="step-{number}"></span>{number}. {title}'
    yield "code", "", f'lesson.step("{kit.name}/{step.name}")'
    if not step.moves:
        return
    taught = [kit.book.rules[each] for each in step.exercise.teaches]
    passage = [f"### {rule.number}. {title}" for rule in step.rules]
    passage += [*(f"> {_stated(rule)}" for rule in taught), _plain(step.story)]
    yield "markdown", "why", "\n\n".join(passage)
    tried = ", ".join(_python(str(move)) for move in step.moves)
    yield "code", "reading", f"game = {_laid_out(kit, step.position)}\ngame.explain({tried})"
    yield (
        "markdown",
        "reading",
        f"**{tr('Try it:')}** {tr('change a card, or the move. Guess first, and then run it.')}",
    )


def _laid_out(kit: Kit, position: Keys) -> str:
    """As a call of `Game.at`."""
    seats = position["seats"]
    places = {z: {seat["name"]: seat[z] for seat in seats if z in seat} for z in kit.zones}
    hands = dict.fromkeys((seat["name"] for seat in seats), "") | places.pop("hand", {})
    keys = {key: value for key, value in (places | position).items() if value != {}}
    keys |= {key: seats[keys[key]]["name"] for key in ("dealer", "turn")}
    lines = [_python(hands), *(f"{k}={_python(v)}" for k, v in keys.items() if k != "seats")]
    return "".join([f"{kit.game.__name__}.at(\n", *(f"    {line},\n" for line in lines), ")"])


def _python(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_python(k)}: {_python(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_python, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


def _stated(rule: Rule) -> str:
    return _plain(rule.in_plain_words)


def _plain(text: str) -> str:
    """It stays text, and stays easy to edit."""
    return escape(text, quote=False).translate({ord(mark): f"\\{mark}" for mark in "\\*_[`$"})
