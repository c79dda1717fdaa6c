import pytest
from playwright.sync_api import expect

from cardkit.text.wording import tr
from tests.browser.clicking import press
from tests.browser.helpers import (
    follow,
    hand,
    hurry,
    open_notebook,
    refresh,
    scrolls_sideways,
    serious_axe_violations,
    wait_until_ready,
)
from tests.browser.test_teacher import pages_on

pytestmark = pytest.mark.slow
LOWER = "After a 7, the next card must be equal or lower."


def tap(page, name, **options):
    panel = page.locator(".cardkit-invent")
    press(panel, panel.get_by_role("button", name=name, **options))


def test_from_inventing_a_rule_to_playing_its_link_in_a_second_browser(new_page, voila_url):
    page = new_page(390, 664)
    open_notebook(page, voila_url, "invent.ipynb")
    tap(page, "Go lower", exact=True)
    is_in_sight = """(field) => {
        const { left, bottom } = field.getBoundingClientRect();
        return document.elementFromPoint(left + 9, bottom - 9) === field;
    }"""
    assert page.get_by_label("Name your game").evaluate(is_in_sight)
    tap(page, "4: No power")
    tap(page, "Reverse", exact=True)
    page.get_by_label("Name your game").fill("Zoë’s <b> game")
    refresh(page)
    expect(page.locator(".ck-finding")).to_contain_text(LOWER)
    assert (serious_axe_violations(page), scrolls_sideways(page)) == ([], False)

    tap(page, "Play it")
    table = page.locator(".cardkit-table")
    expect(table.locator(".ck-title strong")).to_have_text("Dwala: Zoë’s <b> game")
    tap(page, "Report")
    expect(table).to_be_hidden()
    stalls = page.locator(".ck-mark", has_text="It stalls more often")
    expect(stalls).to_be_visible(timeout=120_000)
    assert (serious_axe_violations(page), scrolls_sideways(page)) == ([], False)
    tap(page, "Share")
    link = page.get_by_label("Link", exact=True).input_value()

    friend = hurry(new_page(390, 664, reduced_motion="reduce"))
    open_notebook(friend, voila_url, "invent.ipynb")
    tap(friend, "Skip", exact=True)
    friend.goto(link)
    wait_until_ready(friend)
    table = friend.locator(".cardkit-table")
    expect(table.locator(".ck-title")).to_contain_text("Zoë’s <b> game")
    expect(table.locator(".ck-title")).to_contain_text(LOWER)
    expect(table.locator(".ck-direction")).to_have_text("Play goes clockwise")
    press(table, table.get_by_role("button", name="Ready"))
    expect(table.locator(".ck-news")).to_contain_text("The game begins")
    cards = hand(table)
    refresh(friend)
    expect(table.locator(".ck-news")).to_contain_text("The game begins")
    assert hand(table) == cards
    tap(friend, "Rule", exact=True)
    expect(table).to_be_hidden()

    open_notebook(friend, voila_url, "invent.ipynb")
    expect(friend.locator(".ck-finding")).to_have_text("A 7 makes the next player miss a turn.")
    open_notebook(friend, voila_url, "index.ipynb")
    follow(friend, friend.get_by_role("link", name="A shared rule for Dwala: Zoë’s <b> game"))
    expect(friend.locator(".ck-finding")).to_contain_text(LOWER)


def test_the_rule_card_is_one_page_with_every_power_in_play(page, url_to_fit):
    open_notebook(page, url_to_fit, "invent.ipynb")
    powers = ["Reset", "Burn", "Go lower", "Invisible", "Skip", "Reverse"]
    for rank, power in zip("345678", powers, strict=True):
        tap(page, f"{rank}: {tr('No power')}")
        tap(page, tr(power), exact=True)
    page.get_by_label(tr("Name your game")).fill("W" * 40)
    page.get_by_text(tr("More to change")).click()
    page.get_by_label(tr("Cards in hand")).select_option("5")
    for box in page.get_by_role("checkbox").all():
        press(page.locator(".cardkit-invent"), box)
    tap(page, tr("Play it"))
    tap(page, tr("Share"))
    expect(page.locator(".ck-sheet")).to_contain_text(f"D23 {tr('Reverse')}")
    assert [pages_on(paper, page) for paper in ("A4", "Letter")] == [1, 1]
