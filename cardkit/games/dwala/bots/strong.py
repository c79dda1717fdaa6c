"""Dwala's strongest bot. It gives every move a score, and makes the best."""

from random import Random

from ....engine.cards import Card, Cards, without
from ....engine.moves import Move
from ..legal import HEIGHT, READY, fits_on, passes_hands
from ..view import Seat, View


def strong(view: View, rng: Random) -> Move:
    """Remembers what others picked up, plays what they cannot beat, and times its red Jacks."""
    if view._swapping:
        return _swap(view)
    plays = [move for move in view.legal_moves if move.cards]
    if len(plays) < 2:
        return view.legal_moves[0]
    seats, unseen = view.seats, view.unseen
    after_me = seats[view.seat + 1 :] + seats[: view.seat]
    rival = next(seat for seat in after_me if seat.hand_size or seat.up or seat.down_size)
    return max(plays, key=lambda move: _score(move.cards, view, rival, unseen))


def _swap(view: View) -> Move:
    def worth(card: Card) -> int:
        return -1 if passes_hands((card,), view.rules) else HEIGHT[card]

    hand, up = view.hand, view._ups[view.seat]
    if hand and up and worth(given := max(hand, key=worth)) > worth(taken := min(up, key=worth)):
        return Move("swap", (given, taken))
    return READY


def _score(cards: Cards, view: View, rival: Seat, unseen: Cards) -> float:
    kept = without(view.hand, cards)
    score = 0.1 * len(cards) - 0.5 * HEIGHT[cards[0]]
    if passes_hands(cards, view.rules):
        theirs = _ranks(rival.known) + rival.hand_size - len(rival.known)
        score += _ranks(kept) - theirs - (7 if view.stock_size else 2)
        score += 3 * (rival.hand_size == 0) - 3 * passes_hands(kept, view.rules)
    elif not view.stock_size and cards[0].rank != "10":
        score += _stuck(cards[0], view, rival, unseen) * (2 + _ranks(view.pile) / 2)
    return score


def _stuck(top: Card, view: View, rival: Seat, unseen: Cards) -> float:
    """The chance that the rival has no answer to this card."""
    known, hidden = rival.known, rival.hand_size - len(rival.known)
    if not rival.hand_size:
        known, hidden = rival.up, 0 if rival.up else 1
    fits = fits_on((top,), view.rules)
    if not fits.isdisjoint(known):
        return 0.0
    return (sum(card not in fits for card in unseen) / max(1, len(unseen))) ** hidden


def _ranks(cards: Cards) -> int:
    return len({card.rank for card in cards})
