"""Faults that no press would reveal, only a look."""

import pytest
from playwright.sync_api import expect

from cardkit.ui.panel import Panel
from tests.browser.helpers import open_notebook

STYLES = """() => [...document.querySelectorAll(".cardkit, .cardkit *")].map((element) => {
    const { font, color, maxWidth, padding, position, flexDirection } = getComputedStyle(element);
    return [element.className, font, color, maxWidth, padding, position, flexDirection].join();
})"""


@pytest.mark.parametrize("name", ["what-if-luck", "exercise", "hand-in"])
def test_another_widgets_copy_of_the_shared_styles_changes_nothing(page, app_url, name):
    open_notebook(page, app_url, f"{name}.ipynb")
    expect(page.locator("[data-waiting]")).to_have_count(0)
    before = page.evaluate(STYLES)
    page.add_style_tag(content=Panel._css)
    assert len(before) > 10 and page.evaluate(STYLES) == before


@pytest.mark.parametrize("name", ["play", "dwala-1"])
def test_names_and_their_labels_are_shown_whole_at_any_width(page, app_url, name):
    open_notebook(page, app_url, f"{name}.ipynb")
    words = page.locator('[data-players="3"] .ck-plate > :is(.ck-name, small)')
    expect(words).to_have_count(5)
    for width in (360, 700, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert words.evaluate_all("all => all.map(n => n.scrollWidth - n.clientWidth)") == [0] * 5
