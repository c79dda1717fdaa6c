"""Exact Kowah odds, by counting the cards that a seat has not seen."""

from functools import cache
from math import comb, prod

from ...engine.cards import Cards, how_many, joined, show, without
from ...engine.interface import Chance
from .hands import HAND_SIZE, HouseRules, checki_options, pairs, waits
from .nearness import outline, useful
from .redeal import groups, of_each_rank, shapes
from .view import KowahView

DISCARDS_SHOWN = 3


def odds(view: KowahView) -> list[Chance]:
    hand, rules = view.hand, view.rules
    if not view.stock_size or view.claim_from is not None:
        return []
    if view.checki:
        return [_wins(view, view.checki, "Will")]
    keeps = {card: without(hand, [card]) for card in hand} if len(hand) > HAND_SIZE else {}
    calls = [laid for eight in keeps.values() or [hand] for laid in checki_options(eight, rules)]
    if calls:
        return [
            _wins(view, laid, f"Once you have called with {show(laid)}, will")
            for laid in dict.fromkeys(calls)
        ]
    if not keeps:
        return [_helps(view, hand, "Will")]
    chances = [
        _helps(view, eight, f"If you discard {show([card])}, will")
        for card, eight in keeps.items()
        if _nearness(eight, rules) == _nearness(hand, rules)
    ]
    return sorted(chances, key=lambda chance: -chance.ways)[:DISCARDS_SHOWN]


def _nearness(hand: Cards, rules: HouseRules) -> int:
    return useful(outline(hand, rules))


def _wins(view: KowahView, laid: Cards, will: str) -> Chance:
    winners = waits(laid, view.rules)
    outs = tuple(card for card in view.unseen if card in winners)
    return _next_draw(view, f"{will} the next card in the stock win for you?", outs, "would win")


def _helps(view: KowahView, eight: Cards, will: str) -> Chance:
    now, unseen = _nearness(eight, view.rules), view.unseen
    nearer = {card for card in set(unseen) if _nearness(joined(eight, (card,)), view.rules) > now}
    helps = "let you call checki" if now == HAND_SIZE - 1 else "bring you nearer to checki"
    outs = tuple(card for card in unseen if card in nearer)
    return _next_draw(view, f"{will} your next draw {helps}?", outs, f"would {helps}")


def _next_draw(view: KowahView, question: str, outs: Cards, would: str) -> Chance:
    unseen = len(view.unseen)
    counting = (
        f"You cannot place {how_many(unseen)}, and it could be any of them. "
        f"Of those, {len(outs) or 'none'} {would}."
    )
    if any(seat.checki_size for n, seat in enumerate(view.seats) if n != view.seat):
        counting += " This count leaves out what another player’s call says about their cards."
    return Chance(question, len(outs), unseen, counting, outs)


def deal_odds(cards: Cards, rules: HouseRules) -> Chance:
    @cache
    def ways(rank: str, size: int) -> int:
        found = groups(of_each_rank(cards, rules)[rank], size)
        return sum(count for group, count in found if size % 3 == 0 or pairs(group, rules))

    counts = [(len(shape), prod(map(ways, shape, shape.values()))) for shape in shapes(rules)]
    lucky, hands = sum(count for _, count in counts), comb(len(cards), HAND_SIZE)
    apart = sum(count for ranks, count in counts if ranks == 3)
    counting = (
        f"There are {hands:,} ways to choose eight of the {len(cards)} cards. "
        f"{apart:,} of them are two sets and a pair of three different ranks, "
        f"and in {lucky - apart:,} more a rank is shared. That makes {lucky:,}."
    )
    return Chance("Are eight dealt cards already a checki?", lucky, hands, counting)


def is_lucky(view: KowahView) -> bool:
    return bool(checki_options(view.hand, view.rules))
