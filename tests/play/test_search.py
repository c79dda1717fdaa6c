"""Guesses that agree with the play, and a search whose work is bounded."""

from collections import Counter
from random import Random

import pytest

import cardkit
from cardkit.analysis import hints
from cardkit.engine import Kit
from cardkit.play import Knowledge, bots
from cardkit.play.reasoning import could_be
from tests.own_games.go_fish import GoFish
from tests.own_games.whist import SmallWhist
from tests.play.plenty import Plenty
from tests.playing import inside, position


def guesses(game, seat, other, count=40):
    """The hands that `seat` imagines the other to hold."""
    view, knowledge = game.view(seat), Knowledge.of(inside(game).kit)
    return [list(knowledge.redeal(view, Random(n)).hand[other]) for n in range(count)]


def can_be_matched(could, cards):
    if not could:
        return True
    fitting = (n for n, each in enumerate(cards) if each in could[0])
    return any(can_be_matched(could[1:], cards[:n] + cards[n + 1 :]) for n in fitting)


@pytest.mark.parametrize("kind", [cardkit.Hearts, cardkit.Dwala, GoFish, SmallWhist])
def test_what_is_worked_out_is_true_of_the_real_hands(kind):
    found = 0
    for seed in range(3):
        game, rng = kind(4, seed=seed), Random(seed)
        while game.turn is not None and len(game.moves) < 150:
            game.play(rng.choice(game.legal_moves()))
            view, table = game.view(0), inside(game).table
            for number, could in could_be(inside(game).kit, view).items():
                place = table.every_place[number]
                unknown = Counter(place) - Counter(view.knows(place.zone.name, place.zone.seat))
                assert can_be_matched(sorted(could, key=len), list(unknown.elements()))
                found += 1
    assert found > 20


def test_a_player_who_did_not_follow_suit_is_dealt_none_of_it():
    game = position("hearts", "AS 3S 4D", "2H 3D 5C", "2S 4S 6C", "5S 6S 7C")
    for move in "AS", "2H", "2S", "5S":
        game.play(f"play {move}")
    hands = guesses(game, 0, 1)
    assert {each.suit for hand in hands for each in hand} == {"D", "C"}
    seen = []
    cardkit.advise(game, 5, bot=lambda view, rng: seen.append(view) or view.legal_moves[0])
    assert {c.suit for view in seen if view.seat == 1 for c in view.hand} == {"D", "C"}


def test_a_pick_up_in_dwala_says_that_no_card_fitted_and_the_odds_allow_for_it():
    game = position("dwala", {"hand": "QS KS", "down": "AH"}, {"hand": "3C 4C", "down": "AD"})
    game.play("play QS")
    game.play("pickup")
    assert {tuple(map(str, hand)) for hand in guesses(game, 0, 1)} == {("3C", "4C", "QS")}
    game.play("play KS")
    (odds,) = cardkit.odds(game, 0).rows()
    assert (odds["chance"], odds["exact"]) == (1, False)  # a count would say 2 in 4


def test_a_card_drawn_since_may_be_anything():
    game = position("dwala", "QS 3S 3D", "3C 4C 5C", stock="AS AH AD AC KS KH")
    for move in "play QS", "pickup", "play 3S", "play 3C", "play AS", "pickup":
        game.play(move)
    assert not any(each.rank == "A" for hand in guesses(game, 0, 1) for each in hand[:2])
    drew = position("dwala", "QS 3S 3D", "3C 4C 5C", pile="AS", turn=1, stock="AH AD AC KS KH")
    for move in "pickup", "play 3S", "play 3C", "play 3D", "play 4C":
        drew.play(move)
    aces = [sum(each.rank == "A" for each in hand) for hand in guesses(drew, 0, 1)]
    assert set(aces) == {1, 2}  # the one picked up, and at most the one card drawn


def test_asking_for_a_rank_shows_one_and_giving_none_shows_none():
    game = GoFish.at({"Ana": "7S 2S 3S", "Ben": "4S 5S", "Cy": "6S"}, stock="AS AH 7H 7D 2H 2D")
    game.play("ask 1 7")
    assert all("7" in [each.rank for each in hand] for hand in guesses(game, 2, 0))
    assert all("7" not in [each.rank for each in hand] for hand in guesses(game, 2, 1))


@pytest.fixture
def moves_listed(monkeypatch):
    listed, plain = [], Kit.legal_moves

    def counting(kit, table):
        listed.append(len(moves := plain(kit, table)))
        return moves

    monkeypatch.setattr(Kit, "legal_moves", counting)
    return listed


def test_work_is_bounded_however_many_moves_there_are(moves_listed, monkeypatch):
    monkeypatch.setattr(bots, "STRONG_WORK", 10_000)
    monkeypatch.setattr(hints, "WORK", 10_000)
    monkeypatch.setattr("cardkit.analysis.rollouts._SIFTING", 10_000)
    game = Plenty(seed=1)
    assert len(game.legal_moves()) == 4845
    for choose in (
        lambda: cardkit.bot(Plenty, "strong")(game.view(0), Random(1)),
        lambda: hints.HintJob(inside(game)).finish().move,
    ):
        moves_listed.clear()
        assert choose() in game.legal_moves()
        assert len(moves_listed) < 100


def test_of_many_moves_advice_compares_those_whose_cards_did_well():
    class Few(Plenty):
        def ending(self, table):
            if table.out:
                table.end()

    game = Few.at({"Ana": "2H 3H 4H 5H 2S 3S 4S 5S 6S 7S 8S 9S", "Ben": "AS KS QS JS"}, out="")
    advice = cardkit.advise(game, rollouts=2)
    assert len(advice.rows()) == 12 and "483 other moves" in advice.method
    assert all("H" in row["move"] for row in advice.rows()[:-1])


def test_the_basic_bot_of_any_game_takes_what_is_in_sight(registered):
    registered(SmallWhist)
    seats = [{"hand": "7S KS"}, {"hand": "8D", "played": "QS"}]
    notes = {"trumps": "hearts", "leader": {"seat": 1}, "turn": 0}
    game = cardkit.from_position({"game": "small-whist", "seats": seats, **notes})
    basic = cardkit.bot(SmallWhist, "basic")
    assert {str(basic(game.view(0), Random(seed))) for seed in range(5)} == {"play KS"}
