"""Keeps the current folder, and settings meant for other work, out of its kernels."""

import contextlib
import os
import re
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

from cardkit.app.terminal import failing_with

PYTHONS_SETTINGS = "PYTHON(STARTUP|INSPECT|WARNINGS|DEVMODE|OPTIMIZE)|MPLBACKEND|ANYWIDGET_.*"
JUPYTERS_SETTINGS = "JUPYTER.*|JPY_.*|IPYTHON.*|VOILA_.*|BINDER_.*"
OUR_SETTINGS = "CARDKIT_(DATABASE.*|FOLDER|LAUNCH_TOKEN|SITE_PAGE|TEACHER)"
# A Unix socket's whole path has about 100 bytes, and our folder and its name take 70.
LONGEST_TEMPORARY_FOLDER = 30


def plain_python() -> None:
    """Have each kernel run as on any other computer, and find modules where this process does."""
    _forget(PYTHONS_SETTINGS)
    _forget(OUR_SETTINGS)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
    if sys.warnoptions:  # they can turn a library's warning into an error
        sys.warnoptions.clear()
        warnings.simplefilter("ignore")


@contextlib.contextmanager
def of_our_own(notebooks: Path) -> Iterator[Path]:
    """Do without the user's Jupyter, IPython and matplotlib settings too. Give a scratch folder."""
    plain_python()
    _forget(JUPYTERS_SETTINGS)
    os.chdir(notebooks)
    with _scratch_folder() as scratch:
        no_settings = Path(scratch, "matplotlibrc")
        no_settings.touch()
        os.environ.update(
            PYTHONSAFEPATH="1",  # import nothing from the current folder while starting
            IPYTHONDIR=scratch,
            JUPYTER_CONFIG_DIR=scratch,
            JUPYTER_DATA_DIR=scratch,
            MATPLOTLIBRC=str(no_settings),
            OPENBLAS_NUM_THREADS="1",  # a kernel uses one core at most
        )
        yield Path(scratch)


def _forget(names: str) -> None:
    for name in [name for name in os.environ if re.fullmatch(names, name)]:
        del os.environ[name]


def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    with failing_with("Cannot make a temporary folder"):
        too_long = len(os.fsencode(tempfile.gettempdir())) > LONGEST_TEMPORARY_FOLDER
        if too_long and sys.platform != "win32" and os.access("/tmp", os.W_OK):
            tempfile.tempdir = "/tmp"  # for the fork server's socket as well as ours
        return tempfile.TemporaryDirectory(prefix="cardkit-", ignore_cleanup_errors=True)
