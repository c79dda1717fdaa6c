"""A class arrives all at once and plays. Run with `python -m tests.benchmarks.load`.

Each visitor joins with the token, loads the page and every script that a browser with an empty
cache would, and then presses what the table offers, through the real widget protocol.
"""

import argparse
import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.app import servers
from tests.app.visitor import Tab, Visitor
from tests.browser.helpers import launch, open_notebook
from tests.ui.pressing import APP

THINKING_SECONDS = 0.5
BUTTON = re.compile(
    r'<button class="([^"]*)"[^>]*? data-do="(\w+)"(?: data-arg="([^"]*)")?([^>]*)>'
)


def table_press(html: str, rng: random.Random) -> tuple[str, str]:
    buttons = BUTTON.findall(html)
    offers = [(do, arg) for _, do, arg, _ in buttons if do in ("move", "next_deal", "skip")]
    cards = [
        (do, arg)
        for classes, do, arg, rest in buttons
        if "ck-can" in classes.split() and 'aria-pressed="true"' not in rest
    ]
    return rng.choice(offers or cards)


@dataclass
class Pupil:
    notebook: str
    rng: random.Random
    seated_after: float = 0
    waits: list[float] = field(default_factory=list)  # from each message to its new frame
    moves: int = 0

    def attend(self, server: servers.Server, files: list[str], bell: float, seconds: float) -> None:
        visitor = Visitor(server.url, server.token)
        self.tab = visitor.open(self.notebook)
        try:
            for name in files:
                visitor.get(name).raise_for_status()
            self.panel = self.find_panel(self.tab.connect())
            page = {"url": f"{server.url}voila/render/{self.notebook}", "host": APP}
            self.tab.tell(self.panel, {"do": "hello", "page": page})
            self.seated_after = time.monotonic() - bell
            while time.monotonic() - bell < self.seated_after + seconds:
                self.act()
        finally:
            self.tab.leave()

    def find_panel(self, tab: Tab) -> str:
        return tab.find("_frame")

    @property
    def frame(self) -> dict:
        return self.tab.widgets[self.panel]["_frame"]

    def act(self) -> None:
        before = self.frame
        if before["tick"] is None:
            time.sleep(self.rng.uniform(0, 2 * THINKING_SECONDS))
            do, arg = self.choose()
            message = {"do": do, "arg": arg, "stamp": before["stamp"]}
        else:
            time.sleep(before["tick"] / 1000)
            message = {"do": "tick", "frame": before["number"]}
        started = time.monotonic()
        self.tab.tell(self.panel, message)
        self.waits.append(time.monotonic() - started)
        self.moves += self.frame["stamp"] != before["stamp"]
        assert self.frame["number"] > before["number"], "a message went unanswered"
        assert "ck-alert" not in self.frame["html"], "the page showed an error"

    def choose(self) -> tuple[str, str]:
        return table_press(self.frame["html"], self.rng)


class Experimenter(Pupil):
    """Runs a what-if experiment again and again, and is shown its chart each time."""

    charts = 0

    def find_panel(self, tab: Tab) -> str:
        roots = {key: state.get("_frame", {}).get("root") for key, state in tab.widgets.items()}
        return next(key for key, root in roots.items() if root == "cardkit-experiment")

    def choose(self) -> tuple[str, str]:
        finished = 'data-do="again"' in self.frame["html"]
        self.charts += finished and "<svg" in self.frame["html"]
        return ("again" if finished else "run", "")


def files_a_browser_fetches(server: servers.Server) -> list[str]:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        open_notebook(page, server.url, f"play.ipynb?token={server.token}")
        names = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
        page.goto("about:blank")
    servers.wait_for(lambda: not server.kernels(), "the browser's kernel to end")
    return [
        name.removeprefix(server.url) for name in names if name.startswith(f"{server.url}voila")
    ]


def mebibytes(server: servers.Server) -> float:
    """Proportional set size, which counts a shared page once, of the server and all it started."""
    total = 0
    for process in [psutil.Process(server.process.pid), *server.descendants()]:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 2**20


def spread(pupils: list[Pupil]) -> str:
    waits = [1000 * each for pupil in pupils for each in pupil.waits]
    if len(waits) < 2:
        return "too few answers"
    cuts = statistics.quantiles(waits, n=20)
    return f"median {cuts[9]:.0f}, p95 {cuts[18]:.0f}, worst {max(waits):.0f}"


def measure(pupils: list[Pupil], seconds: float, forking: bool, windows: bool) -> None:
    setup = f"from cardkit.app import kernels; kernels.CAN_FORK &= {forking}"
    setup += servers.AS_ON_WINDOWS if windows else ""
    flags = ["--lan", "--max-kernels", len(pupils)]
    with (
        tempfile.TemporaryDirectory() as home,
        servers.cardkit_serve(Path(home), *flags, setup=setup) as server,
        ThreadPoolExecutor(len(pupils)) as pool,
    ):
        files = files_a_browser_fetches(server)
        empty = peak = mebibytes(server)
        bell = time.monotonic()
        visits = [pool.submit(pupil.attend, server, files, bell, seconds) for pupil in pupils]
        while wait(visits, timeout=5).not_done:
            peak = max(peak, mebibytes(server))
        errors = [repr(visit.exception()) for visit in visits if visit.exception()]
        errors += server.log.read_text("utf-8").partition("Ctrl-C to stop.\n")[2].splitlines()
        left = len(server.kernels())

    print(f"visitors        {len(pupils)}, each fetching {len(files)} files")
    print(f"all playing in  {max(pupil.seated_after for pupil in pupils):.1f} s")
    if players := [pupil for pupil in pupils if not isinstance(pupil, Experimenter)]:
        print(f"moves           {sum(pupil.moves for pupil in players)}")
        print(f"table, ms       {spread(players)}")
    if others := [pupil for pupil in pupils if isinstance(pupil, Experimenter)]:
        charts = [pupil.charts for pupil in others]
        print(f"charts          {sum(charts)}, at least {min(charts)} each")
        print(f"experiment, ms  {spread(others)}")
    print(f"memory, MiB     {peak:.0f} at most, {empty:.0f} when empty")
    print(f"kernels left    {left}")
    print(f"errors          {len(errors)}", *errors[:10], sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30, choices=range(1, 301), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(2, 301), metavar="N")
    parser.add_argument("--experimenters", type=int, default=0, metavar="N", help="of the visitors")
    parser.add_argument("--no-fork", action="store_true", help="start kernels as macOS would")
    parser.add_argument("--windows", action="store_true", help="hold sockets as Windows would")
    asked = parser.parse_args()
    pupils = [
        Experimenter("what-if-rules.ipynb", random.Random(number))
        if number < asked.experimenters
        else Pupil(f"play.ipynb?new={('dwala', 'kowah')[number % 2]}", random.Random(number))
        for number in range(asked.visitors)
    ]
    measure(pupils, asked.seconds, forking=not asked.no_fork, windows=asked.windows)


if __name__ == "__main__":
    main()
