"""Whole sentences with named fields, which are filled in for one reader when they are shown."""

import re
from typing import Any, NamedTuple

from .language import N_, Plural, Sense, current, number, translated

BOT_NAMES = (
    N_("Tiger"),
    N_("Gecko"),
    N_("Heron"),
    N_("Otter"),
    N_("Myna"),
    N_("Civet"),
    N_("Tapir"),
    N_("Egret"),
    N_("Loris"),
    N_("Gibbon"),
)


class Worded:
    """A field that knows its own words, as a card does."""

    __slots__ = ()

    def in_words(self) -> str:
        raise NotImplementedError


class Seat(int):
    """A seat's number. In a sentence or on a button it is shown as the player's name."""


class Seats(tuple[int, ...]):
    """Several seats. They open a sentence, as "Ana and Cy" or "You and Cy"."""


class Sentence(NamedTuple):
    """A template about one seat, and the same as it is said to that seat.

    A game of one's own may leave `yours` out, and mark the verb's ending: "{who} pass{es}".
    """

    theirs: str
    yours: str = ""


Template = Sentence | Plural | str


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
        return f'"{_set_apart(self.text)}"'


class Message:
    """A template and its fields, not yet worded. A field may be another message.

    One about a seat has the fields `who`, the `Seat`, and `names`, so that it can be worded
    away from its table. One with no fields is plain text, braces and all.
    """

    def __init__(self, template: Template, /, **fields: Any) -> None:
        self.template, self.fields = template, fields

    def __str__(self) -> str:
        return ONLOOKER.spell(self)


# Stands in for cards that the reader may not see, so the message does not hold them at all.
HIDDEN = Message("its cards, counting the hidden ones,")


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def shown_name(name: str) -> str:
    """The names that we give are stored in English, and shown in the viewer's language."""
    if given := re.fullmatch("Player ([0-9]{1,2})", name):
        return tr("Player {number}", number=given[1])
    return tr(name) if name in (N_("You"), *BOT_NAMES) else _set_apart(name)


def _set_apart(typed: str) -> str:
    """In a sentence that runs from the right, what somebody typed keeps its own direction."""
    return f"\u2068{typed}\u2069" if current().direction == "rtl" else typed


class _Number(NamedTuple):
    """It stays a number, so that its template can ask for {limit:,} or {share:.0%}."""

    value: float

    def __format__(self, spec: str) -> str:
        return number(self.value, spec)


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
        return shown_name(default_name(seat) if name.lower() == "you" else name)

    def say(self, template: Template, seat: int | None = None, /, **fields: Any) -> str:
        """Fill a template in, in the current language. `{who}` and `{whose}` stand for `seat`."""
        is_you = seat is not None and seat == self.you
        if isinstance(template, Plural):
            text = current().form(template, fields["count"])
        elif isinstance(template, Sentence):
            text = translated((is_you and template.yours) or template.theirs)
        else:
            text = translated(template)
        words = {
            key: _Number(v) if type(v) in (int, float) else self.spell(v)
            for key, v in fields.items()
        }
        if seat is None:
            return text.format_map(words)
        if is_you:
            is_english = "{s}" in text or "{es}" in text  # a game's own, with no translation
            you = "You" if is_english else tr("You")
            return text.format(who=you, whose="Your", s="", es="", **words)
        name = self.name(seat)
        return text.format(who=name, whose=f"{name}’s", s="s", es="es", **words)

    def spell(self, value: object) -> str:
        match value:
            case Message(template=str(text)) if not value.fields:
                return translated(text)
            case Message():
                fields = dict(value.fields)
                seat, names = fields.pop("who", None), fields.pop("names", ())
                reader = self if self.names else self._replace(names=names)
                return reader.say(value.template, seat, **fields)
            case Seat():
                you = Sense("you", "as in “Ana gives 5♥ to you”")
                return tr(you) if value == self.you else self.name(value)
            case Seats():
                others = [self.name(seat) for seat in value if seat != self.you]
                return together([tr("You")] * (self.you in value) + others)
            case Worded():
                return value.in_words()
            case Counted(count, noun):
                return how_many(count, noun)
            case Listed(items):
                return ", ".join(map(self.spell, items))
            case Quoted():
                return str(value)
            case tuple() | list():
                return " ".join(map(self.spell, value))
        return str(value)


ONLOOKER = Reader((), None)  # at no table, so each message supplies the names


def tr(template: Template, /, **fields: Any) -> str:
    """A whole sentence or label in the current language. `Message` is the same, put off."""
    if isinstance(template, str) and not fields:
        return translated(template)
    return str(Message(template, **fields))


def counting(noun: str) -> Plural:
    plural = f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"
    return Plural(f"{{count}} {noun}", f"{{count}} {plural}")


def how_many(count: int, noun: str = "card") -> str:
    return current().form(counting(noun), count).replace("{count}", number(count))


def either(choices: list[str]) -> str:
    """`a, b or c`."""
    if len(choices) < 2:
        return "".join(choices)
    return tr("{others} or {last}", others=", ".join(choices[:-1]), last=choices[-1])


def together(things: list[str]) -> str:
    """`a, b and c`."""
    if len(things) < 2:
        return "".join(things)
    return tr("{others} and {last}", others=", ".join(things[:-1]), last=things[-1])


def label_of(name: str) -> str:
    """In English, for a name in a game's class."""
    return capitalised(name.replace("_", " "))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
