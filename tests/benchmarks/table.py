"""The table and the pages, against a Voila page that holds one bare anywidget."""

import shutil
import sys
import tempfile
from contextlib import ExitStack
from copy import copy
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

import nbformat
from playwright.sync_api import sync_playwright

import cardkit
from cardkit.formats.resources import folder
from tests.app import servers
from tests.browser.clicking import make_move, wait_for_turn
from tests.browser.helpers import hurry, kept_game, launch
from tests.playing import inside, play_on, rewound
from tests.ui.pressing import APP, hello, press

from .timing import print_table, rates, ratio, sized

WARMING, ROUNDS, PRESSES = sized((1, 9, 40), (0, 1, 2))
BARE = '''
import anywidget, traitlets
class Echo(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.id = button.textContent = "echo";
        button.onclick = () => model.send({});
        model.on("change:count", () => (button.textContent = model.get("count")));
    } }"""
    count = traitlets.Int().tag(sync=True)
echo = Echo()
echo.on_msg(lambda *_: setattr(echo, "count", echo.count + 1))
echo
'''
# From the click to the frame after the one that paints the answer.
TIME_A_PRESS = """selector => new Promise((done) => {
    const button = document.querySelector(selector);
    const panel = button.closest(".cardkit");
    const watcher = new MutationObserver(() => {
        if (panel?.matches("[data-waiting]")) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    const all = { subtree: true, childList: true, attributes: true, characterData: true };
    watcher.observe(panel ?? button, all);
    const start = performance.now();
    button.click();
})"""
IS_SHOWN = "s => document.querySelector(s)?.checkVisibility({ visibilityProperty: true })"
A_CARD = ".cardkit-table .ck-hand .ck-can"


def late_move_against_early_one():
    """The same move in the same position, with 2,000 moves of history or with 20."""
    games = (cardkit.Dwala(10, seed=seed) for seed in range(1000))
    long = next(
        g for g in games if play_on(g, "random", lambda g: len(inside(g).steps) == 2000).turn
    )
    short = cardkit.from_position(rewound(long, 1980).position() | {"moves": long.moves[1980:]})

    def mover(game):
        table = cardkit.Table(copy(game), open_hands=True)
        hello(table, host=APP)

        def work(_):
            for _ in range(40):
                press(table, "move", game.legal_moves()[0])
                press(table, "undo")
            return 40

        return work

    found = rates({"late": mover(long), "early": mover(short)}, rounds=sized(15, 1))
    late, early = (f"{500 / median(found[name]):.1f} ms" for name in ("late", "early"))
    return [
        "Move 2,000 against move 20",
        late,
        f"move 20: {early}",
        ratio(found["early"], found["late"]),
    ]


def serve_both(stack):
    """Our server with the app and a bare page, and stock Voila with the bare page."""
    home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    pages = shutil.copytree(folder("notebooks"), home / "pages")
    bare = nbformat.read(pages / "play.ipynb", as_version=4)
    bare.cells = [nbformat.v4.new_code_cell(BARE)]
    nbformat.write(bare, pages / "bare.ipynb")
    (home / "stock").mkdir()
    voila = [sys.executable, "-m", "voila", pages, "--no-browser", "--Voila.ip=127.0.0.1"]
    stock = servers.running([*voila, f"--port={servers.free_port()}"], home / "stock")
    return stack.enter_context(servers.cardkit_serve(home, notebooks=pages)), stack.enter_context(
        stock
    )


def visit(page, server, notebook, selector):
    """Seconds from asking for the page until its first press has been answered."""
    page.goto("about:blank")
    start = perf_counter()
    page.goto(f"{server.url}voila/render/{notebook}", wait_until="commit")
    # Asked at every frame: `wait_for_selector` would round the time up by as much as 0.5 s.
    page.wait_for_function(IS_SHOWN, arg=selector, timeout=60_000)
    page.evaluate(TIME_A_PRESS, selector)
    return perf_counter() - start


def newest_kernel_megabytes(server):
    """Resident memory, which counts in full the pages that a forked kernel shares."""
    kernel = max(server.kernels(), key=lambda process: process.create_time())
    return kernel.memory_info().rss / 2**20


def play_a_whole_game(page):
    table = page.locator(".cardkit-table")
    page.evaluate(TIME_A_PRESS, A_CARD)  # put back the card that `visit` chose
    while (game := kept_game(page)).turn is not None and len(game.moves) < sized(9999, 3):
        make_move(table, str(cardkit.bot("dwala", "basic")(game.view(0), Random(1))))
        wait_for_turn(table)


def p95_of_presses(page, selector):
    times = [page.evaluate(TIME_A_PRESS, selector) for _ in range(PRESSES)]
    return quantiles(times, n=20)[-1]


def in_a_browser():
    game = play_on(
        cardkit.Dwala(3, seed=7), until=lambda game: len(game.moves) > 15 and game.turn == 0
    )
    with ExitStack() as stack:
        ours, stock = serve_both(stack)
        browser = launch(stack.enter_context(sync_playwright()))
        page = hurry(browser.new_context(reduced_motion="reduce").new_page())
        bare = {"stock Voila": stock, "our server": ours}
        loads, presses, memory = ({name: [] for name in ("ours", *bare)} for _ in range(3))
        for round_number in range(ROUNDS + WARMING):  # the first fills the browser's cache
            loads["ours"].append(visit(page, ours, "dwala-1.ipynb", A_CARD))
            page.evaluate("localStorage.clear(); sessionStorage.clear()")
            visit(page, ours, f"play.ipynb?game={game.code()}", A_CARD)
            presses["ours"].append(p95_of_presses(page, A_CARD))
            if round_number <= 3:
                page.evaluate("sessionStorage.clear()")
                visit(
                    page, ours, f"play.ipynb?game={cardkit.Dwala(seed=round_number).code()}", A_CARD
                )
                play_a_whole_game(page)
                memory["ours"].append(newest_kernel_megabytes(ours))
            for name, server in bare.items():
                loads[name].append(visit(page, server, "bare.ipynb", "#echo"))
                presses[name].append(p95_of_presses(page, "#echo"))
                memory[name].append(newest_kernel_megabytes(server))
    for measure, found, unit in [
        ("Press to repaint, p95", presses, "{:.0f} ms"),
        ("Lesson page, load to first move", loads, "{:.2f} s"),
        ("Kernel memory after a whole game", memory, "{:.0f} MiB"),
    ]:
        mine = found["ours"][WARMING:]
        for name in bare:
            theirs = found[name][WARMING:][: len(mine)]
            against = f"bare page on {name}: {unit.format(median(theirs))}"
            yield [measure, unit.format(median(mine)), against, ratio(mine, theirs)]


def main():
    rows = [late_move_against_early_one(), *in_a_browser()]
    print_table(["Measure", "cardkit", "Against", "Ratio"], rows)
