"""Dwala's moves, and quick ways to list them: the same few hands come up again and again."""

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
    fit = _fitting(game, to_answer(pile, rules), rules)
    moves: list[Move] = []
    alike: Cards = ()
    height = None
    for card in held:  # a plain loop, as groupby would slow a whole simulation by a tenth
        if card not in fit:
            continue
        if HEIGHT[card] == height:
            alike += (card,)
        else:
            moves += _plays_of_one_rank(alike)
            alike, height = (card,), HEIGHT[card]
    moves += _plays_of_one_rank(alike)
    return Moves(moves)


@cache
def _plays_of_one_rank(alike: Cards) -> tuple[Move, ...]:
    ways = (way for size in range(1, len(alike) + 1) for way in combinations(alike, size))
    return tuple(Move("play", way) for way in dict.fromkeys(ways))
