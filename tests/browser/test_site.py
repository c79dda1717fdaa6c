"""What only a static site does. The tests that take `voila_url` visit it too."""

import json
import re
import shutil
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from cardkit.app.site import publishing
from tests.app.folders import SAME_EVERYWHERE
from tests.app.servers import wait_for
from tests.app.site.hosting import contents, hosted
from tests.browser.clicking import make_move, press
from tests.browser.helpers import (
    at_school,
    follow,
    hand,
    open_notebook,
    refresh,
    scrolls_sideways,
    sit_down,
    wait_until_ready,
)
from tests.playing import position

pytestmark = pytest.mark.slow

RACE = position("dwala", "5H 6H 9H KH", "3C 3D 4C 4D")
NOTE_EXPORTS = """
self.exported = [];
const note = (made) => (exported.push(...Object.keys(made.exports ?? {})), made);
const { instantiate, Instance } = WebAssembly;
WebAssembly.instantiate = (...given) => instantiate(...given).then(note);
WebAssembly.Instance = new Proxy(Instance, { construct: (_, all) => note(new Instance(...all)) });
"""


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
    expect(page.get_by_text("Ready to use offline")).to_be_in_viewport()


def test_a_press_on_the_picture_counts_once_python_is_up(page, host):
    host.lets_python_through.clear()
    page.goto(f"{host.url}dwala-1.html?utm_source=chat")
    table = page.locator(".cardkit-table:visible")
    before = hand(table)
    table.locator(".ck-hand .ck-card").first.click()
    expect(page.locator("#loading")).to_have_text(re.compile(r"Fetching the game… [1-9]\d?%"))
    assert 0.1 < page.get_by_role("progressbar").evaluate("bar => bar.position") < 0.4
    host.lets_python_through.set()
    wait_until_ready(page)
    expect(table.locator('.ck-hand [aria-pressed="true"]')).to_have_count(1)
    assert hand(table) == before


def test_an_early_answer_can_be_changed_and_outlasts_a_reload(page, host):
    host.lets_python_through.clear()
    page.goto(f"{host.url}hearts-2.html#step-3")
    step = page.locator(".cardkit-step:visible")
    for answer in "15", "16":
        step.get_by_role("button", name=answer, exact=True).click()
    expect(step.locator("[data-pending]")).to_have_text(["16"])
    page.reload()
    expect(page.get_by_text("Got it.")).to_be_in_viewport()
    host.lets_python_through.set()
    wait_until_ready(page)
    expect(step).to_contain_text("Well done!")


def test_back_returns_to_the_link_that_was_followed(page, host):
    open_notebook(page, host.url, "rules.ipynb")
    link = page.locator('a[href="invent.html?for=kowah"]')
    link.click()
    expect(page.get_by_role("button", name="Kowah", pressed=True)).to_be_visible()
    page.go_back()
    expect(link).to_be_in_viewport()


def test_a_deal_that_is_left_to_chance_is_never_the_builds(page, host, site):
    built = re.search(r'class="frame">(.*?)</script>', (site / "play.html").read_text("utf-8"))
    open_notebook(page, host.url, "play.ipynb")
    cards = page.locator(".cardkit-table [data-card]").evaluate_all(
        "all => all.map(c => c.dataset.card)"
    )
    assert cards != re.findall('data-card="(.*?)"', json.loads(built[1])["html"])


def test_a_first_visit_is_five_megabytes_at_most(page, site):
    with hosted(site, gzips=True) as host:
        open_notebook(page, at_school(host.url), "dwala-1.ipynb")  # so that nothing more is kept
        make_move(page.locator(".cardkit-step:visible"), "play 7H")
    assert 4e6 < sum(size for _, size in host.sent) <= 5e6


