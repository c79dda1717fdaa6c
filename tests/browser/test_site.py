"""What only a static site does. The tests that take `app_url` visit it too."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.app.folders import teachers_folder, write_notebook
from tests.app.servers import wait_for
from tests.browser.clicking import make_move, press
from tests.browser.helpers import (
    at_school,
    follow,
    hand,
    open_notebook,
    refresh,
    sit_down,
    wait_until_ready,
)
from tests.playing import position
from tests.site.hosting import built, hosted

pytestmark = pytest.mark.slow

RACE = position("dwala", "5H 6H 9H KH", "3C 3D 4C 4D")


@pytest.fixture
def host(site):
    with hosted(site) as started:
        yield started


def go(page, name):
    """By a link, as a visitor would."""
    link = "document.body.appendChild(Object.assign(document.createElement('a'), { href }))"
    page.evaluate(f"href => {link}.click()", name)
    page.wait_for_url(re.compile(re.escape(name.replace(" ", "%20"))))
    wait_until_ready(page)


def wait_until_kept(page):
    page.wait_for_function("navigator.serviceWorker.controller")


@pytest.mark.parametrize("name", ["dwala-1", "play"])
def test_a_press_on_the_picture_counts_once_python_is_up(page, host, name):
    host.lets_python_through.clear()
    page.goto(f"{host.url}{name}.html?utm_source=chat")
    table = page.locator(".cardkit-table:visible")
    before = hand(table)
    table.locator(".ck-hand .ck-card").first.click()
    expect(page.locator("#loading")).to_have_text(re.compile(r"Fetching the game… [1-9]\d?%"))
    host.lets_python_through.set()
    wait_until_ready(page)
    expect(table.locator('.ck-hand [aria-pressed="true"]')).to_have_count(1)
    assert hand(table) == before


def test_one_python_serves_every_page_and_no_link_is_dead(page, host, site):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(host.url)
    wait_until_ready(page)
    names = sorted(path.name for path in site.glob("*.html"))
    for name in names:
        go(page, name)
        expect(page.locator("main .notice:visible, .ck-alert, .awaited:visible")).to_have_count(0)
        links = page.locator("a[href]").evaluate_all("all => all.map(link => link.href)")
        found = {re.split("[?#]", link.removeprefix(host.url))[0] for link in links}
        assert {each for each in found if not each.startswith("https:")} <= set(names), name
    assert len(workers) == 1
    for name in ("friends.html", "class.html", "vote.html", "tournament.html"):
        go(page, name)
        expect(page.locator("main")).to_contain_text("class server")


def test_stock_widgets_work_beside_a_table(page, host):
    open_notebook(page, host.url, "engine.ipynb")
    press(page.locator(".cardkit-table"), "Ready")
    expect(page.get_by_text("Moves so far: 2")).to_be_visible()
    page.get_by_role("button", name="Deal again").click()
    expect(page.get_by_text("Moves so far: 0")).to_be_visible()


def test_after_one_visit_it_works_offline_and_can_be_installed(page, host):
    open_notebook(page, host.url, "rules.ipynb")
    wait_until_kept(page)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    host.is_down = True
    table = sit_down(page, host.url, RACE)
    make_move(table, "play 5H")
    go(page, "what-if-bot.html")
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_visible()
    page.goto(host.url)
    follow(page, page.get_by_role("link", name="Dwala with"))
    assert hand(table) == ["6H", "9H", "KH"]


def test_a_new_build_waits_for_the_next_link_and_keeps_the_game(page, site, tmp_path):
    out = shutil.copytree(site, tmp_path / "out")
    with hosted(out) as host:
        table = sit_down(page, host.url, RACE)
        wait_until_kept(page)
        built(out, teachers_folder(tmp_path / "mine"))
        page.evaluate("void (navigator.serviceWorker.oncontrollerchange = () => window.isNew = 1)")
        lesson = (out / "my-lesson.html").rename(tmp_path / "not uploaded yet")
        update = "async () => { await (await navigator.serviceWorker.ready).update() }"
        page.evaluate(update)
        is_done = "async () => !(await navigator.serviceWorker.ready).installing"
        wait_for(lambda: page.evaluate(is_done), "half a build to be turned down")
        assert not page.evaluate("window.isNew")
        lesson.rename(out / "my-lesson.html")
        page.evaluate(update)
        page.wait_for_function("window.isNew")
        make_move(table, "play 5H")
        assert page.evaluate("window.isNew"), "the page was not loaded again"

        host.is_down = True
        follow(page, page.get_by_role("link", name="cardkit", exact=True))
        follow(page, page.get_by_role("link", name="My first lesson"))
        make_move(page.locator(".cardkit-step").first, "play 10H")
        go(page, "index.html")
        expect(page.get_by_role("link", name="My first lesson")).to_contain_text("1/2")
        follow(page, page.get_by_role("link", name="Dwala with"))
        assert hand(table) == ["6H", "9H", "KH"]
        press(table, "New game")
        expect(table).to_contain_text("Go Fish")


def test_it_works_with_no_service_worker_on_a_host_that_mislabels_files(page, host):
    del host.types[".wasm"]
    table = sit_down(page, at_school(host.url), RACE)
    assert page.evaluate("navigator.serviceWorker") is None
    host.is_down = True
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.get_by_text("That page cannot be reached")).to_be_visible()
    make_move(table, "play 5H")


def test_opened_as_a_file_it_says_how_to_serve_it(page, site):
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("python -m http.server")


SAME_EVERYWHERE = """import cardkit
for name in ("dwala", "kowah"):
    games = cardkit.simulate(name, ["strong", "basic", "random"], games=3, seed=2**40)
    print(games.rows(), games.game().code(), cardkit.loads(games.game().code()).position())
print(cardkit.Dwala(4, seed=7), cardkit.Kowah(2, seed=7).code())"""


def test_seeds_and_codes_agree_with_this_python(page, tmp_path, capsys):
    (mine := tmp_path / "mine").mkdir()
    write_notebook(mine / "same.ipynb", "# Same", "import sys\nsys.platform", SAME_EVERYWHERE)
    exec(SAME_EVERYWHERE, {})
    expected = ["'emscripten'", capsys.readouterr().out]
    with hosted(built(tmp_path / "out", mine)) as host:
        open_notebook(page, host.url, "same.ipynb")
        assert page.locator(".cell pre").all_text_contents() == expected
        refresh(page)  # which starts Python from its kept memory
        assert page.locator(".cell pre").all_text_contents() == expected
