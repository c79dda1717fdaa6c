"""A press means what the user saw: a double press counts once, and a deliberate one always."""

from itertools import cycle, product

import pytest
from playwright.sync_api import expect

import cardkit
from cardkit.teaching.attempt import Attempt
from tests.browser.clicking import make_move, press, select
from tests.browser.helpers import add_lag, hand, open_notebook, refresh, sit_down
from tests.playing import position
from tests.sweeping import only, usually_on

pytestmark = pytest.mark.slow

EIGHT = "AH 2H 4D 4H 6S 6H 7H 8H"
WAITING = {"hand": "3H 3H 3S 5H 5D 5S", "checki": "QC QC"}
NEARLY = "3H 3H 3S 5H 5D 5S QC QC 7D"
PASS, OVER = "Pass the device", "Next deal"
# Every button that ends a turn or a deal, between two people, and what must show after it.
ENDINGS = {
    "ready": (cardkit.Dwala(2, seed=1), PASS),
    "play 5H": (position("dwala", "5H 6H", "8C KC"), PASS),
    "pickup": (position("dwala", "5H 6H", "8C KC", pile="AS"), PASS),
    "discard 7D": (position("kowah", NEARLY, EIGHT, stock="*"), PASS),
    "discard 7D checki QC QC": (position("kowah", NEARLY, EIGHT, stock="*"), PASS),
    "play 6H": (position("dwala", "6H", "8C KC"), OVER),
    "claim": (position("kowah", WAITING, EIGHT, stock="*", pile="QC", claim_from=1, turn=0), OVER),
}
ECHO_MS = 450
WAYS = ["tap", "slow tap", "Enter"]
HOLD_TIMERS = """(length) => {
    const later = setTimeout, cancel = clearTimeout, held = new Map();
    window.setTimeout = (work, ms, ...rest) => {
        if (ms !== length) return later(work, ms, ...rest);
        const id = later(() => {});
        return held.set(id, work), id;
    };
    window.clearTimeout = (id) => (held.delete(id), cancel(id));
    window.releaseTimers = () => {
        window.setTimeout = later;
        for (const work of held.values()) work();
    };
}"""
NOTE_CONTROLS = """() => {
    const hit = (window.hit = new Set());
    const note = (control) => control && hit.add(control.textContent);
    addEventListener("click", ({ target }) => note(target.closest("button, a")), true);
}"""


def open_table(new_page, voila_url, way, game, seats):
    page = new_page(width=390, height=664, has_touch=True, reduced_motion="reduce")
    if way == "slow tap":
        add_lag(page, 300)
    return sit_down(page, voila_url, game, seats)


def twice(table, target, way, gap=0):
    """The second press comes `gap` ms after the first has changed the page."""
    page, frame = table.page, table.get_attribute("data-frame")
    target.click(trial=True)
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if way == "Enter":
        target.focus()
    # A busy machine must not stretch the gap, so the page's long timers wait for the second press.
    page.evaluate(HOLD_TIMERS, 2 * ECHO_MS if gap else ECHO_MS)
    page.evaluate(NOTE_CONTROLS)
    once = page.keyboard.press if way == "Enter" else lambda _: page.touchscreen.tap(x, y)
    once(way)
    if way == "slow tap":
        once(way)  # and one that comes before the answer
    expect(table).not_to_have_attribute("data-frame", frame)
    page.wait_for_timeout(gap)
    assert not gap or page.locator(".ck-echo").count(), "whatever lies there could be pressed"
    once(way)
    page.evaluate("releaseTimers()")
    page.wait_for_timeout(700)
    assert page.evaluate("hit.size") == 1, "the second press reached another control"
    expect(table).not_to_have_attribute("data-waiting", "")


@pytest.mark.parametrize(
    ("move", "way"), only([*zip(ENDINGS, cycle(WAYS))], [*product(ENDINGS, WAYS)])
)
def test_a_double_press_that_ends_a_turn_or_a_deal_goes_no_further(new_page, voila_url, move, way):
    game, words = ENDINGS[move]
    table = open_table(new_page, voila_url, way, game, "human,human")
    press(table, table.get_by_role("button", name="show my cards"))
    twice(table, select(table, move), way)
    expect(table.locator(".ck-dock")).to_contain_text(words)
    expect(table.locator(".ck-hand .ck-card")).to_have_count(0)