def test_one_python_and_its_first_library_serve_every_page_and_no_link_is_dead(
    new_page, host, site
):
    page, root, workers = new_page(width=360), at_school(host.url), []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(root)
    wait_until_ready(page)
    names, ids, wanted = sorted(path.name for path in site.glob("*.html")), set(), set()
    for name in names:
        go(page, name)
        expect(page.locator("main").get_by_role("heading", level=1).first).to_be_attached()
        expect(page.locator("main .notice:visible, .ck-alert, .awaited:visible")).to_have_count(0)
        assert not scrolls_sideways(page), name
        here = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
        ids |= {(name, unquote(id)) for id in ["", *here]}
        for link in page.locator("a[href]").evaluate_all("all => all.map(link => link.href)"):
            target, _, id = link.removeprefix(root).partition("#")
            wanted.add((target.partition("?")[0] or "index.html", unquote(id)))
    assert {each for each in wanted - ids if not each[0].startswith("https:")} == set()
    sent_by_the_teacher = {"vote.html", "tournament.html"}
    assert set(names) - {name for name, _ in wanted} <= sent_by_the_teacher
    for name in ("friends.html", "class.html", *sent_by_the_teacher):
        go(page, name)
        expect(page.locator("main")).to_contain_text("class server")

    go(page, "engine.html")  # it has stock widgets beside a table
    press(page.locator(".cardkit-table"), "Ready")
    expect(page.get_by_text("Moves so far: 2")).to_be_visible()
    page.get_by_role("button", name="Deal again").click()
    expect(page.get_by_text("Moves so far: 0")).to_be_visible()
    assert len(workers) == 1
    assert "python_stdlib.zip" not in dict(host.sent)


@pytest.mark.parametrize(("vendor", "uses_it"), [("Apple Computer, Inc.", False), ("", True)])
def test_webkit_is_spared_the_wasm_gc_that_crashes_ios_18(page, site, tmp_path, vendor, uses_it):
    page.add_init_script(f"Object.defineProperty(navigator, 'vendor', {{ value: '{vendor}' }})")
    worker = next(shutil.copytree(site, tmp_path / "out").glob("v-*/worker.js"))
    worker.write_text(NOTE_EXPORTS + worker.read_text("utf-8"), "utf-8")
    with hosted(tmp_path / "out") as host:
        make_move(sit_down(page, at_school(host.url), RACE), "play 5H")
    exported = page.workers[0].evaluate("exported")
    assert [name in exported for name in ("trampoline_call", "JsvError_Check")] == [uses_it] * 2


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
    page.goto(f"{host.url}%72ules.html")  # as Ana's, or (1), can be spelt in two ways
    expect(page.get_by_role("heading", name="Dwala").first).to_be_visible()
    page.goto(host.url)
    expect(page.get_by_text("Ready to use offline")).to_be_visible()
    follow(page, page.get_by_role("link", name="Dwala with"))
    assert hand(table) == ["6H", "9H", "KH"]


def test_a_new_build_waits_for_the_next_link_and_keeps_the_game(page, site, their_site, tmp_path):
    out = shutil.copytree(site, tmp_path / "out")
    with hosted(out) as host:
        table = sit_down(page, host.url, RACE)
        wait_until_kept(page)
        newer = contents(their_site)
        del newer[publishing.RECORD]
        publishing.put(newer, out)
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


def test_it_works_with_no_service_worker(page, host):
    table = sit_down(page, at_school(host.url), RACE)
    assert page.evaluate("navigator.serviceWorker") is None
    host.is_down = True
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.get_by_text("That page cannot be reached")).to_be_visible()
    make_move(table, "play 5H")


def test_opened_as_a_file_it_says_how_to_serve_it(page, site):
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("cardkit preview")


def test_seeds_and_codes_agree_with_this_python(page, their_site, capsys):
    exec(SAME_EVERYWHERE, {})
    expected = ["'emscripten'", capsys.readouterr().out]
    with hosted(their_site) as host:
        open_notebook(page, host.url, "same.ipynb")
        assert page.locator(".cell pre").all_text_contents() == expected
        wait_until_kept(page)
        refresh(page)  # which starts Python from its kept memory
        assert page.locator(".cell pre").all_text_contents() == expected
