"""Kowah's bots. The strongest counts cards, and keeps the hand with the most ways to win."""

from collections import Counter
from random import Random

from cardkit.parts import Bot, Bots, Card, Glance, Move, choose, forgetful, joined, random_bot

from .hands import by_rank, ranks, waits
from .moves import DISCARD, DRAW, TAKE
from .nearness import outline, spare
from .promise import promise, promise_without
from .view import KowahView, Seat

WORTH_A_DRAW = 1.2  # a discard must multiply our promise by this, or we try our luck instead
LOW_STOCK = 30  # with fewer cards left than this, it is too late to be choosy about a wait


class KowahBots(Bots):
    def usual(self) -> dict[str, Bot]:
        return {"random": random_bot, "easy": easy, "basic": basic, "strong": strong}


@forgetful
def basic(view: Glance, rng: Random) -> Move:
    """Takes a discard only to get nearer to checki, discards to stay nearest, calls at once."""
    moves, hand, rules = view.legal_moves, view.hand, view.rules
    if len(moves) == 1:
        return moves[0]
    if moves[0].kind == "draw":
        nine = joined(hand, view.pile[-1:])
        return DRAW if nine.index(view.pile[-1]) in spare(outline(nine, rules)) else TAKE
    if moves[-1].extras:
        return choose([move for move in moves if move.extras], rng)
    return DISCARD[hand[choose(spare(outline(hand, rules)), rng)]]


@forgetful
def easy(view: Glance, rng: Random) -> Move:
    """`basic` with a beginner's slips: it overlooks the pile, and breaks up two of a rank."""
    move = basic(view, rng)
    if move == TAKE and rng.random() < 0.4:
        return DRAW
    if len(view.legal_moves) > 1 and move.cards and not move.extras and rng.random() < 0.25:
        groups = by_rank(view.hand, view.rules)
        loose = [card for alike in groups if len(alike) < 3 for card in alike]
        return DISCARD[choose(loose, rng)] if loose else move
    return move


def strong(view: KowahView, rng: Random) -> Move:
    """Keeps what the unseen cards can complete, chooses its wait, and discards with care."""
    moves, hand, rules = view.legal_moves, view.hand, view.rules
    if len(moves) == 1:
        return moves[0]
    unseen = Counter(view.unseen)
    if moves[0] == DRAW:
        with_top = max(promise_without(joined(hand, view.pile[-1:]), unseen, rules).values())
        return TAKE if with_top > WORTH_A_DRAW * promise(hand, unseen, rules) else DRAW

    seats = view.seats
    rivals = seats[view.seat + 1 :] + seats[: view.seat]  # the next player first

    def outs(call: Move) -> int:
        return sum(unseen[card] for card in waits(call.checki, rules))

    def safety(card: Card) -> float:
        chance = 1 - _helps(card, rivals[0], view)
        for rival in rivals:
            chance *= 1 - _completes(card, rival, unseen)
        return chance

    enough = 1 if view.stock_size < LOW_STOCK else min(2, rules.copies - 2)
    if calls := [move for move in moves if move.checki and outs(move) >= enough]:
        return max(calls, key=lambda call: outs(call) * safety(call.cards[0]))
    kept = promise_without(hand, unseen, rules)
    return DISCARD[max(kept, key=lambda card: kept[card] * safety(card))]


def _helps(card: Card, rival: Seat, view: KowahView) -> float:
    """Roughly the chance that the next player takes this discard."""
    if rival.checki_size:
        return 0.0
    rank = ranks(view.rules)
    for depth, discarded in enumerate(reversed(view.pile)):
        if rank[discarded] == rank[card]:  # nobody wanted one of these, lately or long ago
            return min(0.04 + 0.006 * depth, 0.24)
    return 0.4 if any(rank[taken] == rank[card] for taken in rival.known) else 0.24


def _completes(card: Card, rival: Seat, unseen: Counter[Card]) -> float:
    """How much to fear that a caller is waiting for this card, from 0 to 1."""
    could_hold_a_pair = unseen[card] + rival.known.count(card) >= 2
    if not rival.checki_size or card in rival.passed or not could_hold_a_pair:
        return 0.0
    return 0.9 if card in rival.known else 0.05
