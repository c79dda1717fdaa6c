"""Guessing at the cards that a seat cannot see, from its view alone."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any, ClassVar, NamedTuple

from ..engine import Card, Cards, Kit, Part, Position, State, View, choose, shuffled, without
from .reasoning import Could, could_be, whereabouts

_MIXING = 4  # exchanges tried for each card


class _Known(NamedTuple):
    """Of one place."""

    placed: Sequence[Card | None]  # its cards in order, if any is known where it lies
    loose: Cards  # known to be somewhere in it
    missing: int


class Knowledge(Part):
    view: ClassVar[type[View]] = View
    _pieced_from: View | None = None

    def redeal(self, view: Any, rng: Random) -> Position:
        """A position that agrees with all that the seat has seen, the others' moves included."""
        known, could = self._pieces_of(view)
        table, unseen = self.table_like(view), shuffled(view.unseen, rng)
        cards = iter(_fitted(unseen, could, rng) if any(could) else unseen)
        for place, (placed, loose, missing) in zip(table.every_place, known, strict=True):
            zone, held = place.zone, (*loose, *islice(cards, missing))
            if loose and not zone.is_sorted:
                held = shuffled(held, rng)
            if placed:
                rest = iter(held)
                held = tuple(card or next(rest) for card in placed)
            place.lay_out(sorted(held) if zone.is_sorted else held)
        return table

    def has_clues(self, view: Any) -> bool:
        """Does the play so far make some unseen cards likelier than others in some place?"""
        return any(self._pieces_of(view)[1])

    def _pieces_of(self, view: View) -> tuple[list[_Known], list[Could | None]]:
        """Kept for this very view: equal views may have seen different moves."""
        if view is not self._pieced_from:
            self._pieces, self._pieced_from = _pieced_together(self.kit, view), view
        return self._pieces

    def table_like(self, view: Any) -> Position:
        """With all that the view shows but its cards. Any sealed choice is made again."""
        kit = self.kit.bare
        empty = ((),) * len(kit.zones_for(len(view.points)))
        notes = tuple(getattr(view, name) for name in kit.notes)
        now = view.turn, view.dealer, view.rules, notes, view.points, view.outcome
        return kit.thaw(State(empty, *now, view.match_so_far))

    def placed(self, view: Any) -> list[dict[str, Cards]]:
        """By seat and place, the cards that are surely there."""
        seats = range(len(view.points))
        return [{zone: view.knows(zone, seat) for zone in self.kit.zones} for seat in seats]


def _pieced_together(kit: Kit, view: View) -> tuple[list[_Known], list[Could | None]]:
    """Each place, and what each missing card could be, where that is not any unseen card."""
    known = []
    hands, unseen = could_be(kit, view), frozenset(view.unseen)
    pack = kit.pack(len(view.points), view.rules)
    where = {
        c: zones for c, zones in whereabouts(view).items() if c in unseen and pack.count(c) == 1
    }
    could: list[Could | None] = []
    for zone in kit.zones_for(len(view.points)):
        cards, order = view.knows(zone.name, zone.seat), view.in_order(zone.name, zone.seat)
        loose, missing = without(cards, filter(None, order)), len(order) - len(cards)
        known.append(_Known(order if any(order) else (), loose, missing))
        here = unseen - {card for card, zones in where.items() if zone.number not in zones}
        narrow = [each & here for each in hands.get(zone.number, ())]
        could += [
            None if each == unseen else each for each in (narrow + [here] * missing)[:missing]
        ]
    return known, could


def _fitted(cards: Cards, could: list[Could | None], rng: Random) -> list[Card]:
    """The shuffled cards in an order in which each is one that it could be."""
    wants = [*could, *[None] * (len(cards) - len(could))]
    holder: dict[int, int] = {}  # by card's index, where it has gone

    def find(place: int, tried: set[int]) -> bool:
        """If no free card will do, another place may give its card up."""
        fitting = [n for n, card in enumerate(cards) if card in (wants[place] or ())]
        free = [n for n in fitting if n not in holder]
        for index in [choose(free, rng)] if free else fitting:
            if index not in tried:
                tried.add(index)
                if free or find(holder[index], tried):
                    holder[index] = place
                    return True
        return False

    narrow = (place for place, want in enumerate(wants) if want)
    for place in sorted(narrow, key=lambda place: len(wants[place] or ())):
        if not find(place, set()):
            wants[place] = None
    given = {place: cards[index] for index, place in holder.items()}
    rest = (card for index, card in enumerate(cards) if index not in holder)
    dealt = [given.get(place) or next(rest) for place in range(len(cards))]
    for place in [*given] * _MIXING:  # or the hands that chose first would have had the pick
        other = int(rng.random() * len(dealt))
        here, there = dealt[place], dealt[other]
        if there in (wants[place] or ()) and here in (wants[other] or (here,)):
            dealt[place], dealt[other] = there, here
    return dealt
