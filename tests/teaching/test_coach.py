"""What the coach and the hint say, and how long the coached games are."""

import re
from collections import Counter
from random import Random
from statistics import mean, median

import pytest

from cardkit.analysis.hints import HintJob
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import cards, holds
from cardkit.play.tutor import Tutor
from cardkit.teaching.coach import Coach
from tests.benchmarks.coach import learner_move, play
from tests.playing import inside, invented, position

RIVAL = "AH 2H 4D 4H 6S 6H 8D 8H"
GAMES = ["dwala", "kowah"]


def kowah(hand, pile="", **rules):
    return inside(position("kowah", hand, RIVAL, pile=pile, stock="*", rules=rules))


def dwala(hand, pile="", rival="? ? ?", up="", phase="play", **rules):
    seats = {"hand": hand, "up": up, "down": "?"}, {"hand": rival, "down": "? ? ?"}
    return inside(position("dwala", *seats, pile=pile, stock="*", phase=phase, rules=rules))


def any_rules(name, rng):
    switches = {key: rng.random() < 0.5 for key in kit_for(name).book.house_rules}
    return switches | invented(name, rng)


ONE_SET, READY_TO_CALL = "7S 7H 7D 3H 3H 5S 5D 9S", "7S 7H 7D 3H 3H 5S 5D 5H 9S"
ONES = "AS JC 7S 7H 7D 3H 5S 9S"


@pytest.mark.parametrize(
    ("game", "move", "words"),
    [
        (kowah(f"{ONE_SET} 2S"), "discard 7H", "You broke your only set: 7♠ 7♥ 7♦."),
        (kowah("7S 7H 7D 5S 5D 5H 2S 3S 9S"), "discard 7H", "You broke a set"),
        (kowah("7S 7H 7D 5S 5D 5H 9S 9H 9D"), "discard 7H", None),
        (kowah(f"{ONE_SET} 7S"), "discard 7H", None),
        (kowah(f"{ONE_SET} 2S"), "discard 3H", "You broke a pair: 3♥ 3♥."),
        (kowah(f"{ONE_SET} 2S"), "discard 5S", "You split 5♠ 5♦."),
        (kowah(f"{ONE_SET} 2S"), "discard 2S", None),
        (kowah(READY_TO_CALL), "discard 9S", "You could have called checki with 3♥ 3♥."),
        (kowah(READY_TO_CALL, "3H 3H"), "discard 9S", None),
        (kowah(ONE_SET, "5H"), "draw", "You did not take 5♥. It makes a set with 5♠ 5♦."),
        (kowah(ONE_SET, "5H"), "take", "Good! 5♥ made a set with 5♠ 5♦."),
        (kowah(ONE_SET, "2S"), "take", "You took 2♠, but you had no other card of its rank."),
        (kowah(ONE_SET, "2S"), "draw", None),
        (kowah(ONES, "KC"), "draw", "It makes a set with J♣ A♠."),
        (kowah(ONES, "KC", ones_together=False), "draw", None),
        (kowah(ONES, "9H"), "draw", None),
        (kowah(ONES, "9H", exact_pair=False), "draw", "It makes a pair with your 9♠."),
        (dwala("5S 5H 9C"), "play 5S", "You played 5♠ but kept 5♥."),
        (dwala("KS KH 9C"), "play KS", None),
        (dwala("5S 5H 9C", powers={"5": "burn"}), "play 5S", "You used 5♠ when you could play 9♣."),
        (dwala("5S 5H 9C"), "play 5S 5H", "Good! You played 5♠ 5♥ in one turn."),
        (dwala("5S 2H 9C", "6D"), "play 2H", "You used 2♥ when you could play 9♣."),
        (dwala("5S 2H 9C", "QD"), "play 2H", None),
        (dwala("5S 2H 9C"), "play 5S", None),
        (dwala("5S 9C", "6D", voluntary_pickup=True), "pickup", "you could have played 9♣."),
        (dwala("5S KH", up="4C", phase="swap"), "ready", "You could have swapped K♥ for 4♣."),
        (dwala("5S", up="KH", phase="swap"), "swap 5S KH", "You took K♥ off the table."),
    ],
)
def test_a_move_gets_the_remark_that_its_cards_deserve(game, move, words):
    (legal,) = (each for each in game.legal if str(each) == move)
    remark = Tutor.of(game.kit).remark(game.view(0), legal)
    assert words in str(remark.words) if words else remark is None


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (kowah(ONE_SET, "5H"), "Take 5♥, because it makes a set with 5♠ 5♦."),
        (kowah(ONE_SET, "2S"), "Draw, because 2♠ does not bring you nearer to checki."),
        (kowah(READY_TO_CALL), "Discard 9♠ and call checki with 3♥ 3♥, because"),
        (dwala("5S 5H 9C"), "Play 5♠ 5♥ together, because they are the lowest"),
        (dwala("5S 9C", "6D"), "Play 9♣, because it is the only card you can play."),
        (dwala("5S 6C 9C", "7D", powers={"7": "lower"}), "Play 5♠, because it is the lowest"),
        (dwala("10S QC", "6D"), "Play Q♣, because then you can save 10♠ for later."),
        (dwala("10S QC", "6D", powers={"10": "none"}), "Play 10♠, because it is the lowest"),
        (dwala("3S 4S 5S JH", rival="?"), "Play J♥, because you give away your hand"),
        (dwala("3S 4S 5S JH", rival="?", red_jack_passes=False), "Play 3♠"),
        (dwala("5S", "KD"), "Pick up the pile, because you cannot play."),
    ],
)
def test_the_first_tip_follows_the_rules_in_force(game, words):
    assert words in str(next(Tutor.of(game.kit).tips(game.view(0))).words)


