"""Small things that browser tests share."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Locator, Page, Playwright, expect

import cardkit
from tests.app.servers import missing_tool
from tests.app.site.hosting import SUB_PATH

# Browsers trust 127.0.0.1 more than a class server. Under this name they do not.
SCHOOL_HOST = "laptop.school.test"
NO_CHROMIUM = (
    "Browser tests need Chromium on PATH: `sudo apt install chromium-headless-shell` on Debian, "
    "or `uv run --group test playwright install chromium` anywhere."
)
NEWEST_WORK = """() => Object.keys(sessionStorage).filter((key) => key.includes(":tab:"))
    .map((key) => JSON.parse(sessionStorage[key])).sort((a, b) => b.at - a.at)[0]"""
# What the keys of the open drawer start with.
DRAWER = """(() => {
    const folder = encodeURIComponent(decodeURIComponent(new URL("./", location).pathname));
    const here = document.body.dataset.cardkit === "site" ? `cardkit@${folder}` : "cardkit";
    const { holder } = JSON.parse(localStorage[`${here}~`] ?? "{}");
    return holder ? `${here}~${holder}:` : `${here}:`;
})()"""


def launch(playwright: Playwright) -> Browser:
    """It can reach no other host. The headless shell opens a new device in half the time."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    found = filter(None, map(shutil.which, [*names, playwright.chromium.executable_path]))
    rules = f"MAP {SCHOOL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=next(found, None) or missing_tool(NO_CHROMIUM),
        args=[f"--host-resolver-rules={rules}", "--no-proxy-server"],
    )


def at_school(url: str) -> str:
    return url.replace("127.0.0.1", SCHOOL_HOST)


def pages_at(base_url: str) -> str:
    return base_url if base_url.endswith(SUB_PATH) else f"{base_url}voila/render/"


def named(base_url: str, name: str) -> str:
    """What that host calls a notebook's page."""
    return name.replace(".ipynb", ".html") if base_url.endswith(SUB_PATH) else name


def open_notebook(page: Page, base_url: str, name: str) -> None:
    """Visit a notebook, such as "play.ipynb?x=1", and wait until its widgets are drawn."""
    page.goto(pages_at(base_url) + named(base_url, name))
    wait_until_ready(page)


def wait_until_ready(page: Page) -> None:
    # Asked at every frame: a locator waits up to half a second between two looks.
    page.wait_for_function("document.querySelector('main:not([aria-busy])')")


def serious_axe_violations(page: Page) -> list[str]:
    """What axe-core finds serious or critical, one line for each element at fault."""
    return [
        f"{violation['id']}: {node['html'][:200]} {node.get('failureSummary', '')}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def scrolls_sideways(page: Page) -> bool:
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )


def run_in_lab(page: Page, lab_url: str, name: str) -> None:
    """Open a notebook in JupyterLab and run all its cells."""
    page.goto(f"{lab_url}lab/tree/{name}?reset")
    page.wait_for_function(
        """name => {
            const context = window.jupyterapp?.shell.currentWidget?.context;
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return context?.path === name && kernel?.status === "idle";
        }""",
        arg=name,
        timeout=60_000,
    )
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")


def sit_down(page: Page, base_url: str, game, seats: str = "") -> Locator:
    open_notebook(page, base_url, f"play.ipynb?game={game.code()}&seats={seats}")
    table = page.locator(".cardkit-table")
    expect(table.locator(".ck-felt")).to_be_visible()
    return table


def refresh(page: Page) -> None:
    page.reload()
    wait_until_ready(page)


@contextmanager
def leaving(page: Page) -> Iterator[None]:
    """Waits for another page. Playwright's own wait also ends when one notes the reader's place."""
    page.evaluate("document.body.isLeft = true")
    yield
    page.wait_for_function("document.body && !document.body.isLeft")
    page.wait_for_load_state()


def follow(page: Page, link: Locator) -> None:
    with leaving(page):
        link.click()
    wait_until_ready(page)


def hand(table: Locator) -> list[str]:
    cards = table.locator(".ck-hand .ck-card")
    expect(cards.first).to_be_visible()
    return cards.evaluate_all("all => all.map(card => card.dataset.card)")


def game_in(work: dict, panel: str = "play") -> cardkit.Game:
    return cardkit.loads(json.loads(work["slots"][panel]["kept"])["game"])


def kept_game(page: Page, panel: str = "play") -> cardkit.Game:
    """The game as the page has saved it for a refresh."""
    return game_in(page.evaluate(NEWEST_WORK), panel)


def pasted(page: Page) -> str:
    """What is on the clipboard."""
    page.evaluate("document.body.append(document.createElement('textarea'))")
    box = page.locator("body > textarea").last
    box.press("ControlOrMeta+v")
    return box.input_value()


def hurry(page: Page) -> Page:
    """From the next load on, there is no pause for a person to follow a bot's move."""
    page.add_init_script(
        """const later = setTimeout;
        window.setTimeout = (work, ms, ...rest) =>
            later(work, work.name === "askForMore" ? 0 : ms, ...rest);"""
    )
    return page


def add_lag(page: Page, milliseconds: int) -> None:
    """From the next load on, every message from the kernel takes so much longer."""
    page.add_init_script(LAG.replace("DELAY", f"() => {milliseconds}"))


# DELAY stands for a function from a message's text to its delay. Messages keep their order.
LAG = """
for (const kind of ["WebSocket", "Worker"]) window[kind] = class extends window[kind] {
    queue = Promise.resolve();
    set onmessage(listener) {
        super.onmessage = (event) => {
            const text = event.data.byteLength ? new TextDecoder().decode(event.data) : event.data;
            const due = new Promise((wake) => setTimeout(wake, (DELAY)(text)));
            this.queue = this.queue.then(() => due).then(() => listener(event));
        };
    }
};
"""
