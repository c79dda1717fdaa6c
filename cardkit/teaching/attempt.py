"""One attempt at a course's check, as a browser entry. docs/formats.md has the format."""

from typing import NamedTuple

from ..formats.saved import SavedRecord
from ..formats.scenario import SEEDS
from .exam import PASS_MARK, SIZE

SAVED = SavedRecord(1, "seed marks chosen")
KEY_PREFIX = "check:"
MOST_OPTIONS = 10


class Attempt(NamedTuple):
    """Marks are kept as they were given, as a later release may give the seed another paper."""

    seed: int
    marks: tuple[bool, ...] = ()  # for each question answered, was it right?
    chosen: int | None = None  # the latest answer, until the learner goes on from it

    @property
    def place(self) -> int:
        """The question on show, from 0."""
        return len(self.marks) - (self.chosen is not None)

    @property
    def is_marked(self) -> bool:
        return len(self.marks) == SIZE

    @property
    def passed(self) -> bool:
        return self.is_marked and sum(self.marks) >= PASS_MARK

    def answered(self, chosen: int, right: bool) -> "Attempt":
        return Attempt(self.seed, (*self.marks, right), chosen)

    def entry(self) -> str:
        return SAVED.write(**self._asdict())


def read_attempt(entry: str) -> Attempt:
    kept = SAVED.read(entry)
    marks = tuple(mark is True for mark in kept.items("marks", SIZE))
    chosen = kept.number("chosen", range(MOST_OPTIONS)) if marks and "chosen" in kept else None
    return Attempt(kept.number("seed", SEEDS), marks, chosen)
