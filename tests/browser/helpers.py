"""Small things that browser tests share."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Locator, Page, expect

from tests.site.hosting import SUB_PATH

# Browsers trust 127.0.0.1 more than a class server. Under this name they do not.
SCHOOL_HOST = "laptop.school.test"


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
    page.wait_for_selector("main:not([aria-busy])")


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


def follow(page: Page, link: Locator) -> None:
    with page.expect_navigation():
        link.click()
    wait_until_ready(page)


def hand(table: Locator) -> list[str]:
    cards = table.locator(".ck-hand .ck-card")
    expect(cards.first).to_be_visible()
    return cards.evaluate_all("all => all.map(card => card.dataset.card)")


def pasted(page: Page) -> str:
    """What is on the clipboard."""
    page.evaluate("document.body.append(document.createElement('textarea'))")
    box = page.locator("body > textarea").last
    box.press("ControlOrMeta+v")
    return box.input_value()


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
