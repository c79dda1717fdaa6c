"""A class as a file, and back again. docs/formats.md describes the format."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from ..engine import CardkitError
from ..formats.reading import check_size, check_version
from ..teaching import progress
from ..teaching.results import read_result
from ..text import N_, tr
from . import classes, merging, pupils, signing, tables, tournament, votes
from .classes import Class
from .database import Database
from .pupils import Pupil

VERSION = 2
MOST_BYTES = 100_000_000
_SINCE_2: dict[str, object] = {"answers": {}, "papers": [], "withdrawn": {}, "secrets": []}
_DAMAGED = N_("This export has been damaged or changed, so nothing was imported.")
Data = dict[str, Any]


def as_json(db: Database, whole: Class) -> str:
    with db.writing():  # so that it is all of one moment
        points = {each.pupil: each.points for each in tournament.standings(db, whole.id)}
        everyone = pupils.of_class(db, whole.id).values()
        playing, vote = tournament.of_class(db, whole.id), votes.of_class(db, whole.id)
        codes = db.run("SELECT code FROM tables WHERE class = ? ORDER BY rowid", whole.id)
        data = {
            "version": VERSION,
            "class": whole.stored_name,
            "work": whole.work,
            "pupils": [_spell(db, each, points.get(each.id)) for each in everyone],
            "tournament": playing and playing[1:],
            "tables": [_spell_table(db, code) for (code,) in codes],
            "vote": vote and [*vote[1:], votes.ballots(db, vote)],
        }
    check_size(text := json.dumps(data | {"checksum": _checksum(data)}), MOST_BYTES)
    return text


def _checksum(data: Data) -> str:
    """Of what it says, so that an editor may lay it out or encode it anew."""
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def _spell(db: Database, pupil: Pupil, points: int | None) -> Data:
    return {
        "id": pupil.id,
        "name": pupil.name,
        "result_code": pupil.result.code(),
        "seed": pupil.result.seed,
        "steps": {step: each._asdict() for step, each in pupil.result.progress.items()},
        "refusals": +pupil.refusals,
        "experiments": {game: each._asdict() for game, each in pupil.result.counts.items()},
        "tournament_points": points,
        "devices": signing.devices_of(db, pupil.id),
    } | {key: getattr(pupil, key) for key in _SINCE_2}


def _spell_table(db: Database, code: str) -> Data:
    seats = db.run("SELECT seat, round, pupil, points FROM seatings WHERE code = ?", code)
    record = asdict(tables.load(db, code)[1])
    return {"code": code, "record": record, "seatings": list(map(list, seats))}


# Reading


def is_one(text: str) -> bool:
    return '"result_code"' in text


def read(text: str) -> Data:
    """As the newest version has it. Any chat before it or after it is passed over."""
    if not (found := re.search(r'{\s*"', text)) or '"class"' not in text:
        raise CardkitError("This is not a class’s export. Choose a file that Export has made.")
    try:
        data: Data = json.JSONDecoder().raw_decode(text, found.start())[0]
    except (ValueError, RecursionError):
        if not text.rstrip().endswith("}"):
            raise CardkitError("This export has been cut short, so nothing was imported.") from None
        raise CardkitError(_DAMAGED) from None
    check_version(data, VERSION)
    with _as_damage():
        if data["version"] == 1:
            return _from_version_1(data)
        if data.pop("checksum") != _checksum(data):
            raise CardkitError(_DAMAGED)
        return data


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except CardkitError:  # it names its own cause, such as a class that is full
        raise
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        raise CardkitError(_DAMAGED) from None


def _from_version_1(data: Data) -> Data:
    """It has no checksum, but each pupil's code has. Of a tournament it has only the points."""
    seatings = []
    for id, pupil in enumerate(data["pupils"], start=1):
        coded = read_result(pupil["result_code"])
        pupil |= _SINCE_2 | {"id": id, "seed": coded.seed, "devices": []}
        if read_result(_pupil(pupil).result.code()) != coded:
            raise CardkitError(_DAMAGED)
        if (points := pupil["tournament_points"]) is not None:
            seatings.append([id, 0, id, int(points)])
    table = {"code": "", "record": asdict(tables.Record([], {}, "", in_tournament=True))}
    return data | {
        "tournament": [{"game": tr("Tournament")}, 1, True] if seatings else None,
        "tables": [table | {"seatings": seatings}] * bool(seatings),
        "vote": None,
    }


def _pupil(data: Data) -> Pupil:
    steps = {
        step: [each["done"] is True, int(each["hints"]), int(each["fails"])]
        for step, each in data["steps"].items()
    }
    counts = {game: [each["hands"], each["lucky"]] for game, each in data["experiments"].items()}
    refusals = {step: int(count) for step, count in data["refusals"].items()}
    return Pupil.of_data(data | {"progress": steps, "counts": counts, "refusals": refusals})


def as_a_new_class(db: Database, data: Data) -> int:
    with _as_damage(), db.writing():
        class_id = classes.add_beside(db, data["class"])
        ids = into_a_class(db, class_id, data)
        if data["tournament"]:
            start, *rest = data["tournament"]
            sql = "INSERT INTO tournaments VALUES (?, ?, ?, ?)"
            db.run(sql, class_id, json.dumps(start), *rest)
        renamed = {pupils.who(old): pupils.who(new) for old, new in ids.items()}
        for table in data["tables"]:
            code = tables.put_back(db, class_id, table["code"], table["record"], renamed)
            for seat, round, pupil, points in table["seatings"]:
                sql = "INSERT INTO seatings VALUES (?, ?, ?, ?, ?)"
                db.run(sql, code, seat, round, ids.get(pupil), points)
        if data["vote"]:
            *vote, ballots = data["vote"]
            cast = {renamed.get(voter, voter): move for voter, move in ballots.items()}
            votes.put_back(db, class_id, votes.Vote(0, *vote), cast)
        return class_id


def into_a_class(db: Database, class_id: int, data: Data) -> dict[int, int]:
    """Gives each pupil's new id. A name alone does not make two pupils one."""
    with _as_damage(), db.writing():
        now = classes.find(db, class_id)
        assert now
        classes.set_work(db, class_id, list(dict.fromkeys([*now.work, *map(str, data["work"])])))
        here, ids = pupils.of_class(db, class_id), {}
        for each in data["pupils"]:
            pupil = _pupil(each)
            if same := next((other for other in here.values() if _is_same(pupil, other)), None):
                pupils.save(db, pupil := _as_one(here.pop(same.id), pupil))
            else:
                pupil = pupils.add_whole(db, class_id, pupil)
            signing.give(db, pupil.id, each["devices"])
            ids[each["id"]] = pupil.id
        return ids


def _as_one(here: Pupil, exported: Pupil) -> Pupil:
    taken_back = {key.removeprefix(progress.KEY_PREFIX) for key in here.withdrawn}
    steps = {k: v for k, v in exported.result.progress.items() if k not in taken_back}
    one = merging.both(here, exported._replace(result=exported.result._replace(progress=steps)))
    refusals = here.refusals | exported.refusals
    return one._replace(refusals=refusals, secrets=here.secrets or one.secrets)


def _is_same(one: Pupil, other: Pupil) -> bool:
    same_seed = (one.result.seed, one.name) == (other.result.seed, other.name)
    return same_seed or not set(one.secrets).isdisjoint(other.secrets)
