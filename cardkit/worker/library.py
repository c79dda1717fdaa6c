"""A first visit has only a part of Python's library. This fetches the whole, once it is wanted."""

import importlib
import sys
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from ..text import tr

LEFT_OUT = "_left_out"  # a module in that part, which lists the rest


class _TheRest:
    def __init__(self, names: list[str], archive: Path) -> None:
        self._names, self._archive = names, archive

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        try:
            whole = importlib.import_module("js").wholeLibrary().to_bytes()
        except Exception:
            words = tr(
                "{name} could not be fetched. Connect to the internet, and try again.", name=name
            )
            raise ConnectionError(words) from None
        self._archive.write_bytes(whole)
        self._names = []
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, path)


def install() -> None:
    with suppress(ModuleNotFoundError):  # a rehearsal has all of it
        listed = importlib.import_module(LEFT_OUT)
        sys.meta_path.append(_TheRest(listed.NAMES, Path(str(listed.__file__)).parent))
