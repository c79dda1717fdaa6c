"""Each benchmark runs for a moment, so that none can rot. What it measures is not judged."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.app.servers import ROOT, missing_tool
from tests.benchmarks.timing import TRIAL

pytestmark = pytest.mark.slow

EVERY = [
    path.stem
    for path in sorted((ROOT / "tests/benchmarks").glob("*.py"))
    if "def main(" in path.read_text("utf-8")
]
CROWDS = {
    "load": "--visitors 2 --experimenters 1 --seconds 2",
    "live_class": "--pupils 4 --seconds 5",
}


@pytest.mark.parametrize("name", EVERY)
def test_a_benchmark_runs(name, request):
    if name in ("speed", "outsiders") and not find_spec("pyspiel"):
        missing_tool("It needs `uv run --group peers`.")
    words = f".{name} {CROWDS[name]}" if name in CROWDS else f" {name}"
    built = str(request.getfixturevalue("site")) if name == "site" else "1"
    done = subprocess.run(
        [sys.executable, "-m", *f"tests.benchmarks{words}".split()],
        cwd=ROOT,
        env=os.environ | {TRIAL: built},
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    result = r"(?m)^errors +0$" if name in CROWDS else r"(?m)^\|.*\d.*\|$"
    assert re.search(result, done.stdout), done.stdout
