"""Dealing again the Dwala cards that one seat cannot place."""

from itertools import islice
from random import Random

from ...engine.cards import Cards, joined
from ...engine.chance import shuffled
from .state import State
from .view import View


def redeal(view: View, rng: Random) -> State:
    """Cards seen or remembered stay put. Every order of the rest is equally likely."""
    cards, seats = iter(shuffled(view.unseen, rng)), view.seats
    return State(
        hands=tuple(
            joined(seat.known, tuple(islice(cards, seat.hand_size - len(seat.known))))
            for seat in seats
        ),
        ups=view._ups,
        downs=tuple(tuple(islice(cards, seat.down_size)) for seat in seats),
        stock=tuple(islice(cards, view.stock_size)),
        pile=view.pile,
        gone=view._gone,
        turn=view.turn,
        dealer=view._dealer,
        swapping=view._swapping,
        quiet=view._quiet,
        rules=view.rules,
        outcome=view._outcome,
    )


def placed(view: View) -> list[dict[str, Cards]]:
    return [{"hand": seat.known, "up": seat.up} for seat in view.seats]
