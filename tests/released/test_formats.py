"""What people have stored must open the same in every later release."""

import json
from pathlib import Path

import pytest

import cardkit

SAMPLES = Path(__file__).parents[1] / "samples"
STORED = json.loads((SAMPLES / "games-1.json").read_text("utf-8"))
CODES = list(STORED["codes"])


@pytest.mark.parametrize("code", CODES, ids=["dwala", "kowah", "scenario"])
def test_share_code_version_1(code):
    game, stored = cardkit.loads(code), STORED["codes"][code]
    assert list(map(str, game.moves[-3:])) == stored["moves"]
    assert game.position() == cardkit.from_position(stored["position"]).position()


def test_scenario_file_version_1():
    stored = cardkit.from_position(STORED["codes"][CODES[2]]["position"])
    assert cardkit.load(SAMPLES / "scenario-1.toml").position() == stored.position()


def test_a_seed_deals_what_it_always_did():
    games = [cardkit.Dwala(2, seed=7), cardkit.Dwala(6, seed=-1), cardkit.Kowah(2, seed=7)]
    games.append(cardkit.loads(CODES[1]).next_deal())
    for game, stored in zip(games, STORED["deals"], strict=True):
        now = {key: value for key, value in game.position().items() if key != "score_sheet"}
        assert now == cardkit.from_position(stored).position()
