"""What a learner has done: one browser entry a step, and a short code that carries them all.

docs/formats.md describes both. What is here for a released version must not change.
"""

import json
import re
import string
from collections.abc import Mapping
from typing import NamedTuple

from ..authoring.register import featured
from ..engine import CardkitError
from ..formats.codes import seal, squeeze, unseal, unsqueeze
from ..text import Message
from .course import featured_courses, game_of
from .own import is_own

VERSION = 1
KEY_PREFIX = "progress:"
CODE_PREFIX, CODE_VERSION = "ckp", 3
HINT_STAGES = 3
_MOST_FAILS_IN_A_CODE = 3
_UNREADABLE = Message("This code does not hold progress that cardkit can read.")


class Record(NamedTuple):
    """One step that has been tried. Hints and fails stop counting once it is done."""

    done: bool = False
    hints: int = 0  # the furthest stage asked for
    fails: int = 0  # missed goals, wrong choices of cards and wrong predictions

    def merged(self, other: "Record") -> "Record":
        return Record(self.done or other.done, *map(max, self[1:], other[1:]))


Progress = dict[str, Record]  # by step id; a step that was never tried is absent

_UNTRIED = "0"
_IN_ORDER = [Record(done, h, f) for done in (True, False) for h in range(4) for f in range(4)]
_RECORDS = dict(zip(string.ascii_lowercase + "123456", _IN_ORDER, strict=True))
_LETTERS = {record: letter for letter, record in _RECORDS.items()}


def entry(step: str, record: Record) -> tuple[str, str]:
    """The key and the value to store."""
    return KEY_PREFIX + step, json.dumps({"version": VERSION, **record._asdict()})


def read_progress(entries: Mapping[str, str]) -> Progress:
    """The records among a browser's entries. Any that cannot be read are left out."""
    keys = (key for key in entries if key.startswith(KEY_PREFIX))
    records = {key.removeprefix(KEY_PREFIX): _record(entries[key]) for key in keys}
    return {step: record for step, record in records.items() if record}


def is_damaged(entries: Mapping[str, str]) -> bool:
    return len(read_progress(entries)) < sum(key.startswith(KEY_PREFIX) for key in entries)


def _record(value: str) -> Record | None:
    try:
        saved = json.loads(value[:200])
        version, record = saved["version"], Record(*(saved[field] for field in Record._fields))
    except (ValueError, KeyError, TypeError):
        return None
    if version != VERSION or list(map(type, record)) != [bool, int, int]:
        return None
    return record if 0 <= record.hints <= HINT_STAGES and record.fails >= 0 else None


def _letter(record: Record) -> str:
    return _LETTERS[record._replace(fails=min(record.fails, _MOST_FAILS_IN_A_CODE))]


def spell(progress: Progress) -> str:
    """Progress as one part of a code: each course's capital, then a character for each slot."""
    spelt = ""
    for course in featured_courses():
        slots = [_UNTRIED] * (max(course.slots.values()) + 1)
        for step in course.slots.keys() & progress.keys():
            slots[course.slots[step]] = _letter(progress[step])
        if letters := "".join(slots).rstrip(_UNTRIED):
            spelt += course.letter + letters
    return spelt


def read_spelling(spelt: str) -> Progress:
    """The reverse of `spell`. Courses and slots that this release lacks are passed over."""
    if not re.fullmatch("([A-Z][a-z0-6]*)*", spelt):
        raise CardkitError(_UNREADABLE)
    letters = dict(re.findall("([A-Z])([a-z0-6]*)", spelt))
    return {
        step: _RECORDS[letter]
        for course in featured_courses()
        for step, slot in course.slots.items()
        if (letter := letters.get(course.letter, "")[slot : slot + 1]) in _RECORDS
    }


def spell_by_name(progress: Progress) -> dict[str, str]:
    """The steps that have no slots: those of other courses, and a teacher's own."""
    return {step: _letter(progress[step]) for step in sorted(progress) if _has_no_slot(step)}


def _has_no_slot(step: str) -> bool:
    return "/" in step and game_of(step) not in featured()


def version_for(named: Mapping[str, str]) -> int:
    """The first that has a place for these steps, so that most releases can read the code."""
    return 1 if not named else 2 if all(map(is_own, named)) else 3


def read_by_name(letters: object) -> Progress:
    if not isinstance(letters, dict) or not all(
        _has_no_slot(step) and str(letter) in _RECORDS for step, letter in letters.items()
    ):
        raise CardkitError(_UNREADABLE)
    return {step: _RECORDS[str(letter)] for step, letter in letters.items()}


def to_code(progress: Progress) -> str:
    named, spelt = spell_by_name(progress), spell(progress)
    return seal(CODE_PREFIX, version_for(named), squeeze([spelt, named]) if named else spelt)


def from_code(text: str) -> Progress:
    version, (part,) = unseal(text, CODE_PREFIX, CODE_VERSION, parts=1)
    match [part, {}] if version == 1 else unsqueeze(part):
        case [str(spelt), named]:
            return read_spelling(spelt) | read_by_name(named)
    raise CardkitError(_UNREADABLE)
