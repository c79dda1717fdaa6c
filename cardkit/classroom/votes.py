"""Ask the class: one position, and a move from each pupil."""

import json
from copy import copy
from typing import Any, NamedTuple

from ..engine import CardkitError, IllegalMove, Move
from ..play import Deal
from ..text import N_, tr
from . import classes
from .database import Database
from .pupils import NAMED

PAGE = "vote.ipynb"
USUAL_QUESTION = N_("What would you do here?")


class Vote(NamedTuple):
    id: int
    question: str
    position: str  # a share code, which stays on the server
    advice: dict[str, Any] | None  # empty from the press of Reveal, until it is worked out

    @property
    def asked(self) -> str:
        """Our own question is stored in English. A teacher's is shown as it was typed."""
        return tr(USUAL_QUESTION) if self.question == USUAL_QUESTION else self.question


def of_class(db: Database, class_id: int) -> Vote | None:
    row = db.row("SELECT * FROM votes WHERE class = ?", class_id)
    advice = row and json.loads(row["advice"] or "null")
    return row and Vote(row["id"], row["question"], row["position"], advice)


def put_up(db: Database, class_id: int, game: Deal, question: str) -> None:
    if game.turn is None:
        raise CardkitError("That game is over, so there is no move to choose.")
    question = USUAL_QUESTION if question in ("", tr(USUAL_QUESTION)) else question
    with db.writing():
        take_down(db, class_id)
        put_back(db, class_id, Vote(0, question, game.code(), None), {})
        classes.send(db, class_id, PAGE)


def put_back(db: Database, class_id: int, vote: Vote, cast: dict[str, str]) -> None:
    sql = "INSERT INTO votes (class, question, position, advice) VALUES (?, ?, ?, ?)"
    advice = None if vote.advice is None else json.dumps(vote.advice)
    db.run(sql, class_id, vote.question, vote.position, advice)
    id = db.value("SELECT last_insert_rowid()")
    for ballot in cast.items():
        db.run("INSERT INTO ballots (vote, voter, move) VALUES (?, ?, ?)", id, *ballot)


def close(db: Database, vote: Vote) -> None:
    db.run("UPDATE votes SET advice = '{}' WHERE id = ? AND advice IS NULL", vote.id)


def take_down(db: Database, class_id: int) -> None:
    db.run("DELETE FROM votes WHERE class = ?", class_id)
    classes.stop_sending(db, class_id, PAGE)


def cast(db: Database, vote: Vote, game: Deal, voter: str, phone: str, move: Move | str) -> None:
    """A second vote replaces the first. Several may vote on one phone only under their names."""
    trial = copy(game)
    trial.play(move)
    with db.writing():
        if not db.row("SELECT 1 FROM votes WHERE id = ? AND advice IS NULL", vote.id):
            raise IllegalMove("The vote has closed.")
        here = "FROM ballots WHERE vote = ? AND phone = ? AND phone != ''"
        db.run(f"DELETE {here} AND voter NOT LIKE ?", vote.id, phone, f"{NAMED}%")
        if not voter.startswith(NAMED) and db.row(f"SELECT 1 {here}", vote.id, phone):
            raise IllegalMove(
                "Somebody has voted on this device. To vote too, give your name on the home page."
            )
        sql = "REPLACE INTO ballots VALUES (?, ?, ?, ?)"
        db.run(sql, vote.id, voter, str(trial.moves[-1]), phone)


def ballots(db: Database, vote: Vote) -> dict[str, str]:
    return dict(map(tuple, db.run("SELECT voter, move FROM ballots WHERE vote = ?", vote.id)))
