"""Guessing at the cards that a seat cannot see, from its view alone."""

from itertools import islice
from random import Random
from typing import Any, ClassVar

from ..engine import Cards, Part, Position, State, View, shuffled


class Knowledge(Part):
    view: ClassVar[type[View]] = View

    def redeal(self, view: Any, rng: Random) -> Position:
        """A position that looks the same. Every order of the unseen cards is equally likely."""
        table, cards = self.table_like(view), iter(shuffled(view.unseen, rng))
        for place in table.every_place:
            zone = place.zone
            known = view.knows(zone.name, zone.seat)
            held = (*known, *islice(cards, view.size(zone.name, zone.seat) - len(known)))
            mixed = known and not zone.audience
            place.lay_out(
                sorted(held) if zone.is_sorted else shuffled(held, rng) if mixed else held
            )
        return table

    def table_like(self, view: Any) -> Position:
        """With all that the view shows but its cards."""
        kit = self.kit.bare
        empty = ((),) * len(kit.zones_for(len(view.points)))
        notes = tuple(getattr(view, name) for name in kit.notes)
        state = State(empty, view.turn, view.dealer, view.rules, notes, view.points, view.outcome)
        return kit.thaw(state)

    def placed(self, view: Any) -> list[dict[str, Cards]]:
        """By seat and place, the cards that are surely there."""
        seats = range(len(view.points))
        return [{zone: view.knows(zone, seat) for zone in self.kit.zones} for seat in seats]
