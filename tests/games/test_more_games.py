"""The five games that are each one file."""

import subprocess
import sys
from random import Random

import pytest

import cardkit
from cardkit.authoring.register import MORE, kit_for
from cardkit.formats.scenario import to_toml
from tests.playing import inside, play_on, position

each_game = pytest.mark.parametrize("name", MORE)
NO_PASSING = {"rules": {"no_passing": True}}


def refusal(game, move):
    with pytest.raises(cardkit.IllegalMove) as refused:
        game.play(move)
    return refused.value.rule


def played(game, *moves):
    return [str(event) for move in moves for event in game.play(move)]


@each_game
def test_it_keeps_every_promise_and_its_positions_come_back_from_a_file(name):
    assert "passed" in cardkit.check(name, games=3)
    for moves in 1, 6, 999:
        game = play_on(kit_for(name).game(seed=1), until=lambda g, n=moves: len(g.moves) == n)
        assert inside(cardkit.loads(to_toml(game.position()))).state == inside(game).state


@each_game
def test_basic_beats_random(name):
    seats = kit_for(name).players[0]
    rows = cardkit.simulate(name, (["basic", "random"] * 2)[:seats], games=80).rows()
    basic, random = (sum(n % 2 == side for r in rows for n in r["winners"]) for side in (0, 1))
    assert basic > 1.3 * random


def test_none_is_read_until_it_is_asked_for():
    code = """import sys, cardkit
from cardkit.authoring.register import MORE, titles
read = lambda: [name for name in MORE if f"cardkit.games.{name}" in sys.modules]
titles(), print(read()), cardkit.simulate("scopa", games=1), print(read())"""
    printed = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert printed.split() == ["[]", "['scopa']"]


def test_a_game_of_ones_own_may_have_the_name_of_one(registered):
    kit_for("golf")
    own = registered(type("Golf", (cardkit.Scopa,), {}))
    assert kit_for("golf").game is own


@pytest.mark.parametrize(("deal", "step"), [(1, 1), (2, 3), (3, 2), (5, 1)])
def test_hearts_passes_left_right_and_across(deal, step):
    game = cardkit.from_position(
        {"game": "hearts", "players": 4, "seed": 1, "score_sheet": [[0] * 4] * (deal - 1)}
    )
    passed = game.legal_moves()[0]
    assert refusal(game, f"play {passed.cards[0]}") == "H2"
    for _ in range(4):
        game.play(game.legal_moves()[0])
    assert game.view(0).seats[step].known == passed.cards
    assert list(map(str, game.legal_moves())) == ["play 2C"]


def test_hearts_refuses_by_its_rules():
    first = position("hearts", "2C 3H", "QS 4D", "3C 5D", "4H 5H", out="", **NO_PASSING)
    assert refusal(first, "play 3H") == "H3"
    first.play("play 2C")
    assert refusal(first, "play QS") == "H5"
    first.play("play 4D")
    assert refusal(first, "play 5D") == "H4"
    played(first, "play 3C", "play 4H")  # with nothing else
    assert first.view(0).points == (0, 0, 1, 0)
    later = position("hearts", "2S 3H", "QS 4D", "3C 5D", "4H 5H")
    assert refusal(later, "play 3H") == "H6"


def test_shooting_the_moon_ends_a_match_and_a_shared_lead_does_not():
    last = ["AH", "2S", "3S", "4S"]
    game = position("hearts", *last, points=[25, 0, 0, 0], scores=[10, 80, 5, 5])
    assert "Player 1 shoots the moon! (H9)." in played(game, *(f"play {c}" for c in last))
    assert (game.scores, game.match_winners) == ([10, 106, 31, 31], (0,))
    assert inside(game).ending(0) == "You win the match!"
    assert (game.next_deal().scores, game.next_deal().view(0).deal_number) == ([0] * 4, 1)
    level = position("hearts", *last, points=[12, 13, 0, 0], scores=[0, 90, 5, 5])
    played(level, *(f"play {c}" for c in last))
    assert (level.outcome.winners, level.outcome.winner, level.match_winners) == ((2, 3), None, ())
    assert inside(level).ending(3) == "You and Player 3 share this deal."
    assert level.next_deal().view(0).scores == (13, 103, 5, 5)


