"""Deals, and what carries from one to the next."""

from collections import Counter
from random import Random

import pytest

import cardkit
from cardkit.engine.cards import cards
from cardkit.engine.chance import shuffled
from tests.playing import inside, position


@pytest.mark.parametrize(("players", "stock"), [(2, 34), (5, 7), (6, 50), (10, 14)])
def test_d2_nine_cards_each_from_one_pack_or_two(players, stock):
    view = cardkit.Dwala(players, seed=1).view(0)
    assert {(s.hand_size, len(s.up), s.down_size) for s in view.seats} == {(3, 3, 3)}
    assert view.stock_size == stock


def test_d2_dealt_singly_from_the_dealers_left():
    game = cardkit.Dwala(3, seed=4, dealer=0)
    pack = shuffled(inside(game).kit.pack(3, inside(game).rules), Random(4))
    assert cards(game.position()["seats"][1]["down"]) == pack[0:9:3]
    assert game.turn == 1


def test_k2_four_copies_of_thirty_cards():
    view = cardkit.Kowah(seed=1).view(0)
    pack = Counter(map(str, view.hand + view.unseen))
    assert set(pack) == {r + s for r in "A23456789" for s in "SHD"} | {"JC", "QC", "KC"}
    assert set(pack.values()) == {4}


def test_k4_eight_each_two_at_a_time():
    game = cardkit.Kowah(2, seed=4, dealer=0)
    pack = shuffled(inside(game).kit.pack(2, inside(game).rules), Random(4))
    assert game.view(1).hand == tuple(sorted(pack[0:2] + pack[4:6] + pack[8:10] + pack[12:14]))
    assert (game.turn, game.view(1).stock_size, game.view(1).top) == (1, 104, None)


def test_d1_the_king_deals_next_and_crowns_add_up():
    game = position("dwala", "5H 6H", "3C", turn=1, scores=[2, 1], rules={"ten_on_anything": True})
    game.play("play 3C")
    after = game.next_deal()
    assert (after.dealer, after.turn, after.scores, game.scores) == (0, 1, [3, 1], [3, 1])
    assert after.view(0).rules.ten_on_anything
    assert after.code() == game.next_deal().code()


def test_d1_after_a_stalemate_the_same_dealer_deals():
    game = position("dwala", "5H 6H", "3C", "4C", dealer=1, turn=0, quiet=199)
    game.play("play 5H")
    assert (game.next_deal().dealer, game.next_deal().scores) == (1, [0, 0, 0])


@pytest.mark.parametrize(
    ("stock", "last", "dealer", "scores"),
    [("QC", "claim", 0, [4, 2]), ("9S", "discard 9S", 1, [1, 2])],
)
def test_k14_the_winner_deals_next_and_points_add_up(stock, last, dealer, scores):
    caller = {"hand": "3H 3H 3S 5H 5D 5S", "checki": "QC QC"}
    game = position("kowah", caller, "? " * 8, stock=stock, scores=[1, 2], moves=["draw", last])
    assert (game.next_deal().dealer, game.next_deal().scores) == (dealer, scores)


def test_no_next_deal_before_this_one_ends():
    with pytest.raises(cardkit.CardkitError, match="not over"):
        cardkit.Kowah(seed=1).next_deal()
