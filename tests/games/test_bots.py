"""The built-in bots: legal everywhere, true to their definitions, and in order of strength."""

from functools import wraps
from random import Random

import pytest

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import joined, without
from cardkit.engine.chance import shuffled
from cardkit.games.kowah.hands import KINDS, HouseRules, checki_options
from cardkit.games.kowah.nearness import outline, spare, useful
from tests.benchmarks.strength import match
from tests.playing import CLASSES

LEVELS = ["random", "easy", "basic", "strong"]


def tables(game):
    """Every table size, with each house rule both on and off."""
    kit = kit_for(game)
    for number, players in enumerate([*kit.players] * (2 if game == "kowah" else 1)):
        fields = enumerate(kit.book.house_rules)
        yield players, {rule: bool((number + at) >> at % 3 & 1) for at, rule in fields}


def choice(level, position):
    game = cardkit.from_position(position)
    return str(cardkit.bot(position["game"], level)(game.view(0), Random(0)))


def dwala(mine, theirs, **more):
    return {"game": "dwala", "seats": [mine, theirs], **more}


def kowah(hand, pile=""):
    seats = [{"hand": hand}, {"hand": "? " * 8}]
    return {"game": "kowah", "seats": seats, "pile": pile, "stock": "*"}


@pytest.mark.parametrize("game", CLASSES)
@pytest.mark.parametrize("level", [*LEVELS[:-1], pytest.param("strong", marks=pytest.mark.slow)])
def test_a_bot_plays_legally_and_the_same_from_a_whole_view(game, level):
    bot = cardkit.bot(game, level)

    @wraps(bot)
    def checked(view, rng):
        assert view.seats  # a wrapped bot is a new bot, so it is owed the whole view
        move = bot(view, rng)
        assert move in view.legal_moves
        return move

    for players, rules in tables(game):
        quick, whole = (
            cardkit.simulate(game, [each] * 2 + ["basic"] * (players - 2), 1, players, rules)
            for each in (bot, checked)
        )
        seed = quick.rows()[0]["seed"]
        assert quick.game(seed).moves == whole.game(seed).moves


@pytest.mark.parametrize(
    ("game", "better", "worse", "deals"),
    [
        ("dwala", "strong", "basic", 60),
        ("dwala", "basic", "easy", 600),
        ("kowah", "strong", "basic", 700),
        ("kowah", "basic", "easy", 600),
        ("kowah", "easy", "random", 20),
    ],
)
@pytest.mark.slow
def test_each_level_beats_the_one_below(game, better, worse, deals):
    result, _ = match(game, better, worse, 2, deals)
    assert result.high < 0.5 if game == "dwala" else result.low > 0.5


@pytest.mark.parametrize("rules", [HouseRules(a, b) for a in (True, False) for b in (True, False)])
def test_an_outline_tells_what_the_cards_themselves_do(rules):
    rng, checkis = Random(1), 0
    for _ in range(300):
        first = rng.randrange(len(KINDS) - 9)  # few ranks, or a checki would never turn up
        nine = joined(shuffled(KINDS[first : first + 10] * 4, rng)[:9], ())
        for place, card in enumerate(nine):
            eight = without(nine, [card])
            near = useful(outline(eight, rules))
            assert (near == 8) == bool(checki_options(eight, rules))
            assert (place in spare(outline(nine, rules))) == (near == useful(outline(nine, rules)))
            checkis += near == 8
    assert checkis


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (dwala({"hand": "3C 6S 6H KD"}, {"hand": "4S"}, pile="5S"), "play 6S 6H"),
        (dwala({"hand": "3C AS", "up": "4D KD"}, {"hand": "4S"}, phase="swap"), "swap AS 4D"),
        (kowah("3H 3D 5S 5H 5D 7S 9H QC", pile="3S"), "take"),
        (kowah("3H 3D 5S 5H 5D 7S 7S QC", pile="9S"), "draw"),
    ],
)
def test_basic_keeps_to_its_definition(position, move):
    assert choice("basic", position) == move


def test_strong_trades_a_big_hand_for_an_empty_one():
    mine = {"hand": "3C 4C 5C 6C 8C 9C JH", "down": "?"}
    assert choice("strong", dwala(mine, {"up": "QS", "down": "?"})) == "play JH"


def test_strong_does_not_trade_a_small_hand_for_a_big_one():
    theirs = {"hand": "? " * 12, "down": "?"}
    assert choice("strong", dwala({"hand": "JH KS", "down": "?"}, theirs, pile="9S")) == "play KS"


def test_strong_plays_what_it_remembers_that_the_rival_cannot_beat():
    seats = {"hand": "3C 4C 5C 6C 9C AS", "down": "?"}, {"up": "4S", "down": "?"}
    moves = ["pickup", *(f"play {card}" for card in ["3C", "3D", "4C", "5D", "5C", "6D"])]
    position = dwala(*seats, pile="3D 5D 6D 7H", turn=1, moves=moves)  # which leaves them 7H
    assert choice("basic", position) == "play 6C"
    assert choice("strong", position) == "play 9C"


def test_strong_looks_ahead_to_a_sure_escape_that_its_reasons_alone_would_miss():
    assert choice("strong", dwala({"hand": "6D 9H JC"}, {"up": "8D JS"})) == "play 9H"


def test_strong_lays_the_five_cards_that_give_it_most_winning_cards():
    move = choice("strong", kowah("2H 2H 2D 2D 2S 8D 8D 8S 5S"))
    assert move == "discard 5S checki 2S 2H 2H 2D 2D"


def test_strong_does_not_call_on_a_dead_pair_but_basic_does():
    position = kowah("3H 3D 3S 5S 5H 5D 7S 7S 9H", pile="7S 7S")
    assert "checki" in choice("basic", position)
    assert choice("strong", position) == "discard 7S"
