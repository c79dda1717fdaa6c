"""Moves and their notation."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from ..text import Message, Reader, Sense, quote, unknown
from .cards import SUITS, Card, Cards, card, words
from .errors import CardkitError, IllegalMove

ANY_PATTERN = "[cnw]*"  # of a move whose game has not said how it is written
_MOST_WORDS = 20  # in one move, so that a refusal never lists cards without end
# Kinds that many games have. Any other is called what its game calls it.
_VERBS = {
    str(verb): verb
    for verb in (
        Sense("play", "a move, as in “You cannot play 5♥”"),
        Sense("draw", "a move, as in “You cannot draw”"),
        Sense("take", "a move, as in “You cannot take 5♥”"),
        Sense("discard", "a move, as in “You cannot discard 5♥”"),
        Sense("swap", "a move, as in “You cannot swap 5♥ K♠”"),
        Sense("skip", "a move, as in “You cannot skip”"),
        Sense("pass", "a move, as in “You cannot pass”"),
    )
}


class Move(NamedTuple):
    """What a player does on their turn. `str(move)` is its notation."""

    kind: str
    cards: Cards = ()
    extras: tuple[Any, ...] = ()  # from the first word that is not a card: words, numbers, cards

    def __repr__(self) -> str:
        return " ".join(map(str, [self.kind, *self.cards, *self.extras]))

    @property
    def named(self) -> Cards:
        """Every card in it, those among its extras too."""
        return (*self.cards, *(each for each in self.extras if isinstance(each, Card)))

    @property
    def checki(self) -> Cards:
        """A public name, which programs may ask of any game's move."""
        return self.extras[1:] if self.extras[:1] == ("checki",) else ()


class Moves(tuple[Move, ...]):
    """Different moves, ready made. If `allowed` gives these, they are taken as they are."""

    __slots__ = ()


class Form(NamedTuple):
    """How one kind of move is written. Its example and phrases are translated when shown.

    `pattern` is a regular expression for what follows the first word, in which c is a card, n a
    number and w another word: `Form("play 5H 5D", "c+")`.
    """

    example: str
    pattern: str = ""
    ordered: bool = False  # does the order of its cards matter?
    phrase: str = ""  # for a sentence, where the first word alone reads badly
    word: str = ""  # the only other word that it takes, if there is just one
    word_phrase: str = ""
    made_final_by: Move | None = None  # if it can be taken back until that move


def as_move(given: Any) -> Move:
    """A move as `allowed` writes it: a word, or a tuple that starts with one."""
    if type(given) is Move:
        return given
    if type(given) is tuple and len(given) == 2 and (type(given[0]), type(given[1])) == (str, Card):
        return _of_one_card(*given)
    return _spread_out(given)


@lru_cache(maxsize=1024)
def _of_one_card(kind: str, card: Card) -> Move:
    return _spread_out((kind, card))


def _spread_out(given: Any) -> Move:
    kind, *parts = given if isinstance(given, tuple | list) and given else [given]
    if not (isinstance(kind, str) and kind.isidentifier()):
        raise IllegalMove("{typed} is neither a move nor a move's notation.", typed=quote(given))
    spread: list[object] = []
    for part in parts:
        spread += part if isinstance(part, list | tuple) else [part]
    return _made_of(kind, spread)


def _made_of(kind: str, parts: Iterable[Any]) -> Move:
    parts, cards = tuple(parts), 0
    while cards < len(parts) and isinstance(parts[cards], Card):
        cards += 1
    return Move(kind, parts[:cards], parts[cards:])


def read_move(given: object, forms: Mapping[str, Form]) -> Move:
    """Read a move or its notation. This checks the spelling, not the rules."""
    text = given if isinstance(given, str) else str(as_move(given))
    kind, *rest = words(text) or [""]
    form = forms.get(kind.lower())
    if form is None:
        raise IllegalMove(unknown(Message("move"), kind, forms))
    shape = "".join(_sort_of_word(word, form) for word in rest)
    if len(rest) > _MOST_WORDS or not re.fullmatch(form.pattern, shape):
        raise IllegalMove(
            "Cannot read {typed}. Write it like this: {example}.",
            typed=quote(text),
            example=Message(form.example) if form.example != kind.lower() else form.example,
        )
    try:
        readers = {"c": card, "n": int, "w": str.lower}
        move = _made_of(kind.lower(), (readers[s](w) for s, w in zip(shape, rest, strict=True)))  # type: ignore[operator]
    except CardkitError as error:
        raise IllegalMove(error.message) from None
    if form.ordered:
        return move
    return Move(move.kind, tuple(sorted(move.cards)), (*move.extras[:1], *sorted(move.extras[1:])))


def _sort_of_word(word: str, form: Form) -> str:
    if re.fullmatch("[0-9]{1,3}", word):
        return "n"
    if form.word or "w" not in form.pattern:  # so it must be a card, however misspelt
        return "w" if word.lower() == form.word else "c"
    with suppress(CardkitError):
        card(word)
        return "c"
    return "w"


def among(move: Move, legal: Iterable[Move], any_order: bool = False) -> Move | None:
    """The legal move that is spelt like this one. Notation cannot tell the rank "7" from a 7."""
    spelt = {str(each).lower(): each for each in legal if each.kind == move.kind}
    wanted = str(move).lower()
    if any_order and wanted not in spelt:
        alike = (each for each in spelt.values() if sorted(each.cards) == sorted(move.cards))
        spelt = {str(each._replace(cards=move.cards)).lower(): each for each in alike}
    return spelt.get(wanted)


def phrase(move: Move, forms: Mapping[str, Form]) -> list[object]:
    """A move as it completes "May you ...?", as a field for a message."""
    form = forms[move.kind]
    named = {suit: Message(suit) for suit in SUITS.values()} | {
        form.word: Message(form.word_phrase)
    }
    extras = [named.get(each, each) for each in move.extras]
    verb = form.phrase or verb_of(move.kind)
    if move.kind == "capture" and move.cards[1:] and not form.phrase:
        card, *taken = move.cards
        return [Message("capture {taken} with {card}", taken=taken, card=card), *extras]
    if move.kind == "pass" and move.cards and not form.phrase:  # not as in passing one's turn
        return [Message("pass {cards}", cards=move.cards), *extras]
    return [Message(verb), *move.cards, *extras]


def verb_of(kind: str) -> str:
    return _VERBS.get(kind) or Sense(kind.replace("_", " "), "a move")


def in_words(move: Move, forms: Mapping[str, Form], names: tuple[str, ...] = ()) -> str:
    return Reader(names, -1).spell(phrase(move, forms))
