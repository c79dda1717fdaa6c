"""Draws the trick, with each card before whoever played it, and the one before."""

from collections.abc import Callable, Sequence

from ...engine import Card
from ...play import Scene, Trick
from ...text import shown_name, tr
from ..toolkit.markup import Child, Html, group, tag


def draw_tricks(
    scene: Scene, names: Sequence[str], seats: Sequence[int], face: Callable[[Card], Html]
) -> tuple[Html, Child]:
    """`seats` go clockwise, and end with the near one. A full trick stays until the next begins."""
    last = scene.last_trick or Trick({})
    played = {
        seat: spot.cards
        for seat, held in enumerate(scene.seats)
        for spot in held.spots
        if spot.zone == "trick" and spot.cards
    }

    def draw(trick: Trick, kind: str, label: str) -> Html:
        places = []
        for seat in seats:
            name, took = shown_name(names[seat]), seat == trick.taker
            places.append(
                group(
                    "div.ck-played" + ".ck-took" * took,
                    tr("{name}, who took the trick", name=name) if took else name,
                    map(face, trick.cards.get(seat, ())),
                    len(seats) > 4 and tag("small", name, translate="no"),
                    data_spot=None if kind == ".ck-small" else f"trick {seat}",
                )
            )
        return group(f"div.ck-trick{kind}", label, places)

    caption = tr("Last trick")
    if not played and last.cards:
        return draw(last, ".ck-taken", caption), None
    before = last.cards and tag(
        "div.ck-spot", draw(last, ".ck-small", caption), tag("small", caption)
    )
    return draw(Trick(played), "", tr("The trick")), before or None
