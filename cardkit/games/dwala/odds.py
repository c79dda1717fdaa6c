"""Exact Dwala odds, by counting the cards that a seat has not seen."""

from math import comb
from typing import Any

from ...engine.cards import Cards, how_many, rank_name
from ...engine.interface import Chance
from ...engine.invented import NO_POWER
from ...engine.views import View
from ...engine.wording import ONLOOKER, AnyOf
from .moves import fitting
from .powers import USUAL_POWERS, to_answer

_NUMBERS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five"}


def odds(game: object, view: View) -> list[Chance]:
    unseen, chances = view.unseen, []
    counted = f"You cannot place {how_many(len(unseen))}, and it could be any of them."
    if view.seats[view.seat].down_size and (card := to_answer(view.pile, view.rules)):
        fit = tuple(filter(fitting(game, view.pile, view.rules).__contains__, unseen))
        top = rank_name(card)
        question = f"Would a face-down card fit on the {top}?"
        counting = f"{counted} Of those, {len(fit)} would go on the {top}."
        chances.append(Chance(question, len(fit), len(unseen), counting, fit))
    if view.stock_size:
        tricks = _tricks(unseen, view.rules)
        question = f"Is the next card in the stock {_a_trick(view.rules)}?"
        those = "2s and 10s" if _trick_ranks(view.rules) == ("2", "10") else "cards with a power"
        counting = f"{counted} The {those} among them come to {len(tricks)}."
        chances.append(Chance(question, len(tricks), len(unseen), counting, tricks))
    return chances


def deal_odds(cards: Cards, rules: Any) -> Chance:
    size, others = rules.hand_size, len(cards) - len(_tricks(cards, rules))
    hands, unlucky, number = comb(len(cards), size), comb(others, size), _NUMBERS[size]
    plain = "are neither a 2 nor a 10" if _trick_ranks(rules) == ("2", "10") else "have no power"
    counting = (
        f"There are {hands:,} ways to choose {number} of the {len(cards)} cards. "
        f"{unlucky:,} of them use only the {others} cards that {plain}, "
        f"which leaves {hands - unlucky:,}."
    )
    asked = "Is one dealt card" if size == 1 else f"Do {number} dealt cards hold"
    return Chance(f"{asked} {_a_trick(rules)}?", hands - unlucky, hands, counting)


def is_lucky(view: View) -> bool:
    return bool(_tricks(view.hand, view.rules))


def _trick_ranks(rules: Any) -> tuple[str, ...]:
    """Those with a power, the 2 first. With none at all, the usual two are still a question."""
    ranks = [rank for rank, power in rules.powers.items() if power != NO_POWER] or USUAL_POWERS
    return tuple(sorted(ranks, key=lambda rank: rank != "2"))


def _a_trick(rules: Any) -> str:
    return ONLOOKER.spell(AnyOf(_trick_ranks(rules)))


def _tricks(cards: Cards, rules: Any) -> Cards:
    ranks = _trick_ranks(rules)
    return tuple(card for card in cards if card.rank in ranks)
