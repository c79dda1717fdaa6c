"""A site's first lesson: beside a bare Pyodide, and on a slow link beside the last release."""

import gzip
import os
import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from cardkit.app.site import npm
from tests.app.site.hosting import Link, built, hosted
from tests.browser.helpers import launch

from .arrival import BYTES_A_SECOND, PRESS_AT_ONCE, ROUND_TRIP_MS
from .released import RELEASE, installed_release
from .timing import TRIAL, print_table, ratio, sized

ROUNDS, SLOW_ROUNDS = sized((7, 3), (1, 1))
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
        found = page.evaluate("times")
        page.wait_for_function("navigator.serviceWorker.controller")
        for name in ("dwala-2", "play", "what-if-rules"):
            found[name] = page.evaluate(GO_ON, f"{name}.html")
        return found | {"freeze": page.evaluate(LONGEST_FREEZE)}


def one_round(browser, host):
    with browser.new_context() as device:
        (page := device.new_page()).goto(f"{host.url}bare.html")
        bare = page.wait_for_function("window.up").json_value()
    with browser.new_context(viewport={"width": 390, "height": 664}) as device:
        first = first_press(device, host)
        return first | {"bare": bare, "again": first_press(device, host)["answer"]}


def beside_a_bare_pyodide(browser, site):
    folder = npm.pinned()["pyodide"].address("").rstrip("/")
    (site / "bare.html").write_text(BARE_PAGE, "utf-8")
    (site / "bare.js").write_text(BARE_WORKER.replace("FOLDER", folder), "utf-8")
    for packed in (site / folder).glob("*.bin"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    with hosted(site, gzips=True) as host:
        rounds = [one_round(browser, host) for _ in range(ROUNDS)]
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
    print_table(["Measure", "Median", "Against the bare start"], rows)


def slow_visit(browser, site, language):
    link = Link(BYTES_A_SECOND, ROUND_TRIP_MS / 1000)
    with (
        hosted(site, gzips=True, link=link) as host,
        browser.new_context(locale=language) as device,
    ):
        (page := device.new_page()).add_init_script(PRESS_AT_ONCE)
        page.goto(f"{host.url}dwala-1.html", wait_until="commit")
        page.wait_for_function("window.times?.answer", timeout=120_000)
        return page.evaluate("times") | {"megabytes": sum(size for _, size in host.sent) / 1e6}


def on_a_slow_link(browser, sites, language):
    visits = (
        {each: slow_visit(browser, each, language) for each in {*sites}} for _ in range(SLOW_ROUNDS)
    )
    rounds = [[found[each] for each in sites] for found in visits]
    for title, key, unit in [
        ("The first table is on screen", "table", "{:.1f} s"),
        ("The first press is answered", "answer", "{:.1f} s"),
        ("Fetched by then", "megabytes", "{:.2f} MB"),
    ]:
        both = [[each[key] for each in visits] for visits in zip(*rounds, strict=True)]
        yield [language, title, *(unit.format(median(each)) for each in both), ratio(*both)]


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        ours, old = Path(scratch, "ours"), Path(scratch, "old")
        if ready_made := os.environ.get(TRIAL):  # a trial is given the tests' own site
            old = shutil.copytree(ready_made, ours)
        else:
            with installed_release() as commands:
                built(ours), built(old, command=commands / "cardkit")
        browser = launch(playwright)
        languages = sized(["en", "id"], ["en"])
        rows = (row for each in languages for row in on_a_slow_link(browser, [ours, old], each))
        print_table(["Language", "On a slow link", "cardkit", RELEASE, "Ratio"], rows)
        beside_a_bare_pyodide(browser, ours)
