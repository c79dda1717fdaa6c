"""A step's hints and verdicts follow what has been played."""

import pytest

from cardkit import lesson
from cardkit.engine.resources import folder
from cardkit.teaching import course
from cardkit.teaching.exercise import read_exercise
from cardkit.ui.lesson.opener import widget_for
from tests.ui.pressing import APP, hello, press, text, tick_until_still

SAMPLE = (folder("seeds") / "sample-exercise.toml").read_text(encoding="utf-8")


def played(step, *moves, hints=0):
    hello(step, host=APP)
    if right := getattr(step, "_right", None):
        press(step, "guess", step._exercise.options.index(right))
    for move in moves:
        press(step, "move", move)
        tick_until_still(step)
    for stage in range(1, hints + 1):
        press(step, "hint", stage)
    return step


@pytest.mark.parametrize(
    ("id", "moves", "hint"),
    [
        ("kowah/turn", ["take"], "Look at 9♥."),
        ("kowah/first-call", ["take"], "Look at 3♥."),
        ("kowah/call-and-win", ["take", "discard KC checki 4S 4S 4H 4H 4D"], "Look at the stock."),
        ("dwala/big-hand", ["play 4S 4H"], "Look at 7♦ 7♣."),
        ("dwala/bag-of-tricks", ["play 2C", "play 5S 5H 5D 5C"], "Look at 10♥."),
        ("dwala/pick-up", ["play QS"], "Look at the pile."),
        ("dwala/escape", ["play 6S 6D", "play 10H", "play AD"], "Look at your face-down cards."),
        ("dwala/swap", ["swap KS 3D", "swap AH 5S"], "You do not need to choose a card now."),
    ],
)
def test_the_second_hint_is_the_authors_only_until_the_first_move(id, moves, hint):
    step, authored = played(lesson.step(id), *moves, hints=2), course.exercise(id).hint
    assert hint in text(step) and authored not in text(step)
    press(step, "again")
    press(step, "hint", 2)
    assert authored in text(step)


@pytest.mark.parametrize(
    ("id", "moves", "true", "false"),
    [
        ("kowah/first-call", ["take", "discard 3H"], "you did not call", "on the pile"),
        ("kowah/last-chance", ["draw"], "before you called", "Discard the"),
        ("kowah/best-wait", ["discard 5H checki 5D 5D"], "seen all four", "You hold every"),
        ("kowah/best-wait", ["discard 5H"], "began with all four", "You hold all four"),
        ("kowah/safe-call", ["discard 4H"], "both a call and a safe discard", "waiting for 7♦"),
        ("kowah/hold-the-door", ["discard 5S"], "You held two", "Two in your hand"),
    ],
)
def test_a_verdict_fits_the_try(id, moves, true, false):
    words = text(played(lesson.step(id), *moves))
    assert true in words and false not in words


def test_a_teachers_praise_for_a_king_is_not_given_to_an_ace():
    exercise = read_exercise(SAMPLE.replace("QC KH", "QC KH AS"))
    assert "beat your King" in text(played(widget_for(exercise), "play KH"))
    assert "Well done! You reached the goal." in text(played(widget_for(exercise), "play AS"))


def test_rules_are_quoted_as_this_table_plays_them():
    house = 'rules = { red_jack_passes = false }\nhouse_rule = "red_jack_passes"'
    exercise = read_exercise(SAMPLE.replace('"D6", "D9"', '"D17"') + house)
    step = played(widget_for(exercise), hints=1)
    assert "Red Jacks are plain Jacks." in text(step)
    press(step, "house_rule")
    assert "Without the house rule: a red Jack sends every hand" in text(step)


def test_the_right_cards_in_the_wrong_order_are_not_called_wrong_cards():
    row = 'choose_from = "3H 4H"\nanswers = "4H 3H"\nin_order = true'
    step = played(widget_for(read_exercise(f'game = "dwala"\nteaches = "D4"\ntask = "Go"\n{row}')))
    for do, arg in [("choose", 0), ("choose", 1), ("check", "")]:
        press(step, do, arg)
    assert "4♥ comes before 3♥." in text(step)
