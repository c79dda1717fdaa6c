"""Running each page once before it is published, with only the Python that a browser will have.

That gives the pictures which show while Python starts, and finds what could never work there.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Any

from cardkit import CardkitError
from cardkit.engine.language import Language
from cardkit.teaching import own

from .bundle import LIB, OWN

PATIENCE = 60  # seconds a cell
SEED = 2  # of the deal that a first visit shows
_START = """import runpy, sys
sys.path += sys.argv[:0:-1]
runpy.run_module("cardkit.worker", run_name="__main__")"""


class Rehearsal:
    def __init__(self, python: subprocess.Popen[str]) -> None:
        self._python = python

    def speak(self, language: Language) -> None:
        self._ask(language.name, do="speak", language=asdict(language))

    def run(self, name: str, cells: list[dict[str, Any]], seed: int) -> list[list[Any]]:
        """Each cell's outputs."""
        self._ask(name, do="open", url=f"{name}.html")
        return [self._ask(_where(name, cell), do="run", seed=seed, **cell) for cell in cells]

    def _ask(self, where: str, **request: Any) -> list[Any]:
        python = self._python
        assert python.stdin and python.stdout
        (watch := Timer(PATIENCE, python.kill)).start()
        try:
            with suppress(OSError):  # it has ended, which the lack of a reply will show
                print(json.dumps(request), file=python.stdin, flush=True)
            line = python.stdout.readline()
        finally:
            watch.cancel()
        if not line:
            raise CardkitError(f"{where} ended Python, or ran for over {PATIENCE} seconds.")
        if fault := (reply := json.loads(line))["fault"]:
            advice = " A site has only Python itself, cardkit and ipywidgets."
            is_missing = fault["words"].startswith(("ModuleNotFoundError", "ImportError"))
            raise CardkitError(f"{where}: {fault['words'].rstrip('.')}.{advice * is_missing}")
        return list(reply["outputs"])


def _where(name: str, cell: dict[str, Any]) -> str:
    is_made_up = own.exercise_on(name)  # its page is ours, and its error names the file
    return "An exercise" if is_made_up else f"{name}.ipynb, cell {cell['number']}"


@contextmanager
def rehearsal(bundle: dict[str, str]) -> Iterator[Rehearsal]:
    with TemporaryDirectory(prefix="cardkit-", ignore_cleanup_errors=True) as scratch:
        for name, text in bundle.items():
            (path := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8", newline="")
        folders = [str(Path(scratch, each)) for each in (OWN, LIB)]
        command = [sys.executable, "-ISBX", "utf8", "-c", _START, *folders]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        ) as python:
            try:
                yield Rehearsal(python)
            finally:
                python.kill()
