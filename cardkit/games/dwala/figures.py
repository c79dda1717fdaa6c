"""What there is to count in Dwala. Its odds are exact: they count the cards not yet seen."""

from math import comb
from typing import Any, ClassVar

from cardkit.parts import (
    N_,
    NO_POWER,
    AnyOf,
    Cards,
    Chance,
    Countable,
    Counted,
    Figures,
    HandCount,
    View,
    rank_name,
    tr,
)

from .moves import RED_JACKS, fitting
from .powers import USUAL_POWERS, to_answer

_NUMBERS = {1: N_("one"), 2: N_("two"), 3: N_("three"), 4: N_("four"), 5: N_("five")}


class DwalaFigures(Figures):
    events: ClassVar = {
        "pickup": Countable(N_("Pick-ups"), ("pickup",)),
        "burn": Countable(N_("Burns"), ("burn_ten", "burn_four", "burn_power", "burn")),
        "burn_ten": Countable(N_("Burns by a 10"), ("burn_ten",)),
        "burn_four": Countable(N_("Burns by four of a kind"), ("burn_four",)),
        "burn_power": Countable(N_("Burns by another rank"), ("burn_power",)),
        "jack": Countable(N_("Red Jack passes"), ("jack",)),
        "swap": Countable(N_("Swaps"), ("swap",)),
        "play": Countable(N_("Plays from the hand"), ("play",)),
        "play_up": Countable(N_("Face-up plays"), ("play_up",)),
        "flip": Countable(N_("Face-down cards that fit"), ("flip",)),
        "miss": Countable(N_("Face-down cards that miss"), ("miss",)),
        "draw": Countable(N_("Refills"), ("draw",)),
        "skip": Countable(N_("Missed turns"), ("skip",)),
        "reverse": Countable(N_("Changes of direction"), ("reverse",)),
        "pass": Countable(N_("Hands passed on"), ("pass",)),
        "ready": Countable(N_("Calls of “ready”"), ("ready",)),
        "start": Countable(N_("Opening leads"), ("start",)),
        "finish": Countable(N_("Finishes"), ("finish",)),
        "king": Countable(N_("Crowns"), ("king",)),
        "stalemate": Countable(N_("Stalemates"), ("stalemate",)),
    }
    hand_counts: ClassVar = {
        "2 10": HandCount(
            N_("2s and 10s"), lambda hand, _: sum(c.rank in ("2", "10") for c in hand)
        ),
        "powers": HandCount(
            N_("cards with a power"), lambda hand, rules: sum(map(rules.powers.has_one, hand))
        ),
        "red_jacks": HandCount(N_("red Jacks"), lambda hand, _: sum(c in RED_JACKS for c in hand)),
    }

    def odds(self, view: View) -> list[Chance]:
        unseen, chances = view.unseen, []
        count = Counted(len(unseen))
        counted = tr("You cannot place {cards}, and it could be any of them.", cards=count)
        if view.seats[view.seat].down_size and (card := to_answer(view.pile, view.rules)):
            would_fit = fitting(self.kit.bare.rules, view.pile, view.rules)
            fit = tuple(each for each in unseen if each in would_fit)
            top = rank_name(card)
            question = tr("Would a face-down card fit on the {top}?", top=top)
            found = tr("Of those, {count} would go on the {top}.", count=len(fit), top=top)
            chances.append(Chance(question, len(fit), len(unseen), f"{counted} {found}", fit))
        if view.stock_size:
            tricks, ranks = _tricks(unseen, view.rules), _trick_ranks(view.rules)
            question = tr("Is the next card in the stock {card}?", card=AnyOf(ranks))
            if ranks == ("2", "10"):
                found = tr("The 2s and 10s among them come to {count}.", count=len(tricks))
            else:
                found = tr("The cards with a power among them come to {count}.", count=len(tricks))
            chances.append(Chance(question, len(tricks), len(unseen), f"{counted} {found}", tricks))
        return chances + super().odds(view)

    def deal_odds(self, players: int, rules: Any) -> Chance:
        cards = self.kit.pack(players, rules)
        size, others = rules.hand_size, len(cards) - len(_tricks(cards, rules))
        hands, unlucky = comb(len(cards), size), comb(others, size)
        number, ranks = tr(_NUMBERS[size]), _trick_ranks(rules)
        in_all = N_("There are {hands:,} ways to choose {number} of the {pack} cards.")
        ways = tr(in_all, hands=hands, number=number, pack=len(cards))
        found = tr(
            "{unlucky:,} of them use only the {others} cards that are neither a 2 nor a 10, "
            "which leaves {lucky:,}."
            if ranks == ("2", "10")
            else "{unlucky:,} of them use only the {others} cards that have no power, "
            "which leaves {lucky:,}.",
            unlucky=unlucky,
            others=others,
            lucky=hands - unlucky,
        )
        asked = tr("Do {number} dealt cards hold {card}?", number=number, card=AnyOf(ranks))
        if size == 1:
            asked = tr("Is one dealt card {card}?", card=AnyOf(ranks))
        return Chance(asked, hands - unlucky, hands, f"{ways} {found}")

    def is_lucky(self, view: View) -> bool:
        return bool(_tricks(view.hand, view.rules))


def _trick_ranks(rules: Any) -> tuple[str, ...]:
    """Those with a power, the 2 first. With none at all, the usual two are still a question."""
    ranks = [rank for rank, power in rules.powers.items() if power != NO_POWER] or USUAL_POWERS
    return tuple(sorted(ranks, key=lambda rank: rank != "2"))


def _tricks(cards: Cards, rules: Any) -> Cards:
    ranks = _trick_ranks(rules)
    return tuple(card for card in cards if card.rank in ranks)
