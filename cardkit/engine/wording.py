"""Whole sentences with named fields, which are filled in for one reader when they are shown."""

from typing import Any, NamedTuple

from .cards import Card, a_rank, how_many, show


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


class Listed(NamedTuple):
    """A field for several things, with commas between them."""

    items: tuple[object, ...]


class Quoted(NamedTuple):
    """A field for what somebody typed."""

    text: str

    def __str__(self) -> str:
        return f'"{self.text}"'


class OfRank(NamedTuple):
    """A field for a card whose suit does not matter: "a 5", "an Ace"."""

    card: Card
    capital: bool = False


class AnyOf(NamedTuple):
    """A field for a card of any of these ranks: "a 7, an 8 or a Jack"."""

    ranks: tuple[str, ...]
    capital: bool = False


class Message:
    """A template and its fields, not yet worded. A field may be another message.

    One about a seat has the fields `who`, the `Seat`, and `names`, so that it can be worded
    away from its table. One with no fields is plain text, braces and all.
    """

    def __init__(self, template: Sentence | str, /, **fields: Any) -> None:
        self.template, self.fields = template, fields

    def __str__(self) -> str:
        return ONLOOKER.spell(self)


# Stands in for cards that the reader may not see, so the message does not hold them at all.
HIDDEN = Message("its cards, counting the hidden ones,")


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
        name = self.names[seat] if seat < len(self.names) else "you"  # away from its table
        return default_name(seat) if name.lower() == "you" else name

    def say(self, sentence: Sentence | str, seat: int | None = None, /, **fields: object) -> str:
        """Fill a template in. `{who}` and `{whose}` stand for `seat`."""
        theirs, yours = (sentence, "") if isinstance(sentence, str) else sentence
        # A number stays one, so that its template can ask for {limit:,}.
        words = {key: v if type(v) is int else self.spell(v) for key, v in fields.items()}
        if seat is None:
            return theirs.format_map(words)
        if seat == self.you:
            return (yours or theirs).format(who="You", whose="Your", s="", es="", **words)
        name = self.name(seat)
        return theirs.format(who=name, whose=f"{name}’s", s="s", es="es", **words)

    def spell(self, value: object) -> str:
        match value:
            case Message(template=str(text)) if not value.fields:
                return text
            case Message():
                fields = dict(value.fields)
                seat, names = fields.pop("who", None), fields.pop("names", ())
                reader = self if self.names else self._replace(names=names)
                return reader.say(value.template, seat, **fields)
            case Seat():
                return "you" if value == self.you else self.name(value)
            case Card():
                return show([value])
            case Counted(number, noun):
                return how_many(number, noun)
            case OfRank(card, capital):
                return "A" + a_rank(card)[1:] if capital else a_rank(card)
            case AnyOf(ranks, capital):
                names = [a_rank(Card(rank, "S")) for rank in ranks]
                words = " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
                return words[:1].upper() + words[1:] if capital else words
            case Listed(items):
                return ", ".join(map(self.spell, items))
            case Quoted():
                return str(value)
            case tuple() | list():
                return " ".join(map(self.spell, value))
        return str(value)


ONLOOKER = Reader((), None)  # at no table, so each message supplies the names
