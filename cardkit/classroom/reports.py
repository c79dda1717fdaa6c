"""A pupil's page reports its entries, and is told which to change. `static/class.js` is its end."""

from typing import Any

from . import merging, pupils, satchel, signing
from .classes import Class
from .database import Database
from .satchel import Entries

PERSON, JOINED, CALLED, EDITION = "person", "class:joined", "class:called", "class:edition"


def answer(db: Database, now: Class, device: str, entries: Entries) -> dict[str, Any]:
    """`changes` by key, of which None removes an entry. Or else `handOn`, to ask who holds it."""
    wanted: dict[str, str | None] = {CALLED: now.calling}
    with db.writing():
        if pupil := signing.on_device(db, now.id, device):
            pupil = _take(db, pupil, device, entries)
            wanted |= dict.fromkeys(pupil.withdrawn) | satchel.entries_of(pupil)
            wanted |= {PERSON: pupil.name, JOINED: "1", EDITION: str(satchel.edition(pupil))}
        elif JOINED in entries or entries.get(CALLED, now.calling) != now.calling:
            return {"handOn": True}
    return {"changes": {key: each for key, each in wanted.items() if each != entries.get(key)}}


def _take(db: Database, pupil: pupils.Pupil, device: str, entries: Entries) -> pupils.Pupil:
    edition = entries.get(EDITION, "")[:20]
    heard = int(edition) if edition.isdecimal() else 0
    sound = {key: each for key, each in entries.items() if pupil.withdrawn.get(key, 0) <= heard}
    if (after := satchel.taking_in(pupil, sound)) != pupil:
        pupils.save(db, after)
        had, has = satchel.entries_of(pupil), satchel.entries_of(after)
        merging.credit(db, pupil.id, device, dict(has.items() - had.items()))
    return after
