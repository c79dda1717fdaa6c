"""The what-if lab in a real browser."""

import csv

import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser.clicking import make_move, press
from tests.browser.helpers import (
    open_notebook,
    scrolls_sideways,
    serious_axe_violations,
    wait_until_ready,
)
from tests.sweeping import usually_on

pytestmark = pytest.mark.slow


def test_from_the_editor_to_play_to_a_branch_to_a_link_to_a_second_browser(new_page, voila_url):
    page = new_page(width=360, height=740, reduced_motion="reduce")
    open_notebook(page, voila_url, "what-if.ipynb")
    editor, table = page.locator(".cardkit-editor"), page.locator(".cardkit-table")
    for name in ("The last two cards", "9 of hearts"):
        press(editor, name)
    assert serious_axe_violations(page) == []
    assert not scrolls_sideways(page)
    for name in ("Queen of clubs", "Play from here"):
        press(editor, name)

    make_move(table, "play 4S")
    expect(table.locator(".ck-prompt")).to_contain_text("Dwala King")
    for name in ("More", "Timeline", "One move back", "One move back"):
        press(table, name)
    make_move(table, "play AS")
    expect(table.locator(".ck-prompt")).to_contain_text("Your turn")
    expect(table.get_by_role("button", name="Switch to it")).to_be_visible()

    page.reload()
    wait_until_ready(page)
    expect(editor.get_by_role("button", name="Queen of clubs")).to_be_visible()
    for name in ("More", "Share"):
        press(table, name)
    link = table.get_by_label("Link to this game", exact=True).input_value()
    assert list(map(str, cardkit.loads(link).moves)) == ["play AS", "pickup"]

    friend = new_page(color_scheme="dark")
    friend.goto(link)
    wait_until_ready(friend)
    press(friend.locator(".cardkit-table"), "More")
    friend.get_by_role("link", name="What if?").last.click()
    editor = friend.locator(".cardkit-editor")
    gecko = editor.get_by_role("group", name="Gecko")
    expect(gecko.get_by_role("button", name="Ace of spades")).to_be_visible()  # seen picked up
    expect(gecko.get_by_role("button", name="Unknown card")).to_have_count(1)
    press(editor, "Show hidden cards")
    expect(gecko.get_by_role("button", name="Queen of clubs")).to_be_visible()

    press(editor, "Share")
    with friend.expect_download() as download:
        press(editor, "Download as a file")
    for name in ("Kowah", "A safe discard", "Open a file"):
        press(editor, name)
    editor.get_by_label("A scenario file").set_input_files(download.value.path())
    expect(gecko.get_by_role("button", name="Queen of clubs")).to_be_visible()


@usually_on("voila")
def test_an_experiment_is_set_up_run_stopped_charted_and_downloaded(new_page, app_url):
    page = new_page(width=360, height=740, color_scheme="dark")
    open_notebook(page, app_url, "what-if-rules.ipynb")
    experiment = page.locator(".cardkit-experiment").first
    press(experiment, "Change the settings")
    page.get_by_label("Games").select_option("20,000")
    page.locator("select[name$=' players']").first.select_option("3")
    page.get_by_role("button", name="Done").click()
    for name in ("House rule", "Play 20,000 games each", "Stop"):
        press(experiment, name)
    expect(experiment.get_by_role("img", name="Chart. The average number of moves")).to_be_visible()
    expect(experiment).to_contain_text("3 basic bots")
    assert serious_axe_violations(page) == []
    assert not scrolls_sideways(page)

    with page.expect_download() as download:
        press(experiment, "Download CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    expect(experiment).to_contain_text(f"Stopped after {len(rows) // 2:,} of")
    experiment.get_by_text("Open a game on the table").click()
    press(experiment, "Open: Setting A")
    expect(page.locator(".cardkit-table")).to_contain_text(f"Move 0 of {rows[0]['moves']}.")
