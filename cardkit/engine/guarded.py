"""A table that stops a beginner's slip at the line where it is made."""

from typing import Any

from .cards import Cards
from .errors import CardkitError, quote, unknown
from .notes import check_note
from .places import Place
from .position import Position
from .wording import Message, Seat


class GuardedPosition(Position):
    def __setattr__(self, name: str, value: Any) -> None:
        if "facts" in vars(self):  # the last thing that a new table is given
            self._check(name, value)
        is_seat = name in ("turn", "mover") and value is not None
        vars(self)[name] = Seat(value) if is_seat else value  # so that a note of it shows a name

    def deal(self, count: int, to: str = "hand", at_a_time: int = 1) -> None:
        if not isinstance(vars(self).get(to) if isinstance(to, str) else None, tuple):
            raise CardkitError(
                'deal goes to one of seat_places, by its name, as in to="hand". '
                "For a place in the middle, use table.draw(place, count)."
            )
        super().deal(count, to, at_a_time)

    def draw(
        self, target: Place, count: int = 1, event: str | None = "", shown: bool = False
    ) -> Cards:
        if not isinstance(count, int):
            raise CardkitError("The place comes first: table.draw(place, count).")
        return super().draw(target, count, event, shown)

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
        elif name not in ("mover", "outcome", "facts", "is_watched"):
            raise CardkitError(
                "Replacing table.{name} could lose cards. Use table.move(cards, source, target).",
                name=name,
            )

    def __getattr__(self, name: str) -> Any:
        known = [each for each in dir(self) if not each.startswith("_")]
        raise AttributeError(str(unknown(Message("part of the table"), name, known)))
