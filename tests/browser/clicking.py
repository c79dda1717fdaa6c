"""Playing a table the way a person does. `table` is a locator for one `.cardkit-table`."""

import re
from random import Random

from playwright.sync_api import Locator, expect

from cardkit.engine.match import Match
from cardkit.engine.moves import read_move
from cardkit.engine.wording import tr
from cardkit.games import kit_for
from cardkit.teaching.coach import Coach
from tests.playing import CLASSES

STILL_WAITING = re.compile("…\u2069?$")  # in any language
FORMS = {kind: form for game in CLASSES.values() for kind, form in kit_for(game).forms.items()}


def press(table: Locator, target: Locator | str, key: str | None = None) -> None:
    """Click something, or a button by its name, and wait for the kernel's answer."""
    if isinstance(target, str):
        target = table.get_by_role("button", name=target, exact=True)
    frame = table.get_attribute("data-frame")
    target.press(key) if key else target.click()
    expect(table).not_to_have_attribute("data-frame", frame)
    expect(table.locator("[data-pending]")).to_have_count(0)


def make_move(table: Locator, notation: str, key: str | None = None) -> None:
    """Select a move's cards, then press its button. With `key`, use that key and no pointer."""
    press(table, select(table, notation, key), key)


def select(table: Locator, notation: str, key: str | None = None) -> Locator:
    """Select a move's cards, and return what is to be pressed to make it."""
    notation = str(read_move(notation, FORMS))
    kind, *words = notation.partition(" checki")[0].split()
    if kind == "flip":
        return table.locator(f'[data-arg="down - {int(words[0]) - 1}"]')
    button = table.locator(f'[data-do="move"][data-arg="{notation}"]')
    for number, each in enumerate([] if button.count() else words):
        zone = ("hand", "up")[number] if kind == "swap" else ""
        zone = f'[data-arg^="{zone}"]' if zone else ":not(.ck-cannot)"
        unpicked = f'button{zone}[data-card="{each}"][aria-pressed="false"]'
        press(table, table.locator(unpicked).first, key)
    return button


def wait_for_turn(table: Locator) -> None:
    """Wait until the bots have moved: it is a person's turn, or the game is over."""
    expect(table.locator(".ck-prompt")).not_to_contain_text(STILL_WAITING)


def play_with_the_coach(table: Locator, name: str, choose=None, look=lambda: None) -> None:
    """To the end, with a copy of the game alongside to know what may be clicked.

    `choose` picks the move for that copy, and `look` is called before each move's last press.
    """
    match = Match(game := Coach(name).first_deal, {1: "easy"})
    choose = choose or (lambda game: game.kit.bot("basic")(game.view(0), Random(0)))
    while game.turn is not None:
        move = choose(game)
        button = select(table, str(move))
        look()
        press(table, button)
        match.play(move)
        match.skip()
        wait_for_turn(table)
    expect(table.get_by_role("link", name=tr("Take the check"))).to_be_visible()
