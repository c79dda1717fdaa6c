"""Shared tables as they are stored, and who has been seen at each."""

import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from time import time
from typing import Any
from unicodedata import normalize

from ..engine import CardkitError
from ..text import quote
from .database import Database

LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # no vowels, so that a code is never a word
CODE_LENGTH = 4
MOST_TABLES = 200
MOST_TABLES_EACH = 5
KEPT_DAYS = 7  # after its last move
_FRIENDLY = "code NOT IN (SELECT code FROM seatings)"


@dataclass
class Seat:
    name: str = ""
    who: str = ""  # nobody, if the seat is a bot's
    stood_in: str = ""  # why a bot has their cards for now: "away" or "idle"
    is_new: bool = False  # they sat down after this deal, so its cards and result are not theirs


@dataclass
class Request:
    """Something that happens once every person at the table has agreed."""

    kind: str  # "undo", or "next" for a new deal
    position: int
    agreed: list[int]  # seats, the asker's first
    rematch: list[int] = field(default_factory=list)  # of those, who would clear the scores

    @property
    def mark(self) -> str:
        """Tells it from any other, so that an answer reaches only the one that was seen."""
        return f"{self.position} {self.agreed[0]}"


@dataclass
class Record:
    seats: list[Seat]
    start: dict[str, Any]  # the scenario of this deal, whose seed is the secret
    level: str  # of the bots
    hints: bool = False
    in_tournament: bool = False
    host: str = ""
    deal: int = 0  # counted from 1, once play has begun
    moves: list[str] = field(default_factory=list)
    position: int = 0  # goes up with every move, undo and deal
    moved_at: float = 0
    request: Request | None = None
    refused_by: int | None = None  # the seat that said no, until the next move
    undone_by: int | None = None  # likewise, the seat whose move was taken back
    chosen: list[str] = field(default_factory=list)  # by seat, until all have chosen at once

    def seat_of(self, who: str) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if who and seat.who == who), None)

    def rename(self, whos: Mapping[str, str]) -> None:
        self.host = whos.get(self.host, self.host)
        for seat in self.seats:
            seat.who = whos.get(seat.who, seat.who)

    @property
    def people(self) -> list[int]:
        """The seats that no bot is playing."""
        return [n for n, seat in enumerate(self.seats) if seat.who and not seat.stood_in]

    @property
    def yet_to_agree(self) -> list[int]:
        return [seat for seat in self.people if self.request and seat not in self.request.agreed]


class NoSuchTable(CardkitError):
    """It never was, or it has closed."""


def read_code(typed: str) -> str:
    """From a code as somebody types it, or from a whole link."""
    in_link = re.search(r"(?i)table(?:=|%3D)([a-z]+)", typed[:2000])
    code = re.sub(r"[\W_]", "", in_link[1] if in_link else normalize("NFKC", typed[:200])).upper()
    if not re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", code):
        raise CardkitError("A table’s code is {count} letters, like KRTB.", count=CODE_LENGTH)
    return code


def add(db: Database, class_id: int, record: Record) -> str:
    """Returns its code."""
    with db.writing():
        if not record.in_tournament:
            _make_room(db, record.host)
        return _insert(db, class_id, record)


def _insert(db: Database, class_id: int, record: Record, code: str = "") -> str:
    while not code or revision(db, code):
        code = "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))
    db.run("INSERT INTO tables VALUES (?, ?, 0, 0, '')", code, class_id)
    save(db, code, record)
    return code


def put_back(db: Database, class_id: int, code: str, keys: Any, whos: Mapping[str, str]) -> str:
    """From an export, under its old code if that is free."""
    record = _read(json.dumps(keys))
    record.rename(whos)
    code = _insert(db, class_id, record, code)
    for who in {seat.who for seat in record.seats} - {""}:
        db.run("INSERT INTO visits VALUES (?, ?, 0)", code, who)
    return code


def pass_on(db: Database, class_id: int, old: str, new: str) -> None:
    """Somebody's seats, except where the other has one already."""
    sql = "SELECT code FROM tables JOIN visits USING (code) WHERE class = ? AND who = ?"
    for (code,) in db.run(sql, class_id, old):
        if (record := load(db, code)[1]).seat_of(new) is None:
            record.rename({old: new})
            save(db, code, record)
            visited = "UPDATE OR REPLACE visits SET who = ? WHERE code = ? AND who = ?"
            db.run(visited, new, code, old)


def _make_room(db: Database, host: str) -> None:
    clear_away(db)
    if len(seating(db, host)) >= MOST_TABLES_EACH:
        raise CardkitError(
            "You are sitting at {limit} tables, which is the limit. Leave one first.",
            limit=MOST_TABLES_EACH,
        )
    if db.value(f"SELECT count(*) FROM tables WHERE {_FRIENDLY}") >= MOST_TABLES:
        clear_away(db, days=1 / 24)
    if db.value(f"SELECT count(*) FROM tables WHERE {_FRIENDLY}") >= MOST_TABLES:
        raise CardkitError("All {limit} tables are in use. Join one of them.", limit=MOST_TABLES)


def clear_away(db: Database, days: float = KEPT_DAYS) -> None:
    db.run(f"DELETE FROM tables WHERE changed < ? AND {_FRIENDLY}", time() - days * 24 * 3600)


def revision(db: Database, code: str) -> int:
    """It goes up at every change, and is 0 if there is no such table."""
    return int(db.value("SELECT revision FROM tables WHERE code = ?", code) or 0)


def load(db: Database, code: str) -> tuple[int, Record]:
    if (row := db.row("SELECT revision, record FROM tables WHERE code = ?", code)) is None:
        raise NoSuchTable(
            "No table has the code {code}. Check it with your friend: the table may have closed.",
            code=quote(code),
        )
    return row["revision"], _read(row["record"])


def _read(text: str) -> Record:
    keys = json.loads(text)
    seats, request = [Seat(**each) for each in keys["seats"]], keys["request"]
    return Record(**keys | {"seats": seats, "request": request and Request(**request)})


def save(db: Database, code: str, record: Record) -> None:
    sql = "UPDATE tables SET revision = revision + 1, changed = ?, record = ? WHERE code = ?"
    db.run(sql, time(), json.dumps(asdict(record)), code)


def close(db: Database, code: str) -> None:
    db.run("DELETE FROM tables WHERE code = ?", code)


def visit(db: Database, code: str, who: str) -> None:
    db.run("REPLACE INTO visits SELECT code, ?, ? FROM tables WHERE code = ?", who, time(), code)


def seen_since(db: Database, code: str, moment: float) -> set[str]:
    rows = db.run("SELECT who FROM visits WHERE code = ? AND seen > ?", code, moment)
    return {row["who"] for row in rows}


def seating(db: Database, who: str) -> dict[str, Record]:
    """By code, the tables at which somebody has a seat, newest first."""
    sql = "SELECT * FROM tables JOIN visits USING (code) WHERE who = ? ORDER BY changed DESC"
    records = {row["code"]: _read(row["record"]) for row in db.run(sql, who)}
    return {code: each for code, each in records.items() if each.seat_of(who) is not None}
