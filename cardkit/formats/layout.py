"""What a scenario file says of a position besides its cards."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from ..engine import PLAIN_ENDINGS, Card, Cards, Outcome, Part, Position, at, card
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
        for name in (name for name in self._plain_notes if name in extras):
            setattr(table, name, _read_note(extras, name, table.players))
        points = extras.items("points", table.players) or table.points
        if len(points) != table.players or not all(type(each) is int for each in points):
            raise extras.wrong(
                "points", "{count}, one for each seat", count=Counted(table.players, "whole number")
            )
        table.points = points
        if table.outcome and table.outcome.reason == "winner":
            table.end(winner=table.outcome.winner)

    def extras(self, table: Position) -> dict[str, Any]:
        """The keys from which `arrange` gives this position back."""
        notes, usual = {name: getattr(table, name) for name in self._plain_notes}, self.kit.notes
        changed = {k: _write_note(v) for k, v in notes.items() if repr(v) != repr(usual[k])}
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
    if isinstance(value, Card):
        return {"card": str(value)}
    return {"seat": int(value)} if isinstance(value, Seat) else {} if value is None else value


def _read_note(fields: Fields, name: str, players: int) -> Any:
    value = fields.values[name]
    if isinstance(value, str | int):
        return fields.text(name, MOST_BYTES) if isinstance(value, str) else value
    with at(name):
        given = Fields(value, ["card", "seat"])
        if "card" in given:
            return card(given.text("card"))
        return Seat(given.number("seat", range(players))) if "seat" in given else None
