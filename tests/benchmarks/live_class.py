"""A class plays at shared tables, with the teacher's view open.

Run with `python -m tests.benchmarks.live_class`. Each pupil does what a browser would: it fetches
every script, keeps a line to the class, sends its pulse, and takes each frame as it is pushed.
"""

import argparse
import json
import re
import statistics
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from random import Random
from select import select

from websocket import ABNF

from cardkit.ui.toolkit.live import PULSE_MS
from tests.app import servers
from tests.app.visitor import Visitor
from tests.classroom.seating import secret
from tests.ui.pressing import APP

from .load import BUTTON, files_a_browser_fetches, mebibytes, table_press

SEATS = 4
THINKING_SECONDS = 0.5  # before each press, on average: far quicker than any child
REPORT_SECONDS = 5


class Page:
    """A page that is live, and the moment at which each new position reached it."""

    def __init__(self, visitor: Visitor, name: str, notebook: str):
        self.name, self.notebook, self.tab = name, notebook, visitor.open(notebook).connect()
        self.panel, self.line = self.tab.find("_frame"), None
        self._pulse_at = self._report_at = 0.0
        page = {"url": f"{visitor.url}voila/render/{notebook}", "host": APP, "device": secret(name)}
        self.tab.tell(self.panel, {"do": "hello", "page": page})

    @property
    def frame(self) -> dict:
        return self.tab.widgets[self.panel]["_frame"]

    def press(self, do: str, arg: str = "", **typed: object) -> None:
        fields = {name: str(value) for name, value in typed.items()}
        message = {"do": do, "arg": arg, "stamp": self.frame["stamp"], "typed": fields}
        self.tab.tell(self.panel, message)
        assert "ck-alert" not in self.frame["html"], self.frame["html"][-300:]

    def listen(self, seconds: float, until=lambda: False) -> None:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end and not until():
            if now > self._pulse_at:
                self._pulse_at = now + PULSE_MS / 1000
                self.tab.tell(self.panel, {"do": "pulse"})
            elif self.line and now > self._report_at:
                self._report_at = now + REPORT_SECONDS
                where = {"device": secret(self.name), "page": self.notebook, "idle": 0}
                self.line.send(json.dumps(where))
            else:
                self._take_what_comes(min(end - now, 0.5))

    def _take_what_comes(self, seconds: float) -> None:
        """One frame from each socket. A plain `recv` would answer a ping and then wait on."""
        for socket in select(list(filter(None, [self.tab.socket, self.line])), [], [], seconds)[0]:
            kind, data = socket.recv_data(control_frame=True)
            if kind == ABNF.OPCODE_BINARY:
                self.tab.take(data)


class Table:
    def __init__(self, game: str):
        self.game, self.code, self.seated = game, "", []
        self.moves: dict[int, tuple[Page, float]] = {}  # by the position that each made
        self.seen = defaultdict(list)  # by page: each frame's position, and when it came

    def waits(self) -> list[float]:
        """From each press that made a move, to each other seat's first frame that has it."""
        return [
            next(when for shown, when in frames if shown >= position) - pressed
            for position, (mover, pressed) in self.moves.items()
            for page, frames in self.seen.items()
            if page is not mover
        ]


def arrive(server: servers.Server, files: list[str], name: str) -> Page:
    visitor = Visitor(server.url, server.token)
    home = Page(visitor, name, "index.ipynb")
    for file in files:
        visitor.get(file).raise_for_status()
    home.press("join", name)
    home.press("secret", "2580")
    home.tab.leave()
    page = Page(visitor, name, "friends.ipynb")
    page.line = visitor.line()
    return page


