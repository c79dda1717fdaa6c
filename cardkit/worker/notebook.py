"""One page's cells, run in order. Any of them can be run again, as if for the first time."""

import ast
import linecache
import sys
from types import ModuleType
from typing import Any

from ..authoring.register import GAMES
from ..ui.toolkit import numbering


class Notebook:
    def __init__(self, **given: object) -> None:
        sys.modules["__main__"] = module = ModuleType("__main__")
        self._names = vars(module)
        self._names.update(given)
        self._before: dict[int, list[dict[str, Any]]] = {}
        self._changing: list[dict[str, Any]] = [self._names, GAMES, numbering.made]

    def run(self, number: int, source: str, file: str) -> object:
        """Returns the value of its last line, if that is to be shown."""
        self.go_back_to(number)
        self._before[number] = list(map(dict, self._changing))
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        code = ast.parse(source, file)
        last = code.body[-1] if code.body and not source.rstrip().endswith(";") else None
        shown = ast.Expression(last.value) if isinstance(last, ast.Expr) else None
        code.body = code.body[:-1] if shown else code.body
        exec(compile(code, file, "exec"), self._names)
        return eval(compile(shown, file, "eval"), self._names) if shown else None

    def go_back_to(self, number: int) -> None:
        """Forget what that cell and later ones defined, so that a renamed bot does not live on."""
        while max(self._before, default=-1) >= number:
            _, before = self._before.popitem()  # the latest cell's
            for now, then in zip(self._changing, before, strict=True):
                now.clear()
                now.update(then)
