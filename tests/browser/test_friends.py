"""Tables across devices, each a browser context of its own."""

import re
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

import cardkit
from cardkit.classroom import tables
from cardkit.formats.resources import folder
from tests.app import servers
from tests.browser.helpers import (
    follow,
    hand,
    leaving,
    open_notebook,
    refresh,
    scrolls_sideways,
    serious_axe_violations,
    wait_until_ready,
)
from tests.browser.room import Room, choose, click, give_name, table_on, take_turns
from tests.playing import inside, play_on

pytestmark = pytest.mark.slow


def open_a_table(page, url, name, game="Dwala", players=2):
    """Returns its code and its link."""
    open_notebook(page, url, "play.ipynb")
    follow(page, page.get_by_role("link", name="Play with friends"))
    choose(page, "Game", game)
    choose(page, "Players", str(players))
    give_name(page, name, "Open the table")
    link = page.get_by_role("textbox", name="Link to this table").input_value()
    return page.locator("h1 .ck-code").inner_text(), link


def shorten(room, code, game):
    """Swap the secret deal for one that is known to be soon over."""
    db = room.match(code)._db
    deals = (inside(game(3, seed=seed)) for seed in range(60))
    with db.writing():
        record = tables.load(db, code)[1]
        best = min(deals, key=lambda deal: len(play_on(deal.rewound(0), seed=0).moves))
        record.start["seed"], record.position = best.setting.seed, record.position + 1
        tables.save(db, code, record)


@pytest.mark.sweep  # a tournament plays a game on several phones to its end
@pytest.mark.parametrize("game", [cardkit.Dwala, cardkit.Kowah])
def test_three_devices_play_a_whole_game_and_deal_again(tmp_path, new_page, game):
    with servers.cardkit_serve(tmp_path, "--lan") as server:
        room = Room(server, new_page)
        phones = ana, ben, cy = room.phone(), room.phone(), room.phone()
        code, link = open_a_table(ana, room.url, "Ana", game.__name__, players=3)
        ben.goto(link)
        give_name(ben, "Ben", "Take a seat")
        open_notebook(cy, room.url, "friends.ipynb")
        cy.get_by_label("Table code").fill(f" {code.lower()}")
        click(cy, "Find it")
        expect(cy.get_by_role("list", name="Seats")).to_contain_text("Ben")
        give_name(cy, "Cy", "Take a seat")
        expect(ana.get_by_role("list", name="Seats")).to_contain_text("Cy")
        assert serious_axe_violations(ana) == []
        click(ana, "Start the game")
        expect(ana.locator(".ck-felt")).to_be_visible()
        shorten(room, code, game)
        match, by_name = room.match(code), dict(zip(["Ana", "Ben", "Cy"], phones, strict=True))
        for page in phones:
            refresh(page)
        take_turns(match, by_name, until=lambda: len(match.game.steps) > 5)
        expect(phones[match.to_act]).to_have_title(re.compile("^▶ Your turn"))
        assert not scrolls_sideways(cy)
        assert serious_axe_violations(cy) == []
        take_turns(match, by_name)
        click(ben, "Review")
        expect(ben.get_by_role("group", name="Review")).to_be_visible()
        for page in phones:
            click(page, "Next deal")
        expect(table_on(ana)).to_contain_text("deal 2")


def test_a_killed_kernel_and_a_killed_server_lose_no_move_and_no_seat(tmp_path, new_page):
    with servers.cardkit_serve(tmp_path, "--lan") as server:
        room = Room(server, new_page)
        phones = {"Ana": room.phone(), "Ben": room.phone()}
        code, link = open_a_table(phones["Ana"], room.url, "Ana", "Kowah")
        phones["Ben"].goto(link)
        give_name(phones["Ben"], "Ben", "Take a seat")
        expect(phones["Ana"].get_by_role("list", name="Seats")).to_contain_text("Ben")
        click(phones["Ana"], "Start the game")
        expect(phones["Ana"].locator(".ck-felt")).to_be_visible()
        match = room.match(code)
        take_turns(match, phones, until=lambda: len(match.game.steps) >= 2)
        with leaving(phones["Ana"]), leaving(phones["Ben"]):
            for kernel in server.kernels():
                kernel.kill()
        for page in phones.values():
            wait_until_ready(page)
        take_turns(match, phones, until=lambda: len(match.game.steps) >= 5)
        match._db.close()  # so that only the killed processes' own log holds the moves
        hands = [hand(table_on(page)) for page in phones.values()]
        for process in [*server.descendants(), psutil.Process(server.process.pid)]:
            process.kill()
        expect(phones["Ben"].get_by_text("The connection is lost")).to_be_visible()
    with servers.cardkit_serve(tmp_path, "--lan", "--port", urlsplit(server.url).port):
        for page, before in zip(phones.values(), hands, strict=True):
            expect(page.get_by_text("The connection is lost")).to_be_hidden()
            wait_until_ready(page)
            assert hand(table_on(page)) == before
        again = room.match(code)
        assert again.game.moves == match.game.moves
        take_turns(again, phones, until=lambda: len(again.game.steps) > len(match.game.steps))


def test_friends_share_one_binder_launch_and_are_told_what_that_means(tmp_path, new_page):
    token = "c.IdentityProvider.token = 'launch'"
    binder = {"BINDER_LAUNCH_HOST": "https://binder.test/"}
    with servers.voila_extension(folder("notebooks"), tmp_path, token, **binder) as server:
        ana, ben = new_page(), new_page(390, 664)
        open_notebook(ana, server.url, "index.ipynb?token=launch")
        _, link = open_a_table(ana, server.url, "Ana")
        expect(ana.get_by_text("shares this whole server")).to_be_visible()
        ben.goto(link)
        give_name(ben, "Ben", "Take a seat")
        expect(ana.get_by_role("list", name="Seats")).to_contain_text("Ben")
        click(ana, "Start the game")
        assert len(hand(table_on(ben))) == 3


def test_where_it_cannot_work_one_device_is_offered(voila_url, page):
    open_notebook(page, voila_url, "friends.ipynb")
    follow(page, page.get_by_role("link", name="Play on one device"))
    expect(page.locator(".ck-felt")).to_be_visible()
