"""The explaining is off a step's screen, and one press away."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import make_move
from tests.browser.helpers import (
    follow,
    open_notebook,
    refresh,
    scrolls_sideways,
    serious_axe_violations,
)
from tests.browser.test_site_code import Box

pytestmark = pytest.mark.slow

WHY_IT_MATTERS = "Only the top card counts."
ECHO_IS_COVERED = """(link) => {
    const { x, y } = link.getBoundingClientRect(), at = { clientX: x + 9, clientY: y + 9 };
    const how = { ...at, detail: 1, bubbles: true, cancelable: true };
    link.dispatchEvent(new MouseEvent("click", how));
    return document.elementFromPoint(at.clientX, at.clientY).matches(".ck-echo");
}"""


def test_why_shows_the_passage_and_leads_to_a_lesson_that_reads_and_prints(new_page, voila_url):
    page = new_page(width=390, height=664)
    open_notebook(page, voila_url, "dwala-1.ipynb#step-2")
    why, passage = page.get_by_role("link", name="Why?"), page.get_by_text(WHY_IT_MATTERS)
    assert WHY_IT_MATTERS not in page.locator("main").aria_snapshot() and not why.count()
    make_move(page.locator(".cardkit-step:visible"), "play 7S")
    assert why.evaluate(ECHO_IS_COVERED)
    expect(passage).to_be_visible()
    refresh(page)
    assert page.get_by_role("link", name="Back to the step").evaluate(ECHO_IS_COVERED)
    expect(page.get_by_text("Well done!", exact=True)).to_be_visible()
    page.go_forward()  # so the passage is not behind the step
    follow(page, page.get_by_role("link", name="Read the lesson"))
    expect(page.get_by_role("heading", name="2. Equal or higher")).to_be_in_viewport()
    expect(page.get_by_text("Refused. A 4 cannot go on a 7")).to_be_visible()
    assert not scrolls_sideways(page) and not serious_axe_violations(page)
    answer = page.get_by_text("You play 7♠.")
    expect(answer).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(answer).to_be_visible()
    code = page.locator(".source pre").first
    expect(code).to_have_css("white-space", "pre")
    page.emulate_media(media="print")
    expect(code).to_have_css("white-space", "pre-wrap")
    expect(page.get_by_text("We chose:").first).to_have_css("break-after", "avoid")


def test_on_a_site_the_code_can_be_changed_and_the_pictures_stay(page, site_url):
    open_notebook(page, site_url, "dwala-1.ipynb")
    page.locator(".ck-lesson-bar summary").click()
    follow(page, page.get_by_role("link", name="Read the lesson"))
    box = page.locator(".source", has_text='pile="7D"')
    box.get_by_role("textbox").press("ControlOrMeta+End")
    page.keyboard.insert_text('; Dwala.at({"Cy": "3S", "Di": "4S"}).explain("play 3S")')
    box.get_by_role("button", name="Run").click()
    expect(page.get_by_text("Di is the Dwala King")).to_be_visible()
    edited, later = Box(page, 3), Box(page, 5)
    outputs = page.locator(".source + .cell pre")
    edited.run("while True: pass", "Running")
    edited.click("Stop")
    later.run("print(Dwala.__name__)", "It ran.")
    edited.run('print("a"', "SyntaxError")
    expect(outputs).to_have_count(5)
    later.click("Start again")
    page.add_init_script("Worker.prototype.postMessage = () => {}")  # Python never arrives
    page.reload()
    expect(edited.said).to_contain_text("Your code is kept.")
    expect(outputs).to_have_count(5)
    edited.click("Start again")
    expect(outputs.nth(1)).to_contain_text("A 4 cannot go on a 7")
    later.run("1", "Waiting for Python to load.")
    expect(outputs).to_have_count(5)
    expect(page.locator(".ck-exercise img")).to_have_count(6)


def test_jupyterlab_shows_pictures_and_folded_answers_before_anything_is_run(page, lab_url):
    page.goto(f"{lab_url}lab/tree/index.ipynb?reset")
    page.get_by_role("link", name="Dwala 1: Which card fits?").first.click(timeout=60_000)
    step = page.locator(".ck-exercise").first
    expect(step.locator("img")).to_have_js_property("naturalWidth", 348)
    expect(step.get_by_text("You play 7♥.")).to_be_hidden()
    step.get_by_text("The answer").dispatch_event("click")
    expect(step.get_by_text("You play 7♥.")).not_to_have_js_property("offsetHeight", 0)
