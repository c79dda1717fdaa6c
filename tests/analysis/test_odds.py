import sys
from fractions import Fraction
from itertools import combinations, permutations
from math import comb
from random import Random

import pytest

import cardkit
from cardkit.analysis.odds import odds
from cardkit.authoring.game import face
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import PACK, without, write
from cardkit.engine.views import Memory
from cardkit.play.figures import Figures
from cardkit.play.knowledge import Knowledge
from cardkit.ui.lab.sources import gallery
from tests.analysis.samples import dwala, kowah, moments, played
from tests.playing import CLASSES, inside

JUNK = {"hand": "2S 2H 4S 4H 6S 6H 8S 8H"}


def chances(*arguments, **options):
    return [row["chance"] for row in odds(*arguments, **options).rows()]


def test_a_deal_is_already_checki_as_often_as_an_independent_count_says():
    assert chances("kowah") == [Fraction(751884903, 840261910995)]
    assert "about 1 in 1,118" in repr(odds("kowah"))


@pytest.mark.parametrize(("players", "pack"), [(2, PACK), (6, PACK * 2)])
def test_three_cards_hold_a_two_or_a_ten_as_often_as_listing_them_all_shows(players, pack):
    hands = combinations([card.rank in ("2", "10") for card in pack], 3)
    assert chances("dwala", players=players) == [Fraction(sum(map(any, hands)), comb(len(pack), 3))]


@pytest.mark.parametrize(("name", "rules"), [("dwala", {}), ("kowah", {"exact_pair": False})])
def test_real_deals_are_lucky_as_often_as_the_odds_say(name, rules):
    kit, rng, hits, hands = kit_for(name), Random(1), 0, 20_000
    for _ in range(hands // 4):
        state = kit.deal(4, 0, kit.house_rules._replace(**rules), rng)
        hits += sum(Figures.of(kit).is_lucky(kit.view(state, n, Memory(), ())) for n in range(4))
    expected = hands * chances(name, rules=rules)[0]
    assert abs(hits - expected) < 3.5 * expected**0.5


@pytest.mark.parametrize("rules", [{}, {"ten_on_anything": True}])
def test_a_blind_card_fits_as_often_as_playing_every_deal_shows(rules):
    fitted, answers = [], set()
    for mine, *rest in permutations(["3C", "10S", "QH", "2D", "5H"]):
        game = dwala({"down": mine}, {"hand": rest}, pile="QS", rules=rules)
        answers.update(chances(game))
        fitted.append(game.play("flip 1")[0].kind == "flip")
    assert answers == {Fraction(sum(fitted), len(fitted))}


@pytest.mark.parametrize("name", CLASSES)
def test_the_gallery_has_the_odds_that_the_cards_on_the_table_give(name):
    for draft in gallery(name).values():
        game = face(draft.game())
        view = game.view(0)
        placed = [
            cards for seat in Knowledge.of(inside(game).kit).placed(view) for cards in seat.values()
        ]
        assert view.unseen == tuple(
            sorted(without(inside(game).kit.pack(2, view.rules), sum(placed, view.pile)))
        )
        assert chances(face(draft.reshuffled().game())) == chances(game)
        assert len(Knowledge.of(inside(game).kit).redeal(view, Random(1)).stock) == view.stock_size


def test_blind_luck_is_26_in_48_and_stays_so_when_shared():
    game = face(gallery("dwala")["Blind luck"].game())
    for each in (game, cardkit.loads(game.code()), cardkit.from_position(game.position())):
        assert odds(each).rows()[0]["answer"].startswith("26 in 48")


@pytest.mark.parametrize(
    ("name", "title", "moves", "then"),
    [
        ("dwala", "Burn or climb", ["play AS"], ["pickup"]),
        ("dwala", "A stranded 10", [], ["pickup"]),
        ("kowah", "A safe discard", ["discard 9H"], ["claim"]),
        ("kowah", "Who draws it?", ["draw", "discard 4S", "draw"], ["claim"]),
    ],
)
def test_what_a_gallery_question_says_must_happen_does(name, title, moves, then):
    game = face(gallery(name)[title].game())
    for move in moves:
        game.play(move)
    assert list(map(str, game.legal_moves())) == then


@pytest.mark.parametrize(
    ("title", "outs"),
    [("Two cards or five", [2, 2, 4]), ("A dead pair", [0]), ("All the ones", [2])],
)
def test_the_gallery_s_calls_can_be_made_and_wait_for_so_many_cards(title, outs):
    rows = odds(face(gallery("kowah")[title].game())).rows()
    assert all(row["question"].startswith("Once you have called") for row in rows)
    assert sorted(len(row["cards"].split()) for row in rows) == outs


def test_remembered_cards_are_not_counted_as_unseen():
    game = dwala({"hand": "KS", "down": "7D"}, {"hand": "3C", "down": "AS"}, pile="9S")
    game.play("play KS")
    assert odds(game, seat=0).rows()[0]["cards"] == "AS"
    assert chances(game, seat=0) == [Fraction(1, 3)]


def test_a_callers_winning_copies_are_the_draws_that_end_the_deal():
    caller = {"hand": "8D 8D 8S", "checki": "2H 2H 2D 2D 2S"}
    game = kowah(caller, JUNK, stock="2D 2D 2S 9H", pile="2H")
    unseen, won = game.view(0).unseen, []
    for place, card in enumerate(unseen):
        rest = unseen[:place] + unseen[place + 1 :]
        trial = kowah(caller, {"hand": rest[:8]}, stock=[card, *rest[8:]], pile="2H")
        trial.play("draw")
        won += [card] * (str(trial.legal_moves()[0]) == "claim")
    (row,) = odds(game).rows()
    assert (row["chance"], row["cards"]) == (Fraction(len(won), len(unseen)), write(won))
    assert row["cards"] == "2H 2D 2D"


def test_the_draws_that_let_you_call_are_those_after_which_a_call_is_legal():
    mine = {"hand": "3H 3H 3D 5S 5D 7S 7S 9H"}
    game, calls = kowah(mine, {"hand": "? " * 8}, stock="*"), []
    for card in game.view(0).unseen:
        trial = kowah(mine, {"hand": "? " * 8}, stock=f"{card} *")
        trial.play("draw")
        calls += [card] * any(move.checki for move in trial.legal_moves())
    (row,) = odds(game).rows()
    assert "let you call" in row["question"]
    assert (row["chance"], row["cards"]) == (Fraction(len(calls), 112), write(calls))


@pytest.mark.parametrize("name", ["dwala", "kowah"])
def test_every_moment_has_odds_whose_cards_match_the_count(name, monkeypatch):
    monkeypatch.setattr(sys.modules["cardkit.analysis.odds"], "REDEALS", 5)
    (game,) = played(name, players=3)
    rows = [(now, row) for now in moments(game) for row in odds(now).rows()]
    assert len(rows) > len(game.moves) / 2
    for now, row in rows:
        counted = Fraction(len(row["cards"].split()), len(now.view(now.turn).unseen))
        assert row["exact"] != row["answer"].startswith("About")
        assert row["chance"] == counted or not row["exact"]
    assert {row["exact"] for _, row in rows} == {True, False}
    assert odds(game).rows() == []


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["dwalla"], {}, 'Did you mean "dwala"'),
        ([7], {}, "Expected a game"),
        ([cardkit.Dwala(seed=1), 5], {}, "no seat"),
        ([cardkit.Dwala(seed=1)], {"players": 3}, "its own players"),
    ],
)
def test_bad_arguments_are_named(arguments, options, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        odds(*arguments, **options)
