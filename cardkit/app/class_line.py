"""The line from each pupil's page to the class file, which `static/class.js` opens.

A page only leaves its latest report here. One task writes them all, a few times a second, and
tells each page what has changed for it.
"""

import asyncio
import json
import logging
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from time import time
from typing import Any, ClassVar

from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cardkit import CardkitError
from cardkit.classroom import (
    classes,
    database,
    reports,
    signing,
    tables,
    tournament,
    votes,
    watching,
)
from cardkit.classroom.database import Database
from cardkit.classroom.names import device_of
from cardkit.ui.toolkit.page import texts

ROUND_SECONDS, RETRY_SECONDS = 0.25, 5
MOST_LINES, MOST_LINES_EACH = 1000, 12
LONGEST_REPORT = 500_000
LONGEST_IDLE = 24 * 3600


def open_the_class_file(path: Path) -> tuple[dict[str, str], str]:
    """What to tell the kernels, and what to tell the teacher if something is wrong."""
    try:
        _begin_the_day(path)
    except database.Busy as error:
        return {database.PATH: str(path)}, f"{error}\nThe class will start as soon as it is free."
    except CardkitError as error:
        advice = f"{path} is as it was. Mend that, or move it away to start afresh, and restart."
        return {database.PROBLEM: str(error)}, f"{error}\n{advice}"
    return {database.PATH: str(path)}, ""


def _begin_the_day(path: Path) -> None:
    database.prepare(path)
    with closing(Database(path)) as db, db.writing():
        classes.call_in(db, classes.current(db).id)  # yesterday's pause is over
        tables.clear_away(db)


class ClassLine(WebSocketHandler):
    lines: ClassVar[set["ClassLine"]] = set()
    open_drawers: ClassVar[dict[str, str]] = {}  # by visitor, the device that it last reported as

    device = ""
    where: tuple[str, float] | None = None  # not yet written
    report: tuple[int, dict[str, str]] | None = None  # its number, and the browser's entries
    answered: object = None  # which report, and how things stood
    answer: Mapping[str, Any] = {}
    told = ""

    def prepare(self) -> None:
        if (user := self.settings["identity_provider"].get_user(self)) is None:
            raise HTTPError(403)
        self.visitor: str = user.username
        own = sum(line.visitor == self.visitor for line in self.lines)
        if own >= MOST_LINES_EACH or len(self.lines) >= MOST_LINES:
            raise HTTPError(503)

    @property
    def ping_interval(self) -> float:
        return 30  # so that the line of a phone that has gone to sleep is given back

    def open(self, *args: str, **kwargs: str) -> None:
        self.opened_at = time()
        self.lines.add(self)

    def on_close(self) -> None:
        self.lines.discard(self)

    def on_message(self, message: str | bytes) -> None:
        try:
            report = json.loads(message) if len(message) <= LONGEST_REPORT else None
        except (ValueError, RecursionError):
            report = None
        if not isinstance(report, dict):
            self.close()
            return
        self.device = self.device or device_of(report.get("device"))
        match report:
            case {"page": str(page), "idle": int(idle) | float(idle)} if page.isprintable():
                self.where = page[:300], idle if 0 <= idle <= LONGEST_IDLE else 0
        match report:
            case {"number": int(number), "entries": dict(said)}:
                entries = texts(said).items()
                sound = {k: v for k, v in entries if len(k) <= 300 and k.isprintable()}
                self.report = number, sound

    def tell(self, orders: dict[str, Any]) -> None:
        if (text := json.dumps(orders)) != self.told:
            self.told = text
            with suppress(WebSocketClosedError):
                self.write_message(text).add_done_callback(lambda sent: sent.exception())


async def keep_in_touch(path: Path) -> None:
    db: Database | None = None
    said = ""
    while True:
        lines = [line for line in ClassLine.lines if line.device]
        try:
            # Off the loop, as it may wait for the lock.
            if db is None:
                db = await asyncio.to_thread(_open, path)
            orders = await asyncio.to_thread(_exchange, db, lines)
            said = ""
        except CardkitError as error:
            orders = [{}] * len(lines)  # nobody is left paused
            if said != (said := str(error)):
                logging.error("%s", error)
        for line, each in zip(lines, orders, strict=True):
            line.tell(each)
        await asyncio.sleep(RETRY_SECONDS if said else ROUND_SECONDS)


def _open(path: Path) -> Database:
    database.prepare(path)  # it may have been busy as the server started
    return Database(path)


def _exchange(db: Database, lines: list[ClassLine]) -> list[dict[str, Any]]:
    now = classes.current(db)
    holders = signing.holders(db, now.id)
    states = {line: (line.report, now.calling, holders.get(line.device)) for line in lines}
    if news := [line for line in lines if line.where or line.answered != states[line]]:
        with db.writing():
            now = classes.current(db)
            for line in news:
                _write(db, now, line, states[line])
            watching.forget_strangers(db)
    playing, waiting = tournament.of_class(db, now.id), signing.knocks(db, now.id)
    orders = {"paused": now.paused, "sentAt": now.sent_at}
    # The home page draws these itself, and need only hear that they have changed.
    home = [now.name, now.work, bool(votes.of_class(db, now.id)), playing and playing.is_over]

    def own_orders(line: ClassLine) -> dict[str, Any]:
        """A latecomer follows the others once they have had the chance to give a name."""
        holder = holders.get(line.device)
        follows = holder is not None or line.opened_at < now.sent_at
        door = holder[:2] if holder else any(each.device == line.device for each in waiting)
        return {"sentTo": now.sent_to * follows, "home": [door, *home], **line.answer}

    return [orders | own_orders(line) for line in lines]


def _write(db: Database, now: classes.Class, line: ClassLine, state: tuple[Any, ...]) -> None:
    where, line.where = line.where, None
    if line.answered != state and (report := state[0]):
        line.answer = {"answers": report[0], **reports.answer(db, now, line.device, report[1])}
    line.answered = state
    if where and "handOn" not in line.answer:
        if (before := line.open_drawers.get(line.visitor, line.device)) != line.device:
            watching.check_out(db, before)  # one phone is not two people
        line.open_drawers[line.visitor] = line.device
        watching.check_in(db, now.id, line.device, *where)
