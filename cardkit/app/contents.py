"""The notebooks that the server offers: a teacher's own, then ours."""

from itertools import chain
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.services.contents.filemanager import FileContentsManager
from tornado.web import HTTPError
from traitlets import Instance

from cardkit.app.made_pages import page_called, page_for
from cardkit.authoring import material
from cardkit.teaching import own


class Contents(FileContentsManager):
    """No route lists or sends a file. Voila asks this for a page, and for pictures in its prose."""

    ours = Instance(Path)

    def notebook_called(self, name: str) -> Path | None:
        """Only what a listing finds, so that no name can lead out of the folders."""
        theirs = (p for p in material.notebooks() if p.name == name and not own.is_unchanged(p))
        ours = (path for path in self.ours.glob("*.ipynb") if path.name == name)
        return next(chain(theirs, ours), None) or own.exercise_on(name.removesuffix(".ipynb"))

    def get(self, path: str, *args: Any, **options: Any) -> Any:
        if not path.endswith(".ipynb"):
            return super().get(path, *args, **options)
        found, notebook = self.notebook_called(path), page_called(path)
        if not (found or notebook):
            raise HTTPError(404)
        try:
            if found:
                notebook = page_for(found) if found.suffix == ".toml" else read_notebook(found)
        except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
            self.log.error("%s is not a notebook that can be read: %s", found, error)
            raise HTTPError(500) from error
        return {"name": path, "path": path, "type": "notebook", "content": notebook}


def read_notebook(path: Path) -> Any:
    return nbformat.reads(path.read_text("utf-8-sig"), 4)  # Notepad may add a byte-order mark
