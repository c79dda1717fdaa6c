"""What there is to count in Kowah. Its odds count the cards that a seat has not seen."""

from functools import cache
from math import comb, prod
from typing import Any, ClassVar

from cardkit.parts import (
    N_,
    Card,
    Cards,
    Chance,
    Countable,
    Counted,
    Figures,
    HandCount,
    joined,
    tr,
    without,
)

from .hands import HAND_SIZE, HouseRules, checki_options, pairs, waits
from .nearness import nearness
from .redeal import groups, of_each_rank, shapes
from .view import KowahView

DISCARDS_SHOWN = 3


class KowahFigures(Figures):
    events: ClassVar = {
        "call": Countable(N_("Calls"), ("checki", "checki_five")),
        "checki": Countable(N_("Calls with a pair"), ("checki",)),
        "checki_five": Countable(N_("Five-card calls"), ("checki_five",)),
        "take": Countable(N_("Takes from the pile"), ("take",)),
        "draw": Countable(N_("Hidden draws"), ("draw",)),
        "open_draw": Countable(N_("Open draws"), ("open_draw",)),
        "discard": Countable(N_("Discards"), ("discard",)),
        "claim_draw": Countable(N_("Claims of another’s draw"), ("claim_draw",)),
        "claim_discard": Countable(N_("Claims of a discard"), ("claim_discard",)),
        "single": Countable(N_("Single wins"), ("single",)),
        "double": Countable(N_("Double wins"), ("double",)),
        "triple": Countable(N_("Triple wins"), ("triple",)),
        "stock_empty": Countable(N_("Empty stocks"), ("stock_empty",)),
        "stalemate": Countable(N_("Stalemates"), ("stalemate",)),
    }
    hand_counts: ClassVar = {"useful": HandCount(N_("cards towards a checki"), nearness)}

    def odds(self, view: KowahView) -> list[Chance]:
        return _odds(view) + super().odds(view)

    def deal_odds(self, players: int, rules: Any) -> Chance:
        return _deal_odds(tuple(sorted(self.kit.pack(players, rules))), rules)

    def is_lucky(self, view: KowahView) -> bool:
        return bool(checki_options(view.hand, view.rules))


def _odds(view: KowahView) -> list[Chance]:
    hand, rules = view.hand, view.rules
    if not view.stock_size or view.claim_from is not None:
        return []
    if view.checki:
        return [_wins(view, view.checki)]
    keeps = {card: without(hand, [card]) for card in hand} if len(hand) > HAND_SIZE else {}
    calls = [laid for eight in keeps.values() or [hand] for laid in checki_options(eight, rules)]
    if calls:
        return [_wins(view, laid) for laid in dict.fromkeys(calls)]
    if not keeps:
        return [_helps(view, hand)]
    now = nearness(hand, rules)
    spare = (card for card in keeps if nearness(keeps[card], rules) == now)
    chances = [_helps(view, keeps[card], card) for card in spare]
    return sorted(chances, key=lambda chance: -chance.ways)[:DISCARDS_SHOWN]


def _wins(view: KowahView, laid: Cards) -> Chance:
    winners = waits(laid, view.rules)
    outs = tuple(card for card in view.unseen if card in winners)
    once = N_("Once you have called with {cards}, will the next card in the stock win for you?")
    asked = tr("Will the next card in the stock win for you?" if view.checki else once, cards=laid)
    found = N_("Of those, {count} would win." if outs else "Of those, none would win.")
    return _next_draw(view, asked, outs, found)


def _helps(view: KowahView, eight: Cards, discard: Card | None = None) -> Chance:
    now, unseen = nearness(eight, view.rules), view.unseen
    nearer = {card for card in set(unseen) if nearness(joined(eight, (card,)), view.rules) > now}
    outs = tuple(card for card in unseen if card in nearer)
    if now == HAND_SIZE - 1:
        plain = N_("Will your next draw let you call checki?")
        after = N_("If you discard {card}, will your next draw let you call checki?")
        some = N_("Of those, {count} would let you call checki.")
        none = N_("Of those, none would let you call checki.")
    else:
        plain = N_("Will your next draw bring you nearer to checki?")
        after = N_("If you discard {card}, will your next draw bring you nearer to checki?")
        some = N_("Of those, {count} would bring you nearer to checki.")
        none = N_("Of those, none would bring you nearer to checki.")
    asked = tr(after if discard else plain, card=discard)
    return _next_draw(view, asked, outs, some if outs else none)


def _next_draw(view: KowahView, question: str, outs: Cards, found: str) -> Chance:
    """`found` says how many of the unseen cards would do."""
    unseen = len(view.unseen)
    counted = tr("You cannot place {cards}, and it could be any of them.", cards=Counted(unseen))
    return Chance(question, len(outs), unseen, f"{counted} {tr(found, count=len(outs))}", outs)


def _deal_odds(cards: Cards, rules: HouseRules) -> Chance:
    @cache
    def ways(rank: str, size: int) -> int:
        found = groups(of_each_rank(cards, rules)[rank], size)
        return sum(count for group, count in found if size % 3 == 0 or pairs(group, rules))

    counts = [(len(shape), prod(map(ways, shape, shape.values()))) for shape in shapes(rules)]
    lucky, hands = sum(count for _, count in counts), comb(len(cards), HAND_SIZE)
    apart = sum(count for ranks, count in counts if ranks == 3)
    counting = tr(
        "There are {hands:,} ways to choose eight of the {pack} cards. "
        "{apart:,} of them are two sets and a pair of three different ranks, "
        "and in {shared:,} more a rank is shared. That makes {lucky:,}.",
        hands=hands,
        pack=len(cards),
        apart=apart,
        shared=lucky - apart,
        lucky=lucky,
    )
    return Chance(tr("Are eight dealt cards already a checki?"), lucky, hands, counting)
