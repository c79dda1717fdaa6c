"""Dwala's moves, and quick ways to list them: the same few hands come up again and again."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from typing import Any

from cardkit.parts import JOKER, N_, PACK, RANKS, Card, Cards, Form, Move, Moves, cards

from .powers import to_answer

STALEMATE_AFTER = 200  # D19
READY, PICKUP = Move("ready"), Move("pickup")
ONLY_PICKUP = Moves([PICKUP])
FORMS = {
    "swap": Form(N_("swap 3H KS, the hand card first"), "cc", ordered=True, made_final_by=READY),
    "ready": Form("ready", phrase=N_("say “ready”")),
    "play": Form("play 5H 5D", "c+"),
    "flip": Form("flip 2", "n", phrase=N_("turn over face-down card")),
    "pickup": Form("pickup", phrase=N_("pick up the pile")),
}
DIRECTIONS = {"clockwise": 1, "anticlockwise": -1}  # the step from one seat to the next
HEIGHT = {card: RANKS.index(card.rank) for card in PACK} | {JOKER: len(RANKS)}  # D4
# Cards sort by rank, so this marks where a card's rank ends in any sorted hand.
_LAST_OF_RANK = {card: max(c for c in HEIGHT if c.rank == card.rank) for card in HEIGHT}
RED_JACKS = frozenset(cards("JH JD"))


def fitting(game: Any, pile: Sequence[Card], rules: Any) -> frozenset[Card]:
    """The cards that the game's `fits` lets go on this pile."""
    return _fitting(game, to_answer(pile, rules), rules)


@lru_cache(maxsize=1024)
def _fitting(game: Any, top: Card | None, rules: Any) -> frozenset[Card]:
    return frozenset(card for card in HEIGHT if game.fits(card, top, rules))


def swaps(hand: Sequence[Card], up: Sequence[Card]) -> list[Move]:
    return list(map(_swap, dict.fromkeys(product(hand, up))))


@cache
def _swap(two: Cards) -> Move:
    return Move("swap", two)


@cache
def flips(count: int) -> Moves:
    return Moves(Move("flip", (), (n + 1,)) for n in range(count))


def plays(game: Any, held: Sequence[Card], pile: Sequence[Card], rules: Any) -> Moves:
    """Every way to play cards of one rank that fit, out of these sorted cards, lowest first."""
    global _latest
    cards, (its_game, its_rules, lowest_on) = tuple(held), _latest
    if its_rules is not rules or its_game is not game:
        _latest = game, rules, (lowest_on := _lowest_to_fit(game, rules))
    if lowest := lowest_on.get(pile[-1] if pile else None):
        return _plays(cards[bisect_left(cards, lowest) :])
    return _plays(tuple(filter(fitting(game, pile, rules).__contains__, cards)))


# Looking the rules up in a cache at every move would take a tenth of a simulation's time.
_latest: tuple[Any, Any, dict[Card | None, Card]] = None, None, {}


@lru_cache(maxsize=16)
def _lowest_to_fit(game: Any, rules: Any) -> dict[Card | None, Card]:
    """By top card, where just the cards from some card upwards fit, as they usually do."""
    tops = [None, *(card for card in PACK if card not in rules.powers.invisible)]
    fits = {top: _fitting(game, top, rules) for top in tops}
    return {top: min(f) for top, f in fits.items() if f and len(f) == len(HEIGHT) + 1 - min(f)}


@lru_cache(maxsize=256)  # more would cost the garbage collector more than it saves
def _plays(cards: Cards) -> Moves:
    if not cards:
        return Moves()
    cut = bisect_right(cards, _LAST_OF_RANK[cards[0]])
    return Moves(_plays_of_one_rank(cards[:cut]) + _plays(cards[cut:]))


@lru_cache(maxsize=1024)
def _plays_of_one_rank(alike: Cards) -> tuple[Move, ...]:
    ways = (way for size in range(1, len(alike) + 1) for way in combinations(alike, size))
    return tuple(Move("play", way) for way in dict.fromkeys(ways))
