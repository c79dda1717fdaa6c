"""Practice, a lesson's last screen and the check, on a phone."""

import json

import pytest
from playwright.sync_api import expect

import cardkit
from cardkit import lesson
from cardkit.authoring.register import featured, kit_for
from cardkit.teaching import course, exam, questions
from tests.browser.clicking import press
from tests.browser.helpers import (
    follow,
    open_notebook,
    refresh,
    serious_axe_violations,
    wait_until_ready,
)
from tests.ui import pressing
from tests.ui.lesson.test_quizzes import answer, owing, shown, sit

pytestmark = pytest.mark.slow

# Puts each picture in the panel's place, and gives what is wrong with any that does not fit.
MISFITS = """(stage, pictures) => pictures.flatMap((html) => {
    stage.innerHTML = html;
    const page = document.documentElement, faults = [];
    if (page.scrollHeight > innerHeight) faults.push(`${page.scrollHeight} px high`);
    if (page.scrollWidth > innerWidth) faults.push(`${page.scrollWidth} px wide`);
    for (const each of stage.querySelectorAll(".ck-button, summary, select, .ck-hand .ck-card")) {
        if (!each.checkVisibility()) continue;
        const { x, y, width, height } = each.getBoundingClientRect();
        const isCard = each.matches(".ck-card");
        if (!isCard && Math.min(width, height) < 44) faults.push(`${each.innerText} is small`);
        const heights = isCard ? [y + height / 2] : [y + 2, y + height - 2];
        const tops = heights.map((down) => document.elementFromPoint(x + width / 2, down));
        if (!tops.every((top) => each.contains(top))) faults.push(`${each.innerText} is covered`);
    }
    return faults.length ? [`${faults}: ${stage.innerText.replace(/\\s+/g, " ")}`] : [];
})"""


@pytest.fixture
def phone(new_page):
    return new_page(width=390, height=664, has_touch=True)


def states(panel, rules, of_each=2):
    """Many questions on each rule: asked, answered rightly and answered wrongly."""
    for rule in questions.askable(panel._kit, rules):
        for seed in range(of_each):
            question = questions.find(panel._kit, rules, rule, seed)
            for chosen in (None, question.answer, int(not question.answer)):
                panel._pose(question, chosen)
                yield str(panel._face())


def misfits(page, pictures):
    return page.locator(".cardkit-quiz > .ck-stage").evaluate(MISFITS, list(pictures))


@pytest.mark.parametrize("game", featured())
def test_practice_fits_under_the_usual_rules_and_with_every_switch_changed(phone, url_to_fit, game):
    open_notebook(phone, url_to_fit, f"practice.ipynb?new={game}")
    assert serious_axe_violations(phone) == []
    kit = kit_for(game)
    for changes in ({}, {key: not getattr(kit.house_rules, key) for key in kit.book.house_rules}):
        practice = shown(lesson.practice(game, rules=changes))
        answer(practice, right=True)
        pictures = list(states(practice, practice._rules, of_each=4))
        pressing.press(practice, "form")
        assert misfits(phone, [*pictures, str(practice._face())]) == []


@pytest.mark.parametrize("game", featured())
def test_the_check_fits_with_any_score(phone, url_to_fit, game):
    open_notebook(phone, url_to_fit, f"{game}-check.ipynb")
    check = shown(lesson.check(game))
    pictures = [str(check._face())]
    for right in range(exam.SIZE + 1):
        sit(check, right)
        pictures.append(str(check._face()))
    pressing.press(check, "start")
    assert misfits(phone, [*pictures, *states(check, check._kit.house_rules)]) == []


@pytest.mark.parametrize("game", featured())
def test_a_lesson_s_last_screen_fits(phone, url_to_fit, game):
    open_notebook(phone, url_to_fit, f"{game}-1.ipynb#finish")
    lessons = [each for each in course.course(game).lessons if each.steps]
    pictures = [str(shown(lesson.review(each.notebook))._face()) for each in lessons]
    review = shown(lesson.review(f"{game}-1"), *map(owing, kit_for(game).book.rules))
    assert misfits(phone, [*pictures, *states(review, review._kit.house_rules)]) == []


def test_a_check_is_passed_by_clicking_through_a_miss_back_and_a_second_tab(phone, voila_url):
    open_notebook(phone, voila_url, "dwala-check.ipynb")
    panel = phone.locator(".cardkit-quiz")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Dwala check")
    press(panel, "Start")
    seed = json.loads(phone.evaluate("localStorage['cardkit:check:dwala']"))["seed"]
    first, *rest = exam.paper(kit_for("dwala"), seed)
    tab = phone.context.new_page()
    open_notebook(tab, voila_url, "dwala-check.ipynb")
    expect(tab.locator(".ck-task")).to_have_text(first.asked)

    panel.locator('[data-do="answer"]').nth(int(not first.answer)).dblclick()
    for page in (phone, tab):
        expect(page.locator(".ck-verdict")).to_contain_text("Not correct.")
    tab.goto("about:blank")
    assert serious_axe_violations(phone) == []
    follow(phone, phone.get_by_role("link", name="Learn this rule"))
    assert phone.url.endswith(
        course.step_for(first.game.kit.name, first.rule).replace("#", "?back=check#")
    )
    phone.go_back()
    wait_until_ready(phone)
    expect(phone.locator(".ck-verdict")).to_contain_text("Not correct.")

    for number, question in enumerate(rest):
        press(panel, "Next question")
        if number == 3:
            refresh(phone)
        expect(phone.locator(".ck-task")).to_have_text(question.asked)
        press(panel, question.options[question.answer])
    press(panel, "See your result")
    expect(panel.get_by_role("heading", name="You passed!")).to_be_visible()
    assert serious_axe_violations(phone) == []
    follow(phone, phone.get_by_role("link", name="Play Dwala"))
    expect(phone.locator(".ck-title")).to_contain_text("Dwala")
    open_notebook(phone, voila_url, "index.ipynb")
    expect(phone.get_by_role("region", name="Dwala")).to_contain_text("Check passed")


def test_a_link_to_practice_opens_what_it_names_whatever_was_kept(phone, voila_url):
    panel, title = phone.locator(".cardkit-quiz"), phone.get_by_role("heading", level=1)
    open_notebook(phone, voila_url, "practice.ipynb?new=dwala")
    press(panel, "Change what to practise")
    phone.get_by_label("Game").select_option("kowah")
    press(panel, "Done")
    press(panel, panel.locator('[data-do="answer"]').first)
    verdict = phone.locator(".ck-verdict").text_content()
    refresh(phone)
    expect(phone.locator(".ck-verdict")).to_have_text(verdict)
    code = cardkit.Kowah().code()
    for query, words in [
        ("new=kowah&rule=K3", "Kowah: Ones"),
        ("new=dwala", "Dwala: Practice"),
        (f"game={code}&rule=K2", "Kowah: Pack"),
        (f"game={code}&rule=K4", "Kowah: Deal"),
    ]:
        open_notebook(phone, voila_url, f"practice.ipynb?{query}")
        press(panel, panel.locator('[data-do="answer"]').first)
        expect(title).to_have_text(words)
    open_notebook(phone, voila_url, "practice.ipynb?new=kowah")
    expect(phone.locator(".ck-verdict")).to_have_text(verdict)
