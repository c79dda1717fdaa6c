"""Invented rules as data, and all that must follow them. invented-cases.toml has their play."""

import pickle
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import comb, prod
from pathlib import Path
from random import Random
from statistics import median

import pytest

import cardkit
from cardkit import CardkitError, Dwala, Kowah
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import RANKS, cards
from cardkit.formats.scenario import to_toml
from cardkit.games.kowah.figures import _deal_odds
from cardkit.games.kowah.hands import HouseRules, checki_options
from cardkit.play.controls import Controls
from tests.playing import inside, invented, play_on, position
from tests.sweeping import only

LOWER = {"powers": {"7": "lower"}}


def test_with_their_defaults_nothing_changes():
    spelt_out = Dwala(3, seed=1, powers={"2": "reset", "10": "burn", "7": "none"}, hand_size=3)
    assert spelt_out.code() == Dwala(3, seed=1).code()
    assert Kowah(seed=1, points=[1, 2, 3], copies=4).code() == Kowah(seed=1).code()
    assert not inside(spelt_out).scene(0).signs


@pytest.mark.parametrize("size", range(1, 6))
def test_hand_size_is_the_cards_dealt_to_the_hand(size):
    view = Dwala(4, hand_size=size).view(0)
    assert (len(view.hand), len(view.up), view.stock_size) == (size, 3, 52 - 4 * (6 + size))


@pytest.mark.parametrize("players", [5, 10])
def test_a_hand_size_that_the_packs_cannot_deal_is_refused(players):
    assert Dwala(players, hand_size=4).view(0).stock_size
    for ask in (
        lambda: Dwala(players, hand_size=5),
        lambda: cardkit.simulate("dwala", players=players, rules={"hand_size": 5}),
        lambda: cardkit.odds("dwala", players=players, rules={"hand_size": 5}),
    ):
        with pytest.raises(CardkitError, match=f"^A hand size of 5 is too big for {players}"):
            ask()


@pytest.mark.parametrize("copies", range(3, 7))
def test_copies_is_how_many_of_each_card_there_are(copies):
    view = Kowah(copies=copies).view(0)
    assert set(Counter(view.hand + view.unseen).values()) == {copies}
    with pytest.raises(CardkitError):
        position(
            "kowah",
            "?" + " ?" * 7,
            "?" + " ?" * 7,
            stock="QC " * (copies + 1),
            rules=view.rules._asdict(),
        )


def test_a_deal_starts_clockwise_and_keeps_its_variant_s_name():
    start = {"game": "dwala", "players": 3, "variant": "Spin", "rules": {"powers": "4:reverse"}}
    ends = (play_on(cardkit.from_position(start | {"seed": seed})) for seed in range(20))
    again = next(game for game in ends if game.view(0).direction == -1).next_deal()
    assert again.view(0).direction == 1
    assert repr(again).startswith("Dwala: Spin")


@pytest.mark.parametrize(
    "typed",
    [
        {7: "lower", "j": "Skip"},
        {" 7 ": " LOWER", "Jack": "skip"},
        {"7s": "lower", "jacks": "skip"},
        "7:lower,J:skip",
        "7=lower; J=skip",
        '{"7": "lower", "J": "skip"}',
    ],
)
def test_powers_as_people_write_them(typed):
    powers = Dwala(powers=typed).view(0).rules.powers
    assert powers == {"7": "lower", "J": "skip", "2": "reset", "10": "burn"}
    assert powers["3"] == "none"


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        (Dwala, {"powers": {"7": "lowr"}}, 'Unknown power "lowr". Did you mean "lower"?'),
        (Dwala, {"powers": {"1": "skip"}}, 'Unknown rank "1"'),
        (Dwala, {"powers": {"JH": "skip"}}, 'Unknown rank "JH"'),
        (Dwala, {"powers": {"7": "skip", 7: "burn"}}, "7 is given twice"),
        (Dwala, {"powers": {"7": ["skip", "burn"]}}, "power must be text"),
        (Dwala, {"powers": ["7", "lower"]}, "Give each rank its power"),
        (Dwala, {"powers": True}, "Give each rank its power"),
        (Dwala, {"hand_size": 0}, "from 1 to 5"),
        (Dwala, {"hand_size": True}, "from 1 to 5"),
        (Dwala, {"hand_size": 2.5}, "from 1 to 5"),
        (Dwala, {"copies": 5}, "Unknown house rule"),
        (Kowah, {"copies": 7}, "from 3 to 6"),
        (Kowah, {"points": [1, 2]}, "3 numbers"),
        (Kowah, {"points": 5}, "3 numbers"),
        (Kowah, {"points": [1, 2, 101]}, "from 0 to 100"),
        (Kowah, {"points": "1,-2,3"}, "from 0 to 100"),
    ],
)
def test_a_bad_rule_is_named(game, rules, cause):
    with pytest.raises(CardkitError) as refusal:
        game(**rules)
    assert cause in str(refusal.value)


