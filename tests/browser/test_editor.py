"""The position editor on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import press
from tests.browser.helpers import open_notebook, wait_until_ready


@pytest.mark.slow
def test_the_reason_is_in_view_at_the_edit_and_a_link_shows_what_was_built(new_page, voila_url):
    page = new_page(width=390, height=664, reduced_motion="reduce")
    open_notebook(page, voila_url, "what-if.ipynb")
    editor = page.locator(".cardkit-editor")
    for name in ("Kowah", "A safe discard", "Share"):
        press(editor, name)
    link = editor.get_by_label("Link to this position", exact=True).input_value()
    editor.locator('[data-key="0 checki/0"]').click()
    for name in ("Queen of clubs", "7 of hearts"):
        press(editor, editor.locator(".ck-picker").get_by_role("button", name=name, exact=True))
    reason = editor.get_by_role("paragraph").filter(has_text="Q♣ and 7♥ are not a pair")
    expect(reason).to_be_in_viewport(ratio=1)

    friend = new_page()
    friend.goto(link)
    wait_until_ready(friend)
    gecko = friend.get_by_role("group", name="Gecko")
    expect(gecko.get_by_role("button", name="9 of hearts")).to_have_count(2)
