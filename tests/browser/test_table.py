"""The table in a real browser, under Voila and in JupyterLab."""

from random import Random

import pytest
from playwright.sync_api import expect

import cardkit
from tests.browser.clicking import make_move, press, speed_up, wait_for_turn
from tests.browser.helpers import (
    hurry,
    kept_game,
    open_notebook,
    pasted,
    run_in_lab,
    scrolls_sideways,
    serious_axe_violations,
    sit_down,
    wait_until_ready,
)
from tests.playing import play_on, position
from tests.sweeping import usually_on


def test_a_whole_game_of_kowah_by_clicking_on_a_phone(new_page, voila_url):
    page = new_page(width=360, height=740, reduced_motion="reduce")
    table = sit_down(hurry(page), voila_url, cardkit.Kowah(2, seed=3))
    while (game := kept_game(page)).turn is not None:
        make_move(table, str(cardkit.bot("kowah", "basic")(game.view(0), Random(1))))
        wait_for_turn(table)
    assert any(move.checki for move in game.moves)
    expect(table.locator(".ck-prompt")).to_contain_text(f"a {game.outcome.reason} game")
    assert serious_axe_violations(page) == []
    press(table, "Next deal")
    assert kept_game(page).scores == game.scores


def test_a_whole_game_of_dwala_by_clicking(page, voila_url):
    table = sit_down(hurry(page), voila_url, cardkit.Dwala(2, seed=16))
    speed_up(table)
    while (game := kept_game(page)).turn is not None:
        make_move(table, str(cardkit.bot("dwala", "basic")(game.view(0), Random(1))))
        wait_for_turn(table)
    assert {"swap", "play", "flip", "pickup"} <= {move.kind for move in game.moves}
    expect(table.locator(".ck-prompt")).to_contain_text("the Dwala King")


@pytest.mark.slow
def test_a_whole_game_by_keyboard_alone(new_page, voila_url):
    page = new_page(reduced_motion="reduce")
    table = sit_down(page, voila_url, cardkit.Kowah(2, seed=22))

    def tab_to_and_press(selector):
        for _ in range(40):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                frame = table.get_attribute("data-frame")
                page.keyboard.press("Enter")
                expect(table).not_to_have_attribute("data-frame", frame)
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    for key in ("more", "drawer speed", "pace fast", "more"):
        tab_to_and_press(f'[data-key="{key}"]')
    while (game := kept_game(page)).turn is not None:
        move = cardkit.bot("kowah", "basic")(game.view(0), Random(1))
        if move.cards and len(game.legal_moves()) > 1:
            tab_to_and_press(f'.ck-hand [data-card="{move.cards[0]}"]')
        tab_to_and_press(f'[data-arg="{move}"]')
        wait_for_turn(table)
        assert table.evaluate("root => root.contains(document.activeElement)"), "focus survives"
    expect(table.locator("[aria-live]")).to_contain_text("(K12)")


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_ten_seats_and_thirty_cards_fit_a_phone(new_page, voila_url, scheme):
    other = {"name": "A rather long name indeed", "hand": "? ?", "up": "? ? ?", "down": "? ?"}
    game = position("dwala", other | {"hand": "3C " + "? " * 29}, *[other] * 9, pile="9S")
    page = new_page(width=360, height=740, color_scheme=scheme)
    table = sit_down(page, voila_url, game)
    press(table, table.get_by_role("button", name="3 of clubs").first)
    expect(table.locator(".ck-refusal")).to_be_in_viewport()
    press(table, "More")
    for drawer in ("Memory aid", "Share", "Timeline", "Rules"):
        press(table, drawer)
        assert not scrolls_sideways(page)
    boxes = table.locator("button").evaluate_all(
        "all => all.map(b => [b.offsetWidth, b.offsetHeight])"
    )
    assert len(boxes) > 40
    assert min(map(min, boxes)) >= 44
    assert serious_axe_violations(page) == []


@pytest.mark.slow
@pytest.mark.parametrize(("motion", "flying"), [("no-preference", 5), ("reduce", 0)])
def test_cards_fly_unless_motion_is_reduced(new_page, voila_url, motion, flying):
    page = new_page(reduced_motion=motion)
    table = sit_down(page, voila_url, position("dwala", "JH 3H 4H", "5C 6C"))
    table.locator(".ck-flights").evaluate(
        """layer => {
            window.flown = 0;
            const count = (changes) => changes.forEach((c) => (flown += c.addedNodes.length));
            new MutationObserver(count).observe(layer, { childList: true });
        }"""
    )
    make_move(table, "play JH")
    assert page.evaluate("flown") == flying  # the Jack, and two hands of two


