"""Exact Dwala odds, by counting the cards that a seat has not seen."""

from math import comb

from ...engine.cards import Cards, how_many, rank_name
from ...engine.interface import Chance
from ...engine.views import View
from .moves import HAND_SIZE, fitting


def odds(game: object, view: View) -> list[Chance]:
    unseen, chances = view.unseen, []
    counted = f"You cannot place {how_many(len(unseen))}, and it could be any of them."
    if view.seats[view.seat].down_size and view.top:
        fit = tuple(filter(fitting(game, view.pile, view.rules).__contains__, unseen))
        top = rank_name(view.top)
        question = f"Would a face-down card fit on the {top}?"
        counting = f"{counted} Of those, {len(fit)} would go on the {top}."
        chances.append(Chance(question, len(fit), len(unseen), counting, fit))
    if view.stock_size:
        tricks = _twos_and_tens(unseen)
        question = "Is the next card in the stock a 2 or a 10?"
        counting = f"{counted} The 2s and 10s among them come to {len(tricks)}."
        chances.append(Chance(question, len(tricks), len(unseen), counting, tricks))
    return chances


def deal_odds(cards: Cards) -> Chance:
    others = len(cards) - len(_twos_and_tens(cards))
    hands, unlucky = comb(len(cards), HAND_SIZE), comb(others, HAND_SIZE)
    counting = (
        f"There are {hands:,} ways to choose three of the {len(cards)} cards. "
        f"{unlucky:,} of them use only the {others} cards that are neither a 2 nor a 10, "
        f"which leaves {hands - unlucky:,}."
    )
    return Chance("Do three dealt cards hold a 2 or a 10?", hands - unlucky, hands, counting)


def is_lucky(view: View) -> bool:
    return bool(_twos_and_tens(view.hand))


def _twos_and_tens(cards: Cards) -> Cards:
    return tuple(card for card in cards if card.rank in ("2", "10"))
