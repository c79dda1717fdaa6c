"""Playing cards, their notation, and heaps of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..text import N_, Message, Worded, capitalised, current, either, translated, unknown
from .errors import CardkitError

RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
SUITS = {"S": N_("spades"), "H": N_("hearts"), "D": N_("diamonds"), "C": N_("clubs")}
SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
_RANK_NAMES = {"J": N_("Jack"), "Q": N_("Queen"), "K": N_("King"), "A": N_("Ace")}


class Card(int, Worded):
    """One of the 52 cards, or a joker. Cards sort by rank: from 3 up to Ace, then 2, then joker.

    A card is a small number underneath, because games sort and hash cards all the time.
    A game that ranks them otherwise has its own `ranks`.
    """

    rank: str
    suit: str
    suit_name: str

    def __new__(cls, rank: str, suit: str) -> "Card":
        # From 1, so that `if view.top:` is true of every card.
        place = 4 * RANKS.index(rank) + list(SUITS).index(suit) if suit else 52
        card = super().__new__(cls, 1 + place)
        vars(card).update(rank=rank, suit=suit, suit_name=SUITS.get(suit, ""))
        return card

    def in_words(self) -> str:
        return show([self])

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A card cannot be changed: every game shares it.")

    def __repr__(self) -> str:
        return self.rank + self.suit

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return card, (repr(self),)


Cards = tuple[Card, ...]
PACK: Cards = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
JOKER = Card("Joker", "")
_BY_NOTATION = {str(each): each for each in PACK}
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧❤", "SHDCSHDCH", "\ufe0e\ufe0f")


def card(text: str) -> Card:
    """Read one card as people type it: `10H`, `th` or `10♥`."""
    notation = re.sub("^T", "10", text.upper().translate(_SUIT_LETTERS))
    if notation == "JOKER":
        return JOKER
    if notation not in _BY_NOTATION:
        hint = unknown(Message("card"), text, _BY_NOTATION)
        raise CardkitError(
            "{problem} A card is a rank and then S, H, D or C, such as 10H.", problem=hint
        )
    return _BY_NOTATION[notation]


def words(text: str) -> list[str]:
    """Split on spaces and commas, keeping a suit symbol with the rank before it."""
    spaced = " ".join(re.sub("[,;]", " ", text).split())
    return re.sub(" (?=[♠♥♦♣♤♡♢♧❤])", "", spaced).split()


def cards(text: str) -> Cards:
    return tuple(map(card, words(text)))


def write(heap: Iterable[Card]) -> str:
    """Cards in notation: `5H 10D`."""
    return " ".join(map(str, heap))


def show(heap: Iterable[Card]) -> str:
    """Cards for a sentence: `5♥ 10♦`. They keep their order in one that runs from the right."""
    shown = " ".join(each.rank + SYMBOLS.get(each.suit, "") for each in heap)
    return f"\u2066{shown}\u2069" if shown and current().direction == "rtl" else shown


def rank_name(of: Card) -> str:
    return translated(_RANK_NAMES.get(of.rank, of.rank))


def _a_rank(rank: str) -> str:
    template = N_("an {rank}") if rank in ("8", "A") else N_("a {rank}")
    return translated(template).format(rank=translated(_RANK_NAMES.get(rank, rank)))


@dataclass(frozen=True)
class OfRank(Worded):
    """A field for a card whose suit does not matter: "a 5", "an Ace"."""

    card: Card
    capital: bool = False

    def in_words(self) -> str:
        return AnyOf((self.card.rank,), self.capital).in_words()


@dataclass(frozen=True)
class AnyOf(Worded):
    """A field for a card of any of these ranks: "a 7, an 8 or a Jack"."""

    ranks: tuple[str, ...]
    capital: bool = False

    def in_words(self) -> str:
        said = either([*map(_a_rank, self.ranks)])
        return capitalised(said) if self.capital else said


def spoken(of: Card) -> str:
    """`7 of hearts`."""
    if not of.suit:
        return translated(N_("Joker"))
    suit = translated(SUITS[of.suit])
    return translated(N_("{rank} of {suit}")).format(rank=rank_name(of), suit=suit)


def joined(heap: Iterable[Card], more: Iterable[Card]) -> Cards:
    """Both heaps as one, in order."""
    both = [*heap, *more]
    both.sort()
    return tuple(both)


def without(heap: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """The heap less one copy of each card taken. Cards it does not hold are passed over."""
    rest = list(heap)
    for each in taken:
        try:
            rest.remove(each)
        except ValueError:
            continue
    return tuple(rest)


def holds(heap: Iterable[Card], wanted: Cards) -> bool:
    """Is every wanted card in the heap, copies counted?"""
    return not without(wanted, heap)
