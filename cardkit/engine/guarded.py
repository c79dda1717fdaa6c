"""A table that stops a beginner's slip at the line where it is made."""

from typing import Any

from .errors import CardkitError, quote, unknown
from .notes import check_note
from .position import Position
from .wording import Message


class GuardedPosition(Position):
    def __setattr__(self, name: str, value: Any) -> None:
        if "facts" in vars(self):  # the last thing that a new table is given
            self._check(name, value)
        vars(self)[name] = value

    def _check(self, name: str, value: Any) -> None:
        if name in ("turn", "dealer"):
            if value not in range(self.players) and not (value is None and self.outcome):
                raise CardkitError(
                    "{typed} is not a seat. Try table.next_turn().", typed=quote(value)
                )
        elif name in self._notes:
            check_note(name, value)
        elif name == "points":
            if not isinstance(value, list) or len(value) != self.players:
                raise CardkitError("Points go by seat, as in table.points[seat] += 1.")
        elif name not in vars(self):
            raise CardkitError(
                'To keep table.{name}, list it first: notes = {{"{name}": None}}.', name=name
            )
        elif name not in ("mover", "outcome", "facts"):
            raise CardkitError(
                "Replacing table.{name} could lose cards. Use table.move(cards, source, target).",
                name=name,
            )

    def __getattr__(self, name: str) -> Any:
        known = [each for each in dir(self) if not each.startswith("_")]
        raise AttributeError(str(unknown(Message("part of the table"), name, known)))
