"""Turns events into flights of cards, for `static/motion.js` to animate."""

from collections.abc import Collection
from typing import Any

from ...engine import LOOK, Event, Kit
from ..toolkit.faces import BACK, face

_MOST_IN_FLIGHT = 4


def flights(events: list[Event], kit: Kit) -> tuple[list[dict[str, Any]], int]:
    """The flights, each with its start and length in beats, and the beats they take in all."""
    found: list[dict[str, Any]] = []
    beat, last_kind, own = 0, "", kit.zones
    for event in events:
        source, target = event.source, "fire" if event.target == "out" else event.target
        if source is None or target is None or not event.count or event.fields == LOOK:
            continue
        # Whole hands and fires take longer, and so does a card that is seen for the first time.
        is_turned_over = source in own and kit.sight[source] == "nobody"
        length = 2 if target in ("fire", source) or is_turned_over else 1
        together = event.kind == last_kind
        beat += 0 if together else length
        last_kind = event.kind
        cards = event.cards[-_MOST_IN_FLIGHT:]
        faces = map(face, cards) if cards else [BACK] * min(event.count, _MOST_IN_FLIGHT)
        found.append(
            {
                "from": _spot(source, event.seat, own),
                "to": _spot(target, event.seat if event.other is None else event.other, own),
                "cards": "".join(faces),
                "start": beat - length,
                "length": length,
            }
        )
    return found, beat


def _spot(zone: str, seat: int, own: Collection[str]) -> str:
    return f"{zone if zone in ('hand', 'trick') else 'table'} {seat}" if zone in own else zone
