"""A class's tournament: rounds of one deal a table, for whoever is present when each begins."""

import json
from collections import Counter, defaultdict
from random import Random
from typing import Any, NamedTuple

from ..engine import CardkitError, secret_seed
from ..games import open_position
from ..play import Bots, Deal
from . import classes, pupils, tables, watching
from .database import Database
from .pairing import Player, seat_round
from .shared_match import SharedMatch, deal
from .tables import Record, Seat

PAGE = "tournament.ipynb"
MOST_ROUNDS = 20
WIN, DRAW = 2, 1
BOTS = "easy"  # so that nobody gains by leaving their cards to one


class Tournament(NamedTuple):
    class_id: int
    start: dict[str, Any]
    round: int
    is_over: bool


class Standing(NamedTuple):
    place: int  # shared by equal points
    pupil: int
    points: int
    games: int
    is_playing: bool


def of_class(db: Database, class_id: int) -> Tournament | None:
    row = db.row("SELECT * FROM tournaments WHERE class = ?", class_id)
    return row and Tournament(class_id, json.loads(row["start"]), row["round"], row["is_over"] > 0)


def begin(db: Database, class_id: int, like: Deal) -> None:
    """With the game, the rules and the number of seats of `like`."""
    with db.writing():
        if of_class(db, class_id) is None:
            start = json.dumps(like.scenario())
            db.run("INSERT INTO tournaments VALUES (?, ?, 0, 0)", class_id, start)
            _seat_everyone(db, Tournament(class_id, like.scenario(), 0, False))


def next_round(db: Database, seen: Tournament) -> None:
    """After the round that the teacher saw, so that a second press skips none."""
    if of_class(db, seen.class_id) != seen or seen.is_over:
        return
    _check_there_can_be_a_round(db, seen)
    _play_out(db, seen.class_id)
    with db.writing():
        if of_class(db, seen.class_id) == seen:
            _seat_everyone(db, seen)


def end(db: Database, class_id: int) -> None:
    _play_out(db, class_id)
    db.run("UPDATE tournaments SET is_over = 1 WHERE class = ?", class_id)
    classes.stop_sending(db, class_id, PAGE)


def clear(db: Database, class_id: int) -> None:
    with db.writing():
        sql = "DELETE FROM tables WHERE class = ? AND code IN (SELECT code FROM seatings)"
        db.run(sql, class_id)
        db.run("DELETE FROM tournaments WHERE class = ?", class_id)


def _check_there_can_be_a_round(db: Database, now: Tournament) -> None:
    if now.round >= MOST_ROUNDS:
        raise CardkitError("The limit is {limit} rounds. End the tournament.", limit=MOST_ROUNDS)
    if not watching.present(db, now.class_id):
        raise CardkitError("Nobody is here yet. Pupils give their name on the home page.")


def _seat_everyone(db: Database, now: Tournament) -> None:
    _check_there_can_be_a_round(db, now)
    class_id, like = now.class_id, open_position(now.start)
    names = pupils.names(db, class_id)
    points = {each.pupil: each.points for each in standings(db, class_id)}
    scores = {id: points.get(id, 0) for id in watching.present(db, class_id)}
    earlier = defaultdict[str, list[Player]](list)
    for row in _seatings(db, class_id):
        earlier[row["code"]].append(row["pupil"])
    for table in seat_round(scores, len(like.names), list(earlier.values()), Random(secret_seed())):
        seats = [Seat(names[id], _who(n)) if id else Seat() for n, id in enumerate(table)]
        record = Record(seats, {}, Bots.of(like.kit).level(BOTS), in_tournament=True)
        deal(record, like)
        code = tables.add(db, class_id, record)
        for seat, id in enumerate(table):
            db.run("INSERT INTO seatings VALUES (?, ?, ?, ?, NULL)", code, seat, now.round + 1, id)
    db.run("UPDATE tournaments SET round = round + 1 WHERE class = ?", class_id)
    classes.send(db, class_id, PAGE)


def rename(db: Database, class_id: int, pupil: int, name: str) -> None:
    """At the table where they are playing now, as the old name may have been a rude one."""
    with db.writing():
        if (now := of_class(db, class_id)) and (found := seat_of(db, now, pupil)):
            record = tables.load(db, code := found[0])[1]
            record.seats[record.seat_of(found[1]) or 0].name = name
            names = [seat.name for seat in record.seats]
            if len(set(map(str.casefold, names))) == len(names):  # a bot may have it
                record.start["players"], record.position = names, record.position + 1
                tables.save(db, code, record)


def _who(seat: int) -> str:
    """A seat is a pupil's, on any of their devices. No device's own name looks like this."""
    return f"seat {seat}"


def _seatings(db: Database, class_id: int) -> list[Any]:
    sql = "SELECT seatings.* FROM seatings JOIN tables USING (code) WHERE class = ?"
    return db.run(f"{sql} ORDER BY seatings.rowid", class_id)


def seat_of(db: Database, now: Tournament, pupil: int) -> tuple[str, str] | None:
    """The code of their table in this round, and who they are there."""
    row = db.row("SELECT code, seat FROM seatings WHERE pupil = ? AND round = ?", pupil, now.round)
    return (row["code"], _who(row["seat"])) if row else None


def unfinished(db: Database, class_id: int) -> list[str]:
    rows = _seatings(db, class_id)
    return list(dict.fromkeys(row["code"] for row in rows if row["points"] is None))


def _play_out(db: Database, class_id: int) -> None:
    for code in unfinished(db, class_id):
        match = SharedMatch(db, code, "")
        match.play_out()
        score(db, match)


def score(db: Database, match: SharedMatch) -> None:
    """A game with no winner is drawn."""
    winners = outcome.winners if (outcome := match.game.outcome) else ()
    with db.writing():
        for seat in range(len(match.record.seats)):
            points = WIN * (seat in winners) if winners else DRAW
            sql = "UPDATE seatings SET points = ? WHERE code = ? AND seat = ?"
            db.run(sql, points, match.code, seat)


def standings(db: Database, class_id: int) -> list[Standing]:
    points, games, playing = Counter[int](), Counter[int](), set()
    for row in _seatings(db, class_id):
        if pupil := row["pupil"]:
            points[pupil] += row["points"] or 0
            games[pupil] += row["points"] is not None
            playing |= {pupil} if row["points"] is None else set()
    ranked = sorted(points, key=lambda pupil: (-points[pupil], pupil))
    scores = [points[pupil] for pupil in ranked]
    return [
        Standing(1 + scores.index(points[id]), id, points[id], games[id], id in playing)
        for id in ranked
    ]
