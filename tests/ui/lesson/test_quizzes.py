"""A lesson's last screen, Practice and the check."""

import json
import re
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

import pytest

import cardkit
from cardkit import lesson, pages
from cardkit.authoring.register import featured, kit_for
from cardkit.teaching import course, owed, progress, questions
from cardkit.teaching.exam import PASS_MARK, SIZE
from cardkit.teaching.leaning import next_rule
from cardkit.teaching.owed import Standing
from cardkit.teaching.progress import Record
from tests.ui.pressing import APP, hello, press, reopened, sent, text, type_in

SAMPLES = json.loads((Path(__file__).parents[2] / "samples/questions-1.json").read_text("utf-8"))
PRACTICE = "http://laptop/voila/render/practice.ipynb"


def shown(panel, *entries, **page):
    hello(panel, host=APP, stored=dict(entries), **page)
    return panel


def stored(panel):
    return list(panel._browser.page.stored.items())


def owing(rule):
    return owed.entry(rule, Standing(True, 1))


def answer(panel, right):
    question = panel._question
    press(panel, "answer", question.answer if right else int(not question.answer))
    return question


def sit(check, right):
    """A whole attempt, with so many right. Gives the questions that were missed."""
    press(check, "start")
    asked = []
    for number in range(SIZE):
        asked.append(answer(check, number < right))
        press(check, "next")
    return asked[right:]


def links(panel):
    return re.findall('href="([^"]*)"', panel._frame["html"])


def lesson_of(step):
    return course.place_of(step)[0]


# Any question


def test_a_miss_is_wrong_is_explained_and_cannot_be_changed():
    practice = shown(lesson.practice("kowah"))
    question, stamp = practice._question, practice._frame["stamp"]
    assert question.explanation not in sent(practice) and "ck-primary" not in sent(practice)
    answer(practice, right=False)
    rule = kit_for("kowah").book.rules[question.rule]
    said = practice._frame["once"]["say"]
    assert said.startswith(f"Not correct. The answer is “{question.options[question.answer]}")
    assert question.explanation in said and rule.in_plain_words in said
    assert not re.search(r"\bK\d+\b", text(practice))
    assert links(practice) == [
        course.step_for(question.game.kit.name, question.rule).replace("#", "?back=practice#")
    ]
    answer(practice, right=True)
    practice._receive(practice, {"do": "next", "stamp": stamp}, [])  # the second of two taps
    assert "Not correct." in text(practice) and "0 of 1 right" in text(practice)
    assert practice._tracker.standings == {question.rule: Standing(True, 1)}


@pytest.mark.parametrize(
    "make", [lambda: lesson.review("dwala-1"), lesson.practice, lambda: lesson.check("dwala")]
)
def test_nonsense_from_the_browser_breaks_nothing(make):
    panel = shown(make(), owing("D6"))
    for do in ["next", "answer", "start", "answer", "word", "form", "apply", "cancel"]:
        for arg in ("", "-1", "99", "²", "<img src=x>"):
            press(panel, do, arg)
            assert "Something went wrong" not in text(panel) and "<img" not in sent(panel)
    assert panel._chosen is None and panel._question


@pytest.mark.parametrize("make", [lesson.practice, lesson.check])
def test_an_unknown_game_is_named(make):
    with pytest.raises(cardkit.CardkitError, match="snap"):
        make("snap")


# A lesson's last screen


def test_with_nothing_owed_no_question_is_found_and_the_steps_left_are_linked(monkeypatch):
    monkeypatch.setattr(questions, "find", None)
    core = course.lesson("dwala-1").core
    done = [progress.entry(step, Record(True)) for step in core]
    review = shown(lesson.review("dwala-1"), done[0], *done[2:], owing("K6"))
    assert links(review) == ["#step-2", "dwala-2.ipynb"] and "ck-festive" not in sent(review)
    shown(review, *done)
    assert links(review) == ["dwala-2.ipynb"] and "Lesson complete!" in text(review)


