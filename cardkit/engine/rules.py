"""What a game says of itself, and the methods that are its rules. docs/own-game.md has examples."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from ..text import Message
from .cards import JOKER, PACK, Card, words
from .errors import CardkitError, IllegalMove
from .events import Telling
from .moves import Form, Move
from .outcomes import Outcome
from .position import Position
from .rulebook import Refusal, Rulebook


class Rules:
    """It holds nothing. A rule is handed the table, which has all that there is to know."""

    name: ClassVar[str] = ""
    title: ClassVar[str] = ""
    players: ClassVar[int | range] = range(2, 5)
    ranks: ClassVar[str | Sequence[str]] = "2 3 4 5 6 7 8 9 10 J Q K A"
    packs: ClassVar[int] = 1
    jokers: ClassVar[int] = 0
    seat_places: ClassVar[Mapping[str, str]] = {"hand": "owner"}  # each with who may see it
    places: ClassVar[Mapping[str, str]] = {}
    notes: ClassVar[Mapping[str, Any]] = {}  # whatever else the table keeps, for all to see
    seat_notes: ClassVar[Mapping[str, Any]] = {}
    unshown: ClassVar[Sequence[str]] = ()  # notes and places that are not drawn
    grids: ClassVar[Mapping[str, tuple[int, int]]] = {}  # places with slots: rows and columns
    at_once: ClassVar[Sequence[str]] = ()  # kinds of move that everyone chooses at the same time
    teams: ClassVar[int] = 0
    lowest_wins: ClassVar[bool] = False
    match_to: ClassVar[int] = 0  # a score that ends the match
    match_deals: ClassVar[int] = 0
    rulebook: ClassVar[Mapping[str, str]] = {}
    house_rules: ClassVar[Mapping[str, Any]] = {}
    sentences: ClassVar[Mapping[str, str | Telling]] = {}
    bots: ClassVar[Mapping[str, Any]] = {}

    # Few games need these.

    folder: ClassVar[Path | None] = None  # has a longer rulebook, as rules.toml
    usual_rules: ClassVar[Any] = None  # a NamedTuple of that book's house rules
    notation: ClassVar[Mapping[str, Form]] = {}
    outcomes: ClassVar[Mapping[str, Outcome]] = {}  # by reason, in place of winner, loser and tie
    parts: ClassVar[Sequence[type]] = ()  # its own controls, tutor and so on

    # A game also has a method `do_KIND(table, ...)` for each kind of move.

    def deal(self, table: Position) -> None:
        """The whole pack starts in the stock, shuffled."""
        raise CardkitError("It needs a method deal(self, table).")

    def allowed(self, table: Position) -> Iterable[Any]:
        """Every move that the seat to act may make. Nothing else decides what is legal."""
        raise CardkitError("It needs a method allowed(self, table).")

    def why_not(self, table: Position, move: Move) -> str | Refusal | IllegalMove | None:
        """Of a move that is not allowed: a number in the rulebook, or a sentence."""
        return None

    def ending(self, table: Position) -> None:
        """Called after every move, to call `table.end` if the game is over."""

    def dealer_after(self, table: Position) -> int:
        """Who deals the next game of a series, once this one is over."""
        return (table.dealer + 1) % table.players

    def pack(self, players: int) -> Iterable[Card]:
        ranks = ranks_of(self)
        return [card for card in PACK if card.rank in ranks] * self.packs + [JOKER] * self.jokers

    def height(self, card: Card) -> int:
        """A card's place in `ranks`, from 0. A joker comes after them all."""
        ranks = ranks_of(self)
        return ranks.index(card.rank) if card.rank in ranks else len(ranks)

    def hand_order(self, view: Any, card: Card) -> Any:
        """What to sort a hand by. For tricks, suits stay together, and trumps come last."""
        if "trick" not in self.seat_places:
            return self.height(card), card
        return self.counts_as_trump(view, card), "CDSH".find(card.suit), self.height(card)

    def counts_as_trump(self, view: Any, card: Card) -> bool:
        """By the note `trumps`, which may hold a suit or a card of it."""
        trumps = view.trumps if "trumps" in self.notes else None
        return bool(trumps) and getattr(trumps, "suit", trumps) in (card.suit, card.suit_name)

    def prompt(self, view: Any) -> str | Message | None:
        """What the seat to act is asked to do. It may name a note, as in "{trumps}"."""
        return None

    def odds(self, view: Any) -> Mapping[str, Any]:
        """Questions about an unseen card, each with a test of whether a card would do."""
        return {}

    # Under house rules

    def pack_under(self, players: int, rules: Any) -> Iterable[Card]:
        """Raises a `CardkitError` if so many cannot play by these rules."""
        return self.pack(players)

    def book_under(self, book: Rulebook, rules: Any) -> Rulebook:
        return book.under(rules)


def ranks_of(game: Any) -> list[str]:
    return _ranks(game.ranks if isinstance(game.ranks, str) else " ".join(map(str, game.ranks)))


@cache
def _ranks(written: str) -> list[str]:
    return words(written.upper())
