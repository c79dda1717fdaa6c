"""Playing a table the way a person does. `table` is a locator for one `.cardkit-table`."""

from random import Random

from playwright.sync_api import Locator, expect

from cardkit.authoring.register import kit_for
from cardkit.engine.moves import read_move
from cardkit.play.bots import Bots
from cardkit.play.match import Match
from cardkit.teaching.coach import Coach
from cardkit.text.wording import tr
from tests.playing import CLASSES

STILL_WAITING = "…\u2069?$"  # in any language
# Any other key ends the moment in which a press is taken for the echo of the last one. A frame may
# come unasked, so the press is answered only once the panel has stopped waiting, if for an instant.
DELIBERATELY = """(table) => {
    table.querySelector(".ck-stage").dispatchEvent(new KeyboardEvent("keydown", { key: "Shift" }));
    const watcher = new MutationObserver(([, ...later]) => {
        if ("waiting" in table.dataset && later.every((each) => each.oldValue !== null)) return;
        table.isAsking = false;
        watcher.disconnect();
    });
    const options = { attributeFilter: ["data-waiting"], attributeOldValue: true };
    table.addEventListener("click", () => watcher.observe(table, options), { once: true });
    table.isAsking = true;
}"""
UNTIL = """async (table) => {
    const end = Date.now() + 30_000;
    while (!(CONDITION)) {
        await new Promise((go) => setTimeout(go, 5));
        if (Date.now() > end) throw new Error(`Gave up waiting, at: ${table.innerText}`);
    }
}"""
FORMS = {kind: form for game in CLASSES.values() for kind, form in kit_for(game).forms.items()}


def press(table: Locator, target: Locator | str, key: str | None = None) -> None:
    """Click something, or a button by its name, and wait for the kernel's answer."""
    if isinstance(target, str):
        target = table.get_by_role("button", name=target, exact=True)
    table.evaluate(DELIBERATELY)
    target.press(key) if key else target.click()
    until(table, "!table.isAsking")


def until(table: Locator, condition: str) -> None:
    """Sooner than `expect`, which waits up to a second between two looks."""
    table.evaluate(UNTIL.replace("CONDITION", condition))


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
    until(table, f"!/{STILL_WAITING}/.test(table.querySelector('.ck-prompt')?.textContent ?? '…')")


def speed_up(table: Locator) -> None:
    for name in ("More", "Speed", "Fast", "More"):
        press(table, name)


def play_with_the_coach(table: Locator, name: str) -> None:
    """To the end, with a copy of the game alongside to know what may be clicked."""
    match = Match(game := Coach(name).first_deal, {1: "easy"})
    while game.turn is not None:
        move = Bots.of(game.kit).named("basic")(game.view(0), Random(0))
        make_move(table, str(move))
        match.play(move)
        match.skip()
        wait_for_turn(table)
    expect(table.get_by_role("link", name=tr("Take the check"))).to_be_visible()
