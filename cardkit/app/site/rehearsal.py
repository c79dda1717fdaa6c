"""Running each page once before it is published, in the very Python that a browser will have.

That gives the pictures which show while Python starts, finds what could never work there, and
tells how much of Python's library a first visit needs.
"""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Any

from cardkit import CardkitError
from cardkit.teaching import own
from cardkit.text import Language

from . import npm
from .bundle import LIB, OWN, packed

HERE = Path(__file__).parent
PATIENCE = 60  # seconds a cell
SEED = 2  # of the deal that a first visit shows
_PYODIDE = npm.pinned()["pyodide"]
WHOLE_LIBRARY = _PYODIDE.address("python_stdlib.zip")
# It may read its own folder, and has no other file, no network and no other program.
_DENO = ["run", "--quiet", "--no-config", "--no-remote", "--no-prompt", "--allow-read=."]
_ADVICE = {  # by what Python says
    "can't start new thread": "A browser’s Python has no threads.",
    "ZoneInfoNotFoundError": "A browser’s Python has no named time zones.",
    "ModuleNotFoundError": "A site has only cardkit, ipywidgets and most of Python’s own library.",
    "FileNotFoundError": "A site has only the .py and .toml files that a notebook names.",
    "does not support processes": "A browser cannot start another program.",
}


def startup(assets: str, library: str, files: dict[str, bytes]) -> dict[str, Any]:
    """What worker.js is told: where things are, and the size of each that it must wait for."""
    pyodides = map(_PYODIDE.address, [*_PYODIDE.gzipped, "pyodide-lock.json"])
    sizes = {
        name: len(files.get(name, b"")) for name in (*pyodides, library, f"{assets}python.bin")
    }
    return {"assets": assets, "pyodide": _PYODIDE.address(""), "library": library, "sizes": sizes}


class Rehearsal:
    def __init__(self, python: subprocess.Popen[str], told: dict[str, Any]) -> None:
        self._python = python
        self._send(told)
        self._ask("Starting the browser’s Python", do="open", url="")

    def speak(self, language: Language) -> None:
        self._ask(language.name, do="speak", language=asdict(language))

    def run(self, name: str, cells: list[dict[str, Any]], seed: int) -> list[list[Any]]:
        """Each cell's outputs."""
        self._ask(name, do="open", url=f"{name}.html")
        return [self._ask(_where(name, cell), do="run", seed=seed, **cell) for cell in cells]

    def games(self) -> tuple[list[str], list[str]]:
        """Those that are not featured, and the mistakes in the teacher's."""
        source = "import foresight\nprint(foresight.games())"
        games, mistakes = json.loads(
            self._ask("cardkit", do="run", number=0, source=source)[-1]["text"]
        )
        return games, mistakes

    def import_ahead(self, name: str, cell: dict[str, Any]) -> None:
        self._foresee(_where(name, cell), f"import_ahead({cell['source']!r})")

    def modules_in_use(self, bundle: dict[str, str]) -> set[str]:
        """By the pages that have been run, and by whatever they may go on to do."""
        for name, source in bundle.items():
            if name.startswith(f"{OWN}/") and name.endswith(".py"):
                self._foresee(name.partition("/")[2], f"import_ahead({source!r})")
        return set(self._foresee("cardkit", "modules_in_use()")[0]["text"].split())

    def _foresee(self, where: str, call: str) -> list[Any]:
        source = f"import foresight\nprint(*foresight.{call} or ())"
        return self._ask(where, do="run", number=0, source=source)

    def _send(self, message: object) -> None:
        with suppress(OSError):  # it has ended, which the lack of a reply will show
            print(json.dumps(message), file=self._python.stdin, flush=True)

    def _ask(self, where: str, **request: Any) -> list[Any]:
        assert self._python.stdout
        (watch := Timer(PATIENCE, self._python.kill)).start()
        try:
            self._send(json.dumps(request))
            line = self._python.stdout.readline()
        finally:
            watch.cancel()
        if not line:
            raise CardkitError(f"{where} ended Python, or ran for over {PATIENCE} seconds.")
        if fault := (reply := json.loads(line))["fault"]:
            words = fault["words"].rstrip(".")
            advice = next((f" {say}" for sign, say in _ADVICE.items() if sign in words), "")
            raise CardkitError(f"{where}: {words}.{advice}")
        return list(reply["outputs"])


def _where(name: str, cell: dict[str, Any]) -> str:
    is_made_up = own.exercise_on(name)  # its page is ours, and its error names the file
    return "An exercise" if is_made_up else f"{name}.ipynb, cell {cell['number']}"


@contextmanager
def rehearsal(
    bundle: dict[str, str], lib: dict[str, bytes], packages: Path | None
) -> Iterator[Rehearsal]:
    foresight = {f"{LIB}/foresight.py": (HERE / "foresight.py").read_text("utf-8")}
    files = {name: each for name, each in lib.items() if name.startswith(_PYODIDE.address(""))}
    files |= {"python.bin": packed(bundle | foresight)}
    files |= {
        Path(n).name: (HERE / n).read_bytes() for n in ("static/worker.js", "scripts/rehearse.js")
    }
    with TemporaryDirectory(prefix="cardkit-", ignore_cleanup_errors=True) as made:
        scratch = Path(made).resolve()
        for name, contents in files.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(contents)
        with subprocess.Popen(
            [npm.deno(scratch, packages), *_DENO, "rehearse.js"],
            cwd=scratch,
            env=os.environ | {"DENO_DIR": str(scratch / "cache"), "DENO_NO_UPDATE_CHECK": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as python:
            try:
                root = f"{scratch.as_uri()}/"
                yield Rehearsal(python, startup("", WHOLE_LIBRARY, files) | {"root": root})
            finally:
                python.kill()
