"""Faults that no press would reveal, only a look."""

import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser.clicking import press
from tests.browser.helpers import open_notebook, sit_down
from tests.playing import position

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["play.ipynb", "dwala-1.ipynb#step-5"])
def test_names_and_their_labels_are_shown_whole_at_any_width(page, voila_url, name):
    open_notebook(page, voila_url, name)
    words = page.locator('[data-players="3"] .ck-plate > :is(.ck-name, small)')
    expect(words).to_have_count(5)
    for width in (360, 700, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert words.evaluate_all("all => all.map(n => n.scrollWidth - n.clientWidth)") == [0] * 5


# How far the prompt lies over the hand, and how far the hand is off the screen, in pixels.
HIDDEN = """table => {
    const box = (selector) => table.querySelector(selector).getBoundingClientRect();
    const hand = box(".ck-mine .ck-holdings"), dock = box(".ck-dock");
    return Math.max(0, hand.bottom - dock.top, -hand.top, hand.bottom - innerHeight);
}"""


def assert_hand_in_sight(table):
    table.page.wait_for_function(
        f"table => ({HIDDEN})(table) < 1", arg=table.element_handle(), timeout=5000
    )


@pytest.mark.parametrize("height", [664, 720])
def test_the_prompt_never_covers_the_hand_at_six_seats(new_page, voila_url, height):
    page = new_page(width=390, height=height, reduced_motion="reduce")
    table = sit_down(page, voila_url, cardkit.Dwala(6, seed=1))
    assert_hand_in_sight(table)
    expect(table.get_by_role("button", name="Ready")).to_be_in_viewport(ratio=1)


def test_try_again_from_here_brings_the_table_back_on_screen(new_page, voila_url):
    page = new_page(width=390, height=664, reduced_motion="reduce")
    game = position("dwala", "3H AH", "KC", moves=["play 3H", "play KC"])
    table = sit_down(page, voila_url, game, "human,basic")
    press(table, "Review")
    press(table, "Try again from here")
    assert_hand_in_sight(table)
    expect(table.locator(".ck-pile")).to_be_in_viewport(ratio=1)


def test_the_exercise_page_opens_on_its_editor(new_page, voila_url):
    page = new_page(width=1280, height=720)
    open_notebook(page, voila_url, "exercise.ipynb")
    expect(page.get_by_role("button", name="Check and try it")).to_be_in_viewport(ratio=1)
