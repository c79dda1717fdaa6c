import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from uuid import uuid4

import nbval.kernel
import pytest
from filelock import FileLock
from jupyter_client import KernelManager

import cardkit
from cardkit.app.kernels import TRANSPORT
from cardkit.authoring import material
from cardkit.authoring.register import GAMES, HOMES
from cardkit.classroom import database
from cardkit.languages.choosing import available
from cardkit.text.language import speaking
from tests import pseudo as made_up
from tests.app.folders import folder_for_a_site, game_file
from tests.app.site.hosting import built

collect_ignore = ["samples"]  # a stored notebook is to open, whatever it would print today


def pytest_addoption(parser):
    parser.addoption("--walk", type=int, default=20, help="steps a page, in the random walk")
    parser.addoption("--walk-seed", default="1", help="which random walk")
    parser.addoption("--sweep", action="store_true", help="run the cases marked `sweep` too")


def pytest_configure(config):
    """Two workers that start a notebook's kernel at once could be offered the same TCP port."""
    folder = TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    nbval.kernel.KernelManager = lambda **given: KernelManager(
        transport=TRANSPORT, connection_file=f"{folder.name}/{uuid4().hex[:8]}.json", **given
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--sweep"):
        items[:] = [item for item in items if not item.get_closest_marker("sweep")]


@pytest.fixture(scope="session", autouse=True)
def _programs_that_tests_start():
    """They write what tests read as UTF-8, on Windows too, and warn of no library's encodings."""
    os.environ["PYTHONIOENCODING"] = "utf-8"
    os.environ.pop("PYTHONWARNDEFAULTENCODING", None)


def made_once(tmp_path_factory, name, make):
    """By whichever worker asks first."""
    base = tmp_path_factory.getbasetemp()
    path = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with FileLock(f"{path}.lock"):
        return path if path.exists() else make(path)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that `cardkit site` makes."""
    return made_once(tmp_path_factory, "site", built)


@pytest.fixture(scope="session")
def theirs(tmp_path_factory):
    return made_once(tmp_path_factory, "theirs", folder_for_a_site)


@pytest.fixture(scope="session")
def their_site(tmp_path_factory, theirs):
    return made_once(tmp_path_factory, "their-site", lambda out: built(out, theirs))


@pytest.fixture
def registered():
    """`cardkit.register`, for this test alone."""
    before = dict(GAMES)
    yield cardkit.register
    HOMES.clear()
    GAMES.clear()
    GAMES.update(before)


@pytest.fixture
def her_game(tmp_path, monkeypatch, registered):
    """A teacher's folder with one file in it, which no page has read yet."""
    monkeypatch.setenv(material.FOLDER, str(tmp_path))
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.chdir(tmp_path)
    return game_file(tmp_path)


@pytest.fixture
def indonesian():
    with speaking(available()["id"]):
        yield


@pytest.fixture
def pseudo():
    """The made-up language of `tests/pseudo.py`, in which any English stands out."""
    with speaking(made_up.language()):
        yield


@pytest.fixture
def db(tmp_path, monkeypatch):
    """A new class file, which panels find as they would on a class server."""
    database.prepare(path := tmp_path / "class.sqlite")
    monkeypatch.setenv(database.PATH, str(path))
    monkeypatch.setenv("CARDKIT_CLASS", "1")
    yield (opened := database.shared())
    opened.close()


@pytest.fixture
def clock(monkeypatch):
    """Time stands still for a class and its pages, until a test adds to `clock.now`."""
    clock = SimpleNamespace(now=1e9)
    for package in ("cardkit.classroom", "cardkit.ui.classroom", "cardkit.ui.friends"):
        for found in iter_modules(import_module(package).__path__, f"{package}."):
            for name in {"time", "monotonic"} & vars(module := import_module(found.name)).keys():
                monkeypatch.setattr(module, name, lambda: clock.now)
    return clock
