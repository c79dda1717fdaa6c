"""What a browser keeps between visits. docs/formats.md lists each record."""

import json
from typing import Any, NamedTuple

from ..engine import CardkitError
from . import codes
from .reading import Fields, check_version


class SavedRecord(NamedTuple):
    """The declaration of one kind: JSON with a version, and these keys at most.

    A key that an earlier version had stays declared, so that what was saved then still opens.
    """

    version: int
    keys: str  # with spaces between them
    is_packed: bool = False  # as a part of a code is, for one that can grow large

    def write(self, **values: object) -> str:
        assert values.keys() <= set(self.keys.split()), "It would not open again."
        table = {"version": self.version, **values}
        return codes.squeeze(table) if self.is_packed else json.dumps(table)

    def read(self, text: str) -> Fields:
        table = codes.unsqueeze(text) if self.is_packed else _from_json(text)
        check_version(table, self.version)
        return Fields(table, ["version", *self.keys.split()])


def _from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise CardkitError("It is damaged.") from None
