"""A table described in terms that fit any game, so that one renderer draws them all."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..engine import Card, Cards, Move, write
from ..text import ENGLISH, how_many, speaking


class Pick(NamedTuple):
    """Something a player can press: a card, or a whole heap."""

    zone: str
    card: Card | None = None
    number: int = 0  # which copy of the card, or which face-down card, or which slot
    seat: int | None = None  # whose grid


Picked = tuple[Pick, ...]


class Offer(NamedTuple):
    """A move put forward as a button."""

    label: str
    move: Move
    warning: str = ""
    may_stand_out: bool = True  # not if it is one of several equals, which colour must not sway
    is_beside_cards: bool = False  # is it offered whether or not a card should be played instead?


class Cell(NamedTuple):
    """A slot of a grid. Its pick has the card, if that is in sight."""

    pick: Pick
    is_gap: bool = False


class Spot(NamedTuple):
    """Cards on the table: a heap, or a row in which face-up cards may lie on face-down ones."""

    zone: str
    label: str
    cards: Cards = ()  # in sight, top last
    hidden: int = 0
    is_heap: bool = False
    under: str = ""  # the zone of the hidden cards, if it is another
    rows: tuple[tuple[Cell, ...], ...] = ()  # of a grid


class Holdings(NamedTuple):
    """What lies before one seat."""

    hand_size: int
    spots: tuple[Spot, ...] = ()
    note: str = ""
    shown: Cards = ()  # cards of the hand that are on show to everyone
    side: int | None = None  # which team it is in


class Group(NamedTuple):
    """Cards of the viewer's hand that belong together."""

    label: str
    cards: Cards


class Sign(NamedTuple):
    """What a card wears to show its power."""

    power: str
    name: str


class Trick(NamedTuple):
    cards: Mapping[int, Cards]  # by seat
    taker: int | None = None


class Scene(NamedTuple):
    seat: int | None  # whose eyes; None is an onlooker
    turn: int | None
    seats: tuple[Holdings, ...]
    hand: tuple[Group, ...]
    middle: tuple[Spot, ...]
    pressable: frozenset[str]  # zones
    starred: frozenset[Card] = frozenset()  # hand cards that the prompt points to
    notes: tuple[str, ...] = ()
    signs: Mapping[str, Sign] = {}  # by rank
    direction: str = ""  # of play, in a game where it can change
    is_tight: bool = False  # nobody has laid it out for a phone, so it saves room where it can
    trumps: frozenset[Card] = frozenset()
    last_trick: Trick | None = None  # in a game of tricks, though before the first it is empty
    chosen: frozenset[int] = frozenset()  # seats, while all choose at once


@speaking(ENGLISH)
def as_text(scene: Scene, names: Sequence[str], dealer: int) -> str:
    """The scene in notation, a line a seat. `>` marks the seat to act and `?` a hidden card."""
    lines = [
        "  " + "   ".join([*map(_spelt, scene.middle), *scene.notes, scene.direction]).rstrip()
    ]
    for seat, held in enumerate(scene.seats):
        if seat == scene.seat:
            hand = " | ".join(write(group.cards) for group in scene.hand)
        else:
            hand = " ".join([*map(str, held.shown), *"?" * (held.hand_size - len(held.shown))])
        parts = [f"hand: {hand}"] if hand else []
        for spot in (spot for spot in held.spots if spot.cards or spot.hidden):
            if spot.under:
                both = (spot.zone, write(spot.cards)), (spot.under, " ".join("?" * spot.hidden))
                parts += [f"{zone}: {text}" for zone, text in both if text]
            else:
                parts.append(_spelt(spot))
        name = f"{'>' if seat == scene.turn else ' '} {names[seat]:{max(map(len, names))}}"
        lines.append(
            "   ".join(filter(None, [name, *parts, held.note, "dealer" * (seat == dealer)]))
        )
    return "\n".join(lines)


def _spelt(spot: Spot) -> str:
    if spot.rows:
        rows = (
            " ".join("-" if is_gap else str(pick.card or "?") for pick, is_gap in row)
            for row in spot.rows
        )
        return f"{spot.zone}: {' / '.join(rows)}"
    if spot.zone == "stock" or (spot.hidden and not spot.cards):
        return f"{spot.zone}: {how_many(spot.hidden)}"
    in_all = f" ({spot.hidden + len(spot.cards)} in all)" if spot.hidden else ""
    return f"{spot.zone}: {write(spot.cards) or 'empty'}{in_all}"
