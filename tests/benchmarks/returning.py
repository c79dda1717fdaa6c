"""A class comes back on phones that it has never held. Each is a browser, on these same cores."""

import tempfile
from pathlib import Path
from time import perf_counter

from playwright.sync_api import expect, sync_playwright

from cardkit.classroom import pupils
from cardkit.classroom.database import Database
from cardkit.teaching.progress import Record
from cardkit.teaching.results import Result
from tests.app import servers
from tests.browser.helpers import launch
from tests.browser.room import click, give_secret
from tests.classroom.seating import arrive

from .timing import print_table, sized

NAMES = [f"Pupil {number}" for number in range(sized(30, 2))]
PATIENCE_MS = 240_000


def main():
    with (
        tempfile.TemporaryDirectory() as scratch,
        servers.cardkit_serve(Path(scratch), "--lan") as server,
        sync_playwright() as playwright,
    ):
        db, work = Database(server.class_file), Result("", 0, {"dwala/ten": Record(True)}, {})
        for id in arrive(db, *NAMES):
            pupils.save(db, pupils.find(db, id).with_work(work))
        browser = launch(playwright)
        phones = {name: browser.new_page(viewport={"width": 390, "height": 664}) for name in NAMES}
        stages = {
            "The home page has been asked for": lambda page, name: page.goto(
                f"{server.url}?token={server.token}", wait_until="commit"
            ),
            "The list of names too": lambda page, name: click(page, "I have been here before"),
            "A name is tapped": click,
            "The secret is typed": lambda page, name: give_secret(page, "Go in"),
            "Her ticks are back": lambda page, name: expect(
                page.get_by_text("1 of 24 steps")
            ).to_be_visible(timeout=PATIENCE_MS),
        }
        began, rows = perf_counter(), []
        for title, act in stages.items():
            for name, page in phones.items():
                page.set_default_timeout(PATIENCE_MS)
                act(page, name)
            rows.append([title, f"{perf_counter() - began:.0f} s"])
        db.close()
    print_table([f"On all {len(NAMES)} phones", "After"], rows)
