"""The places that hold cards, and who may see each."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from ..text import Sense, translated
from .cards import Card
from .errors import CardkitError

# Of a "top" place only the top card is drawn. The others are no secret: all saw them go down.
SIGHTS = ("everyone", "top", "owner", "nobody")
# An audience is those who may see something: a number with a bit set for each of their seats.
EVERYONE, ONLOOKER = -1, 1 << 20
_USUAL_NAMES = {
    str(name): name
    for name in (
        Sense("stock", "a place for cards"),
        Sense("pile", "a place for cards"),
        Sense("hand", "a place for cards"),
        Sense("up", "a place for cards: a player’s face-up ones"),
        Sense("down", "a place for cards: a player’s face-down ones"),
        Sense("out", "a place for cards: those out of play"),
        Sense("trick", "a place for cards"),
    )
}


def place_name(name: str) -> str:
    """For a sentence."""
    return translated(noun_of(name))


def noun_of(place: str) -> str:
    return _USUAL_NAMES.get(place) or Sense(place.replace("_", " "), "a place for cards")


def bit_of(seat: int | None) -> int:
    return ONLOOKER if seat is None else 1 << seat


@dataclass(frozen=True, slots=True)
class Zone:
    """What never changes about a place."""

    number: int
    name: str
    seat: int | None  # None is the middle of the table
    audience: int
    is_sorted: bool
    slots: int = 0  # of a grid


def zones_of(
    seat_places: Mapping[str, str],
    places: Mapping[str, str],
    grids: Mapping[str, tuple[int, int]],
    players: int,
) -> tuple[Zone, ...]:
    """Every place of a game: by name, and within a name by seat."""
    found: list[Zone] = []
    slots = Counter({name: rows * columns for name, (rows, columns) in grids.items()})
    for name, sight in seat_places.items():
        for seat in range(players):
            audience = {"nobody": 0, "owner": bit_of(seat)}.get(sight, EVERYONE)
            # The order of a hand would tell tales, so a hand has none.
            is_sorted = sight in ("owner", "everyone") and name not in grids
            found.append(Zone(len(found), name, seat, audience, is_sorted, slots[name]))
    for name, sight in places.items():
        audience = 0 if sight == "nobody" else EVERYONE
        found.append(Zone(len(found), name, None, audience, name == "out", slots[name]))
    return tuple(found)


class Place(list[Card]):
    """Cards that lie together. It reads as a list, and only its table may change it."""

    __slots__ = ("zone",)
    zone: Zone

    @property
    def top(self) -> Card | None:
        """The last card put on a face-up place, or the first of a face-down one."""
        return self[-1 if self.zone.audience else 0] if self else None

    def lay_out(self, cards: Iterable[Card]) -> None:
        """Replace the cards, with nobody told: for setting a position up."""
        list.__init__(self, tuple(cards))

    def lift(self, index: int) -> bool:
        """For the table alone, as is `lay`. Could everyone see that card?"""
        list.pop(self, index)
        return self.zone.audience == EVERYONE

    def lay(self, card: Card, is_shown: bool, slot: int | None = None) -> int:
        """Returns where the card went in the list."""
        list.insert(self, index := bisect(self, card) if self.zone.is_sorted else len(self), card)
        return index

    def _refuse(self, *arguments: Any, **options: Any) -> NoReturn:
        raise CardkitError(
            "Changing the {place} by hand could lose a card. "
            "Use table.move(cards, source, target), table.draw or table.shuffle.",
            place=self.zone.name,
        )

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
