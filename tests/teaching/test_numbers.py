"""Questions whose answer is a number or a choice."""

import json
from pathlib import Path

import pytest

from cardkit import CardkitError
from cardkit.teaching import numbers
from cardkit.teaching.exercise import read_exercise
from cardkit.teaching.report import report
from cardkit.ui.lesson.opener import widget_for
from tests.ui.pressing import APP, hello, press, sent, text

HEAD = 'game = "dwala"\nteaches = "D6"\ntask = "What is it?"\n'


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "5/13",
            "0.385",
            "38.5%",
            " 5 / 13 ",
            ".385",
            "0,385",
            "38,5 %",
            "38.5 per cent",
            "10/26",
        ),
        *("5 out of 13", "5 in 13", "５／１３", "5⁄13", "= 0.38", "0.385.", "3.85e-1", "38.5\xa0%"),
    ],
)
def test_every_way_of_writing_a_number_is_alike(typed):
    assert numbers.wanted("5/13", "").accepts(typed)
    assert not numbers.wanted("6/13", "").accepts(typed)


@pytest.mark.parametrize(
    ("answer", "tolerance", "right", "wrong"),
    [
        ("9", "", "18/2", "9.001"),
        ("1/1118", "", "0.089%", "0"),
        ("40%", "1%", "0.41", "0.4101"),
        ("1.5", "0", "1½", "11/2"),
        ("-2", "", "−2", "2"),
        ("1234567", "", "1,234,567", "1.234567"),
    ],
)
def test_the_tolerance_is_kept_to(answer, tolerance, right, wrong):
    wanted = numbers.wanted(answer, tolerance)
    assert (wanted.accepts(right), wanted.accepts(wrong)) == (True, False)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type a number first"),
        ("5/", "is not a number"),
        ("five", "is not a number"),
        ("0.3.8", "is not a number"),
        ("9" * 5000, "is not a number"),
        ("5/0", "divides by 0"),
        ("1,118", "could mean 1118 or 1.118"),
        ("38.5", "put % after it"),
    ],
    ids=lambda each: each[:20],
)
def test_what_is_no_answer_is_named_and_is_not_marked_wrong(typed, cause):
    step = widget_for(read_exercise(HEAD + 'answer = "5/13"'))
    press(step, "answer", typed)
    assert cause in text(step) and "Not correct" not in text(step)


def test_a_number_is_asked_with_its_tolerance_and_the_answer_stays_back():
    step = widget_for(read_exercise(HEAD + 'answer = "5/13"\nif_missed = "Count <b>again."'))
    assert "within 0.005" in text(step) and "5/13" not in sent(step)
    press(step, "answer", "0.5")
    assert "“0.5” is not the answer. Count <b>again." in text(step) and "5/13" not in sent(step)
    press(step, "again")
    press(step, "answer", "38.5%")
    assert "Well done! The answer is 5/13." in text(step)


def test_a_choice_is_marked_and_kept_hints_come_back():
    sample = json.loads((Path(__file__).parents[1] / "samples/steps-3.json").read_text("utf-8"))
    step = widget_for(read_exercise(HEAD + 'choices = ["Yes", "No"]\nanswer = "no"'))
    hello(step, kept=json.dumps(sample["question step 1"]))
    assert "Show me" in text(step)
    for pressed, said in [(7, "Choose an answer"), (0, "Not correct"), (1, "Not correct")]:
        press(step, "answer", pressed)
        assert said in text(step)
    press(step, "again")
    press(step, "answer", 1)
    assert "Well done!" in text(step)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('choices = ["a", "b"]', "answer is missing"),
        ('answer = "lots"', 'answer: "lots" is not a number'),
        ("answer = true", "answer must be text"),
        ("answer = nan", "is not a number"),
        ('answer = 1\ntolerance = "a bit"', "tolerance: "),
        ('answer = "c"\nchoices = ["a", "b"]', 'Unknown choice "c"'),
        ('answer = "a"\nchoices = ["a", "A"]', "all different"),
        ("answer = 1\nchoices = [1, 2]\ntolerance = 1", "cannot go with choices"),
        ('answer = 1\nsolution = ["ready"]', "cannot go with answer"),
        ('answer = 1\nshow = "3H"\nplayers = 2', "not both"),
        ('answer = "3H"\nchoose_from = "3H 4H"', "cannot go with choose_from"),
    ],
)
def test_an_authors_mistake_is_named(keys, message):
    with pytest.raises(CardkitError, match=message):
        read_exercise(HEAD + keys)


def test_a_question_need_not_be_about_a_rule_and_then_its_hint_is_its_own():
    step = widget_for(
        read_exercise('game = "dwala"\ntask = "Half of 4?"\nanswer = 2\nhint = "Share."')
    )
    hello(step, host=APP)
    press(step, "hint", 1)
    assert "Share." in text(step)
    press(step, "read")
    assert "Close" in text(step) and "Practise" not in text(step)


def test_an_author_is_told_of_missing_quotes_and_of_a_tolerance_that_takes_anything():
    with pytest.raises(CardkitError, match="a fraction or a percentage needs quotation marks"):
        read_exercise(HEAD + "answer = 5/13")
    assert "even 0 counts" in report(read_exercise(HEAD + 'answer = "5/13"\ntolerance = 1'))[-1]
