"""Kowah's strongest bot. It counts cards, and keeps the hand with the most ways to win."""

from collections import Counter
from random import Random

from ....engine.cards import Card, Cards, joined, without
from ....engine.moves import Move
from ..hands import HouseRules, waits
from ..legal import DISCARD, DRAW, TAKE
from ..view import View
from .promise import promise


def strong(view: View, rng: Random) -> Move:
    """Counts the unseen cards, to keep the most promising hand and to choose the best wait."""
    moves, hand, rules = view.legal_moves, view.hand, view.rules
    if len(moves) == 1:
        return moves[0]
    unseen = Counter(view.unseen)
    if moves[0] == DRAW:
        with_top = max(_discards(joined(hand, view.pile[-1:]), unseen, rules).values())
        return TAKE if with_top > 1.1 * promise(hand, unseen, rules) else DRAW
    outs = {move: sum(unseen[card] for card in waits(move.checki, rules)) for move in moves}
    if any(outs.values()):
        return max(outs, key=outs.__getitem__)
    kept = _discards(hand, unseen, rules)
    return DISCARD[max(kept, key=kept.__getitem__)]


def _discards(nine: Cards, unseen: Counter[Card], rules: HouseRules) -> dict[Card, float]:
    """For each card, the promise of the other eight."""
    return {card: promise(without(nine, [card]), unseen, rules) for card in dict.fromkeys(nine)}
