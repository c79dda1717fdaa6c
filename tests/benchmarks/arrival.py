"""The first lesson on a slow link with an empty cache, beside the last release."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import TimeoutError as GaveUp
from playwright.sync_api import sync_playwright

from tests.app import servers
from tests.browser.helpers import launch

from .released import RELEASE, installed_release
from .timing import print_table, ratio, sized

ROUNDS, MOST_FAILURES = sized(7, 1), sized(20, 1)
WARMING = sized(1, 0)
BYTES_A_SECOND, ROUND_TRIP_MS = sized(1_600_000, 160_000_000) // 8, sized(150, 1)
# Presses a card as soon as it can be seen, and notes when it shows as chosen.
PRESS_AT_ONCE = """
window.times = {};
(function look() {
    const card = document.querySelector(".cardkit-table .ck-hand .ck-can");
    if (!times.table && card?.checkVisibility({ visibilityProperty: true })) {
        times.table = performance.now() / 1000;
        card.click();
    }
    if (card?.ariaPressed === "true") times.answer = performance.now() / 1000;
    else requestAnimationFrame(look);
})();
"""


def visit(browser, server):
    """The times and the bytes of a new device's first visit, or None if no press is answered."""
    with browser.new_context(viewport={"width": 390, "height": 664}) as device:
        page, sizes = device.new_page(), []
        link = device.new_cdp_session(page)
        link.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        link.send("Network.enable")
        speeds = dict.fromkeys(["downloadThroughput", "uploadThroughput"], BYTES_A_SECOND)
        conditions = {"offline": False, "latency": ROUND_TRIP_MS, **speeds}
        link.send("Network.emulateNetworkConditions", conditions)
        page.add_init_script(PRESS_AT_ONCE)
        page.goto(f"{server.url}voila/render/dwala-1.ipynb", wait_until="commit")
        try:
            page.wait_for_function("window.times?.answer", timeout=45_000)
            return page.evaluate("times") | {"kilobytes": sum(sizes) / 1000}
        except GaveUp:
            return None
        finally:
            page.goto("about:blank")


def measure():
    with ExitStack() as stack:
        commands = {"ours": servers.CARDKIT, RELEASE: stack.enter_context(installed_release())}
        commands[RELEASE] /= "cardkit"
        running = {}
        for name, command in commands.items():
            home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            server = servers.running([command, "--port", 0, "--no-browser"], home)
            running[name] = stack.enter_context(server)
        browser = launch(stack.enter_context(sync_playwright()))
        found, failures = {name: [] for name in running}, dict.fromkeys(running, 0)
        for _ in range(ROUNDS + WARMING):  # the first warms the servers
            for name, server in running.items():
                while (times := visit(browser, server)) is None:
                    failures[name] += 1
                    assert failures[name] < MOST_FAILURES, f"{name} hardly ever answers"
                found[name].append(times)
    return found, failures


def main():
    found, failures = measure()
    rows = []
    for title, key, unit in [
        ("The first table is on screen", "table", "{:.1f} s"),
        ("The first press is answered", "answer", "{:.1f} s"),
        ("Page and files fetched by then", "kilobytes", "{:,.0f} KB"),
    ]:
        both = [[each[key] for each in visits[WARMING:]] for visits in found.values()]
        rows.append([title, *(unit.format(median(each)) for each in both), ratio(*both)])
    rows.append(["Visits that never answered, left out", *failures.values(), ""])
    print_table(["Measure", "cardkit", RELEASE, "Ratio"], rows)
