"""The template and the server's own pages, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.app import servers
from tests.app.samples import write_samples
from tests.browser.helpers import (
    at_school,
    open_notebook,
    run_in_lab,
    scrolls_sideways,
    serious_axe_violations,
    wait_until_ready,
)

pytestmark = pytest.mark.slow

SCREENS = [{"width": 360, "color_scheme": "dark"}, {"width": 1280, "color_scheme": "light"}]


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("pages")
    flags = ["--lan", "--max-kernels", 1]
    setup = "from cardkit.app import room; room.SWEEP_SECONDS = 0.2"
    with servers.cardkit_serve(home, *flags, notebooks=write_samples(home), setup=setup) as server:
        yield server


@pytest.fixture
def url(server):
    servers.wait_for(lambda: not server.kernels(), "the last test's kernel to end")
    return at_school(server.url)


def assert_readable(page):
    assert not scrolls_sideways(page)
    assert serious_axe_violations(page) == []


@pytest.mark.parametrize("screen", SCREENS, ids=["phone", "desktop"])
def test_a_notebook_is_a_readable_page_that_ends_its_kernel(server, url, new_page, screen):
    page = new_page(**screen)
    open_notebook(page, url, f"reading.ipynb?token={server.token}#Far-down")
    assert page.title() == "Two games & one pack · cardkit"
    assert page.url == f"{url}voila/render/reading.ipynb#Far-down"
    expect(page.get_by_role("button", name="Three")).to_be_visible()
    expect(page.get_by_role("heading", name="Far down")).to_be_in_viewport()
    expect(page.locator("mjx-container")).to_have_count(1)
    assert "ipywidgets" not in page.inner_text("body")
    assert_readable(page)

    assert len(server.kernels()) == 1
    page.close()  # without beforeunload, as on a phone
    servers.wait_for(lambda: not server.kernels(), "the kernel to end")


@pytest.mark.parametrize("screen", SCREENS, ids=["phone", "desktop"])
def test_a_pupil_types_the_token_from_the_projector(server, url, new_page, screen):
    teacher, pupil = new_page(**screen), new_page(**screen)
    teacher.goto(f"{url}projector?token={server.token}")
    assert_readable(teacher)
    address, token = teacher.locator(".projector strong").all_inner_texts()

    pupil.goto(f"{address}/voila/render/missing.ipynb?new=kowah#step-3")
    for typed, heading in [("a guess", "Join the class"), (token, "There is no such page")]:
        pupil.get_by_label("token").fill(typed)
        pupil.get_by_role("button", name="Join").click()
        expect(pupil.get_by_role("heading", name=heading)).to_be_visible()
        expect(pupil.get_by_role("alert")).to_have_count(0 if typed == token else 1)
        assert_readable(pupil)
    assert pupil.url.endswith("missing.ipynb?new=kowah#step-3")


def test_a_full_room_is_polite_and_lets_you_try_again(server, url, new_page):
    first, second = new_page(), new_page(width=360)
    first.goto(f"{url}?token={server.token}")
    second.goto(f"{url}?token={server.token}")
    expect(second.get_by_role("heading", name="The room is full")).to_be_visible()
    assert_readable(second)
    first.goto("about:blank")
    servers.wait_for(lambda: not server.kernels(), "a place to come free")
    second.get_by_role("link", name="Try again").click()
    second.get_by_role("button", name="Count").click()
    expect(second.get_by_label("Presses")).to_have_value("1")


def test_a_pandas_table_has_single_lines_and_stays_on_a_phone(server, url, new_page):
    page = new_page(width=360)
    open_notebook(page, url, f"frame.ipynb?token={server.token}")
    expect(page.locator("td").first).to_have_css("border-left-width", "0px")
    expect(page.locator("table")).to_have_css("border-collapse", "collapse")
    assert_readable(page)


def test_a_kernel_that_dies_while_the_page_loads_leaves_prose_and_a_notice(server, url, page):
    page.route("**/icon*", lambda route: route.abort())  # or it retries before the notice is read
    page.goto(f"{url}voila/render/waiting.ipynb?token={server.token}", wait_until="commit")
    expect(page.get_by_text("Prose after a slow cell")).to_be_visible()
    expect(page.get_by_role("status")).to_have_text("Shuffling the cards…")
    servers.wait_for(server.kernels, "the kernel to start")[0].kill()
    expect(page.get_by_text(re.compile("try again", re.IGNORECASE))).to_be_visible()


def test_the_check_page_draws_and_presses_a_table_once_the_token_is_typed(new_page, tmp_path):
    page = new_page(width=390, height=664)
    with servers.cardkit_serve(tmp_path, "--lan") as server:
        page.goto(f"{at_school(server.url)}check")
        expect(page.get_by_role("status")).to_contain_text("Type the class token")
        frame = page.frame_locator("iframe")
        frame.get_by_label("token").fill(server.token)
        frame.get_by_role("button", name="Join").click()
        expect(page.get_by_role("status")).to_contain_text("Everything works")
        expect(page.locator(".works")).to_have_count(6)
        expect(frame.locator('.ck-card[aria-pressed="true"]')).to_have_count(1)
        expect(page.get_by_text("client isolation")).to_be_visible()


def test_the_check_page_fails_a_browser_that_cannot_draw_a_table(voila_url, browser):
    with browser.new_context() as context:  # its script errors are the point
        page = context.new_page()
        page.add_init_script("delete Array.prototype.at; delete window.ResizeObserver")
        page.goto(f"{voila_url}check")
        expect(page.get_by_role("status")).to_contain_text("Not fully")
        assert page.locator(".fails strong").all_inner_texts() == ["A card table"]


def test_without_lan_the_check_page_says_why_no_other_device_gets_in(voila_url, page):
    page.goto(f"{voila_url}check")
    expect(page.get_by_text("cardkit serve --lan")).to_be_visible()


def test_the_check_page_says_what_is_blocked_and_what_to_ask(url, new_page):
    page = new_page(width=360)
    page.route_web_socket("**/check/socket", lambda socket: socket.close())
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('denied') }")
    page.goto(f"{url}check")
    expect(page.get_by_role("status")).to_contain_text("Not fully")
    assert page.locator(".fails strong").all_inner_texts() == [
        "Websocket",
        "Storage",
        "A card table",
    ]
    expect(page.get_by_text("Ask IT to allow websocket connections to laptop")).to_be_visible()
    assert_readable(page)


def test_under_a_base_url_links_work_and_kernels_end(extension_url, page):
    def kernels():
        return {kernel["id"] for kernel in page.request.get(f"{extension_url}api/kernels").json()}

    before = kernels()
    page.goto(f"{extension_url}voila/render/missing.ipynb")
    page.get_by_role("link", name="Play", exact=True).click()
    wait_until_ready(page)
    expect(page.locator(".cardkit-table")).to_be_visible()
    home = page.get_by_role("link", name="cardkit", exact=True).evaluate("link => link.href")
    assert home == f"{extension_url}voila/render/index.ipynb"
    (started,) = kernels() - before
    page.goto("about:blank")
    servers.wait_for(lambda: started not in kernels(), "the kernel to end")


def test_lab_runs_its_own_copy_of_the_notebooks(lab_url, page):
    run_in_lab(page, lab_url, "play.ipynb")
    expect(page.locator(".cardkit-table")).to_be_visible()
    preview = page.context.new_page()
    preview.goto(f"{lab_url}voila/render/rules.ipynb")
    expect(preview.get_by_role("navigation", name="cardkit")).to_be_visible()