@pytest.mark.slow
def test_setting_up_for_two_people_and_coming_back_after_a_refresh(page, voila_url):
    messages = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: messages.append(str(data))))
    open_notebook(page, voila_url, "play.ipynb")
    table = page.locator(".cardkit-table")
    press(table, "New game")
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Seat 1", exact=True).fill("Ana")
    page.get_by_label("Seat 2 is played by").select_option("a person")
    page.get_by_label("10 on anything").check()
    page.get_by_label("Seed").fill("7")
    assert serious_axe_violations(page) == []
    messages.clear()
    page.get_by_role("button", name="Deal seed 7").click()
    press(table, "I am Ana: show my cards")
    make_move(table, "ready")
    game = cardkit.Dwala(["Ana", "Player 2"], seed=7, ten_on_anything=True)
    game.play("ready")
    assert kept_game(page).code() == game.code()
    names = [[f"hand {card} 0" for card in game.view(seat).hand] for seat in (0, 1)]
    assert all(name in "".join(messages) for name in names[0])
    assert not any(name in "".join(messages) for name in names[1])
    page.reload()
    wait_until_ready(page)
    press(table, "I am Player 2: show my cards")
    expect(table.locator(f'[data-arg="{names[1][0]}"]')).to_be_visible()


@pytest.mark.slow
@usually_on("voila")
def test_a_link_is_copied_without_the_clipboard_api_and_opens_elsewhere(new_page, app_url):
    game = play_on(cardkit.Kowah(2, seed=4), until=lambda game: len(game.moves) == 4)
    page = new_page()
    table = sit_down(page, app_url, game)
    press(table, "More")
    press(table, "Share")
    page.evaluate("delete Navigator.prototype.clipboard")
    table.get_by_role("button", name="Copy: Link").click()
    friend = new_page()
    friend.goto(pasted(page))
    wait_until_ready(friend)
    expect(friend.locator(".ck-prompt")).to_be_visible()
    assert kept_game(friend).code() == game.code()
    with page.expect_download() as download:
        press(table, "Download as a file")
    assert cardkit.load(download.value.path()).code() == game.code()


@pytest.mark.slow
def test_moves_in_jupyterlab(page, lab_url):
    run_in_lab(page, lab_url, "play.ipynb")
    table = page.locator(".cardkit-table")
    press(table, table.locator(".ck-hand button").first)
    press(table, table.locator(".ck-mine .ck-laid button").first, key="Enter")
    press(table, table.locator('[data-do="move"]'))
    expect(table.locator(".ck-news")).to_contain_text("You swap")
    make_move(table, "ready")
    expect(table.locator(".ck-news")).to_contain_text("The game begins")


@pytest.mark.slow
def test_in_jupyterlab_keys_pressed_on_a_table_are_not_shortcuts(page, lab_url):
    run_in_lab(page, lab_url, "play.ipynb")
    table, cells = page.locator(".cardkit-table"), page.locator(".jp-Cell")
    expect(table).not_to_have_attribute("data-waiting", "")
    count = cells.count()
    for target in (table.locator(".ck-hand button").first, table.locator(".ck-news")):
        target.click()
        expect(table).not_to_have_attribute("data-waiting", "")
        page.keyboard.type("dd")
    press(table, "More")
    assert cells.count() == count


@pytest.mark.slow
def test_a_table_shown_twice_downloads_once(page, lab_url):
    run_in_lab(page, lab_url, "check.ipynb")
    expect(page.locator(".cardkit-table")).to_be_visible()
    page.evaluate("void jupyterapp.commands.execute('notebook:create-output-view')")
    tables, downloads = page.locator(".cardkit-table"), []
    expect(tables).to_have_count(2)
    expect(page.locator("[data-waiting]")).to_have_count(0)
    page.on("download", lambda download: downloads.append(download))
    for name in ("More", "Share", "Download as a file", "Log", "Scores", "Log"):
        press(tables.first, name)
    assert len(downloads) == 1


@pytest.mark.slow
def test_new_games_leave_the_page_no_bigger(page, voila_url):
    open_notebook(page, voila_url, "play.ipynb")
    table, sizes = page.locator(".cardkit-table"), set()
    for _ in range(5):
        press(table, "New game", key="Enter")
        page.get_by_label("Seed").fill("7")
        press(table, "Deal seed 7", key="Enter")
        expect(table.locator(".ck-felt")).to_be_visible()
        sizes.add(page.evaluate("document.querySelectorAll('*').length"))
    assert len(sizes) == 1
