"""Courses that began as drafts, and questions that were found, on a phone."""

import pytest
from playwright.sync_api import expect

from cardkit import lesson
from cardkit.authoring.register import MORE
from cardkit.teaching import course
from cardkit.teaching.exercise import TableExercise, read_exercise
from cardkit.ui.lesson.asked import QuestionStep
from tests.app.site.hosting import hosted
from tests.browser.clicking import press
from tests.browser.helpers import follow, open_notebook, serious_axe_violations
from tests.browser.test_one_screen import PHONE, TRY_EACH, on_show
from tests.browser.test_quizzes import misfits, states
from tests.own_games.ninety_nine import NinetyNine
from tests.sweeping import only
from tests.ui import pressing
from tests.ui.learners import buttons, opened
from tests.ui.lesson.test_quizzes import shown

pytestmark = pytest.mark.slow
LANGUAGES = ["english", "indonesian"]  # of which the second is the longer
WORDY = f"""
game = "ninety-nine"
task = "{NinetyNine.rulebook["N1"]} Suppose you play A♥. Which of these happens?"
choices = {[f"You bring the total to {n}" for n in range(17, 21)]}
answer = "You bring the total to 19"
seats = [{{ hand = "6H 6D AH" }}, {{ hand = "? ? ?" }}, {{ hand = "? 7D ?" }}]
stock = "*"
total = 11
turn = 2
moves = ["play 7D"]
"""


def screens(id):
    """As it is set, with a hint, and after each button and its solution."""
    step, exercise = opened(id), course.exercise(id)
    ways = [("hint", 1), *(each[:2] for each in buttons(step, "answer", "move"))]
    ways += [("move", *exercise.solution)] if isinstance(exercise, TableExercise) else []
    yield step._frame["html"]
    for way in ways:
        pressing.press(step := opened(id), *way)
        yield step._frame["html"]


@pytest.mark.parametrize("url_to_fit", only(["indonesian"], LANGUAGES), indirect=True)
def test_the_steps_and_questions_of_the_five_games_fit_a_phone(new_page, url_to_fit, registered):
    open_notebook(page := new_page(**PHONE), url_to_fit, "hearts-1.ipynb")
    assert serious_axe_violations(page) == []
    ids = course.exercise_ids(map(course.course, MORE))
    stage = on_show(page).locator(".ck-stage").element_handle()
    registered(NinetyNine)
    wordy = QuestionStep(read_exercise(WORDY), None)._frame["html"]
    faults = stage.evaluate(TRY_EACH, [wordy, *(each for id in ids for each in screens(id))])
    open_notebook(page, url_to_fit, "practice.ipynb?new=goofspiel")
    for game in MORE:
        practice = shown(lesson.practice(game))
        faults += misfits(page, states(practice, practice._rules, of_each=3))
    assert not faults, "\n".join(" ".join(each.split())[:150] for each in faults)


def test_a_teachers_game_is_learnt_on_her_site(new_page, their_site):
    with hosted(their_site) as host:
        open_notebook(page := new_page(**PHONE), host.url, "index.ipynb")
        follow(page, page.get_by_role("link", name="Learn Wild Ones"))
        press(on_show(page), "I have read it")
        page.get_by_role("link", name="Next step").click()
        expect(on_show(page)).to_contain_text("or play a <wild> card")
        open_notebook(page, host.url, "index.ipynb")
        expect(page.get_by_role("region", name="Wild Ones")).to_contain_text("1 of 6 steps")
        follow(page, page.get_by_role("link", name="The check").first)
        press(page.locator(".cardkit-quiz"), "Start")
        expect(page.locator(".cardkit-quiz")).to_contain_text("1 of 10")
