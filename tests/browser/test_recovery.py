"""Nothing is lost. Each mishap befalls a pupil on a class server, over plain HTTP."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.app import servers
from tests.browser.clicking import make_move, press, wait_for_turn
from tests.browser.helpers import at_school, hand, leaving, open_notebook, pasted, wait_until_ready

pytestmark = pytest.mark.slow

KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
    constructor(...options) { super(...options); sockets.push(this); }
};
"""
NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
}
"""


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with servers.cardkit_serve(tmp_path_factory.mktemp("recovery"), "--lan") as server:
        yield server


def sit_down(page, server):
    open_notebook(page, at_school(server.url), f"play.ipynb?new=kowah&token={server.token}")
    return table_on(page)


def table_on(page):
    table = page.locator(".cardkit-table")
    expect(table).not_to_have_attribute("data-waiting", "")
    expect(table.locator(".ck-prompt")).to_be_visible()
    return table


def draw_a_card(table):
    """Make a move, so that what comes back is a game in progress and not merely the deal."""
    wait_for_turn(table)
    press(table, table.locator('[data-do="move"][data-arg="draw"]'))
    assert len(hand(table)) == 9
    return hand(table)


def wake(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def reconnect(page):
    wake(page)
    with leaving(page):
        page.get_by_role("button", name="Reconnect").click()


def test_a_refresh_brings_each_tab_its_own_game(server, page):
    first = draw_a_card(sit_down(page, server))
    other = page.context.new_page()
    table = sit_down(other, server)
    press(table, "Undo")
    second = hand(table)
    assert second != first
    for tab, cards in [(page, first), (other, second)]:
        tab.reload()
        assert hand(table_on(tab)) == cards


def test_a_refresh_brings_back_a_half_played_step(server, page):
    open_notebook(page, at_school(server.url), f"dwala-1.ipynb?token={server.token}#step-6")
    step = page.locator(".cardkit-step", has_text="Get rid of all your cards in two turns")
    expect(step).not_to_have_attribute("data-waiting", "")
    make_move(step, "play 6H 6D")
    expect(step).to_contain_text("Ana plays 9♣")
    page.reload()
    wait_until_ready(page)
    expect(step).to_contain_text("Ana plays 9♣")
    expect(step.locator(".ck-hand")).to_be_in_viewport()
    make_move(step, "play KS")
    expect(step).to_contain_text("Well done!")


def test_a_phone_that_slept_plays_on_with_no_step_at_all(server, page):
    page.add_init_script(KEEP_SOCKETS)
    table = sit_down(page, server)
    cards = draw_a_card(table)
    page.context.set_offline(True)
    page.evaluate("sockets.forEach(socket => socket.close())")
    wake(page)
    page.get_by_role("button", name="Reconnect").click()
    expect(page.get_by_role("button", name="Still cut off")).to_be_visible()

    page.context.set_offline(False)
    wake(page)
    expect(page.get_by_text("The connection is lost")).to_be_hidden()
    assert hand(table) == cards
    press(table, "Undo")
    assert len(hand(table)) == 8


def test_a_killed_kernel_is_one_press_from_the_same_game(server, page):
    cards = draw_a_card(sit_down(page, server))
    for kernel in server.kernels():
        kernel.kill()
    servers.wait_for(lambda: not server.kernels(), "the kernel to die")
    reconnect(page)
    assert hand(table_on(page)) == cards


def test_a_restarted_server_is_one_press_from_the_same_game_and_progress(page, tmp_path):
    lesson = page.context.new_page()
    done = lesson.locator(".ck-dots .ck-step-done")
    with servers.cardkit_serve(tmp_path, "--lan") as server:
        cards = draw_a_card(sit_down(page, server))
        open_notebook(lesson, at_school(server.url), "dwala-1.ipynb")
        first_step = lesson.locator(".cardkit-table").first
        expect(first_step).not_to_have_attribute("data-waiting", "")
        make_move(first_step, "play 7H")
        expect(done).to_be_visible()
    with servers.cardkit_serve(tmp_path, "--lan", "--port", urlsplit(server.url).port):
        reconnect(page)
        assert hand(table_on(page)) == cards
        reconnect(lesson)
        expect(done).to_be_visible()


def test_damaged_storage_gives_a_message_and_a_working_table(server, page):
    draw_a_card(sit_down(page, server))
    page.evaluate(
        """for (const store of [localStorage, sessionStorage])
            for (const key of Object.keys(store))
                store[key] = store[key].replace("ck1-", "ck1-x")"""
    )
    page.reload()
    expect(page.get_by_text("could not be opened")).to_be_visible()
    table = table_on(page)
    wait_for_turn(table)
    press(table, table.locator('[data-do="move"]').first)
    expect(table.get_by_role("button", name="Undo")).to_be_enabled()


def test_with_no_storage_and_no_clipboard_a_game_is_played_and_its_link_copied(server, page):
    page.add_init_script(NO_STORAGE)
    table = sit_down(page, server)
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    draw_a_card(table)
    expect(table.locator(".ck-banner")).to_contain_text("will not let cardkit save")

    press(table, "More")
    press(table, "Share")
    table.get_by_role("button", name="Copy: Link to this game").click()
    link = pasted(page)
    assert link.startswith(f"{at_school(server.url)}voila/render/play.ipynb?game=")
    assert server.token not in link
