"""A .py file in a teacher's folder makes its game a member of every page."""

import subprocess
import sys
from math import comb

import pytest

import cardkit
from cardkit import lab, lesson, pages
from cardkit.app.cli import main
from cardkit.app.made_pages import page_called
from cardkit.authoring.register import kit_for
from cardkit.teaching import own
from tests.ui.lesson.test_quizzes import links, shown, sit, stored
from tests.ui.pressing import press, text, tick_until_still, type_in

GAME = "wild-ones"


def test_the_home_page_and_the_rules_have_it(her_game):
    wanted = {f"{GAME}-{page}.ipynb" for page in ("game", "check", "experiments")}
    assert wanted <= set(links(shown(lesson.home())))
    assert all(map(page_called, wanted))
    title = kit_for(GAME).book.title
    assert text(shown(lab.Experiment(GAME)._panel)).startswith(title)
    rules = pages.Rules()._repr_markdown_()
    assert f'<h2 id="{GAME}">' in rules and "Sueca" in rules and "<wild>" not in rules


def test_its_check_is_passed_and_its_coach_states_each_rule(her_game):
    sit(check := shown(lesson.check(GAME)), right=8)
    assert "You passed!" in text(check) and f"progress:{GAME}/check" in dict(stored(check))
    table, said = shown(lesson.coach(GAME)), ""
    while table.game.turn is not None:
        press(table, "move", table.game.legal_moves()[0])
        tick_until_still(table)
        said += text(table)
    assert "Match the suit" in said and f"{GAME}-check.ipynb" in links(table)
    assert "what-if.ipynb" in table._board.what_if_link()


def test_it_has_a_rule_card_and_a_worksheet(her_game):
    type_in(printouts := shown(pages.Printouts()), {"game": GAME})
    assert "Draw only when you cannot play." in text(printouts)
    type_in(printouts, {"kind": "worksheet", f"{GAME} wild": "J"})
    assert text(printouts).count("May you") == 12 and "Js are wild." in text(printouts)


def test_its_numbers_and_choices_can_be_invented_and_shared(her_game):
    press(panel := shown(pages.Invent()._panel), "game", GAME)
    type_in(panel, {f"{GAME} hand_size": 3, f"{GAME} wild": "2"})
    assert "Each player gets 3 cards. 2s are wild." in text(panel)
    view = cardkit.loads(panel._variant.deal().code()).view(0)
    assert (len(view.hand), view.rules.wild) == (3, "2")
    with pytest.raises(cardkit.CardkitError, match="Choose from: 2, 8, j"):
        cardkit.simulate(GAME, rules={"wild": "K"})


@pytest.mark.parametrize("rule", [("{value}", 1, range(2, 5)), ("{n}", 2, [2]), ("Two", 2), 5])
def test_a_house_rule_of_the_wrong_shape_is_named(rule):
    with pytest.raises(cardkit.CardkitError, match="house_rules: Give size a sentence"):
        type("Odd", (cardkit.Hearts,), {"house_rules": {"size": rule}})()


def test_the_odds_of_a_deal_are_exact_or_refused(her_game):
    (row,) = cardkit.odds(GAME, rules={"hand_size": 7}).rows()
    assert row["question"] == "Are you dealt an Ace?"
    assert float(row["chance"]) == pytest.approx(1 - comb(48, 7) / comb(52, 7))
    press(frequency := shown(lab.Frequency(GAME)), "deal", 1000)
    tick_until_still(frequency)
    assert "holds the exact chance" in text(frequency)


@pytest.mark.parametrize(("game", "cards", "pack"), [("scopa", 3, 40), ("golf", 6, 52)])
def test_a_deal_that_cannot_be_counted_is_estimated(game, cards, pack):
    (row,) = cardkit.odds(game).rows()
    nearly = 1 - comb(pack - 4, cards) / comb(pack, cards)
    assert float(row["chance"]) == pytest.approx(nearly, abs=0.03) and not row["exact"]
    with pytest.raises(cardkit.CardkitError, match="no exact odds"):
        lab.Frequency(game)


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [("def deal(self, table):", "def deal(self, table)", 22), ("draw(table.pile)", "drew()", 24)],
)
def test_a_mistake_is_named_at_its_line_and_the_app_goes_on(her_game, right, wrong, line):
    her_game.write_text(her_game.read_text("utf-8").replace(right, wrong), "utf-16")
    (mistake,) = own.mistakes()
    assert f"line {line} of my game.py" in mistake
    assert "Learn Dwala" in text(shown(lesson.home())) and "Hearts" in repr(pages.Rules())


def test_the_commands_take_its_file(her_game, capsys):
    assert main(["check", str(her_game)]) == 0
    assert "no question on D1" in capsys.readouterr().out
    options = ["--games", "30", "--bots", "random", "--rule", "hand_size=2", "--cores", "2"]
    assert main(["simulate", str(her_game), *options]) == 0
    assert "30 games of Wild Ones" in capsys.readouterr().out


def test_the_home_page_opens_none_of_the_five():
    code = (
        "import sys, cardkit.ui.lesson as l; l.home(); print('cardkit.games.golf' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"
