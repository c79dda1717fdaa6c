"""Whole sentences with named fields, which are filled in for one reader when they are shown."""

from typing import NamedTuple

from .cards import Card, how_many, show


class Seat(int):
    """A seat's number. In a sentence or on a button it is shown as the player's name."""


class Sentence(NamedTuple):
    """A template about one seat, and the same as it is said to that seat.

    With no `yours`, `{s}` and `{es}` mark the verb's ending: "{who} pass{es}".
    """

    theirs: str
    yours: str = ""


class Counted(NamedTuple):
    """A field for so many of something. Cards that the reader has not seen are only counted."""

    number: int
    noun: str = "card"


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


class Reader(NamedTuple):
    """Who a sentence is for. Seat None is an onlooker, who holds no cards."""

    names: tuple[str, ...]
    seat: int | None

    @property
    def you(self) -> int | None:
        """An onlooker is taken to be whoever is called You, though shown none of their cards."""
        called_you = (seat for seat, name in enumerate(self.names) if name.lower() == "you")
        return next(called_you, None) if self.seat is None else self.seat

    def name(self, seat: int) -> str:
        """Of somebody else, who therefore cannot go by "You"."""
        return default_name(seat) if self.names[seat].lower() == "you" else self.names[seat]

    def say(self, sentence: Sentence | str, seat: int | None = None, /, **fields: object) -> str:
        """Fill a template in. `{who}` and `{whose}` stand for `seat`."""
        theirs, yours = (sentence, "") if isinstance(sentence, str) else sentence
        words = {key: self.spell(value) for key, value in fields.items()}
        if seat is None:
            return theirs.format_map(words)
        if seat == self.you:
            return (yours or theirs).format(who="You", whose="Your", s="", es="", **words)
        name = self.name(seat)
        return theirs.format(who=name, whose=f"{name}’s", s="s", es="es", **words)

    def spell(self, value: object) -> str:
        match value:
            case Seat():
                return "you" if value == self.you else self.name(value)
            case Card():
                return show([value])
            case Counted(number, noun):
                return how_many(number, noun)
            case tuple() | list():
                return " ".join(map(self.spell, value))
        return str(value)
