"""What a scenario file says of a position besides its cards."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from ..engine import (
    FACES,
    PLAIN_ENDINGS,
    Card,
    Cards,
    Outcome,
    Part,
    Position,
    at,
    card,
    faces_note,
)
from ..text import Counted, Reader, Seat, tr
from .reading import MOST_BYTES, Fields


class Layout(Part):
    """Reads and writes a game's notes and points, and refuses a position that cannot be played."""

    called: ClassVar[Mapping[str, str]] = {}  # places in a sentence, where the name will not do
    labels: ClassVar[Mapping[str, str]] = {}  # and in the editor
    own_keys: ClassVar[
        Mapping[str, str]
    ] = {}  # notes that a subclass handles, by any key in a file
    counters: ClassVar[tuple[str, ...]] = ()  # keys that the editor need not keep

    @cached_property
    def keys(self) -> tuple[str, ...]:
        has_points = self.kit.changed or not self.own_keys
        points = ["points"] if has_points else []
        return (*filter(None, self.own_keys.values()), *self._plain_notes, *points)

    @property
    def _plain_notes(self) -> tuple[str, ...]:
        return tuple(name for name in self.kit.notes if name not in self.own_keys)

    @property
    def possible_endings(self) -> Mapping[str, Outcome]:
        own = self.kit.game.outcomes
        return {**own, **PLAIN_ENDINGS} if self.kit.changed or not own else own

    def arrange(self, table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
        """Finish a position whose cards are laid out, or say why it cannot be played.

        `secret` has the places, such as "1 hand", that hold a `?` which no error may quote.
        """
        given = (name for name in self._plain_notes if name in extras)
        table.keep_notes([(name, self._note(table, extras, name)) for name in given])
        points = extras.items("points", table.players) or table.points
        if len(points) != table.players or not all(type(each) is int for each in points):
            raise extras.wrong(
                "points", "{count}, one for each seat", count=Counted(table.players, "whole number")
            )
        table.points = points
        if (outcome := table.outcome) and outcome.reason in PLAIN_ENDINGS and outcome.loser is None:
            named = outcome.winners or [outcome.winner] * (outcome.winner is not None)
            table.outcome = self.kit.contest.won_by(named, points, outcome.reason == "tie")

    def _note(self, table: Position, fields: Fields, name: str) -> Any:
        value, is_by_seat = _read_note(fields, name, table.players), name in self.kit.seat_notes
        if is_by_seat and not (isinstance(value, tuple) and len(value) == table.players):
            raise fields.wrong(name, "a list with an entry for each seat")
        for grid, (rows, columns) in self.kit.game.grids.items():
            for faces in (value if is_by_seat else [value]) if name == faces_note(grid) else ():
                slots = faces if isinstance(faces, tuple) else ()
                if len(slots) != rows * columns or not {*slots} <= {*FACES}:
                    raise fields.wrong(name, '"up", "down" or "" for each slot')
        return value

    def extras(self, table: Position) -> dict[str, Any]:
        """The keys from which `arrange` gives this position back."""
        kit = self.kit
        notes = zip(kit.notes, table.frozen_notes(), kit.first_notes(table.players), strict=True)
        changed = {
            name: _write_note(value)
            for name, value, usual in notes
            if name in self._plain_notes and repr(_write_note(value)) != repr(_write_note(usual))
        }
        return changed | ({"points": list(table.points)} if any(table.points) else {})

    def drops(self, keys: Mapping[str, Any]) -> dict[str, str]:
        """By extra key, the editor's button that drops it."""
        given = (key for key in (*self._plain_notes, "points") if key in keys)
        return {
            key: tr("Reset the points")
            if key == "points"
            else tr("Reset the {note}", note=key.replace("_", " "))
            for key in given
        }

    def held(self, table: Position) -> list[Mapping[str, Cards]]:
        """By seat and place, its cards as a scenario lists them."""
        names, seats = self.kit.zones, range(table.players)
        return [{name: tuple(getattr(table, name)[seat]) for name in names} for seat in seats]


def _write_note(value: object) -> Any:
    """TOML has no None, and could not tell a card from a word or a seat from a number."""
    if isinstance(value, tuple):
        return list(map(_write_note, value))
    if isinstance(value, Card):
        return {"card": str(value)}
    return {"seat": int(value)} if isinstance(value, Seat) else {} if value is None else value


def _read_note(fields: Fields, name: str, players: int) -> Any:
    value = fields.values[name]
    if isinstance(value, list | tuple):
        each = (Fields({name: {} if x is None else x}, [name]) for x in fields.items(name, 1000))
        return tuple(_read_note(entry, name, players) for entry in each)
    if isinstance(value, str | int):
        return fields.text(name, MOST_BYTES) if isinstance(value, str) else value
    with at(name):
        given = Fields(value, ["card", "seat"])
        if "card" in given:
            return card(given.text("card"))
        return Seat(given.number("seat", range(players))) if "seat" in given else None
