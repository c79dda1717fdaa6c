"""A pupil's part of the class experiment, as their browser keeps it: one entry a number."""

import json
from collections.abc import Mapping
from contextlib import suppress

from ..authoring.register import featured
from ..formats.scenario import SEEDS
from .results import MOST_HANDS, Count

KEY_PREFIX, VERSION = "pupil:", 1
HANDS = range(MOST_HANDS + 1)


def entry(name: str, value: int) -> tuple[str, str]:
    """`name` is "seed", a game for its hands, or what `lucky` gives."""
    return KEY_PREFIX + name, json.dumps({"version": VERSION, "value": value})


def lucky(game: str) -> str:
    return f"{game}-lucky"


def number(entries: Mapping[str, str], name: str, allowed: range) -> int | None:
    with suppress(ValueError):
        match json.loads(entries.get(KEY_PREFIX + name, "")[:200]):
            case {"version": 1, "value": int(value)} if value in allowed:
                return value
    return None


def read_counts(entries: Mapping[str, str]) -> tuple[int, dict[str, Count]]:
    """The seed, and by game what it has dealt."""
    counts = {}
    for game in featured():
        hands = number(entries, game, HANDS) or 0
        if (yes := number(entries, lucky(game), range(hands + 1))) is not None:
            counts[game] = Count(hands, yes)
    return number(entries, "seed", SEEDS) or 0, counts
