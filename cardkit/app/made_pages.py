"""The pages that need no notebook: one for an exercise, and those that every game has."""

import re
from pathlib import Path
from typing import Any

from nbformat import v4

from cardkit.authoring import material
from cardkit.authoring.register import MORE
from cardkit.teaching import own

_HOME = '<div class="ck-pages">\n\n[Home](index.ipynb)\n\n</div>'
_ODDS = """from cardkit import CardkitError, odds

try:
    shown = lab.Frequency({game!r})
except CardkitError:  # it has only an estimate
    shown = odds({game!r})
shown"""
# By how its name ends, a page's heading and its code. Each heading is in the catalogue already.
_OF_A_GAME = {
    "game": ("A coached game", ["from cardkit import lesson\n\nlesson.coach({game!r})"]),
    "check": ("The check", ["from cardkit import lesson\n\nlesson.check({game!r})"]),
    "experiments": ("Experiments", ["from cardkit import lab\n\nlab.Experiment({game!r})", _ODDS]),
}


def pages_of(game: str) -> dict[str, Any]:
    """By name."""
    pages = {}
    for ending, (heading, code) in _OF_A_GAME.items():
        tags = ["notebook-only"] * (ending == "check")  # it has a heading of its own
        cells = [v4.new_code_cell(each.format(game=game)) for each in code]
        home = v4.new_markdown_cell(_HOME, metadata={"tags": ["notebook-only"] * (len(code) == 1)})
        title = v4.new_markdown_cell(f"# {heading}", metadata={"tags": tags})
        pages[f"{game}-{ending}"] = v4.new_notebook(cells=[title, *cells, home])
    return pages


def page_called(file: str) -> Any:
    """The server runs none of a teacher's code, so it leaves her games' names to the kernel."""
    name = file.removesuffix(".ipynb")
    game = name.rpartition("-")[0]
    may_be_hers = material.root() and re.fullmatch(r"\w[\w-]*", game)
    return pages_of(game).get(name) if game in MORE or may_be_hers else None


def page_for(exercise: Path) -> Any:
    file = exercise.relative_to(material.root() or "").as_posix()
    title = own.title_of(own.step_of(exercise) or "")
    as_text = "".join(
        each if each.isalnum() or each == " " else f"&#{ord(each)};" for each in title
    )
    cells = [
        v4.new_markdown_cell(f"# {as_text}"),
        v4.new_code_cell(f"from cardkit import lesson\n\nlesson.step({file!r})"),
        v4.new_markdown_cell(_HOME),
    ]
    return v4.new_notebook(cells=cells)
