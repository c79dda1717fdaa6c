import pytest

import cardkit
from cardkit.games import GAMES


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
