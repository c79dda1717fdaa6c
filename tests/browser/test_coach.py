"""The coached games, played by clicking on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import make_move, press, wait_for_turn
from tests.browser.helpers import open_notebook, refresh, serious_axe_violations, sit_down
from tests.playing import position
from tests.ui.learners import coached_screens

pytestmark = pytest.mark.slow

MISFITS = """() => {
  const root = document.documentElement;
  const covered = [...document.querySelectorAll(".cardkit :is(button, a, .ck-speech p)")]
    .filter((each) => each.checkVisibility())
    .filter((each) => {
      const { x, y, width, height } = each.getClientRects()[0];
      const there = document.elementsFromPoint(x + width / 2, y + height / 2);
      return height && !each.contains(there.find((found) => !found.matches(".ck-echo")));
    });
  const over = [root.scrollHeight - innerHeight, root.scrollWidth - innerWidth];
  return [...over.filter((px) => px > 0), ...covered.map((each) => each.outerHTML.slice(0, 120))];
}"""
TRY_EACH = f"""(stage, screens) => screens.flatMap((html) => {{
  stage.innerHTML = html;
  return ({MISFITS})().map((fault) => `${{fault}}: ${{stage.innerText}}`);
}})"""


def phone(new_page):
    return new_page(width=390, height=664, reduced_motion="reduce")


@pytest.mark.parametrize("name", ["dwala", "kowah"])
def test_every_move_and_hint_fits_a_phone(new_page, url_to_fit, name):
    open_notebook(page := phone(new_page), url_to_fit, f"{name}-game.ipynb")
    expect(page.locator("h1")).to_have_count(1)
    read = page.locator("h1, .ck-speech, .ck-news, .ck-prompt").all_inner_texts()
    assert len(" ".join(read).split()) <= 30
    screens = [*coached_screens(name, slips=0), *coached_screens(name, slips=0.6)]
    assert page.locator(".cardkit-coach > .ck-stage").evaluate(TRY_EACH, screens) == []
    assert serious_axe_violations(page) == []


def test_the_header_is_one_row_on_a_narrow_phone(new_page, url_to_fit):
    page = new_page(width=360, height=640)
    open_notebook(page, url_to_fit, "kowah-game.ipynb")
    for width in 360, 345, 320:  # a scroll bar may take 15
        page.set_viewport_size({"width": width, "height": 640})
        assert page.locator(".site-header").bounding_box()["height"] == 44
        links = page.locator(".site-header a + a")
        assert links.evaluate_all("all => all.every(a => a.scrollWidth <= a.clientWidth)")


def test_a_slip_is_pointed_at_outlasts_a_refresh_and_is_undone(new_page, voila_url):
    page = phone(new_page)
    open_notebook(page, voila_url, "kowah-game.ipynb")
    table, speech = page.locator(".cardkit-coach"), page.locator(".ck-speech")
    make_move(table, "draw")
    make_move(table, "discard 7H")
    wait_for_turn(table)
    refresh(page)
    expect(speech).to_contain_text("You broke your only set")
    expect(table.locator(".ck-hand [data-pointed]")).to_have_count(2)
    press(table, speech.get_by_role("button", name="Undo"))
    expect(table.locator(".ck-hand .ck-card")).to_have_count(9)


def test_forced_turns_can_be_stopped_and_run_up_to_the_claim(new_page, voila_url):
    caller = {"hand": "3H 3H 3H 5H 5D 5S", "checki": "QC QC"}
    stock = "9S 9H 8S 8D 9D 9S 9H 8S QC 2S"
    game = position("kowah", caller, "AH 2H 4D 4H 6S 6H 7H 2D", stock=stock)
    table = sit_down(phone(new_page), voila_url, game, "human,basic")
    press(table, "Play my turns for me")
    press(table, "Stop")
    press(table, "Play my turns for me")
    expect(table.get_by_role("button", name="Claim Q♣")).to_be_visible()