def test_a_hint_gives_up_its_simple_reason_when_test_games_are_against_it():
    game = inside(position("dwala", "3H AH", "KS KH KD KC"))
    assert "Play 3♥" in str(next(Tutor.of(game.kit).tips(game.view(0))).words)
    assert str(HintJob(game).finish().words) == "Play A♥, because no move did better in test games."


@pytest.mark.parametrize("name", GAMES)
def test_under_any_rules_words_name_only_known_cards_and_each_point_is_rationed(name):
    kinds = Counter()
    for seed in range(25):
        rng = Random(seed)
        coach = Coach(name, any_rules(name, rng))
        game = coach.first_deal
        rules = game.kit.book_under(game.rules).rules
        while game.turn is not None and len(game.steps) < 80:
            view, before = game.view(game.turn), coach.said(game)
            known = (*view.hand, *getattr(view, "up", ()), *view.pile[-1:])
            known += (view.drawn,) if name == "kowah" and view.drawn else ()  # shown to all
            for tip in Tutor.of(game.kit).tips(view):
                assert tip.move in game.legal and holds(known, tip.cards)
                assert str(tip.words).count(".") == 1 and "because" in str(tip.words)
            mine = game.turn == 0
            game.play(learner_move(game, 0.5, rng) if mine else rng.choice(game.legal))
            remark, step, so_far = coach.said(game)
            if before.remark and not mine:
                assert remark == before.remark, "the rival's move took a remark away"
            if step == len(game.steps) - 1:
                kinds[remark.kind] += 1
                assert so_far.count(so_far[-1]) <= 1 + (remark.kind == "slip")
                if remark.kind == "rule":
                    assert str(remark.words) == rules[remark.topic].in_plain_words
                else:
                    assert mine and holds(known, remark.cards)
                    named = cards(" ".join(re.findall(r"\w+[♠♥♦♣]", str(remark.words))))
                    assert sorted(named) == sorted(remark.cards)
    assert min(kinds[kind] for kind in ("slip", "praise", "rule")) > 10


def test_a_move_that_was_hinted_is_no_slip():
    for hinted in (False, True):
        coach, game = Coach("dwala"), dwala("5S 5H 9C")
        if hinted:
            coach.hinted(game, game.legal[0])
        game.play(game.legal[0])
        assert (coach.said(game).remark.kind == "slip") != hinted


@pytest.mark.parametrize(("name", "most"), [("dwala", 12), ("kowah", 8)])
@pytest.mark.parametrize("slips", [0.1, 0.5], ids=["sensible", "careless"])
def test_the_coached_game_is_short_and_full_of_choices(name, most, slips):
    games = [play(Coach(name).first_deal, slips, Random(seed)) for seed in range(60)]
    assert 4 <= median(each.turns for each in games) <= most
    assert mean(each.with_a_choice / each.turns for each in games) > 0.65
    assert median(each.longest_forced for each in games) <= 2