def test_a_bot_cannot_change_the_powers():
    powers = Dwala().view(0).rules.powers
    for change in (lambda: powers.update({"3": "burn"}), lambda: powers.pop("2"), powers.clear):
        with pytest.raises(TypeError):
            change()
    assert pickle.loads(pickle.dumps(powers)).burn == powers.burn == set(cards("10S 10H 10D 10C"))


def test_the_sample_file_opens_and_is_written_back_the_same():
    game = cardkit.load(Path(__file__).parents[1] / "samples/scenario-invented.toml")
    for each in game, cardkit.loads(to_toml(game.position())), cardkit.loads(game.code()):
        assert each.position() == game.position()
        assert list(map(str, each.legal_moves())) == ["play 3C"]
    game.play("play 3C")
    assert (game.turn, len(game.view(0).hand)) == (2, 2)


def test_a_simulation_lays_its_powers_over_its_position_s():
    start = Dwala(seed=1, **LOWER).position()
    (row,) = cardkit.simulate("dwala", games=1, position=start, rules={"powers": "8:skip"}).rows()
    assert row["rules"] == "powers=7:lower,8:skip"


# Words


def book(game, **rules):
    history = inside(game(**rules))
    rules = history.kit.book_under(history.rules).rules.items()
    return {
        number: f"{rule.name}. {rule.gist}. {rule.tradition} {rule.ruling}"
        for number, rule in rules
    }


def test_the_book_gains_a_rule_for_each_power_in_play():
    assert list(book(Dwala))[-1] == "D19"
    found = book(Dwala, powers={"7": "lower", "8": "lower", "A": "skip"})
    assert list(found)[-3:] == ["D19", "D20", "D22"]
    assert "After a 7 or an 8, the next card must be equal or lower." in found["D20"]
    assert "An Ace makes the next player miss a turn." in found["D22"]


@pytest.mark.parametrize(
    ("game", "rules", "no_longer"),
    [
        (Dwala, {"powers": {"10": "none"}}, ["10 burns", "like a 10", "10 cannot"]),
        (Dwala, {"powers": {"10": "invisible"}}, ["10 burns", "10 cannot"]),
        (Dwala, {"powers": {"2": "none"}}, ["goes on a 2"]),
        (Dwala, LOWER, ["2 goes on any"]),
        (Dwala, {"powers": {"4": "reverse"}}, ["nothing in it turns"]),
        (Dwala, {"hand_size": 5}, ["three in hand", "to three", "hold three"]),
        (Kowah, {"copies": 5}, ["four copies", "120"]),
        (Kowah, {"points": [5, 6, 7]}, ["1, 2 and 3", "scores 1"]),
    ],
)
def test_the_book_drops_what_is_no_longer_true(game, rules, no_longer):
    usual, changed = (" ".join(each.values()) for each in (book(game), book(game, **rules)))
    assert any(words in usual for words in no_longer)
    assert [words for words in no_longer if words in changed] == []


@pytest.mark.parametrize("seed", range(20))
def test_no_field_is_left_unfilled_in_the_book(seed):
    for game in Dwala, Kowah:
        assert "{" not in " ".join(book(game, **invented(game, Random(seed))).values())


@pytest.mark.parametrize(
    ("pile", "rules", "prompt"),
    [
        ("7S", {}, "Go lower: choose a card no higher than a 7, or play an 8."),
        ("7S", {"ten_on_anything": True}, "no higher than a 7, or play an 8 or a 10."),
        (
            "KS 8S",
            {},
            "The 8 is invisible. Choose a card that equals or beats a King, or play an 8.",
        ),
        ("5S", {}, "Choose a card that equals or beats a 5."),
        ("8S", {}, "Choose any card."),
    ],
)
def test_the_prompt_says_what_fits(pile, rules, prompt):
    rules = rules | {"powers": {"7": "lower", "8": "invisible"}}
    game = inside(position("dwala", "3C AS", "4C", pile=pile, rules=rules))
    assert Controls.of(game.kit).prompt(game.view(0), ()).endswith(prompt)


def test_refusals_and_news_name_the_power():
    rules = {"powers": {"4": "reverse", "5": "skip", "7": "lower", "8": "invisible", "6": "burn"}}
    game = position("dwala", "4C 9C", "6C KH", "5C 3H", pile="7S 8S", rules=rules)
    with pytest.raises(cardkit.IllegalMove) as refusal:
        game.play("play 9C")
    assert str(refusal.value) == (
        "A 9 cannot go on a 7, which is under the invisible 8: "
        "after a 7, play an equal or lower card."
    )
    assert [str(game.play(f"play {card}")[-1]) for card in ("4C", "5C")] == [
        "You turn play round (D23).",
        "Player 2 misses a turn (D22).",
    ]
    game.play("play 9C")
    game.play("pickup")
    assert str(game.play("play 6C")[-1]) == "Your 6 burns 1 card (D15)."


