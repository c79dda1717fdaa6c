import tomllib
from pathlib import Path

import pytest

import cardkit
from cardkit.engine.cards import cards
from cardkit.engine.moves import read_move
from tests.playing import inside

FILES = sorted(Path(__file__).parent.glob("*-cases.toml"))
CASES = [case for file in FILES for case in tomllib.loads(file.read_text("utf-8"))["case"]]


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_rule(case):
    game = cardkit.from_position(case["position"])
    for move in case.get("moves", []):
        game.play(move)
    now = game.position()
    found = {
        "legal": sorted(game.legal_moves()),
        "hands": [sorted(cards(seat["hand"])) for seat in now["seats"]],
        "pile": now["pile"],
        "turn": game.turn,
        "outcome": {key: getattr(game.outcome, key, None) for key in case.get("outcome", {})},
        "refused": {move: refused_by(game, move) for move in case.get("refused", {})},
    }
    wanted = {key: value for key, value in case.items() if key not in ("name", "position", "moves")}
    if "legal" in case:
        wanted["legal"] = sorted(read_move(move, inside(game).kit.forms) for move in case["legal"])
    if "hands" in case:
        wanted["hands"] = [sorted(cards(hand)) for hand in case["hands"]]
    assert {key: found[key] for key in wanted} == wanted
    assert game.position() == now


def refused_by(game, move):
    with pytest.raises(cardkit.IllegalMove) as refusal:
        game.play(move)
    return refusal.value.rule or ""
