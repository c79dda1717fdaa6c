"""A teacher's laptop and pupils' phones, each a browser context of its own."""

import re

import pytest
from playwright.sync_api import expect

from cardkit.classroom import classes, tournament
from cardkit.classroom.database import Database
from cardkit.teaching import course
from tests.app import servers
from tests.app.folders import teachers_folder
from tests.browser.clicking import make_move, press
from tests.browser.helpers import (
    follow,
    open_notebook,
    scrolls_sideways,
    serious_axe_violations,
    wait_until_ready,
)
from tests.browser.room import Room, choose, click, join, take_turns
from tests.playing import position

pytestmark = pytest.mark.slow


@pytest.fixture
def server(browser, tmp_path):
    with servers.cardkit_serve(tmp_path, "--lan", teachers_folder(tmp_path / "mine")) as server:
        yield server
        assert "Traceback" not in server.log.read_text("utf-8")


@pytest.fixture
def room(server, new_page):
    return Room(server, new_page)


def arrives_at(page, address):
    page.wait_for_url(re.compile(address))
    wait_until_ready(page)


def test_a_lesson_is_set_watched_and_paused(room):
    teacher, ana, nameless = room.laptop(), room.phone("Ana"), room.phone()
    expect(teacher.get_by_text("1 of 1 here, and 1 with no name")).to_be_visible()
    click(teacher, "Work")
    teacher.get_by_label("Add a page").select_option(label="My first lesson")
    click(teacher, "Add")
    follow(ana, ana.get_by_label("Your class").get_by_role("link", name="My first lesson"))
    make_move(ana.locator(".cardkit-step").first, "play 10H")
    click(teacher, "Pupils")
    row = teacher.get_by_role("row").filter(has_text="Ana")
    expect(row.locator(".ck-is-done")).to_have_count(1)

    lesson, number = course.place_of("dwala/ten")
    click(teacher, "Work")
    teacher.get_by_label("Page or step").select_option(f"{lesson.page}#step-{number}")
    click(teacher, "Send")
    for page in (ana, nameless):
        arrives_at(page, f"{lesson.page}.*#step-{number}")
    step = ana.locator(".cardkit-step:visible")
    press(step, "5")
    for _ in range(3):
        ana.wait_for_timeout(600)  # or it is one double tap
        press(step, step.locator('button[data-card="4C"]'))
    click(teacher, "Pupils")
    stuck = teacher.get_by_role("button", name=re.compile("Ana.*refused move"))
    expect(stuck).to_be_visible()
    assert serious_axe_violations(teacher) == []
    stuck.click()
    expect(teacher.locator(".ck-mirror .ck-refusal")).to_have_text(
        step.locator(".ck-refusal").inner_text()
    )

    click(teacher, "Pause all")
    for page in (ana, nameless):
        expect(page.get_by_text("Eyes on your teacher")).to_be_visible()
    ana.keyboard.press("Escape")
    expect(ana.get_by_text("Eyes on your teacher")).to_be_visible()
    click(teacher, "Let them go on")
    make_move(step, "play 10S")
    open_notebook(nameless, room.url, "class.ipynb")
    expect(nameless.get_by_text("This page is for your teacher.")).to_be_visible()


def test_the_class_votes_on_a_position(room):
    teacher, phones = room.laptop(), [room.phone("Ana"), room.phone("Ben"), room.phone()]
    click(teacher, "Vote")
    teacher.get_by_label("Position").select_option("pasted")
    game = position("dwala", "4H 5H 10S", "7C KD", pile="3C")
    teacher.get_by_label("Paste its link").fill(game.code())
    click(teacher, "Ask the class")
    for page, card in zip(phones, ["4H", "10S", "4H"], strict=True):
        arrives_at(page, "vote.ipynb")
        make_move(page.locator(".cardkit-vote"), f"play {card}")
        expect(page.locator(".ck-prompt")).to_contain_text("Your vote")
    expect(teacher.get_by_text("3 of 3 have chosen")).to_be_visible()
    click(teacher, "Reveal the votes")
    for page in (teacher, phones[0]):
        row = page.get_by_role("row").filter(has_text="Play 4♥")
        expect(row.get_by_role("cell").filter(has=page.locator(".ck-votes"))).to_have_text("2")
        expect(row).to_contain_text("%")
        assert not scrolls_sideways(page)
        assert serious_axe_violations(page) == []


def test_a_tournament_of_two_rounds_takes_in_a_latecomer(room):
    teacher, phones = room.laptop(), {name: room.phone(name) for name in ("Ana", "Ben")}
    click(teacher, "Tournament")
    choose(teacher, "Game", "Kowah")
    choose(teacher, "Seats at a table", "2")
    expect(teacher.get_by_text("given a name: 2 now")).to_be_visible()
    click(teacher, "Start the tournament")
    for page in phones.values():
        arrives_at(page, "tournament.ipynb")
    join(late := room.phone(), "Cy")
    arrives_at(late, "tournament.ipynb")
    expect(late.get_by_text("a seat in the next")).to_be_visible()

    db = Database(room.server.class_file)
    (code,) = tournament.unfinished(db, classes.current(db).id)
    take_turns(room.match(code), phones)
    expect(teacher.get_by_text("Every table has finished.")).to_be_visible()
    click(teacher, "Next round")
    for page in (*phones.values(), late):
        expect(page.locator(".ck-title")).to_contain_text("Round 2")
    matches = list(map(room.match, tournament.unfinished(db, classes.current(db).id)))
    assert not any({"Ana", "Ben"} <= set(match.game.names) for match in matches)
    for match in matches:
        take_turns(match, phones | {"Cy": late}, until=lambda m=match: len(m.game.steps) > 3)
    click(teacher, "End the tournament")
    click(teacher, "Yes, end the tournament")
    expect(teacher.get_by_text("Final standings. First place")).to_be_visible()
    expect(teacher.get_by_role("list", name="Standings").locator("li")).to_have_count(3)
    expect(late.get_by_text(re.compile(r"place \d of 3"))).to_be_visible()
    assert serious_axe_violations(teacher) == []
