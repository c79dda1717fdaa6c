"""Both courses, taken by clicking."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cardkit.authoring.register import kit_for
from cardkit.formats.resources import folder
from cardkit.teaching import course, exam, runner
from cardkit.teaching.attempt import KEY_PREFIX, read_attempt
from cardkit.teaching.exercise import CardsExercise
from cardkit.text.wording import tr
from tests.browser.clicking import STILL_WAITING, make_move, play_with_the_coach, press, until
from tests.browser.helpers import (
    DRAWER,
    follow,
    hurry,
    named,
    open_notebook,
    pages_at,
    scrolls_sideways,
    serious_axe_violations,
)

pytestmark = pytest.mark.slow

SMALL_TARGETS = """() =>
  [...document.querySelectorAll(".cardkit :is(a, button:not(.ck-word), summary), .ck-pages a")]
  .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML.slice(0, 100))"""


def settle(table):
    """Wait until it is the learner's turn again, or the step is over."""
    said = "[...table.querySelectorAll('.ck-dock *')].map((each) => each.textContent)"
    until(table, f"!{said}.some((words) => /{STILL_WAITING}/.test(words))")


def solve(step, exercise):
    settle(step)
    if isinstance(exercise, CardsExercise):
        for card in exercise.answers[0]:
            press(step, step.locator(f'[data-card="{card}"][aria-pressed="false"]').first)
        press(step, step.locator('[data-do="check"]'))
    else:
        if right := runner.right_option(exercise):
            press(step, right.say)
        for move in exercise.solution:
            settle(step)
            make_move(step, str(move))
    expect(step.locator(".ck-verdict")).to_contain_text(tr("Well done!"))


def on_show(page):
    return page.locator(".cardkit-step:visible")


def take_a_lesson(page, lesson):
    """Each step by the verdict's own button or, to reach an extra, by the bar's."""
    for number, id in enumerate(lesson.steps, start=1):
        expect(page.locator(".ck-lesson-bar b:visible")).to_contain_text(f"{number}. ")
        solve(on_show(page), course.exercise(id))
        if id in lesson.core[-1:] and lesson.extras:
            page.get_by_role("link", name=tr("Next"), exact=True).click()
        else:
            on_show(page).locator("a.ck-primary:visible").click()
    expect(page.locator(".ck-dots .ck-step-done")).to_have_count(len(lesson.steps))
    expect(page.locator(".ck-poster")).to_be_visible()


def pass_the_check(page, name):
    check = page.locator(".cardkit-quiz")
    press(check, check.locator('[data-do="start"]'))
    seed = read_attempt(page.evaluate(f"localStorage[{DRAWER} + '{KEY_PREFIX}{name}']")).seed
    for question in exam.paper(kit_for(name), seed):
        settle(check)
        press(check, question.options[question.answer])
        settle(check)
        press(check, check.locator('[data-do="next"]'))
    expect(check).to_contain_text(tr("You passed!"))


def check_page(page, base_url):
    """The page fits, and every link on it leads to one of our notebooks or to a step."""
    assert not scrolls_sideways(page)
    assert page.evaluate(SMALL_TARGETS) == []
    links = page.locator("a[href]:visible").evaluate_all("links => links.map(link => link.href)")
    for link in links:
        assert link.startswith(pages_at(base_url))
        address = urlsplit(link)
        path = folder("notebooks") / address.path.rpartition("/")[2]
        notebook = path.with_suffix(".ipynb").read_text("utf-8")
        assert not address.fragment or f'id=\\"{address.fragment}\\"' in notebook


