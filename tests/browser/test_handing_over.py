"""What is copied, printed or opened is what the page shows, and its words are true of it."""

import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser.clicking import press
from tests.browser.helpers import add_lag, hand, open_notebook, pasted
from tests.playing import position
from tests.sweeping import usually_on

pytestmark = pytest.mark.slow


def test_print_waits_for_the_number_that_was_just_typed(page, voila_url):
    add_lag(page, 300)
    page.add_init_script("print = () => (window.printed = document.querySelector('h2').innerText)")
    open_notebook(page, voila_url, "print.ipynb")
    page.get_by_role("combobox", name="Page").select_option("Worksheet")
    page.get_by_label("Number").fill("5")
    page.get_by_role("button", name="Print", exact=True).click()
    assert page.wait_for_function("window.printed").json_value() == "Dwala worksheet 5"
    page.get_by_label("Number").fill("five")
    expect(page.locator(".ck-sheet")).to_have_count(0)
    expect(page.get_by_role("button", name="Print", exact=True)).to_have_count(0)


def test_copy_waits_for_the_deal_that_was_just_typed(page, voila_url):
    add_lag(page, 300)
    open_notebook(page, voila_url, "teacher.ipynb")
    page.get_by_role("combobox", name="Send everyone").select_option("One deal of a game")
    page.get_by_label("Deal number").fill("12")
    page.get_by_role("button", name="Copy: Link").click()
    expect(page.get_by_role("button", name="Copy: Link")).to_have_text("Copied")
    assert cardkit.loads(pasted(page)).position()["seed"] == 12


def test_a_copy_that_typing_has_outdated_says_that_nothing_was_copied(page, voila_url):
    add_lag(page, 400)
    open_notebook(page, voila_url, "hand-in.ipynb")
    name = page.get_by_label("Your name or number")
    name.fill("Ana")
    page.get_by_role("button", name="Make my code").click()
    copy = page.get_by_role("button", name="Copy")
    expect(copy).to_be_visible()
    name.fill("Ana María")
    copy.click()
    expect(page.get_by_text("Nothing was copied")).to_be_in_viewport()


@usually_on("voila")
def test_a_link_opens_with_a_full_stop_after_it(page, app_url):
    game = position("dwala", "5H 6H", "8C KC")
    open_notebook(page, app_url, f"play.ipynb?game={game.code()}&seats=human,basic.")
    assert hand(page.locator(".cardkit-table")) == ["5H", "6H"]
    open_notebook(page, app_url, "dwala-1.ipynb#step-4.")
    expect(page.locator(".cardkit-step:visible")).to_contain_text("as many cards as you can")


def test_new_game_takes_a_downloaded_game_as_text_or_as_a_file(page, voila_url):
    text = 'game = "dwala"\n[[seats]]\nhand = "5H 6H"\n[[seats]]\nhand = "8C"\n'
    open_notebook(page, voila_url, "play.ipynb")
    table = page.locator(".cardkit-table")
    press(table, "New game")
    page.get_by_label("paste a shared game").fill(text)
    press(table, "Open it")
    assert hand(table) == ["5H", "6H"]

    def upload(size):
        content = text.replace("6H", "7H").ljust(size, "#").encode()
        file = {"name": "game.toml", "mimeType": "text/plain", "buffer": content}
        page.get_by_label("open a game’s file").set_input_files(file)

    press(table, "New game")
    upload(1_200_000)
    expect(table.get_by_role("alert").first).to_contain_text("too big")
    upload(999_000)
    assert hand(table) == ["5H", "7H"]


def test_nobody_is_called_you_among_people(page, voila_url):
    open_notebook(page, voila_url, "what-if.ipynb")
    editor = page.locator(".cardkit-editor")
    press(editor, "Players and rules")
    page.get_by_label("Against").select_option("people")
    page.get_by_role("button", name="Done").click()
    press(editor, "Play from here")
    expect(page.locator(".ck-prompt")).to_contain_text("Pass the device to Player 1")
