"""A notebook as a page of the site: its prose, a picture of each output, and its code as data."""

import json
import re
from html import unescape
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment, FileSystemLoader, pass_context
from jinja2.runtime import Context
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from cardkit import CardkitError
from cardkit.app import chapters
from cardkit.app.contents import read_notebook
from cardkit.app.hosted import JUPYTER_DATA
from cardkit.app.made_pages import page_for
from cardkit.app.viewer import Viewer
from cardkit.authoring import material
from cardkit.formats.resources import folder
from cardkit.teaching import own
from cardkit.ui.toolkit.host import READING, Host

from .rehearsal import SEED, Rehearsal

SHARED = JUPYTER_DATA / "voila/templates/cardkit"  # with the pages that Voila serves
HERE = Path(__file__).parent
_NOT_FOR_A_SITE = ("check",)  # it tests a class server
_IMPORTS = re.compile(r"(?:(?:(?:import |from |#).*)?\n)*")
_TEMPLATES = Environment(loader=FileSystemLoader([HERE / "templates", HERE / "scripts", SHARED]))
About = dict[str, Any]


def notebooks() -> dict[str, Any]:
    """By name. The teacher's take the place of ours, and come first so a mistake shows soon."""
    ours = (
        path for path in folder("notebooks").glob("*.ipynb") if path.stem not in _NOT_FOR_A_SITE
    )
    loose = ((each.notebook, own.exercise_on(each.notebook)) for each in own.lessons())
    found = {name: page_for(path) for name, path in loose if path}
    found |= {path.stem: _read(path) for path in material.notebooks() if not own.is_unchanged(path)}
    found |= {path.stem: _read(path) for path in sorted(ours) if path.stem not in found}
    for name, notebook in list(found.items()):
        if chapters.can_be_read(notebook):
            found.setdefault(name + READING, chapters.to_read(notebook, name))
            notebook.cells = chapters.to_play(notebook)
    return found


def _read(path: Path) -> Any:
    material.cells(path)  # for its plain words about a file that is no notebook at all
    try:
        return read_notebook(path)
    except Exception as error:  # nbformat has no error of its own for these
        raise CardkitError(f"{path} is not a notebook that can be read: {error}") from error


def rehearse(name: str, notebook: Any, python: Rehearsal, known: About | None = None) -> About:
    """Put the outputs into the notebook. Returns what the page's script needs to know.

    That is the same in every language, so once it is `known` a single run will do.
    """
    code = {n: cell for n, cell in enumerate(notebook.cells, start=1) if cell.cell_type == "code"}
    shown = [n for n, cell in code.items() if "shown" in chapters.tags(cell)]
    cells: list[dict[str, Any]] = [
        {
            "number": n,
            "source": cell.source,
            "box": f"box {shown.index(n) + 1}" if n in shown else "",
        }
        for n, cell in code.items()
    ]
    other = None if known else _nameless(python.run(name, cells, SEED + 1))
    outputs = _nameless(python.run(name, cells, SEED))
    for cell, own_outputs in zip(code.values(), outputs, strict=True):
        cell.outputs = own_outputs
    if known:
        return known
    for cell in cells:
        python.import_ahead(name, cell)
    bots = [n for n in shown if "bot" in code[n].metadata.tags]
    # A reading view's pictures stay as they were built, whatever becomes of the visitor's code.
    cells = [each for each in cells if not chapters.is_a_picture(code[each["number"]])]
    about = {"name": name, "cells": cells, "bots": bots, "isByChance": other != outputs}
    if "reading" in notebook.metadata:
        about["imports"] = _imports_alone(name, cells, code, python)
    return about


def _imports_alone(
    name: str, cells: list[dict[str, Any]], code: dict[int, Any], python: Rehearsal
) -> int | None:
    """How many cells of imports come first, if they are all that any other cell needs."""
    imports = list(takewhile(lambda cell: _IMPORTS.fullmatch(cell["source"] + "\n"), cells))
    backwards = imports + cells[len(imports) :][::-1]  # running a cell forgets all later ones
    in_order = [code[cell["number"]].outputs for cell in backwards]
    if "model_id" in json.dumps(in_order):  # a widget is dead until its cell has run
        return None
    try:
        return len(imports) if python.run(name, backwards, SEED) == in_order else None
    except CardkitError:
        return None


def _nameless(outputs: list[list[Any]]) -> Any:
    """A widget's id is new in each run, and would make two builds of one site differ."""
    return json.loads(re.sub(r'("(?:panel|model_id)": ")\w+', r"\1", json.dumps(outputs)))


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def page(notebook: Any, about: About, site: dict[str, Any], viewer: Viewer) -> str:
    values = {"nb": notebook, "name": about["name"], "about": about, "site": site}
    html = render("page.html.j2", **values, viewer=viewer)
    link = Host(is_static=True).link
    return re.sub(r'(?<= href=")[^":/?#]*\.ipynb[^"]*', lambda found: link(found[0]), html)


def links_in(html: str) -> set[str]:
    """To files beside the page."""
    return set(map(unquote, map(unescape, re.findall(r'<a href="([^":/?#][^":?#]*)["?#]', html))))


class _Renderer(IPythonRenderer):
    def _html_embed_images(self, html: str) -> str:
        """nbconvert's own closes every open tag, so a `<details>` would lose its Markdown."""
        embed = super()._html_embed_images
        return re.sub(r"(?i)<img\b[^>]*>", lambda tag: embed(tag[0]), html)


@pass_context
def _markdown(context: Context, source: str) -> str:
    """Pictures go into the page itself, as Voila puts them."""
    attachments = context["cell"].get("attachments", {})
    base = material.root() or folder("notebooks")
    renderer = _Renderer(False, embed_images=True, attachments=attachments, path=str(base))
    return MarkdownWithMath(renderer=renderer).render(source)


_TEMPLATES.filters.update(markdown2html=_markdown, strip_ansi=strip_ansi)
