"""A seed plays as it always did, and games can be copied."""

import json
import pickle
from copy import deepcopy
from pathlib import Path

import pytest

import cardkit
from tests.released.observing import fingerprint

RELEASE = json.loads((Path(__file__).parents[1] / "samples/release-1.json").read_text("utf-8"))


@pytest.mark.parametrize("stored", RELEASE["games"], ids=lambda each: str(each["setting"]))
def test_a_seed_gives_the_same_moves_events_views_refusals_and_code(stored):
    assert {"setting": stored["setting"], **fingerprint(stored["setting"])} == stored
    assert cardkit.loads(stored["code"]).code() == stored["code"]


@pytest.mark.parametrize("duplicate", [deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
@pytest.mark.parametrize("name", ["dwala", "kowah"])
def test_games_and_results_can_be_copied_and_pickled(name, duplicate):
    result = cardkit.simulate(name, ["strong", "basic"], games=2)
    game = result.game()
    game.undo()
    twin = duplicate(game)
    assert (twin.code(), twin.view(0)) == (game.code(), game.view(0))
    twin.play(twin.legal_moves()[0])
    assert len(twin.moves) == len(game.moves) + 1
    assert duplicate(result).rows() == result.rows()
