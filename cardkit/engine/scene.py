"""A table described in terms that fit any game, so that one renderer draws them all."""

from typing import NamedTuple

from .cards import Card, Cards, how_many, write
from .moves import Move


class Pick(NamedTuple):
    """Something a player can press: a card, the stock or the pile."""

    zone: str  # hand, up, down, stock or pile
    card: Card | None = None
    number: int = 0  # which copy of the card, or which face-down card


class Offer(NamedTuple):
    """A move put forward as a button."""

    label: str
    move: Move
    warning: str = ""


class Place(NamedTuple):
    """What lies before one seat."""

    hand_size: int
    up: Cards = ()
    down_size: int = 0
    note: str = ""
    shown: Cards = ()  # cards of the hand that are on show to everyone


class Group(NamedTuple):
    """Cards of the viewer's hand that belong together."""

    label: str
    cards: Cards


class Scene(NamedTuple):
    seat: int | None  # whose eyes; None is an onlooker
    turn: int | None
    places: tuple[Place, ...]
    hand: tuple[Group, ...]
    stock_size: int
    pile_size: int
    pile: Cards  # the cards in sight, top last
    pressable: frozenset[str]  # zones
    starred: frozenset[Card] = frozenset()  # hand cards that the prompt points to


def as_text(scene: Scene, names: tuple[str, ...]) -> str:
    """The scene in notation, a line a seat. `>` marks the seat to act and `?` a hidden card."""
    pile = write(scene.pile) or "empty"
    if scene.pile_size > len(scene.pile):
        pile += f" ({scene.pile_size} in all)"
    lines = [f"  stock: {how_many(scene.stock_size)}   pile: {pile}"]
    for seat, place in enumerate(scene.places):
        if seat == scene.seat:
            hand = " | ".join(write(group.cards) for group in scene.hand)
        else:
            hand = " ".join([*map(str, place.shown), *"?" * (place.hand_size - len(place.shown))])
        zones = {"hand": hand, "up": write(place.up), "down": " ".join("?" * place.down_size)}
        parts = [f"{zone}: {text}" for zone, text in zones.items() if text]
        name = f"{'>' if seat == scene.turn else ' '} {names[seat]:{max(map(len, names))}}"
        lines.append("   ".join([name, *parts, place.note]).rstrip())
    return "\n".join(lines)
