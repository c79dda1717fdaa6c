"""A lesson's notebook is a chapter. The app makes two pages of it: one to play, one to read.

docs/development.md has the tags that say which cell goes where.
"""

import re
from copy import deepcopy
from typing import Any

from nbformat import v4

from cardkit.teaching import course

_FOR_PLAYING = re.compile(r"(?m)^lesson\.(progress|review)\(.*\)$")
_PICTURE = re.compile(r"lesson\.picture\(.*\)")


def tags(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", []))


def can_be_read(notebook: Any) -> bool:
    return any({"one-step-at-a-time", "reading", "why"} & {*tags(c)} for c in notebook.cells)


def is_a_picture(cell: Any) -> bool:
    return bool(_PICTURE.fullmatch(cell.source))


def to_play(notebook: Any) -> list[Any]:
    """Its cells, less those that no pupil should wait for."""
    return [cell for cell in notebook.cells if "reading" not in tags(cell)]


def to_read(notebook: Any, name: str) -> Any:
    """With its code on show, and a picture in place of each live table."""
    view = deepcopy(notebook)
    view.metadata["reading"] = {"of": name, "next": course.chapter_after(name)}
    for cell in (cell for cell in view.cells if cell.cell_type == "code"):
        if "reading" in tags(cell):
            cell.metadata.tags.append("shown")
        else:
            cell.source = _FOR_PLAYING.sub("", cell.source).replace(
                "lesson.step(", "lesson.picture("
            )
            cell.outputs = cell.outputs if "lesson.picture(" in cell.source else []
    return view


def speak(notebook: Any, language: str) -> None:
    """Start its code with the line that anybody would write."""
    kinds = [cell.cell_type for cell in notebook.cells]
    if "code" in kinds:
        first = kinds.index("code")
        line = f'import cardkit\n\ncardkit.set_language("{language}")'
        # A first cell's tags are the page's.
        kept = [tag for tag in tags(notebook.cells[first]) if tag not in ("shown", "reading")]
        metadata = {"tags": sorted({*kept, "notebook-only"})}
        notebook.cells.insert(first, v4.new_code_cell(line, metadata=metadata))
