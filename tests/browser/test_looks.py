"""Faults that no press would reveal, only a look."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import open_notebook


@pytest.mark.parametrize("name", ["play", "dwala-1"])
def test_names_and_their_labels_are_shown_whole_at_any_width(page, app_url, name):
    open_notebook(page, app_url, f"{name}.ipynb")
    words = page.locator('[data-players="3"] .ck-plate > :is(.ck-name, small)')
    expect(words).to_have_count(5)
    for width in (360, 700, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert words.evaluate_all("all => all.map(n => n.scrollWidth - n.clientWidth)") == [0] * 5
