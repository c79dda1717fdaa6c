"""A position as a small picture, which needs no script and no style sheet."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest
from typing import NamedTuple

from ..engine import SYMBOLS, Card, Cards, show
from ..text import Sense, how_many, shown_name, tr
from .scene import Scene, Spot

WIDTH, MARGIN, CARD, STEP, GAP = 348, 10, 28, 31, 14
NAME_HEIGHT, LINE_HEIGHT, LETTER = 24, 60, 5.6
_SHAPES = (
    '<defs><rect id="f" width="28" height="38" rx="3" fill="#fff" stroke="#444"/>'
    '<rect id="b" width="28" height="38" rx="3" fill="#8f2b25" stroke="#fff"/>'
    '<rect id="e" width="28" height="38" rx="3" fill="none" stroke="#fff6"/></defs>'
)
_HAND = Sense("Hand", "the cards that a player holds")
_ON_FELT, _GOLD = "#fbf7ec", "#f4cf65"


class Bunch(NamedTuple):
    """Cards side by side, over their caption."""

    caption: str
    faces: Cards = ()
    backs: int = 0
    is_stacked: bool = False  # do the faces lie on the backs? With neither, its place is outlined
    order: tuple[Card | None, ...] = ()  # if faces and backs are mixed


class Row(NamedTuple):
    name: str
    bunches: list[Bunch]
    has_the_turn: bool = False


def of_scene(scene: Scene, names: Sequence[str], dealer: int) -> list[Row]:
    """The middle of the table, and then each seat, clockwise."""
    notes = [Bunch(note) for note in scene.notes]
    rows = [Row("", [*map(_in_the_middle, scene.middle), *notes])]
    for seat, held in enumerate(scene.seats):
        if seat == scene.seat:
            hand = [Bunch(each.label or tr(_HAND), each.cards) for each in scene.hand]
        else:
            hand = [Bunch(tr(_HAND), held.shown, held.hand_size - len(held.shown))]
        laid = [
            _of_a_grid(each) or Bunch(each.label, each.cards, each.hidden, bool(each.under))
            for each in held.spots
        ]
        roles = [tr("dealer")] * (seat == dealer) + [tr("to play")] * (seat == scene.turn)
        name = " · ".join(filter(None, [shown_name(names[seat]), *roles, held.note]))
        bunches = [each for each in hand + laid if each.faces or each.backs]
        rows.append(Row(name, bunches, seat == scene.turn))
    return rows


def _in_the_middle(spot: Spot) -> Bunch:
    caption = f"{spot.label} · {len(spot.cards) + spot.hidden}"
    return _of_a_grid(spot) or Bunch(caption, spot.cards, min(spot.hidden, 1), spot.is_heap)


def _of_a_grid(spot: Spot) -> Bunch | None:
    cells = (cell for row in spot.rows for cell in row)
    order = tuple(pick.card for pick, is_gap in cells if not is_gap)
    return Bunch(spot.label, spot.cards, spot.hidden, order=order) if order else None


def figure(rows: Sequence[Row], text: str) -> str:
    """HTML with the picture beside its text form. Jupyter shows no untrusted SVG but an image's."""
    source = f"data:image/svg+xml;base64,{b64encode(svg(rows).encode()).decode()}"
    return (
        '<div class="ck-sketch" style="display:flex;flex-wrap:wrap;gap:8px;align-items:center">'
        f'<img src="{source}" alt="{escape(_in_words(rows))}"><pre>{escape(text)}</pre></div>'
    )


def _in_words(rows: Iterable[Row]) -> str:
    said = []
    for row in rows:
        said.append(row.name)
        for caption, faces, backs, _, _ in row.bunches:
            hidden = how_many(backs) if backs and row.name else ""  # a heap's caption has its size
            cards = " + ".join(filter(None, [show(faces), hidden]))
            said.append(": ".join(filter(None, [caption, cards])))
    return ". ".join(filter(None, said))


def svg(rows: Iterable[Row]) -> str:
    parts, y = [], MARGIN
    for row in rows:
        if row.name:
            name, ink = (f"► {row.name}", _GOLD) if row.has_the_turn else (row.name, _ON_FELT)
            parts.append(_words(name, MARGIN, y + 15, f'fill="{ink}" font-weight="700"'))
            y += NAME_HEIGHT
        x = MARGIN
        for bunch in row.bunches:
            cards, width = _set_out(bunch)
            if x > MARGIN and x + width > WIDTH - MARGIN:
                x, y = MARGIN, y + LINE_HEIGHT
            caption = _words(bunch.caption, 0, 52, f'fill="{_ON_FELT}" font-size="11"')
            parts.append(f'<g transform="translate({x} {y})">{cards}{caption}</g>')
            x += width + GAP
        y += LINE_HEIGHT * bool(row.bunches)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{y + 4}" '
        f'viewBox="0 0 {WIDTH} {y + 4}" font-family="sans-serif" font-size="14">{_SHAPES}'
        f'<rect width="{WIDTH}" height="{y + 4}" rx="10" fill="#17573f"/>{"".join(parts)}</svg>'
    )


def _set_out(bunch: Bunch) -> tuple[str, int]:
    """Its cards, which overlap if they must, and the width that it takes."""
    back = '<use href="#b" x="{}" y="{}"/>'.format
    slots: list[tuple[Card | None, bool | None]]  # each with whether there is a back
    if bunch.is_stacked:
        slots = list(zip_longest(bunch.faces, [True] * bunch.backs))
    else:
        slots = [(card, not card) for card in bunch.order or (*bunch.faces, *[None] * bunch.backs)]
    step = min(STEP, (WIDTH - 2 * MARGIN - CARD) // max(len(slots) - 1, 1))
    parts = ['<use href="#e"/>'] if bunch.is_stacked and not slots else []
    for number, (card, has_a_back) in enumerate(slots):
        if has_a_back:
            parts.append(back(number * step, 3 if card else 0))
        if card:
            parts.append(_face(card, number * step, -3 if has_a_back else 0))
    width = max((len(slots) - 1) * step + CARD, round(len(bunch.caption) * LETTER))
    return "".join(parts), width


def _face(card: Card, x: int, y: int) -> str:
    ink = "#c2201a" if card.suit in ("H", "D") else "#111"
    rank, suit = (card.rank, SYMBOLS[card.suit]) if card.suit else ("", "★")
    return (
        f'<g transform="translate({x} {y})" fill="{ink}"><use href="#f"/>'
        f'<text x="3" y="16" font-weight="700">{rank}</text>'
        f'<text x="3" y="32" font-size="17">{suit}\N{VARIATION SELECTOR-15}</text></g>'
    )


def _words(text: str, x: int, y: int, looks: str) -> str:
    return f'<text x="{x}" y="{y}" {looks}>{escape(text)}</text>' if text else ""
