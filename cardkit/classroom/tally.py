"""The end of a vote: the moves that were chosen, beside the advice."""

import json
from collections import Counter
from typing import Any, NamedTuple

from ..analysis.advice import Advice
from ..analysis.rollouts import choices
from ..engine import Move
from ..play import Deal, Scoring
from ..text import ENGLISH, speaking
from .database import Database
from .votes import Vote, ballots


class Tally(NamedTuple):
    move: Move  # it stands for all that differ from it only in ways that cannot matter
    voters: list[str]
    advice: dict[str, Any]  # as in `Advice.rows`


@speaking(ENGLISH)
def reveal(db: Database, vote: Vote, advice: Advice) -> None:
    """Each viewer words the verdict from the rows."""
    kept = {"rows": advice.rows()}
    db.run("UPDATE votes SET advice = ? WHERE id = ?", json.dumps(kept), vote.id)


def tallies(db: Database, vote: Vote, game: Deal) -> list[Tally]:
    """Of a vote that has been revealed: the best move first."""
    assert vote.advice
    view, cast = game.view(game.turn), ballots(db, vote)
    gist = {str(move): Scoring.of(game.kit).aim.gist(view, move) for move in game.legal}
    moves = {str(move): move for move in choices(game.kit, view)}
    found = []
    for row in vote.advice["rows"]:
        voters = [voter for voter, move in cast.items() if gist[move] == gist[row["move"]]]
        # Pupils know a move by the cards that most of them chose.
        usual = Counter(cast[voter] for voter in voters).most_common(1)
        chosen = next((each for each in game.legal if usual and str(each) == usual[0][0]), None)
        found.append(Tally(chosen or moves[row["move"]], voters, row))
    return found
