"""Why a position cannot be played, in words that the editor can show as they are."""

import re
from random import Random

import pytest

import cardkit
from cardkit.engine.cards import write
from cardkit.games.kowah.hands import KINDS, HouseRules, checki_options
from tests.analysis.samples import dwala, kowah

SETS, EIGHT = "3H 3H 3D 5S 5H 5D", "2S 2H 4S 4H 6S 6H 8S 8H"
BEN = {"name": "Ben", "hand": EIGHT}
LOOSE = {"rules": {"exact_pair": False}}


def reason(game, *seats, **keys):
    with pytest.raises(cardkit.CardkitError) as refusal:
        game(*seats, **keys)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("hand", "checki", "keys", "words"),
    [
        (SETS, "QC 7H", {}, "Your checki: Q♣ and 7♥ are not a pair."),
        (EIGHT, "QC 7H", {}, "Q♣ and 7♥ are not a pair."),
        (SETS, "7S 7H", {}, "They must have the same rank and suit (K6)."),
        (SETS, "QC 7H", LOOSE, "not a pair. They must have the same rank (K6)."),
        (SETS, "QC", {}, "Your checki has 1 card, but needs 2 or 5"),
        ("8D 8D 8S", "2H 2H 2D 2D 2S", LOOSE, "has 5 cards, but needs 2 with these house rules"),
        ("8D 8D 8S", "2H 2H 2D 2D 7S", {}, "2♥ 2♥ 2♦ 2♦ and 7♠ are not all of one rank"),
        ("8D 8D 8S", "2H 2H 2H 2D 2S", {}, "do not hold two different pairs"),
        ("7S 7S 7S", "7H 7H 7D 7D 7S", {}, "7♠ 7♠ and 7♠ are not a set of another rank"),
        ("3H 3H 3D 5S 5H 9D", "QC QC", {}, "Your hand: 3♥ 3♥ 3♦ 5♠ 5♥ and 9♦ are not two sets"),
        (EIGHT, "QC QC", {}, "You have 10 cards, counting the checki. There must be 8, or 9"),
        (EIGHT, "", {"stock": ""}, "You are due to draw, but the stock is empty"),
        (EIGHT, "", {"claim_from": 1}, "it wins for nobody"),
        (SETS, "QC QC", {"claim_from": 1, "turn": 1, "pile": "QC"}, "You have a winning card"),
    ],
)
def test_kowah_says_what_is_wrong(hand, checki, keys, words):
    you = {"name": "You", "hand": hand, "checki": checki}
    assert words in reason(kowah, you, BEN, **{"stock": "*"} | keys)


@pytest.mark.parametrize(
    ("you", "keys", "words"),
    [
        ({"up": "3C"}, {"stock": "*"}, "Your hand cannot be empty while there are cards in the"),
        ({}, {}, "You have no cards, and so cannot have the turn"),
        ({"hand": "3C", "down": "3C"}, {}, "Your face-down cards: 3♣ is one copy too many"),
    ],
)
def test_dwala_says_what_is_wrong(you, keys, words):
    assert words in reason(dwala, {"name": "You"} | you, BEN, **keys)


def test_a_seat_without_a_usable_name_is_counted_in_words():
    assert reason(cardkit.Dwala, ["Ana", "x" * 45]).startswith("The second seat: name must be")


@pytest.mark.parametrize(("hand", "checki"), [("? ? ? ? ? ?", "QC QC"), (SETS, "? 7H")])
def test_no_reason_names_a_hidden_card(hand, checki):
    words = reason(kowah, BEN, {"hand": hand, "checki": checki}, stock="*")
    assert words.startswith("Player 2’s")
    assert not re.search("[♠♥♦♣]", words)


@pytest.mark.parametrize("exact_pair", [True, False])
def test_just_the_calls_that_the_rules_allow_are_accepted(exact_pair):
    rng, rules, verdicts = Random(1), HouseRules(exact_pair=exact_pair), set()
    few = [card for card in KINDS if card.rank in "37"] * 4
    for _ in range(600):
        eight = sorted(rng.sample(few, 8), key=lambda card: card.rank)
        size = rng.choice([2, 5])
        you = {"hand": write(eight[size:]), "checki": write(eight[:size])}
        allowed = tuple(sorted(eight[:size])) in checki_options(tuple(sorted(eight)), rules)
        verdicts.add(allowed)
        if allowed:
            assert kowah(you, BEN, stock="*", rules=rules._asdict()).view(0).checki
        else:
            assert "Player 1’s" in reason(kowah, you, BEN, stock="*", rules=rules._asdict())
    assert verdicts == {True, False}
