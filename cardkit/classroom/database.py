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

from ..engine import CardkitError
from ..text import N_, Message

VERSION = 2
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


class Busy(Unavailable):
    """Another program has the file for the moment."""


def prepare(path: Path) -> None:
    """Make the file, or bring it up to date. One that is not ours and whole is left untouched."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
        with closing(_connect(path, "ro")) as reading:
            version = _version_of(reading)
        with closing(_connect(path, "rw")) as writing:
            writing.execute("PRAGMA journal_mode = WAL")  # so that reading never waits
            steps = (f"schema-{each}.sql" for each in range(version + 1, VERSION + 1))
            schema = "".join(Path(__file__).with_name(each).read_text("utf-8") for each in steps)
            marks = f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};"
            writing.executescript(f"BEGIN IMMEDIATE; {schema} {marks} COMMIT")
    except OSError as error:
        raise Unavailable(error.strerror) from error
    except sqlite3.Error as error:
        raise _worded(error) from error


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{uri_of(path.absolute())}?mode={mode}"
    return sqlite3.connect(
        address, timeout=_PATIENCE, isolation_level=None, check_same_thread=False, uri=True
    )


def uri_of(path: PurePath) -> str:
    """Not `as_uri`, which makes a Windows share's server the host. SQLite refuses any host."""
    return f"file:///{quote(os.fsencode(path.as_posix().removeprefix('/')), safe='/:')}"


def _version_of(connection: sqlite3.Connection) -> int:
    """0 if it is empty. Raises if it holds anything but a sound class file that we can read."""
    owner, version, soundness = (
        connection.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("application_id", "user_version", "quick_check(1)")
    )
    if soundness != "ok":
        raise Unavailable(N_("it is damaged"))
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        return 0
    if owner != APPLICATION:
        raise Unavailable(N_("another program made it"))
    if version > VERSION:
        raise Unavailable(N_("a newer cardkit made it"))
    return int(version)


def _worded(error: sqlite3.Error) -> Unavailable:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith("SQLITE_BUSY"):
        return Busy(N_("another program is using it just now"))
    return Unavailable(N_("it is damaged") if name.startswith(_DAMAGE) else error)


class Database:
    """A connection to a file that has been prepared."""

    def __init__(self, path: Path) -> None:
        try:
            self._connection = _connect(path, "rw")
        except sqlite3.Error as error:
            raise _worded(error) from error
        self._connection.row_factory = sqlite3.Row
        # NORMAL outlasts a killed process. Only a power cut can cost the last few writes.
        for setting in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
            self.run(f"PRAGMA {setting}")

    def run(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _worded(error) from error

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