@pytest.mark.parametrize(
    ("taken", "tricks", "scores"), [(49, 4, 0), (50, 4, 1), (80, 8, 2), (109, 8, 2), (109, 9, 4)]
)
def test_sueca_scores_for_the_pair(taken, tricks, scores):
    notes = {"pair_has": [taken, 109 - taken] * 2, "tricks": [tricks, 9 - tricks] * 2}
    game = position("sueca", "3S", "AS", "2H", "4S", trumps={"card": "5H"}, **notes)
    played(game, "play 3S", "play AS", "play 2H", "play 4S")
    assert game.scores == [scores, 0] * 2
    assert game.outcome.winners == ((0, 2) if scores else ())
    said = {0: "This deal is a tie.", 4: "You and Player 1 win the match!"}
    assert inside(game).ending(2) == said.get(scores, "You and Player 1 win this deal.")


def test_golf_keeps_each_card_in_its_slot_and_counts_columns():
    seats = {"grid": "9S 2S KS 9H 2H QS"}, {"grid": "AD 2D 3D 4D 5D 6D"}
    slots = [["up"] * 4 + ["down", "up"], ["down"] * 6]
    game = position("golf", *seats, grid_slots=slots, pile="3C", stock="*")
    game.play("take")
    assert refusal(game, "discard") == "G5"
    assert played(game, "swap 4")[:3] == [
        "You discard 2♥.",
        "You keep 3♣ (G4).",
        "You end the deal (G7).",
    ]
    assert "grid: 9S 2S KS / 9H 3C QS" in repr(game)
    assert game.scores == [0 + 1 + 10, 5 + 3 + 9]


def test_a_match_of_golf_is_nine_deals():
    game = play_on(cardkit.Golf(seed=1))
    while not game.match_winners:
        game = play_on(game.next_deal())
    sheet = inside(cardkit.loads(game.code())).sheet
    assert len(sheet) == 9 and game.scores == list(map(sum, zip(*sheet, strict=True)))
    assert game.match_winners == (game.scores.index(min(game.scores)),)


def test_scopa_captures_sweeps_and_counts():
    game = position("scopa", "7S 2C", "7H KD", row="7D 3S 4H")
    assert refusal(game, "play 7S") == "C5"
    assert refusal(game, "capture 7S 3S 4H") == "C4"
    assert refusal(game, "capture 2C 3S") == "C3"
    game.play("capture 7S 7D")
    assert "Scopa! You score 1 point (C6)." in played(game, "capture 7H 4H 3S")
    played(game, "play 2C", "play KD")
    assert game.scores == [1, 3]  # the 7 of diamonds; a scopa, the cards and the prime


def test_goofspiel_throws_a_tied_prize_away():
    game = position("goofspiel", "2S KS", "2C QC", prize="KD", stock="3D")
    assert played(game, "bid 2S", "bid 2C")[-1] == "Nobody gets K♦ (B5)."
    played(game, "bid KS", "bid QC")
    assert (game.scores, game.outcome.winners) == ([3, 0], (0,))


def test_no_seat_is_favoured_when_wins_are_shared():
    rows = cardkit.simulate("hearts", "random", games=150, **NO_PASSING).rows()
    for row in rows:
        points = [row[f"points_{seat}"] for seat in range(4)]
        assert row["winners"] == tuple(n for n in range(4) if points[n] == min(points))
    assert any(len(row["winners"]) > 1 for row in rows)


def test_a_league_counts_a_pairs_win_for_its_bot():
    league = cardkit.league("sueca", {"Ana": "basic", "Ben": "random"}, games=30)
    grid = league.grid()
    assert grid["Ana"]["Ben"] > grid["Ben"]["Ana"] and grid["Ana"]["Ben"] + grid["Ben"]["Ana"] > 25


def test_advice_and_the_search_help_a_partner(monkeypatch):
    monkeypatch.setattr("cardkit.play.bots.STRONG_WORK", 500)
    seats = [{"hand": "4C", "trick": "AS"}, {"hand": "5C", "trick": "2S"}, "AD 2D"]
    notes = {"trumps": {"card": "5H"}, "led": "spades", "pair_has": [40, 50] * 2}
    game = position("sueca", *seats, "3S AC", turn=2, **notes)
    assert str(cardkit.advise(game, rollouts=30).best) == "play AD"
    assert str(cardkit.bot("sueca", "strong")(game.view(2), Random(1))) == "play AD"