# Odds


def chance(*arguments, **options):
    return cardkit.odds(*arguments, **options).rows()[0]["chance"]


@pytest.mark.parametrize("size", [1, 2, 4])
def test_the_odds_of_a_dwala_deal_are_as_listing_every_hand_shows(size):
    hands = list(map(any, combinations([rank in ("7", "2") for rank in RANKS * 4], size)))
    rules = {"hand_size": size, "powers": {"7": "lower", "10": "none"}}
    assert chance("dwala", rules=rules) == Fraction(sum(hands), len(hands))


@pytest.mark.parametrize("pile", ["7S", "7S 8S", "QS 8S 8H"])
def test_a_blind_card_fits_as_often_as_playing_each_shows(pile):
    rules, unseen = {"powers": {"7": "lower", "8": "invisible"}}, ["3C", "8C", "9C", "KC", "2C"]
    games = [
        position("dwala", {"down": mine}, " ".join(set(unseen) - {mine}), pile=pile, rules=rules)
        for mine in unseen
    ]
    (said,) = set(map(chance, games))
    assert said == Fraction(sum(game.play("flip 1")[0].kind == "flip" for game in games), 5)


@pytest.mark.parametrize("exact_pair", [True, False])
def test_with_five_copies_the_odds_of_a_kowah_deal_are_as_listing_every_hand_shows(exact_pair):
    """On eight of the thirty cards, as all thirty make 38 million different hands."""
    kinds, rules = (
        sorted(cards("2S 2H 2D 3S 3H QC AS 9D")),
        HouseRules(copies=5, exact_pair=exact_pair),
    )
    lucky = sum(
        prod(comb(5, count) for count in Counter(hand).values())
        for hand in combinations_with_replacement(kinds, 8)
        if checki_options(hand, rules)
    )
    assert _deal_odds(tuple(sorted(kinds * 5)), rules)[1:3] == (lucky, comb(40, 8))
    assert chance("kowah", rules={"copies": 5}).denominator in {
        comb(150, 8) // factor for factor in range(1, 10_000) if comb(150, 8) % factor == 0
    }


def test_with_five_copies_a_caller_wins_as_often_as_drawing_each_card_shows():
    seats = {"hand": "3H 3H 3H 5H 5D 5S", "checki": "QC QC"}, "? ? ? ? ? ? ? ?"
    game = position("kowah", *seats, stock="*", rules={"copies": 5})
    wins = []
    for top in game.view(0).unseen:
        trial = position("kowah", *seats, stock=f"{top} *", rules={"copies": 5})
        trial.play("draw")
        wins.append(str(trial.legal_moves()[0]) == "claim")
    assert chance(game) == Fraction(sum(wins), len(wins)) == Fraction(3, 142)


def test_advice_is_in_the_points_in_force():
    seats = {"hand": "3H 3H 3H 5H 5D 5S", "checki": "QC QC"}, "? ? ? ? ? ? ? ?"
    usual, tenfold = (
        cardkit.advise(position("kowah", *seats, stock="*", rules=rules), rollouts=20).rows()[0]
        for rules in ({}, {"points": [10, 20, 30]})
    )
    for key in ("estimate", "low", "high"):
        assert tenfold[key] == pytest.approx(10 * usual[key])


# Bots


@pytest.mark.parametrize(("rules", "moves"), [({}, 98), ({"powers": {"10": "none"}}, 108)])
def test_median_length_against_a_separate_implementation(rules, moves):
    rows = cardkit.simulate("dwala", players=3, games=600, rules=rules).rows()
    assert median(row["moves"] for row in rows) == pytest.approx(moves, abs=4)


def test_go_lower_makes_a_few_games_in_a_hundred_stall():
    rows = cardkit.simulate("dwala", players=3, games=600, rules=LOWER).rows()
    assert 0.02 < sum(row["reason"] == "stalemate" for row in rows) / 600 < 0.06


@pytest.mark.slow
@pytest.mark.parametrize("power", only(["lower", "reverse"], kit_for("dwala").book.powers))
def test_the_strong_bot_stays_ahead_under_each_power(power):
    rules = {"powers": {"5": power, "10": power}}
    rows = cardkit.simulate("dwala", ["strong", "basic", "basic"], 80, rules=rules).rows()
    losers = Counter(row["loser"] for row in rows)
    assert losers[0] < min(losers[1], losers[2]) / 2


def test_with_three_copies_the_strong_bot_does_not_hold_out_for_two_winning_cards():
    hand = "3H 3H 3H 5H 5D 5S QC QC 9S"
    game = position("kowah", hand, "? ? ? ? ? ? ? ?", stock="*", rules={"copies": 3})
    assert cardkit.bot("kowah", "strong")(game.view(0), Random(1)).checki
