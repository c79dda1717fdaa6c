"""A lesson shows one step at a time, and each state of each step fits a phone."""

import pytest
from playwright.sync_api import expect

from cardkit.teaching import course
from tests.browser.helpers import open_notebook, refresh, run_in_lab
from tests.sweeping import usually_on
from tests.ui.learners import every_screen

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 664, "has_touch": True, "is_mobile": True}
# What is wrong with the page as it stands.
BACK_TO_THE_TOP = """async () => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = 0;
  await notebook.scrollToItem(0, "start");
}"""
FAULTS = """() => {
  const page = document.documentElement, faults = [];
  if (page.scrollHeight > 664) faults.push(`${page.scrollHeight - 664} px too tall`);
  if (page.scrollWidth > 390) faults.push("too wide");
  const things = ":is(.ck-task, .ck-dock > p, .ck-button, .ck-plate, .ck-heap, .ck-hand .ck-card)";
  for (const each of document.querySelectorAll(`main :is(${things}, button.ck-card, .ck-arrow)`)) {
    if (!each.checkVisibility() || each.closest(".ck-further")) continue;
    const box = each.getBoundingClientRect();
    const seen = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!each.contains(seen) || box.bottom > 664) faults.push(`covered: ${each.outerHTML}`);
    const isSmall = each.matches("a, button") && Math.min(box.width, box.height) < 43.5;
    if (isSmall) faults.push(`small: ${each.outerHTML}`);
  }
  return faults;
}"""
# Python draws every state far faster than a browser could be clicked into it.
TRY_EACH = f"""(stage, screens) => screens.flatMap((html) => {{
  stage.innerHTML = html;
  return ({FAULTS})().map((fault) => `${{fault.slice(0, 150)}}: ${{stage.innerText}}`);
}})"""


def on_show(page):
    return page.locator(".cardkit-step:visible")


@pytest.mark.parametrize("whole", course.featured_courses(), ids=lambda whole: whole.game)
def test_every_state_of_every_step_fits_a_phone_with_nothing_covered(new_page, url_to_fit, whole):
    page, faults = new_page(**PHONE), {}
    open_notebook(page, url_to_fit, whole.lessons[0].page)
    stage = on_show(page).locator(".ck-stage").element_handle()
    for id in (id for lesson in whole.lessons for id in lesson.steps if course.rules_of(id)):
        screens = every_screen(id)
        assert len(screens) > 8
        faults[id] = stage.evaluate(TRY_EACH, screens)
    worst = [f"{id} ({len(found)}): {min(found)!r}" for id, found in faults.items() if found]
    assert not worst, "\n".join(worst)


@usually_on("site")
def test_back_next_the_menu_and_the_address_all_choose_the_step(new_page, app_url):
    page = new_page(**PHONE)
    open_notebook(page, app_url, "dwala-1.ipynb#step-3")
    expect(on_show(page)).to_contain_text("from lowest to highest")
    page.get_by_role("link", name="Next", exact=True).dblclick()
    expect(on_show(page)).to_contain_text("as many cards as you can")
    refresh(page)
    expect(on_show(page)).to_contain_text("as many cards as you can")
    page.go_back()
    expect(on_show(page)).to_contain_text("from lowest to highest")
    page.get_by_role("link", name="Back", exact=True).click()
    expect(on_show(page)).to_contain_text("Play the lowest card")
    page.locator(".ck-lesson-bar summary").click()
    page.get_by_role("link", name="Step 6").click()
    expect(on_show(page)).to_contain_text("in two turns")
    expect(page.locator(".ck-echo")).to_have_count(0)
    assert page.evaluate(FAULTS) == []
    page.goto(page.url.replace("step-6", "step-60"))
    expect(on_show(page)).to_contain_text("Tap your 7")


def test_in_jupyterlab_a_lesson_reads_from_top_to_bottom(page, lab_url):
    page.set_viewport_size({"width": 1200, "height": 6000})
    run_in_lab(page, lab_url, "kowah-1.ipynb")
    expect(on_show(page)).to_have_count(len(course.lesson("kowah-1").steps))
    expect(page.locator(".ck-lesson-bar")).to_have_count(0)
    # Run All leaves JupyterLab heading for the last cell, and it would go back there mid-click.
    page.evaluate(BACK_TO_THE_TOP)
    on_show(page).first.get_by_role("button", name="Claim Q♣").click()
    expect(page.locator(".ck-reached")).to_have_text(["1"])
