"""The page for inventing a rule, and invented rules in every other form."""

import html
import re
from functools import partialmethod
from urllib.parse import parse_qs, urlsplit

import pytest

import cardkit
from cardkit import lab, lesson, pages
from cardkit.analysis.comparison import ComparisonJob
from cardkit.analysis.report_card import ReportJob, plans
from cardkit.engine.cards import RANKS
from cardkit.teaching.exercise import read_exercise
from cardkit.teaching.runner import solved
from cardkit.teaching.worksheets import worksheet
from cardkit.ui.invent import report
from tests.playing import inside
from tests.ui.pressing import APP, hello, press, reopened, text, tick_until_still, type_in

URL = "http://laptop/voila/render/invent.ipynb"
LOWER = "After a 7, the next card must be equal or lower."


@pytest.fixture
def panel(monkeypatch):
    monkeypatch.setattr(report, "plans", lambda *about, games: plans(*about, games=12))
    hello(panel := pages.Invent()._panel, url=URL, host=APP)
    press(panel, "power", "lower")
    type_in(panel, {"dwala name": "Low <b>ball"})
    return panel


def link_on(panel):
    return html.unescape(re.search('value="(http[^"]*)"', panel._frame["html"])[1])


def test_a_link_opens_on_a_table_with_the_variant_and_its_name(panel):
    press(panel, "tab", "share")
    assert "<b>ball" not in panel._frame["html"]
    hello(friend := pages.Invent()._panel, url=link_on(panel), host=APP)
    assert text(friend._shelf.held).startswith(f"Dwala: Low <b>ball {LOWER}")
    press(friend, "rank", "10")
    press(friend, "power", "none")
    again = reopened(friend, pages.Invent()._panel, url=URL)  # as from the home page's list
    assert again._variant.rules.powers == {"7": "lower", "10": "none", "2": "reset"}


def test_a_link_for_another_game_opens_on_it_and_keeps_what_was_invented(panel):
    link = re.search(r"\((invent.*?)\)", pages.Rules("kowah")._repr_markdown_())[1]
    url = URL.replace("invent.ipynb", link)
    press(panel, "tab", "share")
    later = reopened(panel, pages.Invent()._panel, url=url, newVisit=True)
    assert (later._variant.kit.name, later._tab) == ("kowah", "rule")
    press(later, "game", "dwala")
    assert LOWER in text(reopened(later, pages.Invent()._panel, url=url))  # a refresh


def test_a_game_under_way_is_not_replaced_until_asked(panel):
    press(panel, "play")
    press(table := panel._shelf.held, "move", "ready")
    press(panel, "tab", "rule")
    press(panel, "power", "skip")
    press(panel, "play")
    assert panel._shelf.held is table
    assert "before you changed the rules" in text(panel)
    press(panel, "deal")
    assert panel._shelf.held.game.view(0).rules.powers["7"] == "skip"


def test_choosing_the_other_game_plays_it_and_loses_neither(panel):
    def play(panel, name):
        for pressed in ("tab", "rule"), ("game", name), ("play",):
            press(panel, *pressed)
        assert text(panel._shelf.held).lower().startswith(name) and "before" not in text(panel)
        return panel._shelf.held

    press(dwala := play(panel, "dwala"), "move", "ready")
    tick_until_still(kowah := play(panel, "kowah"))
    press(kowah, "move", "draw")
    assert play(panel, "dwala").code == dwala.code
    assert play(reopened(panel, pages.Invent()._panel), "kowah").code == kowah.code


def test_a_game_under_way_takes_a_new_name(panel):
    press(panel, "play")
    press(table := panel._shelf.held, "move", "ready")
    type_in(panel, {"dwala name": "Limbo"})
    press(panel, "play")
    assert (text(table)[:12], len(table.game.moves)) == ("Dwala: Limbo", 1)


def test_a_report_card_survives_a_refresh_and_not_a_change_of_rule(panel):
    press(panel, "tab", "report")
    tick_until_still(panel)
    for mark in "Length", "Stalls", "Fair seats", "Skill":
        assert mark in text(panel)
    again = reopened(panel, pages.Invent()._panel)
    assert text(again) == text(panel)
    press(again, "power", "burn")
    press(again, "tab", "report")
    assert "The bots are playing" in text(again)


def test_a_report_card_goes_on_from_where_a_refresh_found_it(panel, monkeypatch):
    monkeypatch.setattr(ReportJob, "work", partialmethod(ReportJob.work, 0))  # a game at a time
    press(panel, "tab", "report")
    while panel._report.job.games[0] < 8:
        panel._tick()
    assert reopened(panel, pages.Invent()._panel)._report.job.games[0] >= 6


def findings(game, players, games, **rules):
    history = inside(game(**rules))
    job = ReportJob(*map(ComparisonJob, plans(history.kit, history.rules, players, games)))
    return {each.name: each for each in job.finish()}


