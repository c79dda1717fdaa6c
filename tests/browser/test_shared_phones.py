"""What a browser does as it changes hands. tests/ui has the rest, on a phone with no browser."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app import servers
from tests.app.site.hosting import hosted
from tests.browser.clicking import make_move, press
from tests.browser.helpers import (
    follow,
    hand,
    open_notebook,
    refresh,
    scrolls_sideways,
    serious_axe_violations,
    sit_down,
    wait_until_ready,
)
from tests.browser.room import Room, click, give_secret, join
from tests.playing import position
from tests.sweeping import usually_on

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[1] / "samples"
RACE = position("dwala", "5H 6H 9H KH", "8C KC AC")
HOURS_LATER = "{ const now = Date.now; Date.now = () => now() + 3 * 3600_000 }"


def do_a_step(page, url):
    open_notebook(page, url, "dwala-1.ipynb")
    make_move(page.locator(".cardkit-step:visible"), "play 7H")
    open_notebook(page, url, "index.ipynb")


def has_ticks(page, count):
    expect(page.get_by_role("region", name="Dwala")).to_contain_text(f"{count} of 24 steps")


def tap(page, *names):
    for name in names:
        press(page.locator(".cardkit").first, name)


def is_asked(page, question):
    expect(page.get_by_role("heading", name=question)).to_be_visible()
    wait_until_ready(page)


def test_two_classes_on_two_phones_with_an_export_between(tmp_path, new_page):
    with servers.cardkit_serve(tmp_path, "--lan") as server:
        room = Room(server, new_page)
        teacher, one = room.laptop(), room.phone("Ana")
        do_a_step(one, room.url)
        make_move(sit_down(one, room.url, RACE), "play 5H")
        tap(teacher, "Classes")
        teacher.get_by_label("A new class").fill("7B")
        tap(teacher, "Add class", "Call in 7B")
        is_asked(one, "Who are you in 7B?")
        assert serious_axe_violations(one) == [] and not scrolls_sideways(one)
        join(one, "Yara")
        has_ticks(one, 0)
        expect(one.locator(".ck-unfinished")).to_have_count(0)

        tap(teacher, "View My class", "Delete")
        with teacher.expect_download() as download:
            tap(teacher, "Export it first")
        tap(teacher, "Yes, delete")
        expect(one.get_by_text("You are Yara in 7B")).to_be_visible()
        padded = tmp_path / "class.json"  # so that it goes in several pieces
        padded.write_bytes(b"\n" * 2_500_000 + Path(download.value.path()).read_bytes())
        teacher.get_by_label("An export").set_input_files(padded)
        expect(teacher.get_by_text("Imported 1 pupil into My class.")).to_be_visible()
        teacher.locator(".ck-class-bar").get_by_role("button", name="Call in").click()

        two = room.phone()
        tap(two, "I have been here before", "Ana")
        give_secret(two, "Go in", "1379")
        expect(two.get_by_text("That is not the secret number")).to_be_visible()
        give_secret(two, "Go in")
        has_ticks(two, 1)
        assert "2580" not in two.evaluate("JSON.stringify([localStorage, sessionStorage])")

        is_asked(one, "Who are you in My class?")
        tap(one, "Ana", "I forgot it")
        give_secret(one, "Ask my teacher", "1470")
        click(teacher, "Let in")
        has_ticks(one, 1)
        is_asked(two, "Who are you in My class?")
        follow(one, one.get_by_role("link", name="Dwala with"))
        assert hand(one.locator(".cardkit-table")) == ["6H", "9H", "KH"]
        assert "Traceback" not in server.log.read_text("utf-8")


@usually_on("site")
def test_hours_later_a_link_asks_who_has_opened_it_and_then_goes_on(page, app_url):
    do_a_step(page, app_url)
    page.get_by_text("Move or reset").click()
    tap(page, "Share this device")
    page.get_by_label("Your first name").fill("Ana")
    tap(page, "That is me", "Yes, I did all of it")
    expect(page.get_by_text("You are Ana")).to_be_visible()
    page.evaluate(HOURS_LATER)
    page.add_init_script(HOURS_LATER)
    page.get_by_role("heading", level=1).click()  # the first touch of a page that was left open
    is_asked(page, "Who are you?")
    open_notebook(page, app_url, "dwala-1.ipynb#step-2")
    is_asked(page, "Who are you?")
    with page.expect_navigation(url="**/dwala-1.*#step-2"):
        click(page, "Ana")
    expect(page.locator(".ck-dots .ck-step-done")).to_have_count(1)


def test_two_sites_on_one_host_keep_their_own_work_and_are_both_offered_the_old(
    page, site, tmp_path
):
    old = json.loads((SAMPLES / "work-1.json").read_text("utf-8"))
    old["cardkit:progress:dwala/ten"] = '{"version": 1, "done": true, "hints": 0, "fails": 0}'
    for year in "78":
        shutil.copytree(site, tmp_path / year)
    with hosted(tmp_path) as host:

        def visit(year, name="index"):
            page.goto(f"{host.url}{year}/{name}.html")
            wait_until_ready(page)

        visit(7, "dwala-1")
        make_move(page.locator(".cardkit-step:visible"), "play 7H")
        page.evaluate("old => Object.assign(localStorage, old)", old)
        for year, before in [(7, 1), (8, 0)]:
            visit(year)
            has_ticks(page, before)
            follow(page, page.get_by_role("button", name="Bring it here"))
            has_ticks(page, before + 1)
            expect(page.get_by_role("link", name="Dwala with")).to_be_visible()
        page.get_by_text("Move or reset").click()
        tap(page, "Reset for the next pupil", "Wipe them")
        has_ticks(page, 0)
        visit(7)
        has_ticks(page, 2)


def test_drawers_of_version_1_open(page, voila_url):
    open_notebook(page, voila_url, "index.ipynb")
    entries = json.loads((SAMPLES / "people-1.json").read_text("utf-8"))
    page.evaluate("entries => Object.assign(localStorage, entries)", entries)
    refresh(page)
    is_asked(page, "Who are you?")  # they are old
    tap(page, "Ben")
    has_ticks(page, 1)
