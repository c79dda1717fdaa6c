"""A table as the browser keeps it between visits. docs/saving.md describes the format."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..engine.errors import CardkitError
from ..engine.reading import Fields, read_saved
from ..games import loads
from .board import PACES
from .sitting import HUMAN, Sitting
from .timeline import MOST_BRANCHES, Timeline

VERSION = 2
_DEAL_KEYS = ["game", "branches", "ahead"]


class Saved(NamedTuple):
    sitting: Sitting
    timeline: Timeline
    pace: str
    other: Timeline | None  # the deal before this one or, while `looking_back`, the deal after
    looking_back: bool
    notes: Mapping[str, Any]  # whatever else this kind of table keeps


def save(table: Saved) -> str:
    return json.dumps(
        {
            "version": VERSION,
            **_spell(table.timeline),
            "seats": table.sitting.players(own_bot="own"),
            "open_hands": table.sitting.open_hands,
            "pace": table.pace,
            "other": table.other and _spell(table.other),
            "looking_back": table.looking_back,
            "notes": table.notes,
        }
    )


def restore(text: str, now: Sitting) -> Saved:
    """The saved table. A bot of the author's own is taken from the table as it is `now`."""
    keys = [*_DEAL_KEYS, "seats", "open_hands", "pace", "other", "looking_back", "notes"]
    fields = read_saved(text, VERSION, keys)
    timeline = _read(fields)
    bots = {
        seat: now.bots.get(seat, "basic") if player == "own" else player
        for seat, player in enumerate(fields.items("seats", most=len(timeline.game.names)))
        if player != HUMAN
    }
    return Saved(
        Sitting(timeline.game, bots, fields.flag("open_hands")),
        timeline,
        fields.choice("pace", PACES, default="normal"),
        _read(Fields(fields.values["other"], _DEAL_KEYS)) if "other" in fields else None,
        fields.flag("looking_back"),
        fields.values.get("notes", {}),
    )


def _spell(timeline: Timeline) -> dict[str, Any]:
    return {
        "game": timeline.game.code(),
        "branches": [branch.code() for branch in timeline.branches],
        "ahead": timeline.ahead and timeline.ahead.code(),
    }


def _read(fields: Fields) -> Timeline:
    timeline = Timeline(loads(fields.values.get("game", "")))
    timeline.branches = [loads(code) for code in fields.items("branches", MOST_BRANCHES)]
    timeline.ahead = loads(fields.values["ahead"]) if "ahead" in fields else None
    for branch in filter(None, [*timeline.branches, timeline.ahead]):
        if branch._first != timeline.game._first:
            raise CardkitError("It mixes up two deals.")
    return timeline
