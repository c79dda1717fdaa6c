"""Choosing a language, and every pupil's page in one that is longer and runs from the right."""

import re
from pathlib import Path
from random import Random

import nbformat
import pytest
from playwright.sync_api import expect

import cardkit
from cardkit.languages.choosing import as_shipped
from cardkit.teaching import course
from cardkit.text.language import speaking
from cardkit.text.wording import tr
from tests import pseudo as made_up
from tests.app import servers
from tests.app.site.hosting import hosted
from tests.browser.clicking import make_move, press, wait_for_turn
from tests.browser.foreign import faults
from tests.browser.helpers import (
    follow,
    hand,
    hurry,
    kept_game,
    open_notebook,
    refresh,
    run_in_lab,
    serious_axe_violations,
    sit_down,
    wait_until_ready,
)
from tests.browser.room import Room, click, give_name, join, table_on
from tests.browser.test_friends import open_a_table
from tests.browser.test_lessons import settle
from tests.sweeping import only

pytestmark = pytest.mark.slow

HOSTS = ["extension_url", "voila_url", "site_url"]


@pytest.fixture
def server(foreign_class):
    return foreign_class


@pytest.fixture
def host(browser, their_site):
    with hosted(their_site) as started:
        yield started


@pytest.fixture
def phone(new_page, server, pseudo):
    page = hurry(new_page(360, 664, reduced_motion="reduce"))
    page.goto(f"{server.url}?token={server.token}")
    wait_until_ready(page)
    return page


def choose_language(page, code):
    page.locator("[data-languages]:visible").click()
    with page.expect_event("load"):
        page.locator(f'#languages [value="{code}"]').click()
    wait_until_ready(page)
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_the_search_for_english_and_overflow_finds_them(page, voila_url):
    open_notebook(page, voila_url, "play.ipynb")
    page.locator(".ck-tools .ck-button").first.evaluate(
        "button => button.innerHTML = '<span style=\"position: fixed; left: -9px\">Out</span>'"
    )
    found = faults(page)
    assert "Rules" in found and any(each.startswith("overflows: <span") for each in found)


@pytest.mark.parametrize(
    "game", [cardkit.Dwala(3, seed=16), cardkit.Kowah(2, seed=3)], ids=["dwala", "kowah"]
)
def test_a_whole_game_has_no_english_and_its_seats_and_cards_stay_put(phone, server, game):
    def places():
        seats = "all => all.map(each => each.getBoundingClientRect().x)"
        rows = (".ck-others .ck-seat", ".ck-hand .ck-card", ".ck-heap")
        lefts = [phone.locator(each).evaluate_all(seats) for each in rows]
        return [sorted(range(len(row)), key=row.__getitem__) for row in lefts]

    table, found = sit_down(phone, server.url, game), set()
    turned_round = places()
    choose_language(phone, "en")
    assert places() == turned_round
    choose_language(phone, made_up.CODE)
    assert table.locator(".ck-card").evaluate_all("all => all.every(card => !card.translate)")
    bot = cardkit.bot(type(game).__name__.lower(), "basic")
    while (game := kept_game(phone)).turn is not None:
        make_move(table, str(bot(game.view(0), Random(1))))
        wait_for_turn(table)
        found.update(faults(phone))
    assert found == set()
    assert serious_axe_violations(phone) == []


def test_english_that_is_left_reads_from_the_left_and_a_translation_from_the_right(page, tmp_path):
    ends_left_of_its_start = """(block) => {
      const walker = document.createTreeWalker(block, 4), letters = [], range = new Range();
      for (let node; (node = walker.nextNode()); ) {
        for (const { index } of node.data.matchAll(/[\\p{L}.]/gu)) {
          range.setStart(node, index), range.setEnd(node, index + 1);
          letters.push(range.getBoundingClientRect().x);
        }
      }
      return letters.at(-1) < letters[0];
    }"""
    (theirs := tmp_path / "theirs").mkdir()
    entry = 'msgid "{who} discards {cards}"\nmsgstr "{who} ترمي {cards}"'
    (theirs / "ar.po").write_text(entry, "utf-8")
    with servers.cardkit_serve(tmp_path, theirs) as server:
        open_notebook(page, server.url, "kowah-1.ipynb?lang=ar")
        step = page.locator(".cardkit-step:visible")
        assert step.locator(".ck-news > *").last.evaluate(ends_left_of_its_start)
        for english in ".ck-prompt", ".ck-dock .ck-button":
            assert not step.locator(english).evaluate(ends_left_of_its_start)


