"""The last release, installed beside this one so that both can be measured in one run."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .timing import sized

RELEASE = "9ab1ffb"


@contextmanager
def installed_release() -> Iterator[Path]:
    """The folder of its commands, `python` and `cardkit` among them. Needs git's history and uv."""
    if sized(False, True):  # a checkout may have no history, so a trial is beside itself
        yield Path(sys.executable).parent
        return
    with tempfile.TemporaryDirectory() as home:
        files = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
        with tarfile.open(fileobj=io.BytesIO(files)) as archive:
            archive.extractall(home, filter="data")
        options = ["--frozen", "--no-dev", "--no-active", "--compile-bytecode", "--quiet"]
        subprocess.run(["uv", "sync", *options], cwd=home, check=True)
        yield Path(home, ".venv", "bin")
