"""The rules that a learner has missed, which come back with other cards until they are right.

docs/formats.md describes the entries: one a rule.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from ..authoring.register import featured

VERSION = 1
KEY_PREFIX = "rule:"


class Standing(NamedTuple):
    owed: bool = False  # was the latest answer wrong?
    misses: int = 0  # in all


def prefix_of(game: str) -> str:
    """What comes before a rule's number, as two games may number theirs alike."""
    return "" if game in featured() else f"{game}/"


def entry(rule: str, standing: Standing) -> tuple[str, str]:
    """The key and the value to store."""
    return KEY_PREFIX + rule, json.dumps({"version": VERSION, **standing._asdict()})


def read_standings(entries: Mapping[str, str]) -> dict[str, Standing]:
    """By rule number. A damaged entry is left out, which only spares the learner a question."""
    found = {}
    for key in (key for key in entries if key.startswith(KEY_PREFIX)):
        with suppress(ValueError):
            match json.loads(entries[key][:200]):
                case {"version": 1, "owed": bool(owed), "misses": int(misses)} if misses >= 0:
                    found[key.removeprefix(KEY_PREFIX)] = Standing(owed, misses)
    return found