def test_the_plain_pages_the_pause_and_the_teachers_view_have_no_english(new_page, server, pseudo):
    page, teacher, found = new_page(360, 664), new_page(360, 664), set()
    for address in "?token=wrong", "teach", f"nowhere?token={server.token}", "projector", "check":
        page.goto(server.url + address)
        found.update(faults(page))
    expect(page.locator(".checks .works")).to_have_count(6)
    found.update(faults(page))
    open_notebook(page, server.url, "index.ipynb")
    join(page, "Ana")
    teacher.goto(f"{server.url}teach")
    teacher.locator("#key").fill(server.key)
    follow(teacher, teacher.locator("form.prose button"))
    for tab in teacher.locator('[data-do="tab"]').all():
        press(teacher.locator(".cardkit").first, tab)
        found.update(faults(teacher))
    click(teacher, tr("Pause all"))
    expect(page.locator(".ck-curtain")).to_be_visible()
    found.update(faults(page))
    click(teacher, tr("Let them go on"))
    assert found == set()


def test_a_site_speaks_a_teachers_language_offline_and_sends_it_to_nobody_else(new_page, host):
    open_notebook(page := new_page(360, 664), host.url, "index.ipynb")
    expect(page.get_by_text("Ready to use offline")).to_be_visible()
    assert [name for name, _ in host.sent if name.startswith("language-")] == []
    open_notebook(page, host.url, f"what-if-bot.ipynb?lang={made_up.CODE}")
    assert faults(page) == []
    host.is_down = True
    open_notebook(page, host.url, "kowah-1.ipynb")
    assert faults(page) == []
    follow(page, page.locator(".ck-to-home"))
    expect(page.locator("#offline")).to_contain_text("✓")
    of_her_games = re.compile("Go Fish|Wild Ones|^Be the first to play|^Collect the most books")
    others = [each for each in faults(page) if not of_her_games.search(each)]
    assert others == ["<b>Loose</b>", "Go fishing", "My first lesson", "Same", "uses"]
    open_notebook(page, host.url, "index.ipynb?lang=id")
    expect(page.locator(".notice")).to_contain_text("Sambungkan ke internet")


@pytest.mark.parametrize("name", only(HOSTS[1:], HOSTS))
def test_the_browser_then_a_link_then_the_menu_decide_and_the_game_stays(request, new_page, name):
    url, page = request.getfixturevalue(name), new_page(390, 664, locale="id-ID")
    table = sit_down(page, url, cardkit.Kowah(2, seed=3))
    make_move(table, "draw")
    cards = hand(table)
    expect(table.locator(".ck-prompt")).to_contain_text("Giliranmu")
    page.locator("[data-languages]").click()
    expect(page.get_by_role("dialog")).to_contain_text("no native speaker has reviewed")
    assert serious_axe_violations(page) == []
    page.get_by_role("button", name="Batal").click()
    choose_language(page, "en")
    expect(table.locator(".ck-news")).to_contain_text("You draw")
    assert hand(table) == cards

    open_notebook(page, url, "dwala-1.ipynb#step-6")
    step = page.locator(".cardkit-step:visible")
    first, last = course.exercise(course.lesson("dwala-1").steps[5]).solution
    make_move(step, str(first))
    settle(step)
    choose_language(page, "id")
    with speaking(as_shipped("id")):
        make_move(step, str(last))
        expect(step.locator(".ck-was-done")).to_contain_text(tr("Well done!"))
    assert page.url.endswith("#step-6")

    for link, heading in ("?lang=en.", "The rules"), ("", "The rules"), ("?lang=xx", "The rules"):
        open_notebook(page, url, f"rules.ipynb{link}")
        expect(page.locator("h1")).to_contain_text(heading)
    open_notebook(page, url, "rules.ipynb?lang=ID")
    refresh(page)
    expect(page.locator("main")).to_contain_text("Raja Dwala")


def test_two_people_at_one_table_read_the_same_move_in_their_own_languages(new_page, server):
    room = Room(server, new_page)
    ana, ben = room.phone(), room.phone()
    _, link = open_a_table(ana, room.url, "Ana", "Kowah")
    ben.goto(link)
    give_name(ben, "Ben", "Take a seat")
    click(ana, "Start the game")
    expect(ben.locator(".ck-felt")).to_be_visible()
    choose_language(ben, "id")
    mover = ana if "Your turn" in ana.locator(".ck-prompt").inner_text() else ben
    make_move(table_on(mover), "draw")
    expect(ana.locator(".ck-news")).to_contain_text("You draw" if mover is ana else "Ben draws")
    expect(ben.locator(".ck-news")).to_contain_text(
        "Ana menarik" if mover is ana else "Kamu menarik"
    )


def test_a_notebook_asks_for_a_language_in_jupyterlab(page, tmp_path):
    code = 'from cardkit import *\nset_language("arc.po")\nTable(Kowah(seed=1), {1: "easy"})'
    with servers.cardkit_lab(tmp_path) as lab, speaking(made_up.language()):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, Path(tmp_path, "notebooks/mine.ipynb"))
        made_up.write(tmp_path / "notebooks")
        run_in_lab(page, lab.url, "mine.ipynb")
        table = page.locator(".cardkit-table")
        expect(table).to_have_attribute("dir", "rtl")
        make_move(table, "draw")
        assert made_up.english_in(table.inner_text()) == []
        page.goto("about:blank")
