"""A game's notes, such as the suit that an eight has named, as a scenario file spells them."""

from typing import Any

from .cards import Card, card
from .errors import CardkitError, quote
from .reading import MOST_BYTES, Fields, at
from .wording import Seat


def check_note(name: str, value: object) -> None:
    if not isinstance(value, int | str | Card | None):
        raise CardkitError(
            "The note {name} is {typed}. A note holds one number, word, card or seat, or True, "
            "False or None. Several cards belong in a place.",
            name=name,
            typed=quote(value),
        )


def write_note(value: object) -> Any:
    """TOML has no None, and could not tell a card from a word or a seat from a number."""
    if isinstance(value, Card):
        return {"card": str(value)}
    return {"seat": int(value)} if isinstance(value, Seat) else {} if value is None else value


def read_note(fields: Fields, name: str, players: int) -> Any:
    value = fields.values[name]
    if isinstance(value, str | int):
        return fields.text(name, MOST_BYTES) if isinstance(value, str) else value
    with at(name):
        given = Fields(value, ["card", "seat"])
        if "card" in given:
            return card(given.text("card"))
        return Seat(given.number("seat", range(players))) if "seat" in given else None
