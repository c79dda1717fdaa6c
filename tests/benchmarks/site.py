"""The first lesson on a static site, beside a Pyodide that starts and does nothing."""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from cardkit.app.site import npm
from tests.site.hosting import built, hosted

from .arrival import PRESS_AT_ONCE
from .timing import print_table, ratio

ROUNDS = 7
BARE_PAGE = """<script>
new Worker("bare.js", { type: "module" }).onmessage = () => (window.up = performance.now() / 1000);
</script>"""
BARE_WORKER = """
import { loadPyodide } from "./FOLDER/pyodide.js";
import createPyodideModule from "./FOLDER/pyodide.asm.js";
const python = await loadPyodide({ indexURL: "./FOLDER/", createPyodideModule });
postMessage(python.runPython("1"));
"""
GO_ON = """async (href) => {
    const began = performance.now();
    document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
    while (document.querySelector("main[aria-busy]")) await new Promise(requestAnimationFrame);
    return (performance.now() - began) / 1000;
}"""
# Starts an experiment. Gives the longest wait between two of the page's pictures while it runs.
LONGEST_FREEZE = """async () => {
    document.querySelector('[data-do="run"]').click();
    let longest = 0;
    for (let last = performance.now(), end = last + 3000; last < end; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        longest = Math.max(longest, performance.now() - last);
    }
    return longest / 1000;
}"""


def first_press(device, host):
    with device.new_page() as page:
        page.add_init_script(PRESS_AT_ONCE)
        page.goto(f"{host.url}dwala-1.html", wait_until="commit")
        page.wait_for_function("window.times?.answer")
        found = page.evaluate("times") | {"megabytes": sum(size for _, size in host.sent) / 1e6}
        page.wait_for_function("navigator.serviceWorker.controller")
        for name in ("dwala-2", "play", "what-if-rules"):
            found[name] = page.evaluate(GO_ON, f"{name}.html")
        return found | {"freeze": page.evaluate(LONGEST_FREEZE)}


def one_round(browser, host):
    with browser.new_context() as device:
        (page := device.new_page()).goto(f"{host.url}bare.html")
        bare = page.wait_for_function("window.up").json_value()
    host.sent.clear()
    with browser.new_context(viewport={"width": 390, "height": 664}) as device:
        first = first_press(device, host)
        return first | {"bare": bare, "again": first_press(device, host)["answer"]}


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, folder = built(Path(scratch)), npm.pinned()["pyodide"].address("").rstrip("/")
        (site / "bare.html").write_text(BARE_PAGE)
        (site / "bare.js").write_text(BARE_WORKER.replace("FOLDER", folder))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with hosted(site, gzips=True) as host:
            rounds = [one_round(browser, host) for _ in range(ROUNDS + 1)][1:]  # one warms the host
    found = {key: [each[key] for each in rounds] for key in rounds[0]}
    titles = {
        "bare": "A bare Pyodide answers",
        "table": "The first table is on screen",
        "answer": "A press made then is answered",
        "again": "The same on a return visit",
        "dwala-2": "The next lesson is ready",
        "play": "Play is ready",
        "what-if-rules": "A lab page is ready",
        "freeze": "Longest freeze in an experiment",
    }
    rows = [
        [title, f"{median(found[key]):.2f} s", ratio(found[key], found["bare"])]
        for key, title in titles.items()
    ]
    rows.append(["Gzipped, before the first answer", f"{max(found['megabytes']):.2f} MB", ""])
    print_table(["Measure", "Median", "Against the bare start"], rows)