@pytest.mark.parametrize("way", only(WAYS[1:], WAYS))
def test_a_double_press_on_swap_reveal_or_next_deal_makes_no_move(new_page, voila_url, way):
    game = position("dwala", "6H", "8C KC", moves=["play 6H"])
    table = open_table(new_page, voila_url, way, game, "human,human")
    twice(table, table.get_by_role("button", name="Next deal"), way)
    twice(table, table.get_by_role("button", name="show my cards"), way)
    expect(table.get_by_role("button", name="Undo")).to_be_disabled()
    for zone in (".ck-hand", ".ck-mine .ck-laid"):
        press(table, table.locator(f"{zone} button").first)
    twice(table, table.get_by_role("button", name="Swap"), way)
    expect(table.get_by_role("button", name="Ready")).to_be_visible()
    press(table, "Undo")
    expect(table.get_by_role("button", name="Undo")).to_be_disabled()


@usually_on("site")
def test_quick_presses_on_different_cards_and_on_undo_all_count(new_page, app_url):
    game = position("dwala", "5H 5D 5S 6H 7H 9H", "3C 3D 4C")
    table = open_table(new_page, app_url, "slow tap", game, "human,basic")
    for card in ("5H", "5D", "5S"):
        table.locator(f'button[data-card="{card}"]').tap()
    expect(table.get_by_role("button", name="Play 5")).to_have_text("Play 5♠ 5♥ 5♦")
    for move in ("play 5H 5D 5S", "play 9H"):
        expect(table.locator(".ck-prompt")).not_to_contain_text("turn…")
        make_move(table, move)
        expect(table).not_to_have_attribute("data-waiting", "")
    table.get_by_role("button", name="Undo").dblclick()
    expect(table.locator(".ck-hand .ck-card")).to_have_count(6)


def test_a_slow_double_tap_on_next_question_answers_none(new_page, voila_url):
    page = new_page(width=390, height=664, has_touch=True, reduced_motion="reduce")
    attempt = Attempt(1, (True,), chosen=0).entry()
    open_notebook(page, voila_url, "rules.ipynb")
    page.evaluate("entry => localStorage['cardkit:check:dwala'] = entry", attempt)
    open_notebook(page, voila_url, "dwala-check.ipynb")
    check = page.locator(".cardkit-quiz")
    twice(check, check.get_by_role("button", name="Next question"), "tap", gap=ECHO_MS + 150)
    expect(check).to_contain_text("Choose one answer.")


def test_a_tool_is_never_dropped_while_bots_play_fast(page, voila_url):
    add_lag(page, 60)
    table = sit_down(page, voila_url, cardkit.Dwala(6, seed=2), "basic," * 5 + "basic")
    for name in ("More", "Speed", "Fast"):
        table.get_by_role("button", name=name).press("Enter")
        expect(table.get_by_role("button", name=name)).not_to_have_attribute("data-pending", "")
    for name in ["Scores", "Speed"] * 6:
        table.get_by_role("button", name=name, exact=True).click(delay=150, force=True)
        expect(table.get_by_role("heading", name=name)).to_be_visible(timeout=5000)


def test_a_finished_deal_is_a_press_away_from_the_next(page, voila_url):
    table = sit_down(page, voila_url, position("dwala", "6H", "8C KC"), "human,basic")
    make_move(table, "play 6H")
    press(table, "Next deal")
    expect(table.locator(".ck-prompt")).to_contain_text("Your turn")
    make_move(table, "ready")
    cards = hand(table)
    refresh(page)
    press(table, "Last deal")
    expect(table.locator(".ck-prompt")).to_contain_text("Dwala King")
    expect(table.get_by_role("button", name="Review")).to_be_visible()
    press(table, "Next deal")
    assert hand(table) == cards
    expect(table.get_by_role("button", name="Undo")).to_be_enabled()
