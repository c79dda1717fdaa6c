"""One pupil who has joined twice, made into one. The two are kept too, so that it can be undone."""

import json
from typing import Any, NamedTuple

from . import pupils, satchel, signing
from .database import Database
from .pupils import Pupil


class Merge(NamedTuple):
    """Each of the two as she would be now, had there been no merge."""

    id: int
    kept: Pupil
    gone: Pupil
    devices: list[str]  # of the one who has gone
    seats: list[Any]  # hers in the tournament: each a table's code and a seat


def both(kept: Pupil, gone: Pupil) -> Pupil:
    """With the work and the secrets of each."""
    one = satchel.taking_in(kept, satchel.entries_of(gone))
    withdrawn = sorted([*kept.withdrawn.items(), *gone.withdrawn.items()])  # the later comes last
    return one._replace(
        papers=list(dict.fromkeys(one.papers + gone.papers)),
        withdrawn=dict(withdrawn),
        secrets=list(dict.fromkeys(kept.secrets + gone.secrets)),
    )


def merge(db: Database, class_id: int, id: int, into: int) -> None:
    if id == into:
        return
    with db.writing():
        gone, kept = pupils.find(db, id), pupils.find(db, into)
        seats = list(map(list, db.run("SELECT code, seat FROM seatings WHERE pupil = ?", id)))
        db.run("INSERT INTO merges (pupil, record) VALUES (?, '')", into)
        devices = signing.devices_of(db, id)
        _save(db, Merge(db.value("SELECT last_insert_rowid()"), kept, gone, devices, seats))
        pupils.save(db, both(kept, gone)._replace(refusals=kept.refusals + gone.refusals))
        signing.give(db, into, devices)
        signing.pass_on(db, class_id, pupils.who(id), pupils.who(into))
        played = "SELECT round FROM seatings WHERE pupil = ?1"  # one seat a round is enough
        sql = f"UPDATE seatings SET pupil = ?1 WHERE pupil = ?2 AND round NOT IN ({played})"
        db.run(sql, into, id)
        db.run("DELETE FROM pupils WHERE id = ?", id)


def _save(db: Database, merge: Merge) -> None:
    record = [merge.kept.to_data(), merge.gone.to_data(), merge.devices, merge.seats]
    db.run("UPDATE merges SET record = ? WHERE id = ?", json.dumps(record), merge.id)


def merges(db: Database, pupil: int) -> list[Merge]:
    """Those that made this pupil, the latest last."""
    found = []
    for id, record in db.run("SELECT id, record FROM merges WHERE pupil = ? ORDER BY id", pupil):
        kept, gone, devices, seats = json.loads(record)
        found.append(Merge(id, Pupil.of_data(kept), Pupil.of_data(gone), devices, seats))
    return found


def credit(db: Database, pupil: int, device: str, news: satchel.Entries) -> None:
    """New work goes to whichever of the two had this device."""
    for each in reversed(merges(db, pupil)):
        if device in each.devices:
            return _save(db, each._replace(gone=satchel.taking_in(each.gone, news)))
        _save(db, each._replace(kept=satchel.taking_in(each.kept, news)))
    return None


def take_back_tick(db: Database, pupil: int, step: str) -> None:
    """Also from the two that she may be parted into."""
    with db.writing():
        pupils.save(db, satchel.without_step(pupils.find(db, pupil), step))
        for each in merges(db, pupil):
            kept, gone = (satchel.without_step(one, step) for one in (each.kept, each.gone))
            _save(db, each._replace(kept=kept, gone=gone))


def undo(db: Database, class_id: int, merge: Merge) -> None:
    with db.writing():
        if merges(db, merge.kept.id)[-1:] != [merge]:
            return
        now = pupils.find(db, merge.kept.id)
        result = merge.kept.result._replace(name=now.name)
        kept = merge.kept._replace(result=result, refusals=now.refusals - merge.gone.refusals)
        pupils.save(db, satchel.set_back(kept, now))
        back = pupils.add_whole(db, class_id, satchel.set_back(merge.gone, now))
        signing.give(db, back.id, merge.devices)
        for seat in merge.seats:
            db.run("UPDATE seatings SET pupil = ? WHERE code = ? AND seat = ?", back.id, *seat)
        db.run("DELETE FROM merges WHERE id = ?", merge.id)
