"""Writing code on a static site."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardkit.analysis.leagues.schedule import kit_of_league
from cardkit.app import cli
from tests.app.site.hosting import hosted
from tests.browser.clicking import make_move, press
from tests.browser.helpers import (
    at_school,
    follow,
    hand,
    open_notebook,
    refresh,
    scrolls_sideways,
    serious_axe_violations,
)
from tests.released.test_formats import SAMPLES

pytestmark = pytest.mark.slow

CARRY_ON = "Run it and carry on"
LAST_MOVE = "def bot(view, rng):\n    return view.legal_moves[-1]"
HANGS_LATER = """import cardkit
moves = []
def bot(view, rng):
    moves.append(cardkit.bot("dwala", "basic")(view, rng))
    while len(moves) > 400: pass
    return moves[-1]"""


class Box:
    def __init__(self, page, number=1):
        self.page, self.frame = page, page.locator(".source").nth(number - 1)
        self.code, self.said = self.frame.get_by_role("textbox"), self.frame.get_by_role("status")

    def click(self, name):
        self.frame.get_by_role("button", name=name, exact=True).click()

    def write(self, text):
        self.code.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def run(self, text, outcome):
        self.write(text)
        self.click("Run")
        expect(self.said).to_contain_text(outcome)


@pytest.fixture(scope="module")
def phone(new_lasting_page):
    return new_lasting_page(390, 664)


@pytest.fixture
def page(phone):
    yield phone
    phone.evaluate("localStorage.clear(), sessionStorage.clear()")


@pytest.fixture
def box(page, site_url):
    open_notebook(page, site_url, "what-if-bot.ipynb")
    return Box(page)


def test_the_rest_of_pythons_library_is_fetched_once_code_asks_for_it(new_page, site):
    with hosted(site) as host:
        open_notebook(page := new_page(), at_school(host.url), "what-if-bot.ipynb")
        code = f"import colorsys, email.mime.text\nprint('é'.encode('cp437'))\n{LAST_MOVE}"
        host.is_down = True
        Box(page).run(code, "Line 1: ConnectionError: colorsys could not be fetched. Connect")
        host.is_down = False
        Box(page).run(code, "It ran.")
        expect(page.locator(".cell pre")).to_have_text(r"b'\x82'")
        Box(page).run("import colorsis", "No module named 'colorsis'")
    assert [name for name, _ in host.sent].count("python_stdlib.zip") == 1


def test_a_mistake_is_shown_at_its_line_and_a_mended_bot_plays(box):
    page = box.page
    box.run("x = 1\ndef bot(view, rng)\n    pass", "Line 2: SyntaxError")
    box.run("def bot(view, rng):\n    x = 1\n    return viw.top", "Line 3: NameError")
    expect(page.locator(".cm-lintRange-error")).to_have_text("return viw.top")
    expect(page.locator(".cardkit")).to_have_count(0)
    assert serious_axe_violations(page) == []
    box.run(
        "print(“<b>hello</b>”)\n" + LAST_MOVE.replace("bot", "other"), "Nothing here is called bot"
    )
    expect(page.locator(".cell pre")).to_have_text("<b>hello</b>")
    box.run(LAST_MOVE.replace("bot", "last") + "\nbot = last", "It ran.")
    expect(page.locator(".ck-settings")).to_contain_text("the last bot")
    assert not scrolls_sideways(page)


def test_an_endless_loop_is_stopped_and_its_text_is_kept_but_not_run(box):
    page, loop = box.page, "while True: print(1)"
    box.run(loop, "Running")
    box.click("Stop")
    expect(page.get_by_role("button", name=CARRY_ON)).to_have_count(2)
    refresh(page)
    expect(page.locator(".cardkit")).to_have_count(0)
    expect(box.code).to_have_text(loop)
    expect(box.said).to_contain_text("not run yet")
    box.click("Start again")
    expect(box.code).to_contain_text("def bully")
    refresh(page)
    box.click("Bring mine back")
    expect(box.code).to_have_text(loop)


def test_a_bot_that_hangs_in_an_experiment_can_be_stopped_from_there(box):
    page = box.page
    box.run(HANGS_LATER, "It ran.")
    page.locator(".ck-lab [data-do=run]").first.click()
    page.locator("#running").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name=CARRY_ON)).to_have_count(2)
    expect(page.locator(".cardkit")).to_have_count(0)


def test_results_come_back_with_the_code_that_made_them_and_with_no_other(box):
    page, panel = box.page, box.page.locator(".cardkit-experiment")
    box.run(LAST_MOVE, "It ran.")
    press(panel, "Change the settings")
    page.get_by_label("Games").select_option("100")
    for name in ("Done", "Play 100 games each"):
        press(panel, name)
    finding = panel.locator(".ck-finding").inner_text()
    box.write(f"{LAST_MOVE} # half a thought")
    refresh(page)
    page.get_by_role("button", name="Carry on with the earlier code").last.click()
    expect(panel.locator(".ck-finding")).to_have_text(finding, use_inner_text=True)
    expect(box.said).to_contain_text("not run yet")
    box.click("Start again")
    box.click("Run")
    expect(panel).to_contain_text("Play 1,000 games each")


def test_a_bot_needs_here_what_it_needs_in_a_league_and_takes_no_blame_for_the_last(box):
    basic = 'def bot(view, rng):\n    return cardkit.bot("dwala", "basic")(view, rng)'
    box.run(basic, "Line 2: NameError: name 'cardkit'")
    box.run(f"import cardkit\n{basic}", "It ran.")
    box.page.locator(".ck-lab [data-do=run]").first.click()
    box.run(LAST_MOVE, "It ran.")
    press(box.page.locator(".cardkit-replay"), "Back")
    expect(box.said).to_contain_text("It ran.")
    expect(box.page.locator(".cm-lintRange-error")).to_have_count(0)


def test_what_their_code_changed_does_not_reach_the_next_page(box):
    box.run("import cardkit.ui.pages as pages\npages.Play = None\n" + LAST_MOVE, "It ran.")
    follow(box.page, box.page.get_by_role("link", name="Play", exact=True))
    press(box.page.locator(".cardkit-table"), "Rules")


def test_a_downloaded_bot_plays_in_a_league(box, tmp_path, capsys):
    with box.page.expect_download() as download:
        box.click("Download")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    (tmp_path / "other.py").write_text(LAST_MOVE, "utf-8")
    assert cli.main(["league", "dwala", str(tmp_path), "--games", "4"]) == 0
    assert "my-bot" in capsys.readouterr().out


def test_a_draft_of_version_1_is_played_comes_back_and_downloads_whole(page, site_url, registered):
    open_notebook(page, site_url, "own-game.ipynb")
    entries = json.loads((SAMPLES / "code-1.json").read_text("utf-8"))
    page.evaluate("entries => Object.assign(localStorage, entries)", entries)
    refresh(page)
    follow(page, page.get_by_role("button", name="Bring it here"))
    table = page.locator(".cardkit-table").first
    for held in (3, 2):
        page.get_by_role("button", name=CARRY_ON).first.click()
        expect(table.locator(".ck-hand .ck-card")).to_have_count(held)
        if held == 3:
            make_move(table, f"play {hand(table)[0]}")
            refresh(page)
    with page.expect_download() as download:
        Box(page, 4).click("Download")
    assert download.value.suggested_filename == "drawing.py"
    assert kit_of_league(Path(download.value.path())).name == "drawing"