def test_an_owed_rule_comes_back_until_it_is_right_and_then_ticks_the_missed_step():
    missed = progress.entry("dwala/red-jack", Record(hints=1, fails=2))
    review = shown(lesson.review(lesson_of("dwala/red-jack").notebook), missed, owing("D17"))
    first = answer(review, right=False)
    press(review, "next")
    assert not review._tracker.is_done("dwala/red-jack")
    second = answer(review, right=True)
    assert first.rule == second.rule == "D17" and first.game.code() != second.game.code()
    assert review._tracker.progress == {"dwala/red-jack": Record(True, 1, 2)}
    press(review, "next")
    assert review._question is None and review._tracker.owed == []


@pytest.mark.parametrize("make", [lesson.practice, lambda: lesson.check("dwala")])
def test_a_missed_prediction_is_ticked_wherever_its_rule_is_got_right(make):
    missed = progress.entry("dwala/red-jack", Record(fails=1))
    press(quiz := shown(make(), missed, owing("D17")), "start")
    quiz._pose(questions.find(quiz._kit, quiz._kit.house_rules, "D17", 1))
    quiz._show()
    answer(quiz, right=True)
    assert quiz._tracker.record("dwala/red-jack") == Record(True, 0, 1)


@pytest.mark.parametrize("right", [True, False])
def test_a_refresh_keeps_the_last_screens_question_and_then_its_verdict(right):
    review = shown(lesson.review("dwala-3"), owing("D17"))
    for answered in False, True:
        again = shown(lesson.review("dwala-3"), *stored(review), kept=review._keep())
        assert (text(again), stored(again)) == (text(review), stored(review))
        assert ("orrect" in text(again)) == answered
        answer(review, right)
    later = shown(lesson.review("dwala-3"), *stored(review), kept=review._keep(), newVisit=True)
    assert "orrect" not in text(later) and bool(later._question) != right


def test_a_last_screen_of_version_1_opens():
    kept = json.loads((Path(__file__).parents[2] / "samples/steps-4.json").read_text("utf-8"))
    review = shown(lesson.review("dwala-3"), kept=json.dumps(kept["last screen 1"]))
    assert review._question.rule == "D17" and "orrect" in text(review)


@pytest.mark.parametrize(
    ("make", "page", "back"),
    [
        (lambda: lesson.check("dwala"), "dwala-check.ipynb", "dwala-check.ipynb"),
        (lesson.practice, "practice.ipynb", "practice.ipynb?new=dwala"),
        (lesson.practice, "practice.ipynb?rule=D14", "practice.ipynb?new=dwala&amp;rule=D14"),
    ],
)
def test_a_step_that_a_miss_led_to_leads_back(make, page, back):
    press(quiz := shown(make(), url=f"http://laptop/{page}"), "start")
    answer(quiz, right=False)
    url = "http://laptop/" + links(quiz)[0].replace("&amp;", "&")
    step = shown(lesson.step("dwala/last-card"), url=url)
    press(step, "move", "play 7H")
    assert links(step) == [back, "#why"]


def test_a_missed_step_that_gave_nothing_away_is_not_ticked_until_it_is_done():
    missed = progress.entry("kowah/pair", Record(fails=2))
    review = shown(lesson.review("kowah-1"), missed, owing("K6"))
    answer(review, right=True)
    press(review, "next")
    assert review._tracker.owed == [] and "5. A pair" in text(review)


def test_other_panels_bring_a_question_and_take_it_away_but_never_swap_it():
    review = shown(lesson.review("dwala-3"))
    question = shown(review, owing("D17"))._question
    assert shown(review, owing("D14"), owing("D17"))._question is question
    assert shown(review)._question is None
    answer(shown(review, owing("D14")), right=True)
    assert "Correct!" in text(shown(review, *stored(review)))


# Practice


def test_practice_leans_toward_what_is_owed_and_then_what_was_missed():
    standings = {"D6": Standing(True, 1), "D7": Standing(False, 1)}
    steps = {"dwala/red-jack": Record(True, 0, 1), "dwala/two": Record(True), "gone/x": Record()}
    rules, rng = ["D6", "D7", "D17", "D14"], Random(1)
    dwala = course.course("dwala")
    asked = Counter(next_rule(dwala, rules, standings, steps, rng) for _ in range(2000))
    assert asked["D6"] > 2 * max(asked["D7"], asked["D17"])
    assert min(asked["D7"], asked["D17"]) > 2 * asked["D14"] > 0


