"""Nothing typed, built or played is lost, and what was kept by a release goes on opening."""

import json
from pathlib import Path

import pytest

import cardkit
from cardkit import lab, lesson, pages
from tests.playing import position
from tests.ui.lab.test_editor import fill_in, hands, opened, put
from tests.ui.pressing import hello, press, reopened, text, tick_until_still, type_in

SLOTS = json.loads((Path(__file__).parents[2] / "samples" / "slots-1.json").read_text("utf-8"))
# For each sample: what opens it, and words that it must then show.
OPENERS = {
    "table 2": (pages.Play, ["Back to the new deal", "Player 2 is the Dwala King"]),
    "coached table 2": (lambda: lesson.coach("kowah"), ["You draw 6♦", "Stock · 103", "Collect"]),
    "step 2": (lambda: lesson.step("dwala/ten"), ["With the house rule", "You play 10♠"]),
    "cards step 1": (lambda: lesson.step("kowah/eight-cards"), ["Chosen: A♠", "Hint 2"]),
    "editor 2": (lambda: lab.Editor().children[0], ["Hand K K 6 6", "Hand ? ?"]),
    "experiment 1": (lambda: lab.Experiment("dwala").children[0], ["84.8 for “Usual rules”"]),
    "experiment 1 with a question": (
        lambda: lab.Experiment("dwala").children[0],
        ["pick-ups a game is 11.83 when Player 1 starts with 1 or more 2s and 10s"],
    ),
    "invent 1": (lambda: pages.Invent().children[0], ["Share Lowball", "D20 Go lower"]),
    "frequency 1": (lambda: lab.Frequency("dwala"), ["Yes in 44 of 100"]),
}


@pytest.mark.parametrize("name", SLOTS)
def test_each_version_of_what_a_panel_keeps_opens(name):
    make, words = OPENERS[name]
    panel = make()
    type_in(panel, SLOTS[name]["typed"])
    hello(panel, kept=SLOTS[name]["kept"])
    tick_until_still(panel)
    assert [each for each in words if each not in text(panel)] == []


@pytest.mark.parametrize("way_on", [[("move", "play AH"), ("undo", "")], [("resume", "")]])
def test_the_timeline_still_offers_a_finished_game_after_trying_again(way_on):
    game = position("dwala", "3H AH", "KC", moves=["play 3H", "play KC"])
    table, finished = cardkit.Table(game, bots={1: "basic"}), game.code()
    hello(table)
    press(table, "seek", 0 if len(way_on) == 2 else 1)
    for do, arg in way_on:
        press(table, do, arg)
    again = reopened(table, cardkit.Table(cardkit.Kowah()))
    press(again, "branch", 0)
    assert again.code == finished


def new_game(fields):
    table = pages.Play()
    hello(table)
    press(table, "drawer", "new")
    type_in(table, {f"form {name}": value for name, value in fields.items()})
    return table


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name 0": "Ana", "name 2": " ana "}, "Two players are called Ana"),
        ({"name 0": "Tiger", "name 1": "tiger"}, "Two players are called Tiger"),
        ({"name 1": "x" * 45}, "Seat 2: name"),
        ({"seed": "1,00"}, "Seed must be a whole number"),
    ],
)
def test_a_bad_field_is_refused_and_stays_in_its_box(fields, words):
    table = new_game(fields)
    code = table.code
    press(table, "apply")
    assert words in text(table) and table.code == code
    assert set(fields.values()) <= set(table._form.typed.values())


def test_a_seed_deals_once_and_the_button_says_so():
    table = new_game({"seed": "7,000"})
    assert "Deal seed 7,000" in text(table)
    press(table, "apply")
    assert table.game.position()["stock"] == cardkit.Dwala(3, seed=7000).position()["stock"]
    press(table, "drawer", "new")
    assert "Deal seed" not in text(table)


def test_the_editor_keeps_its_undos_and_its_rivals():
    editor, bench = opened(position("dwala", "5H 6H", "8C KC"))
    put(bench, "0 hand/0", "AS")
    press(bench, "form")
    fill_in(editor, {"against": "strong", "open": True})
    editor, bench = opened(kept=bench._keep())
    press(bench, "undo")
    assert hands(editor) == ["5H 6H", "8C KC"]
    press(bench, "play")
    table = editor.children[1]
    assert "strong bot" in text(table) and 'data-card="KC"' in table._frame["html"]


def test_another_position_takes_the_old_table_away():
    editor, bench = opened(position("dwala", "5H 6H", "8C KC"))
    press(bench, "play")
    assert len(editor.children) == 2
    press(bench, "shelf", "kowah")
    press(bench, "scenario", "A safe discard")
    assert len(editor.children) == 1


def test_you_may_be_a_seat_that_the_same_form_adds():
    editor, bench = opened(position("dwala", "5H 6H", "8C KC"))
    press(bench, "form")
    fill_in(editor, {"players": 4, "seat": 3})
    assert "Player 4 (you)" in text(bench)


def test_an_experiment_comes_back_with_its_prediction_and_its_very_games():
    first, second = (lab.Experiment("kowah", games=20) for _ in range(2))
    panel = first.children[0]
    hello(panel)
    press(panel, "form")
    fill_in(first, {"seed": 42})
    press(panel, "guess", "House rule")
    press(panel, "run")
    tick_until_still(panel)
    assert text(reopened(panel, second.children[0])) == text(panel)
    assert "You predicted “House rule”" in text(panel)
    assert second.results["House rule"].rows() == first.results["House rule"].rows()


def test_asking_to_reset_brings_its_buttons_into_view():
    home = lesson.home()
    hello(home)
    press(home, "reset", "ask")
    assert home._frame["once"]["scrollTo"] == ("reset buttons",) and not home._problem


def test_a_position_that_was_only_built_stays_on_the_list_when_the_gallery_is_pressed():
    hello(bench := lab.Editor()._bench)
    for do, arg in [("deal", ""), ("deal", "")]:
        was_own = bench._about().unfinished
        press(bench, do, arg)
        assert ("setAside" in bench._frame["once"]) == was_own
    assert was_own


def test_an_experiment_goes_on_from_about_where_a_refresh_found_it(monkeypatch):
    def experiment():
        return lab.Experiment("kowah", {"One": {"bots": "random"}}, games=1000)._results

    monkeypatch.setattr("cardkit.ui.lab.runs._BATCH", 30)
    hello(first := experiment())
    press(first, "run")
    while first._played < 100:
        first._receive(first, {"do": "tick", "frame": first._frame["number"]}, [])
    again = experiment()
    monkeypatch.setattr(again, "_tick", lambda: None)
    assert reopened(first, again)._running and again._played >= 0.95 * first._played


def test_an_experiment_and_an_invention_of_version_2_open():
    sample = Path(__file__).parents[2] / "samples" / "slots-2.json"
    slots = json.loads(sample.read_text("utf-8"))
    results = lab.Experiment("kowah", {"One": {"bots": "random"}}, games=20)._results
    hello(results, kept=slots["experiment 2"])
    assert results._played == 20
    hello(invent := pages.Invent()._panel, kept=slots["invent 2"])
    assert json.loads(invent._keep()) == json.loads(slots["invent 2"])
