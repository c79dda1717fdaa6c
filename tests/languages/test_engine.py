"""The engine words everything in the current language, and stores nothing in it."""

import pickle
import re
from random import Random
from typing import ClassVar

import pytest

import cardkit
from cardkit import CardkitError, IllegalMove
from cardkit.authoring.register import featured, kit_for, kit_of
from cardkit.formats.house_rules import house_rules
from cardkit.formats.layout import Layout
from cardkit.formats.reading import read_toml, whole_number
from cardkit.formats.resources import folder
from cardkit.formats.scenario import to_toml
from cardkit.play.controls import Controls
from cardkit.play.figures import Figures
from cardkit.play.scene import Pick
from cardkit.play.scoring import Scoring
from cardkit.text.language import ENGLISH, speaking
from cardkit.text.wording import BOT_NAMES, shown_name
from tests.playing import inside, invented, position
from tests.pseudo import english_in


class Plain(cardkit.Game):
    """It has no words of its own, and moves cards in every way that has a plain telling."""

    seat_places: ClassVar = {"hand": "owner", "up": "everyone"}
    places: ClassVar = {"pile": "top"}

    def deal(self, table):
        table.deal(6)

    def allowed(self, table):
        return ["draw", *(("play", card) for card in table.hand[table.turn])]

    def do_draw(self, table):
        hand, up = table.hand[table.turn], table.up[table.turn]
        table.move(table.draw(hand), hand, table.hand[table.others[0]])
        table.move(table.draw(table.pile, 5), table.pile, up)
        table.move(up[0], up, table.pile)
        table.move(up[0], up, hand)
        table.points[table.turn] += 1
        table.next_turn()

    def do_play(self, table, card):
        table.move(card, table.hand[table.turn], table.pile)
        table.end(loser=table.turn)


def assert_no_english(*texts):
    assert any(texts)
    assert english_in(" ".join(map(str, texts))) == []


def raised(action, *arguments, **keys):
    with pytest.raises(CardkitError) as caught:
        action(*arguments, **keys)
    return str(caught.value)


@pytest.mark.parametrize("name", featured())
def test_a_rulebook_is_translated_under_any_house_rules(name, pseudo):
    kit, rng = kit_for(name), Random(1)
    book = kit.book
    texts = [book.title, book.about, *(each.label for each in book.house_rules.values())]
    for each in book.invented.values():
        texts += [each.name, each.about, *each.parts.values()]
    texts += [power.name for power in book.powers.values()]
    for _ in range(20):
        switches = {key: rng.random() < 0.5 for key in book.house_rules}
        rules = house_rules(kit, switches | invented(name, rng))
        texts += [
            *kit.book.changes(rules),
            *(sign.name for sign in Controls.of(kit).signs(rules).values()),
        ]
        for rule in kit.book_under(rules).rules.values():
            texts += [rule.name, rule.gist, rule.tradition, rule.ruling, rule.in_plain_words]
    assert_no_english(*texts)
    assert not re.search("[{}]", "".join(texts))


def test_one_kit_serves_one_language_after_another(pseudo):
    def texts(kit):
        named = (*Figures.of(kit).events.values(), *Figures.of(kit).hand_counts.values())
        return [
            kit.book.about,
            Scoring.of(kit).aim.meaning,
            Scoring.of(kit).score_name,
            *(each.name for each in named),
        ]

    for kit in map(kit_for, featured()):
        with speaking(ENGLISH):
            before = texts(kit)
        assert_no_english(*texts(kit))
        with speaking(ENGLISH):
            assert texts(kit) == before and all(map(english_in, before))


def test_a_rewritten_rule_keeps_its_author_s_words(pseudo):
    class Greedy(cardkit.Dwala):
        def cards_owed(self, *arguments):
            """Never draw."""
            return 0

    assert english_in(kit_of(Greedy).book.rules["D8"].tradition) == ["Never", "draw"]