@pytest.mark.parametrize(
    ("name", "server", "device"),
    [
        ("dwala", "site_url", {"width": 360, "height": 740, "color_scheme": "light"}),
        pytest.param(
            "kowah",
            "extension_url",
            {"color_scheme": "dark", "locale": "id-ID"},
            marks=pytest.mark.sweep,
        ),
    ],
)
def test_a_course_is_completed_by_clicking(request, new_page, name, server, device):
    if "locale" in device:
        request.getfixturevalue("indonesian")
    base_url, whole = request.getfixturevalue(server), course.course(name)
    page = new_page(reduced_motion="reduce", **device)
    open_notebook(hurry(page), base_url, "index.ipynb")
    follow(page, page.get_by_role("link", name=tr("Learn {game}", game=name.title())))
    for lesson in whole.lessons[:-1]:
        assert page.url.endswith(named(base_url, f"/{lesson.page}"))
        if whole.whole_game in lesson.steps:
            play_with_the_coach(page.locator(".cardkit-coach"), name)
        elif whole.check in lesson.steps:
            pass_the_check(page, name)
        else:
            take_a_lesson(page, lesson)
        check_page(page, base_url)
        if lesson is whole.lessons[0]:
            assert serious_axe_violations(page) == []
        following = whole.lessons[whole.lessons.index(lesson) + 1]
        onward = f'.cardkit-screen a[href="{following.page}"]:visible'
        follow(page, page.locator(named(base_url, onward)).first)
    assert page.url.endswith(named(base_url, f"/{whole.lessons[-1].page}"))
    follow(page, page.get_by_role("link", name="cardkit", exact=True))
    steps = len(whole.core)
    expect(page.get_by_role("region", name=name)).to_contain_text(
        re.compile(f"{steps} [a-z]+ {steps} ")
    )
    check_page(page, base_url)
    assert serious_axe_violations(page) == []


def test_progress_survives_tabs_travels_by_code_and_is_reset(new_page, voila_url):
    page = new_page(width=360, height=740)
    tab = page.context.new_page()
    open_notebook(page, voila_url, "dwala-1.ipynb")
    open_notebook(tab, voila_url, "dwala-1.ipynb#step-4")
    expect(page.locator(".cardkit-step button.ck-card").first).to_be_in_viewport(ratio=1)
    solve(on_show(page), course.exercise("dwala/last-card"))
    solve(on_show(tab), course.exercise("dwala/several-at-once"))
    expect(page.locator(".ck-menu .ck-reached")).to_have_text(["1", "4"])
    page.get_by_role("link", name="Next step").click()
    expect(on_show(page)).to_contain_text("Play the lowest card")

    open_notebook(page, voila_url, "index.ipynb")
    expect(page.get_by_role("region", name="Dwala")).to_contain_text("2 of 24 steps")
    home = page.locator(".cardkit-home")
    home.get_by_text("Move or reset").click()
    code = home.get_by_role("textbox", name="Your progress code").input_value()
    page.evaluate("localStorage['cardkit:kept:play:play.ipynb'] = localStorage.other = 'x'")
    press(home, "Reset for the next pupil")
    press(home, "Wipe them")
    expect(tab.locator(".ck-menu .ck-reached")).to_have_count(0)
    left = page.evaluate("Object.keys(localStorage)")
    assert [key for key in left if not key.endswith(("~", ":used"))] == ["other"]

    page.evaluate(f"localStorage[{DRAWER} + 'progress:dwala/ten'] = 'oops'")
    home.get_by_label("Paste a code").fill(code)
    press(home, "Add progress")
    expect(home).to_contain_text("Some saved progress could not be read")
    expect(tab.locator(".ck-menu .ck-reached")).to_have_text(["1", "4"])


def test_without_storage_a_lesson_says_so_and_still_works(page, voila_url):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    open_notebook(page, voila_url, "kowah-1.ipynb")
    expect(page.locator(".cardkit-trail")).to_contain_text("will not let cardkit save")
    solve(page.locator(".cardkit-step").first, course.exercise("kowah/last-card"))


def test_a_teacher_opens_a_file_and_a_pupil_follows_the_link(new_page, voila_url):
    page, file = new_page(), folder("seeds") / "kowah/exercises/checki.toml"
    open_notebook(page, voila_url, "exercise.ipynb")
    page.get_by_label("Open a file").set_input_files(file)
    expect(page.locator("textarea")).to_have_value(file.read_text("utf-8"))
    expect(page.locator(".ck-task")).to_contain_text("and call.")
    assert serious_axe_violations(page) == []
    pupil = new_page(width=360)
    pupil.goto(page.get_by_role("textbox", name="Link for your pupils").input_value())
    expect(pupil.locator(".ck-task")).to_contain_text("and call.")
    solve(pupil.locator(".cardkit-step"), course.exercise("kowah/checki"))
    assert not scrolls_sideways(pupil)