def test_practice_asks_this_learner_about_what_they_owe(monkeypatch):
    monkeypatch.setattr("cardkit.ui.lesson.practising.fresh_seed", count().__next__)
    first = [shown(lesson.practice(), owing("D17"))._question.rule for _ in range(60)]
    assert first.count("D17") >= 9  # 21 are expected, against 3 with no leaning


@pytest.mark.parametrize("game", featured())
def test_each_link_on_the_rules_page_opens_its_rule(game):
    found = re.findall(r'href="practice.ipynb([^"]*)"', pages.Rules(game)._repr_markdown_())
    urls = [PRACTICE + query.replace("&amp;", "&") for query in found]
    asked = [shown(lesson.practice(), url=url)._question.rule for url in urls]
    assert asked == list(kit_for(game).book.rules)


def test_a_link_brings_its_house_rules_and_a_bad_rule_is_named():
    code = cardkit.Kowah(exact_pair=False).code()
    practice = shown(lesson.practice(), url=f"{PRACTICE}?game={code}&rule=D6")
    assert 'Kowah has no questions on a rule "D6"' in text(practice)
    assert not practice._question.game.rules.exact_pair
    assert "Any two cards of a rank are a pair" in text(practice)


def test_a_choice_of_practice_and_its_verdict_come_back():
    practice = shown(lesson.practice())
    press(practice, "form")
    type_in(practice, {"form game": "kowah", "form rule": "K6", "form kowah exact_pair": False})
    press(practice, "apply")
    question = answer(practice, right=False)
    assert (question.rule, question.game.rules.exact_pair, links(practice)) == ("K6", False, [])
    again = reopened(practice, lesson.practice(), host=APP)
    assert text(again) == text(practice)
    press(again, "next")
    assert again._question.rule == "K6"


def test_practice_version_1_opens_and_a_damaged_one_is_reported():
    practice = shown(lesson.practice(), kept=SAMPLES["practice 1"])
    assert practice._question.rule == "D6" and practice._question.game.rules.ten_on_anything
    assert "2 of 3 right" in text(practice) and "Next question" in text(practice)
    damaged = shown(lesson.practice(), kept=SAMPLES["practice 1"].replace("D6", "K6"))
    assert "could not be opened" in text(damaged) and damaged._question


# The check


def test_the_pass_mark_passes_and_a_later_attempt_takes_nothing_away():
    check = shown(lesson.check("kowah"))
    missed = sit(check, PASS_MARK - 1)
    assert check._tracker.record("kowah/check") == Record(fails=1)
    ways = {
        course.step_for(each.game.kit.name, each.rule).replace("#", "?back=check#")
        for each in missed
    }
    assert ways <= set(links(check))
    assert missed[-1].rule in check._tracker.owed and "ck-festive" not in sent(check)
    assert sit(check, PASS_MARK)[-1].game.code() != missed[-1].game.code()
    assert "You passed!" in text(check) and "play.ipynb?new=kowah" in links(check)
    sit(check, 0)
    assert check._tracker.record("kowah/check") == Record(True, 0, 1)
    home = text(shown(lesson.home(), *stored(check)))
    assert home.count("Check passed") == 1 and "Play Kowah" in home and "Learn Dwala" in home


def test_a_second_tab_follows_the_attempt_and_cannot_answer_again():
    one = shown(lesson.check("dwala"))
    press(one, "start")
    other = shown(lesson.check("dwala"), *stored(one))
    assert "ck-word" not in other._frame["html"]
    answer(one, right=False)
    shown(other, *stored(one))
    answer(other, right=True)
    press(other, "start")
    assert text(other) == text(one) and stored(other) == stored(one)
    assert "Start" in text(shown(other))  # the device was reset for the next pupil


def test_the_check_goes_on_where_nothing_can_be_stored():
    check = shown(lesson.check("dwala"), storageWorks=False)
    press(check, "start")
    answer(check, right=False)
    assert "Not correct." in text(shown(check, storageWorks=False))


def test_an_attempt_of_version_1_opens_and_a_damaged_one_is_reported():
    check = shown(lesson.check("dwala"), ("check:dwala", SAMPLES["check 1"]))
    assert f"4 of {SIZE}" in text(check) and "2 right, 1 wrong" in sent(check)
    damaged = shown(lesson.check("dwala"), ("check:dwala", '{"version": 1, "marks": 3}'))
    assert "could not be opened" in text(damaged) and "Start" in text(damaged)
