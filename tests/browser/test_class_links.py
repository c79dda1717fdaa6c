"""A link that a teacher hands out leads through the join page to where it points."""

from urllib.parse import quote

import pytest
import segno
from playwright.sync_api import expect

import cardkit
from cardkit.formats.resources import folder
from cardkit.teaching.exercise import exercise_code
from tests.app import servers
from tests.app.samples import write_samples
from tests.browser.helpers import at_school, open_notebook, wait_until_ready
from tests.sweeping import only

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with servers.cardkit_serve(tmp_path_factory.mktemp("class"), "--lan") as server:
        yield server


@pytest.fixture
def url(server):
    return at_school(server.url)


@pytest.fixture
def phone(new_page):
    return new_page(width=390, height=664)


def join(page, link, token):
    page.goto(link)
    for typed, alerts in [(token[:-1], 0), (token, 1)]:
        expect(page.get_by_role("heading", name="Join the class")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(alerts)
        page.get_by_label("token").fill(typed)
        with page.expect_navigation(wait_until="domcontentloaded"):
            page.get_by_role("button", name="Join").click()
    wait_until_ready(page)


def test_the_projectors_code_needs_no_typing_and_its_address_asks(server, url, page, new_page):
    link = f"{url}?token={server.token}"
    page.goto(f"{url}projector?token={server.token}")
    drawn = segno.make_qr(link, error="m").svg_data_uri(light="white")
    expect(page.get_by_alt_text("QR code")).to_have_attribute("src", drawn)

    scanner, typist, last_years = (new_page(width=390, height=664) for _ in range(3))
    scanner.goto(link)
    join(typist, url, server.token)
    last_years.goto(f"{url}?token=abcdabcdabcd")
    last_years.get_by_label("token").fill(server.token)
    last_years.get_by_role("button", name="Join").click()
    for pupil in (scanner, typist, last_years):
        expect(pupil.get_by_role("link", name="Learn Dwala")).to_be_visible()
        assert pupil.url == f"{url}voila/render/index.ipynb"


def test_a_link_to_a_step(server, url, page, phone):
    open_notebook(page, url, f"teacher.ipynb?token={server.token}")
    maker = page.locator(".cardkit", has=page.get_by_label("Send everyone to")).last
    maker.get_by_role("combobox", name="Step", exact=True).select_option("kowah-2.ipynb#step-4")
    link = f"{url}voila/render/kowah-2.ipynb#step-4"
    expect(maker.get_by_role("textbox", name="Link")).to_have_value(link)

    join(phone, link, server.token)
    assert phone.url == link
    expect(phone.locator(".ck-lesson-bar summary b:visible")).to_contain_text("4. ")


@pytest.mark.parametrize("padding", [0, 69_000])
def test_a_link_to_a_game(padding, server, url, phone):
    game = cardkit.Kowah(["Ana & Zoë", "Ben", "Cy"], seed=7)
    link = f"{url}voila/render/play.ipynb?game={game.code()}&seats=human,basic,strong"
    join(phone, link + (f"&from={'x' * padding}" if padding else ""), server.token)
    hand = phone.locator('.cardkit-table button.ck-card[data-arg^="hand"]')
    dealt = sorted(map(str, game.view(0).hand))
    expect(hand).to_have_count(len(dealt))
    assert sorted(hand.evaluate_all("all => all.map(card => card.dataset.card)")) == dealt
    expect(phone.locator(".cardkit-table")).to_contain_text("Cy")


def test_a_link_to_an_exercise(server, url, phone):
    code = exercise_code((folder("seeds") / "kowah/exercises/checki.toml").read_text("utf-8"))
    join(phone, f"{url}voila/render/exercise.ipynb?exercise={quote(code)}", server.token)
    expect(phone.locator(".ck-task")).to_contain_text("call “checki”")


@pytest.mark.parametrize("patient", only([False], [True, False]))
def test_a_link_outlasts_a_full_room(patient, browser, page, phone, tmp_path):
    flags = ["--lan", "--max-kernels", 1]
    with servers.cardkit_serve(tmp_path, *flags, notebooks=write_samples(tmp_path)) as server:
        url = at_school(server.url)
        open_notebook(page, url, f"index.ipynb?token={server.token}")
        phone.goto(f"{url}voila/render/reading.ipynb?token={server.token}#Far-down")
        expect(phone.get_by_role("heading", name="The room is full")).to_be_visible()
        page.goto("about:blank")
        servers.wait_for(lambda: not server.kernels(), "a place to come free")
        if not patient:
            phone.get_by_role("link", name="Try again").click()
        expect(phone.get_by_role("heading", name="Far down")).to_be_in_viewport()
