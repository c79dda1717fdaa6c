"""Ask the class: one position, and a move from each pupil."""

import json
from copy import copy
from typing import Any, NamedTuple

from ..engine.errors import CardkitError, IllegalMove
from ..engine.history import History
from ..engine.language import N_
from ..engine.moves import Move
from ..engine.wording import tr
from . import classes
from .database import Database

PAGE = "vote.ipynb"
USUAL_QUESTION = N_("What would you do here?")


class Vote(NamedTuple):
    id: int
    question: str
    position: str  # a share code, which stays on the server
    advice: dict[str, Any] | None  # once the votes are revealed

    @property
    def asked(self) -> str:
        """Our own question is stored in English. A teacher's is shown as it was typed."""
        return tr(USUAL_QUESTION) if self.question == USUAL_QUESTION else self.question


def of_class(db: Database, class_id: int) -> Vote | None:
    row = db.row("SELECT * FROM votes WHERE class = ?", class_id)
    return row and Vote(
        row["id"], row["question"], row["position"], json.loads(row["advice"] or "null")
    )


def put_up(db: Database, class_id: int, game: History, question: str) -> None:
    if game.turn is None:
        raise CardkitError("That game is over, so there is no move to choose.")
    question = USUAL_QUESTION if question in ("", tr(USUAL_QUESTION)) else question
    with db.writing():
        take_down(db, class_id)
        sql = "INSERT INTO votes (class, question, position) VALUES (?, ?, ?)"
        db.run(sql, class_id, question, game.code())
        classes.send(db, class_id, PAGE)


def take_down(db: Database, class_id: int) -> None:
    db.run("DELETE FROM votes WHERE class = ?", class_id)
    classes.stop_sending(db, class_id, PAGE)


def cast(db: Database, vote: Vote, game: History, voter: str, move: Move | str) -> None:
    """A second vote replaces the first."""
    trial = copy(game)
    trial.play(move)
    with db.writing():
        if not db.row("SELECT 1 FROM votes WHERE id = ? AND advice IS NULL", vote.id):
            raise IllegalMove("The vote has closed.")
        db.run("REPLACE INTO ballots VALUES (?, ?, ?)", vote.id, voter, str(trial.moves[-1]))


def ballots(db: Database, vote: Vote) -> dict[str, str]:
    return dict(map(tuple, db.run("SELECT voter, move FROM ballots WHERE vote = ?", vote.id)))
