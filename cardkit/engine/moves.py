"""Moves and their notation."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from .cards import Cards, card, show, words, write
from .errors import CardkitError, IllegalMove, quote, unknown

_MOST_WORDS = 20  # in one move, so that a refusal never lists cards without end


class Move(NamedTuple):
    """What a player does on their turn. `str(move)` is its notation."""

    kind: str
    cards: Cards = ()
    checki: Cards = ()  # cards laid face down along with the move
    slot: int = 0  # which face-down card, counted from 1

    def __repr__(self) -> str:
        laid = f"checki {write(self.checki)}" if self.checki else ""
        parts = self.kind, write(self.cards), laid, str(self.slot or "")
        return " ".join(part for part in parts if part)


class Form(NamedTuple):
    """How one kind of move is written."""

    example: str
    pattern: str = ""  # of what follows the first word: c is a card, n a number, k "checki"
    ordered: bool = False  # does the order of its cards matter?
    phrase: str = ""  # for a sentence, where the first word alone reads badly


def read_move(text: str, forms: Mapping[str, Form]) -> Move:
    """Read a move's notation. This checks the spelling, not the rules."""
    kind, *rest = words(text) or [""]
    form = forms.get(kind.lower())
    if form is None:
        raise IllegalMove(unknown("move", kind, forms))
    shape = "".join(map(_sort_of_word, rest))
    if len(rest) > _MOST_WORDS or not re.fullmatch(form.pattern, shape):
        raise IllegalMove(f"Cannot read {quote(text)}. Write it like this: {form.example}.")
    if shape == "n":
        return Move(kind.lower(), slot=int(rest[0]))
    try:
        named = [card(word) for word in rest if word.lower() != "checki"]
    except CardkitError as error:
        raise IllegalMove(str(error)) from None
    split = shape.index("k") if "k" in shape else len(shape)
    played = named[:split] if form.ordered else sorted(named[:split])
    return Move(kind.lower(), tuple(played), tuple(sorted(named[split:])))


def in_words(move: Move, forms: Mapping[str, Form]) -> str:
    """A move as it completes "May you ...?"."""
    laid = f"and call checki with {show(move.checki)}" if move.checki else ""
    parts = forms[move.kind].phrase or move.kind, show(move.cards), laid, str(move.slot or "")
    return " ".join(part for part in parts if part)


def _sort_of_word(word: str) -> str:
    return "k" if word.lower() == "checki" else "n" if re.fullmatch("[0-9]{1,3}", word) else "c"
