"""Our cards, as HTML. `static/cards.css` holds the suits and the pictures."""

from ...engine import JOKER, Card, Cards, spoken
from ...play import Sign
from ...text import cache_by_language
from .markup import Html, join, tag

# Where the pips go, as percentages across and down.
_CORNERS = [(x, y) for x in (0, 100) for y in (0, 100)]
_SIX = [*_CORNERS, (0, 50), (100, 50)]
_EIGHT = [*_CORNERS, *((x, y) for x in (0, 100) for y in (33, 67))]
_PIPS = {
    "2": [(50, 0), (50, 100)],
    "3": [(50, 0), (50, 50), (50, 100)],
    "4": _CORNERS,
    "5": [*_CORNERS, (50, 50)],
    "6": _SIX,
    "7": [*_SIX, (50, 25)],
    "8": [*_SIX, (50, 25), (50, 75)],
    "9": [*_EIGHT, (50, 50)],
    "10": [*_EIGHT, (50, 17), (50, 83)],
}


def badge(power: str) -> Html:
    return tag(f"span.ck-power.ck-power-{power}", aria_hidden="true")


def called(card: Card, sign: Sign | None = None) -> str:
    """For a screen reader."""
    return f"{spoken(card)} ({sign.name})" if sign else spoken(card)


@cache_by_language
def art(card: Card, sign: Sign | None = None) -> Html:
    """What is printed on a card."""
    if sign:
        return join(art(card), badge(sign.power))
    if card == JOKER:
        name = tag("span", spoken(card))
        return tag("span.ck-face.ck-joker", tag("b", "★"), name, aria_hidden="true")
    pips = (
        tag("i.ck-low" if y > 50 else "i", style=f"left:{x}%;top:{y}%")
        for x, y in _PIPS.get(card.rank, [])
    )
    middle = tag("span.ck-pips", pips) if card.rank in _PIPS else tag(f"span.ck-art.ck-{card.rank}")
    index = tag("b", card.rank)
    return tag(f"span.ck-face.ck-{card.suit}", index, middle, index, aria_hidden="true")


@cache_by_language
def face(card: Card, sign: Sign | None = None, pointed: bool = False) -> Html:
    """A card to look at."""
    label = called(card, sign)
    return tag(
        "span.ck-card",
        art(card, sign),
        role="img",
        aria_label=label,
        data_card=card,
        data_pointed=pointed,
        translate="no",
    )


BACK = tag("span.ck-card.ck-back", translate="no")


def row(cards: Cards, size: str = "small") -> Html:
    """Cards side by side, `small` or `full` size."""
    return tag(f"span.ck-row.ck-{size}", map(face, cards))


def backs(count: int, most: int) -> Html:
    return join([BACK] * min(count, most))
