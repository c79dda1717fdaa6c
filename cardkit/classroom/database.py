"""The SQLite file: making it, checking it, and reaching it from a kernel."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from ..engine.errors import CardkitError
from ..engine.language import N_
from ..engine.wording import Message

VERSION = 1
APPLICATION = int.from_bytes(b"card")
PATH, PROBLEM = "CARDKIT_DATABASE", "CARDKIT_DATABASE_PROBLEM"  # how a server tells its kernels
_PATIENCE = 5  # seconds, for another page to finish writing
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_UNAVAILABLE = N_(
    "The class file cannot be used ({reason}). Lessons and games on one device still work."
)


class Unavailable(CardkitError):
    """Nothing can be shared just now. Whatever one person does alone goes on."""

    def __init__(self, reason: object) -> None:
        super().__init__(_UNAVAILABLE, reason=Message(str(reason).rstrip(".")))


def prepare(path: Path) -> None:
    """Make the file, or make sure that it is ours and whole. One that is not is left untouched."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
        with closing(_connect(path, "ro")) as reading:
            is_new = _check(reading)
        with closing(_connect(path, "rw")) as writing:
            writing.execute("PRAGMA journal_mode = WAL")  # so that reading never waits
            schema = Path(__file__).with_name("schema.sql").read_text("utf-8") * is_new
            marks = f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};"
            writing.executescript(f"BEGIN IMMEDIATE; {schema} {marks} COMMIT")
    except OSError as error:
        raise Unavailable(error.strerror) from error
    except sqlite3.Error as error:
        raise Unavailable(_reason(error)) from error


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{uri_of(path.absolute())}?mode={mode}"
    return sqlite3.connect(
        address, timeout=_PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )


def uri_of(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server the host. SQLite refuses any host."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}"


def _check(connection: sqlite3.Connection) -> bool:
    """Is it empty? Raises if it holds anything but a sound class file that we can read."""
    owner, version, soundness = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "quick_check(1)")
    )
    if soundness != "ok":
        raise Unavailable(N_("it is damaged"))
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        return True
    if owner != APPLICATION:
        raise Unavailable(N_("another program made it"))
    if version > VERSION:
        raise Unavailable(N_("a newer cardkit made it"))
    return False


def _reason(error: sqlite3.Error) -> str:
    is_damage = getattr(error, "sqlite_errorname", "").startswith(_DAMAGE)
    return N_("it is damaged") if is_damage else str(error)


class Database:
    """A connection to a file that has been prepared."""

    def __init__(self, path: Path) -> None:
        try:
            self._connection = _connect(path, "rw")
        except sqlite3.Error as error:
            raise Unavailable(_reason(error)) from error
        self._connection.row_factory = sqlite3.Row
        # NORMAL outlasts a killed process. Only a power cut can cost the last few writes.
        for setting in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
            self.run(f"PRAGMA {setting}")

    def run(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise Unavailable(_reason(error)) from error

    def row(self, sql: str, *values: object) -> Any:
        return next(iter(self.run(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, and nobody else writes meanwhile. It may be nested."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def wipe_traces(self) -> None:
        """What has been deleted lingers in the log of recent writes, until this."""
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._connection.close()


def is_offered() -> bool:
    """Did the server that started this kernel mean pages to meet?"""
    return PATH in os.environ or PROBLEM in os.environ


def shared() -> Database:
    if problem := os.environ.get(PROBLEM):
        # The server has worded it in English, for every page. Its reason is worded afresh.
        pattern = "(.*)".join(map(re.escape, _UNAVAILABLE.split("{reason}")))
        found = re.fullmatch(pattern, problem)
        raise Unavailable(found[1]) if found else CardkitError(problem)
    return _opened(os.environ[PATH])


@cache
def _opened(path: str) -> Database:
    return Database(Path(path))