def test_a_report_card_finds_just_what_has_changed():
    found = findings(cardkit.Kowah, 2, 60, points=[10, 20, 30])
    assert found["Points"].variant.value == pytest.approx(10 * found["Points"].usual.value)
    assert "scores more" in found.pop("Points").sentence
    for each in found.values():
        assert each.variant == each.usual
        assert "could be luck" in each.sentence


@pytest.mark.slow
def test_a_report_card_finds_stalls_and_unfair_seats():
    found = findings(cardkit.Dwala, 3, 600, powers={"7": "lower"})
    assert "stalls more often" in found["Stalls"].sentence
    assert found["Skill"].usual.low > 0.2
    one_long_turn = {"powers": dict.fromkeys(RANKS, "burn"), "play_again_after_burn": True}
    found = findings(cardkit.Dwala, 2, 40, red_jack_passes=False, **one_long_turn)
    assert "Player 1 does better than Player 2" in found["Fair seats"].sentence
    assert "shorter" in found["Length"].sentence


def test_cards_wear_their_signs_and_the_table_shows_the_direction():
    seats = [{"hand": "4C 7C 9C"}, {"hand": "5C 6C"}, {"hand": "5H 6H"}]
    rules = {"powers": {"4": "reverse", "7": "lower"}}
    game = cardkit.from_position({"game": "dwala", "seats": seats, "rules": rules})
    table = cardkit.Table(game, {1: "basic", 2: "basic"})
    labels = re.findall('aria-label="([^"]* of clubs[^"]*)"', table._frame["html"])
    assert labels == ["4 of clubs (Reverse)", "7 of clubs (Go lower)", "9 of clubs"]
    assert "Play goes clockwise" in text(table)
    press(table, "move", "play 4C")
    assert "Play goes anticlockwise" in text(table)


def test_new_game_offers_them_and_keeps_a_name_only_for_the_same_rules():
    game = cardkit.from_position(
        {"game": "kowah", "players": 2, "variant": "Rich", "rules": {"points": [5, 6, 7]}}
    )
    hello(play := pages.Play(), url=f"{URL}?game={game.code()}")
    for fields, title, points in [
        ({}, "Kowah: Rich\n", (5, 6, 7)),
        ({"form kowah points triple": 100, "form kowah copies": 6}, "Kowah\n", (5, 6, 100)),
    ]:
        press(play, "drawer", "new")
        type_in(play, fields)
        press(play, "apply")
        assert repr(play.game).startswith(title)
        assert play.game.view(0).rules.points == points


def test_the_editor_takes_them_and_says_when_the_pack_is_too_small():
    editor = lab.Editor(cardkit.Kowah(seed=1))
    for copies in 6, 3:
        press(bench := editor._panel, "form")
        type_in(bench, {"form rule copies": copies})
        press(bench, "apply")
        assert editor.game.view(0).stock_size == 30 * copies - 16


def test_the_link_maker_takes_them():
    hello(maker := pages.LinkMaker(), url=URL, host=APP)
    type_in(maker, {"target": "deal", "dwala powers 8": "invisible", "dwala hand_size": 5})
    game = cardkit.loads(parse_qs(urlsplit(link_on(maker)).query)["game"][0])
    assert (game.view(0).rules.powers["8"], len(game.view(0).hand)) == ("invisible", 5)
    type_in(maker, {"players": 5})
    assert "too big for 5 players" in text(maker)


def test_printouts_say_the_rule_in_force():
    type_in(printouts := pages.Printouts(), {"dwala powers 7": "lower"})
    assert f"D20 Go lower (house rule) {LOWER}" in text(printouts)
    game = inside(cardkit.Dwala(powers={"7": "lower"}))
    assert "D20" in {each.rule for n in range(9) for each in worksheet(game.kit, game.rules, n)}


@pytest.mark.parametrize("by_link", [False, True])
def test_the_coach_explains_the_rule_in_force(by_link):
    rules = {"powers": {"8": "lower"}, "hand_size": 4}
    coach = lesson.coach("dwala", rules=None if by_link else rules)
    hello(coach, url=f"{URL}?game={cardkit.Dwala(**rules).code()}" * by_link)
    coach = reopened(coach, lesson.coach("dwala"))
    assert len(coach.game.view(0).hand) == 4
    for move in ("ready", "play 8D"):
        press(coach, "move", move)
        tick_until_still(coach)
    assert str(coach._said.remark.words) == LOWER.replace("a 7", "an 8")


def test_an_exercise_can_teach_an_invented_rule():
    exercise = read_exercise("""
        game = "dwala"
        task = "Go lower."
        teaches = "D20"
        goal = { happens = "play" }
        solution = "play 4C"
        pile = "7S"
        seats = [{ hand = "4C 9C" }, { hand = "5C" }]
        [rules.powers]
        7 = "lower"
    """)
    assert list(map(str, exercise.start.legal)) == ["play 4C"]
    assert solved(exercise).moves
    assert "Go lower: choose a card" in text(cardkit.ui.lesson.opener.widget_for(exercise, None))