def test_a_game_with_no_words_of_its_own_is_told_and_drawn(pseudo):
    game = inside(Plain(["Ana", "Ben"], seed=1))
    controls, texts = Controls.of(game.kit), [raised(game.play, f"play {game.table.stock.top}")]
    for move in "draw", "draw", f"play {game.view(0).hand[0]}":
        view = game.view(game.turn)
        for picked in (), (Pick("hand", view.hand[0]),):
            offers = controls.offers(view, picked, game.readers[game.turn])
            texts += [controls.prompt(view, picked), *(offer.label for offer in offers)]
        texts.append(raised(game.play, "draw 1"))
        game.play(move)
        texts += [event for seat in (0, 1) for event in game.events(-1, seat)]
    scene = game.scene(0)
    texts += [spot.label for spot in (*scene.middle, *scene.seats[0].spots)]
    texts += [scene.seats[0].note, game.ending(0), game.ending(1), Scoring.of(game.kit).aim.meaning]
    assert_no_english(
        *texts,
        Scoring.of(game.kit).score_name,
        *Layout.of(game.kit).drops({"points": [1, 1]}).values(),
    )


def test_a_place_of_somebody_s_own_keeps_its_name(indonesian):
    class Market(Plain):
        places: ClassVar = {"pile": "top", "old_market": "everyone"}

        def do_draw(self, table):
            table.draw(table.old_market, 5)

    game = Market(seed=1)
    assert str(game.play("draw")[0]) == "Dari dek ke old market: 5 kartu."
    labels = [spot.label for spot in inside(game).scene(0).middle]
    assert labels == ["Dek", "Tumpukan", "Old market"]


def test_a_refusal_and_its_rule_are_translated(pseudo):
    with pytest.raises(IllegalMove) as caught:
        position("dwala", "3H KS", "4H", pile="9D").play("play 3H")
    assert_no_english(caught.value)
    assert caught.value.rule == "D6"


@pytest.mark.parametrize("name", featured())
def test_a_scenario_is_shown_in_translation_and_stored_in_english(name, pseudo):
    def stored(game):
        return game.code(), to_toml(game.scenario()), game.position(), game.text(game.turn)

    for path in (folder("seeds") / name / "scenarios").iterdir():
        game = inside(cardkit.load(path))
        game.play(game.legal[0])
        assert_no_english(game.title, game.setting.question)
        with speaking(ENGLISH):
            same = inside(cardkit.load(path))
            same.play(same.legal[0])
            in_english = stored(same)
        assert stored(game) == stored(pickle.loads(pickle.dumps(game))) == in_english


def test_the_names_that_we_give_are_translated_and_others_are_not(pseudo):
    assert_no_english(*map(shown_name, ["You", "Player 2", *BOT_NAMES]))
    assert english_in(shown_name("Tigerlily")) == ["Tigerlily"]


@pytest.mark.parametrize(
    "text",
    [
        "a",
        "a =",
        'a = "b',
        'a = """b',
        "a = [1",
        "a = [\n1,\n2\nb = 1",
        "a = [\n1\n2]",
        "a = 1]",
        "a = {b = 1",
        "a = 1}",
        "a = [1 2]",
        'a = "b", "c"',
        'a = "b "c" d"',
        "a = 1/4",
        "a = 1\na = 2",
        'a = "\\q"',
        "a = " + "[" * 30,
        " ",
    ],
)
def test_a_slip_in_a_file_is_explained(text, pseudo):
    assert_no_english(raised(read_toml, text))


@pytest.mark.parametrize("text", ["", "?", "ck1-a-b-00000000", "ck9-a", "ckp1-a", "a-0123abcd"])
def test_a_bad_code_is_explained(text, pseudo):
    assert_no_english(raised(cardkit.loads, text))


@pytest.mark.parametrize(
    ("seat", "keys"),
    [
        ({"hand": "3H 3H"}, {}),
        ({"hand": "3H", "up": "1X"}, {}),
        ({"hand": "3H", "down": "*"}, {}),
        ({"hand": "3H", "z": ""}, {}),
        ({"hand": "3H"}, {"pile": "3H"}),
        ({"hand": "3H"}, {"stock": "? " * 60}),
        ({"hand": "3H"}, {"version": 9}),
    ],
)
def test_a_position_that_cannot_be_is_explained(seat, keys, pseudo):
    error = raised(position, "dwala", seat, "4H", **keys)
    assert_no_english(re.sub(r"\b(name|hand|up|down)(?=,|\.$)", "", error))


def test_a_missing_file_is_explained(pseudo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_no_english(raised(cardkit.load, "1"))


def test_a_number_may_be_typed_as_the_page_writes_it(indonesian):
    assert [whole_number("n", each, range(10**4)) for each in ("1.000", "1,000")] == [1000, 1000]
    assert "bilangan bulat" in raised(whole_number, "n", "1.5", range(10**4))
    with speaking(ENGLISH):
        assert "whole number" in raised(whole_number, "n", "1.000", range(10**4))
