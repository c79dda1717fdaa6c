"""A table as the browser keeps it between visits. docs/formats.md describes the format."""

import json
from typing import NamedTuple

from ..engine.errors import CardkitError
from ..engine.reading import read_saved
from ..games import loads
from .board import PACES
from .sitting import HUMAN, Sitting
from .timeline import MOST_BRANCHES, Timeline

VERSION = 1


class Saved(NamedTuple):
    sitting: Sitting
    timeline: Timeline
    pace: str


def save(sitting: Sitting, timeline: Timeline, pace: str) -> str:
    return json.dumps(
        {
            "version": VERSION,
            "game": sitting.game.code(),
            "seats": sitting.players(own_bot="own"),
            "open_hands": sitting.open_hands,
            "pace": pace,
            "branches": [branch.code() for branch in timeline.branches],
            "ahead": timeline.ahead and timeline.ahead.code(),
        }
    )


def restore(text: str, now: Sitting) -> Saved:
    """The saved table. A bot of the author's own is taken from the table as it is `now`."""
    fields = read_saved(text, VERSION, ["game", "seats", "open_hands", "pace", "branches", "ahead"])
    game = loads(fields.values.get("game", ""))
    bots = {
        seat: now.bots.get(seat, "basic") if player == "own" else player
        for seat, player in enumerate(fields.items("seats", most=len(game.names)))
        if player != HUMAN
    }
    timeline = Timeline(game)
    timeline.branches = [loads(code) for code in fields.items("branches", MOST_BRANCHES)]
    timeline.ahead = loads(fields.values["ahead"]) if "ahead" in fields else None
    for branch in filter(None, [*timeline.branches, timeline.ahead]):
        if branch._first != game._first:
            raise CardkitError("It mixes up two deals.")
    sitting = Sitting(game, bots, fields.flag("open_hands"))
    return Saved(sitting, timeline, fields.choice("pace", PACES, default="normal"))
