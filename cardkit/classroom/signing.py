"""Who is holding each device: joining, signing in with a secret number, and forgetting it."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from time import time
from typing import NamedTuple

from ..engine import CardkitError, secret_seed
from . import pupils, tables
from .database import Database
from .names import tidy_name
from .pupils import Pupil

RESTED_SECONDS = 2 * 3600  # by then a phone may have changed hands. static/people.js has it too
KNOCK_SECONDS = 30 * 60
MOST_TRIES, LOCKED_SECONDS = 5, 5 * 60
_TOO_EASY = ("01234567890", "09876543210")
_SIGNED_IN = "devices.class = ? AND is_in AND touched > ?"


class Holder(NamedTuple):
    id: int
    name: str
    revision: int  # goes up whenever her work changes


def holders(db: Database, class_id: int) -> dict[str, Holder]:
    """By device, whoever is signed in."""
    sql = "SELECT device, id, name, revision FROM devices JOIN pupils ON pupil = id"
    rows = db.run(f"{sql} WHERE {_SIGNED_IN}", class_id, time() - RESTED_SECONDS)
    return {device: Holder(*rest) for device, *rest in rows}


def on_device(db: Database, class_id: int, device: str) -> Pupil | None:
    sql = f"SELECT pupil FROM devices WHERE device = ? AND {_SIGNED_IN}"
    id = db.value(sql, device, class_id, time() - RESTED_SECONDS)
    return pupils.find(db, id) if id else None


def who_holds(db: Database, class_id: int, device: str) -> str:
    pupil = on_device(db, class_id, device)
    return pupils.who(pupil.id) if pupil else device


def devices_of(db: Database, pupil: int) -> list[str]:
    return [row["device"] for row in db.run("SELECT device FROM devices WHERE pupil = ?", pupil)]


def is_somebodys(db: Database, device: str) -> bool:
    """In any class."""
    return bool(db.row("SELECT 1 FROM devices WHERE device = ? AND pupil", device))


def give(db: Database, pupil: int, devices: Iterable[str]) -> None:
    """They are hers, with whatever vote and seats they have."""
    class_id = db.value("SELECT class FROM pupils WHERE id = ?", pupil)
    for device in devices:
        db.run(
            "INSERT INTO devices (class, device, pupil) VALUES (?, ?, ?) "
            "ON CONFLICT (class, device) DO UPDATE SET pupil = excluded.pupil",
            *(class_id, device, pupil),
        )
        pass_on(db, class_id, device, pupils.who(pupil))


def pass_on(db: Database, class_id: int, old: str, new: str) -> None:
    """One person's vote and seats, to another."""
    vote = "SELECT id FROM votes WHERE class = ?"
    sql = f"UPDATE OR REPLACE ballots SET voter = ? WHERE voter = ? AND vote = ({vote})"
    db.run(sql, new, old, class_id)
    tables.pass_on(db, class_id, old, new)


def _let_in(db: Database, pupil: int, device: str) -> None:
    give(db, pupil, [device, *devices_of(db, pupil)])  # earlier ones may hold seats from version 1
    sql = "UPDATE devices SET is_in = 1, seen = ?1, touched = ?1 WHERE device = ?2 AND pupil = ?3"
    db.run(sql, time(), device, pupil)
    db.run("UPDATE pupils SET wrong_tries = 0 WHERE id = ?", pupil)
    db.run("DELETE FROM knocks WHERE device = ?", device)


# Secrets


def _digits(typed: str) -> str:
    """In any script, and however they are spaced."""
    digits = re.sub(r"[\s.,-]", "", typed[:100])
    if not re.fullmatch(r"\d{4,8}", digits):
        raise CardkitError("A secret number has 4 to 8 digits.")
    return "".join(str(int(digit)) for digit in digits)


def _hashed(digits: str, salt: str) -> str:
    return f"{salt}:{hashlib.pbkdf2_hmac('sha256', digits.encode(), salt.encode(), 10_000).hex()}"


def _new_secret(typed: str) -> str:
    digits = _digits(typed)
    if len(set(digits)) == 1 or any(digits in run for run in _TOO_EASY):
        raise CardkitError("That number is too easy to guess. Choose another.")
    return _hashed(digits, secrets.token_hex(8))


def join(db: Database, class_id: int, device: str, name: str, secret: str) -> Pupil:
    """As somebody new. Only the teacher may say that two are one."""
    name, secret = tidy_name(name), _new_secret(secret)
    with db.writing():
        if (pupil := on_device(db, class_id, device)) is None:
            pupil = pupils.add(db, class_id, name, secret_seed())._replace(secrets=[secret])
            pupils.save(db, pupil)
            _let_in(db, pupil.id, device)
        return pupil


def sign_in(db: Database, id: int, device: str, secret: str) -> None:
    digits, known = _digits(secret), pupils.find(db, id).secrets
    sql = (
        "UPDATE pupils SET wrong_tries = wrong_tries + 1, tried_at = ?1 "
        "WHERE id = ?2 AND (wrong_tries < ?3 OR abs(tried_at - ?1) > ?4)"
    )
    db.run(sql, time(), id, MOST_TRIES, LOCKED_SECONDS)
    if not db.value("SELECT changes()"):
        raise CardkitError("There have been too many wrong numbers. Press “I forgot it”.")
    if not any(_hashed(digits, each.partition(":")[0]) == each for each in known):
        raise CardkitError("That is not the secret number. Try again, or press “I forgot it”.")
    with db.writing():
        _let_in(db, id, device)


# A forgotten secret


class Knock(NamedTuple):
    id: int
    pupil: int
    device: str

    @property
    def ticket(self) -> int:
        """On both screens, so that the teacher can tell whose phone is asking."""
        return 10 + self.id % 90


def knock(db: Database, id: int, device: str, secret: str) -> None:
    sql = "REPLACE INTO knocks (pupil, device, secret, at) VALUES (?, ?, ?, ?)"
    db.run(sql, pupils.find(db, id).id, device, _new_secret(secret), time())


def knocks(db: Database, class_id: int) -> list[Knock]:
    sql = "SELECT knocks.id, pupil, device FROM knocks JOIN pupils ON pupil = pupils.id"
    rows = db.run(f"{sql} WHERE class = ? AND at > ? ORDER BY 1", class_id, time() - KNOCK_SECONDS)
    return [Knock(*row) for row in rows]


def answer(db: Database, knock: Knock, is_welcome: bool) -> None:
    with db.writing():
        secret = db.value("SELECT secret FROM knocks WHERE id = ?", knock.id)
        db.run("DELETE FROM knocks WHERE id = ?", knock.id)
        if secret and is_welcome:
            pupils.save(db, pupils.find(db, knock.pupil)._replace(secrets=[secret]))
            # Whoever knew her old secret may be in under her name.
            db.run("UPDATE devices SET is_in = 0 WHERE pupil = ?", knock.pupil)
            _let_in(db, knock.pupil, knock.device)
