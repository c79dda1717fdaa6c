from importlib import import_module
from pkgutil import iter_modules
from types import SimpleNamespace

import pytest

import cardkit
from cardkit.classroom import database
from cardkit.engine.language import speaking
from cardkit.games import GAMES
from cardkit.languages.choosing import available
from tests import pseudo as made_up


def pytest_addoption(parser):
    parser.addoption("--walk", type=int, default=20, help="steps a page, in the random walk")
    parser.addoption("--walk-seed", default="1", help="which random walk")


@pytest.fixture
def registered():
    """`cardkit.register`, for this test alone."""
    before = dict(GAMES)
    yield cardkit.register
    GAMES.clear()
    GAMES.update(before)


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
