"""Places with fixed slots, in each of which a card lies face up or face down."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from ..text import Worded, tr
from .cards import Card
from .errors import CardkitError
from .places import EVERYONE, Place, Zone

UP, DOWN, GAP = FACES = "up", "down", ""


def faces_note(place: str) -> str:
    """The note that says how a grid's cards lie. Everyone can see that much."""
    return f"{place}_slots"


class Slot(int, Worded):
    """A slot's number, row by row from 0. In a move, it says what to press."""

    zone: Zone

    def in_words(self) -> str:
        return tr("card {number}", number=self + 1)


@cache
def slots_of(zone: Zone) -> list[Slot]:
    slots = list(map(Slot, range(zone.slots)))
    for slot in slots:
        slot.zone = zone
    return slots


class Partly(tuple[Card | None, ...]):
    """A grid's cards as they are seen, with None for each that is face down."""

    __slots__ = ()


class Grid(Place):
    """It lists the cards that it has, and `grid[slot]` is the one in a slot, or None."""

    __slots__ = ("faces",)
    faces: list[str]  # by slot

    def __getitem__(self, slot: Any) -> Any:
        if isinstance(slot, slice):
            return super().__getitem__(slot)
        return super().__getitem__(self._before(slot)) if self.faces[slot] else None

    @property
    def slots(self) -> list[Slot]:
        """Those that hold a card."""
        return self._with(UP, DOWN)

    @property
    def face_up(self) -> list[Slot]:
        return self._with(UP)

    @property
    def face_down(self) -> list[Slot]:
        return self._with(DOWN)

    @property
    def gaps(self) -> list[Slot]:
        return self._with(GAP)

    def _with(self, *faces: str) -> list[Slot]:
        return [slot for slot in slots_of(self.zone) if self.faces[slot] in faces]

    def _before(self, slot: int) -> int:
        return len(earlier := self.faces[:slot]) - earlier.count(GAP)

    def index_of(self, slot: int) -> int:
        """Where that slot's card is in the list."""
        if slot not in range(len(self.faces)) or not self.faces[slot]:
            raise CardkitError(
                "The {place} has no card in slot {slot}.", place=self.zone.name, slot=str(slot)
            )
        return self._before(slot)

    def in_sight(self) -> Partly:
        faces = filter(None, self.faces)
        return Partly(card if face == UP else None for card, face in zip(self, faces, strict=True))

    def lift(self, index: int) -> bool:
        slot = self.slots[index]
        was_up, self.faces[slot] = self.faces[slot] == UP, GAP
        return super().lift(index) or was_up

    def lay(self, card: Card, is_shown: bool, slot: int | None = None) -> int:
        gaps = [gap for gap in self.gaps if slot in (None, gap)]
        if not gaps:
            raise CardkitError("The {place} has no gap for a card there.", place=self.zone.name)
        self.faces[gaps[0]] = UP if is_shown or self.zone.audience == EVERYONE else DOWN
        list.insert(self, index := self._before(gaps[0]), card)
        return index

    def lay_out(self, cards: Iterable[Card]) -> None:
        """If there are more cards than before they fill the first gaps, and fewer leave gaps."""
        super().lay_out(cards)
        if len(self) > len(self.faces):
            raise CardkitError(
                "The {place} has only {count} slots.", place=self.zone.name, count=len(self.faces)
            )
        for slot in self.slots[len(self) :]:
            self.faces[slot] = GAP
        for slot in self.gaps[: len(self) - len(self.slots)]:
            self.faces[slot] = UP if self.zone.audience == EVERYONE else DOWN
