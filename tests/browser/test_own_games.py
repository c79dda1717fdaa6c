"""Games that the package knows nothing about, played to their end by tapping."""

import inspect
import json
import re
from random import Random

import nbformat
import pytest
from playwright.sync_api import expect

import cardkit
from cardkit.authoring.register import MORE, kit_for
from tests.app import servers
from tests.browser.clicking import press, wait_for_turn
from tests.browser.helpers import (
    hurry,
    open_notebook,
    refresh,
    scrolls_sideways,
    serious_axe_violations,
)
from tests.own_games import go_fish, whist
from tests.ui.pressing import press as send
from tests.ui.pressing import tick_until_still

pytestmark = pytest.mark.slow

GAMES = {"SmallWhist": whist, "GoFish": go_fish}
BOTTOMS = """(stage, screens) => screens.map((html) => {
  stage.innerHTML = html;
  const isWide = document.documentElement.scrollWidth > 390;
  return isWide ? 1e4 : stage.querySelector(".ck-tools").getBoundingClientRect().bottom + scrollY;
})"""


def write_pages(folder):
    folder.mkdir()
    for name, module in GAMES.items():
        table = (
            f'cardkit.Table({name}(["You", "Ana", "Ben"], seed=2), {{1: "random", 2: "random"}})'
        )
        sources = [inspect.getsource(module), f"cardkit.register({name})\n{table}"]
        cells = [
            nbformat.v4.new_markdown_cell("# A game"),
            *map(nbformat.v4.new_code_cell, sources),
        ]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    return folder


@pytest.fixture(scope="module")
def own_url(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("own")
    with servers.cardkit_serve(home, notebooks=write_pages(home / "pages")) as server:
        yield server.url


def play_to_the_end(table, rng):
    moves, presses = table.locator('[data-do="move"]'), 0
    while wait_for_turn(table) or not table.locator(".ck-over").count():
        targets = moves.all() or table.locator(".ck-hand .ck-can").all()
        press(table, rng.choice(targets))
        expect(table.locator(".ck-refusal")).to_have_count(0)
        presses += 1
    return presses


def kept_code(page):
    kept = "Object.entries(sessionStorage).find(([key]) => key.includes(':tab:'))[1]"
    slots = json.loads(page.evaluate(kept))["slots"]
    return json.loads(next(iter(slots.values()))["kept"])["game"]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_of_ones_own_is_played_to_its_end_on_a_phone(new_page, own_url, name, registered):
    registered(getattr(GAMES[name], name))
    page = new_page(width=390, height=664)  # cards fly, though neither game has a pile
    open_notebook(hurry(page), own_url, f"{name}.ipynb")
    table = page.locator(".cardkit-table")
    assert play_to_the_end(table, Random(1)) > 8
    refresh(page)
    game = cardkit.loads(kept_code(page))
    assert game.outcome and sum(game.scores) == 7
    expect(table.locator(".ck-totals")).to_contain_text(f"Points: {game.scores[0]} for You")
    assert not scrolls_sideways(page)
    assert serious_axe_violations(page) == []


def test_crazy_eights_is_shown_with_its_code_and_played(new_page, voila_url):
    page = new_page(width=390, height=664, reduced_motion="reduce")
    open_notebook(hurry(page), voila_url, "own-game.ipynb")
    expect(page.locator("pre", has_text="class CrazyEights")).to_be_visible()
    table = page.locator(".cardkit-table:not(.cardkit-step)").last
    press(table, table.locator(".ck-hand .ck-cannot").first)
    expect(table.locator(".ck-refusal")).to_contain_text("C1")
    press(table, table.locator('.ck-hand [data-card^="8"]').first)
    press(table, table.get_by_role("button", name="hearts").last)
    press(table, "More")
    press(table, "Log")
    expect(table.locator(".ck-log")).to_contain_text("You say “hearts”.")
    press(table, "More")
    play_to_the_end(table, Random(1))
    expect(table.locator(".ck-prompt")).to_contain_text("win")


def moments(game):
    """The table at each of the first seat's turns, with a card chosen, and at the end."""
    table, rng = cardkit.Table(game, dict.fromkeys(range(1, len(game.names)), "basic")), Random(1)
    while tick_until_still(table) or game.turn is not None:
        move = cardkit.bot(type(game), "basic")(game.view(0), rng)
        for card in move.cards:
            send(table, "pick", f"{'hand' if card in game.view(0).hand else 'row'} {card} 0")
        yield table._frame["html"]
        send(table, "move", move)
    yield table._frame["html"]


def test_the_five_games_and_their_tools_fit_a_phone(new_page, url_to_fit):
    page = new_page(width=390, height=664)
    open_notebook(page, url_to_fit, "play.ipynb?new=hearts")
    assert serious_axe_violations(page) == []
    stage = page.locator(".cardkit-table .ck-stage").element_handle()
    for name in MORE:
        game = kit_for(name).game(
            ["You", "Gecko", "Heron", "Otter"][: kit_for(name).players[0]], seed=1
        )
        assert max(stage.evaluate(BOTTOMS, list(moments(game)))) <= 664, name


def test_hearts_is_played_on_a_site(new_page, site_url):
    page = hurry(new_page(width=390, height=664, reduced_motion="reduce"))
    open_notebook(page, site_url, "index.ipynb")
    page.locator("summary", has_text="Hearts").click()
    page.get_by_role("link", name="Play Hearts").click()
    table = page.locator(".cardkit-table")
    expect(table.locator(".ck-prompt")).to_contain_text("Pass three cards to Gecko.")
    for number in range(3):
        press(table, table.locator(".ck-hand .ck-card").nth(number))
    press(table, table.locator('[data-do="move"]'))
    expect(table.locator(".ck-prompt")).to_have_text(re.compile("Lead a card|The suit led"))