def attend(server: servers.Server, files: list[str], number: int, table: Table, bells: dict):
    page, rng = arrive(server, files, f"Pupil {number}"), Random(number)
    if number % SEATS == 0:
        page.press("open", page.name, game=table.game, players=SEATS)
        table.code = re.search(r'ck-code"[^>]*>(\w+)', page.frame["html"])[1]
    else:
        page.listen(120, until=lambda: table.code or "start" in bells)
        page.press("find", table.code)
        page.press("sit", page.name)
    table.seated.append(page)
    page.listen(300, until=lambda: "start" in bells)
    if number % SEATS == 0:
        page.press("begin")
    page.tab.on_change = lambda: table.seen[page].append((page.frame["position"], time.monotonic()))
    while "stop" not in bells:
        page.listen(0.5, until=lambda: _has_a_press(page))
        if _has_a_press(page):
            page.listen(rng.uniform(0, 2 * THINKING_SECONDS))
            _press(page, table, rng)
    page.listen(5)
    page.tab.leave()


def _has_a_press(page: Page) -> bool:
    buttons = BUTTON.findall(page.frame["html"])
    may_deal = any(arg == "next" and "disabled" not in rest for _, _, arg, rest in buttons)
    return bool(page.frame["tab"]) or may_deal


def _press(page: Page, table: Table, rng: Random) -> None:
    if not page.frame["tab"]:
        page.press("ask", "next")
        return
    before, pressed = page.frame["position"], time.monotonic()
    page.press(*table_press(page.frame["html"], rng))
    if page.frame["position"] > before:  # or it only selected a card
        table.moves[before + 1] = page, pressed


def watch(server: servers.Server, bells: dict) -> str:
    (visitor := Visitor(server.url)).teach(server.key)
    page = Page(visitor, "teacher", "class.ipynb")
    page.listen(3600, until=lambda: "stop" in bells)
    page.tab.leave()
    return re.search(r"\d+ of \d+ here", page.frame["html"])[0]


def measure(pupils: int, seconds: int) -> None:
    tables = [Table(("dwala", "kowah")[number % 2]) for number in range(pupils // SEATS)]
    bells: dict[str, float] = {}
    with (
        tempfile.TemporaryDirectory() as home,
        servers.cardkit_serve(Path(home), "--lan", "--max-kernels", 2 * pupils + 2) as server,
        ThreadPoolExecutor(pupils + 1) as pool,
    ):
        files, began = files_a_browser_fetches(server), time.monotonic()
        visits = [pool.submit(watch, server, bells)]
        for number in range(SEATS * len(tables)):
            visits.append(
                pool.submit(attend, server, files, number, tables[number // SEATS], bells)
            )
        peak = 0.0
        while any(len(each.seated) < SEATS for each in tables) and not wait(visits, 2).done:
            peak = max(peak, mebibytes(server))
        bells["start"] = time.monotonic()
        wait(visits, seconds)
        bells["stop"] = time.monotonic()
        peak = max(peak, mebibytes(server))  # not during play, as measuring takes a core
        errors = [repr(visit.exception()) for visit in visits if visit.exception()]
        errors += server.log.read_text("utf-8").partition("Ctrl-C to stop.\n")[2].splitlines()

    print(f"pupils          {SEATS * len(tables)} at {len(tables)} tables")
    print(f"errors          {len(errors)}", *errors[:10], sep="\n  ")
    if errors:
        raise SystemExit(1)
    waits = [1000 * each for table in tables for each in table.waits()]
    cuts = statistics.quantiles(waits, n=20)
    print(f"all seated in   {bells['start'] - began:.0f} s")
    print(f"teacher sees    {visits[0].result()}")
    print(f"moves           {sum(len(table.moves) for table in tables)} in {seconds} s")
    print(f"other seats, ms median {cuts[9]:.0f}, p95 {cuts[18]:.0f}, worst {max(waits):.0f}")
    print(f"memory, MiB     {peak:.0f} at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=40, choices=range(4, 201, 4), metavar="N")
    parser.add_argument("--seconds", type=int, default=60, choices=range(5, 301), metavar="N")
    asked = parser.parse_args()
    measure(asked.pupils, asked.seconds)


if __name__ == "__main__":
    main()
