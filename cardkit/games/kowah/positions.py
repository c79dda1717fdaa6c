"""Kowah's positions in scenario files: what the cards imply, and what cannot be played."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from cardkit.parts import (
    HIDDEN,
    N_,
    CardkitError,
    Cards,
    Counted,
    Fields,
    Layout,
    Message,
    Position,
    Reader,
    Seat,
    Sense,
    Sentence,
    joined,
    tr,
    without,
)

from .hands import HAND_SIZE, by_rank, checki_options, claimant, pairs
from .moves import ENDINGS, STALEMATE_AFTER

_MUST_CLAIM = Sentence(
    "{who} has a winning card to claim, and so must have the turn (K11).",
    "You have a winning card to claim, and so must have the turn (K11).",
)
_NO_STOCK = Sentence(
    "{who} is due to draw, but the stock is empty (K13).",
    "You are due to draw, but the stock is empty (K13).",
)
_NOT_EIGHT = Sentence(
    "{who} has {count}. There must be 8 (K4).",
    "You have {count}. There must be 8 (K4).",
)
_NOT_EIGHT_OR_NINE = Sentence(
    "{who} has {count}. There must be 8, or 9 just before a discard (K4).",
    "You have {count}. There must be 8, or 9 just before a discard (K4).",
)
_CALLER_NOT_EIGHT = Sentence(
    "{who} has {count}, counting the checki. There must be 8 (K4).",
    "You have {count}, counting the checki. There must be 8 (K4).",
)
_CALLER_NOT_EIGHT_OR_NINE = Sentence(
    "{who} has {count}, counting the checki. There must be 8, or 9 just before a discard (K4).",
    "You have {count}, counting the checki. There must be 8, or 9 just before a discard (K4).",
)
_NOT_TWO_OR_FIVE = Sentence(
    "{who}’s checki has {count}, but needs 2 or 5 (K7, K8).",
    "Your checki has {count}, but needs 2 or 5 (K7, K8).",
)
_NOT_TWO = Sentence(
    "{who}’s checki has {count}, but needs 2 with these house rules (K6).",
    "Your checki has {count}, but needs 2 with these house rules (K6).",
)
_NOT_TWINS = Sentence(
    "{who}’s checki: {cards} are not a pair. They must have the same rank and suit (K6).",
    "Your checki: {cards} are not a pair. They must have the same rank and suit (K6).",
)
_NOT_A_PAIR = Sentence(
    "{who}’s checki: {cards} are not a pair. They must have the same rank (K6).",
    "Your checki: {cards} are not a pair. They must have the same rank (K6).",
)
_NOT_ONE_RANK = Sentence(
    "{who}’s checki: {cards} are not all of one rank (K8).",
    "Your checki: {cards} are not all of one rank (K8).",
)
_NOT_TWO_PAIRS = Sentence(
    "{who}’s checki: {cards} do not hold two different pairs (K8).",
    "Your checki: {cards} do not hold two different pairs (K8).",
)
_NOT_TWO_SETS = Sentence(
    "{who}’s hand: {cards} are not two sets, which a checki of a pair needs (K7).",
    "Your hand: {cards} are not two sets, which a checki of a pair needs (K7).",
)
_NOT_A_SET = Sentence(
    "{who}’s hand: {cards} are not a set of another rank, which a checki of five needs (K8).",
    "Your hand: {cards} are not a set of another rank, which a checki of five needs (K8).",
)


class KowahLayout(Layout):
    called: ClassVar = {"checki": Sense("checki", "a place for cards")}
    labels: ClassVar = {"checki": N_("Checki")}
    own_keys: ClassVar = {"quiet": "quiet", "claim_from": "claim_from", "drawn": ""}
    counters = ("quiet",)

    def arrange(self, table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
        super().arrange(table, extras, reader, secret)
        table.quiet = extras.number("quiet", range(STALEMATE_AFTER + 1))
        if (outcome := table.outcome) and outcome.points and outcome.reason in ENDINGS:
            points = self.kit.rules.worth(outcome.reason, table.rules)
            table.outcome = outcome._replace(points=points)
        _arrange(table, extras, reader, secret)

    def extras(self, table: Position) -> dict[str, Any]:
        claim = {} if table.claim_from is None else {"claim_from": table.claim_from}
        return {"quiet": table.quiet, **super().extras(table), **claim}

    def drops(self, keys: Mapping[str, Any]) -> dict[str, str]:
        claim = {"claim_from": tr("Cancel the claim")} if "claim_from" in keys else {}
        return super().drops(keys) | claim

    def held(self, table: Position) -> list[Mapping[str, Cards]]:
        return [
            {**seat, "hand": _ninth_card_last(table, seat["hand"], seat["checki"])}
            for seat in super().held(table)
        ]


def _arrange(table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
    """Hands are still as they were written, so a drawn card is the last."""
    turn = None if table.outcome else table.turn
    claiming = "claim_from" in extras and table.outcome is None
    actor = extras.number("claim_from", range(table.players)) if claiming else turn
    laid = [tuple(sorted(checki)) for checki in table.checki]
    for seat in range(table.players):
        _check_laid(table, seat, reader, secret)
    for seat in range(table.players):
        _check_hand(table, seat, reader, secret, may_hold_nine=actor in (seat, None))
    if actor is None:
        return
    has_nine = len(table.hand[actor]) + len(laid[actor]) > HAND_SIZE
    if has_nine and (claiming or laid[actor]):
        table.drawn = table.hand[actor][-1]
    offered = table.drawn or (table.pile.top if claiming else None)
    winner = claimant(laid, table.rules, offered, actor, drawn=has_nine) if offered else None
    if claiming and winner is None:
        raise CardkitError("A card is waiting to be claimed, but it wins for nobody (K11).")
    if claiming and "turn" in extras and winner is not None and winner != turn:
        raise CardkitError(_MUST_CLAIM, who=Seat(winner), names=reader.names)
    if winner is not None:
        table.turn, table.claim_from = winner, actor
    elif table.quiet >= STALEMATE_AFTER:
        table.drawn, table.outcome = None, ENDINGS["stalemate"]
    elif not table.stock and not has_nine:
        raise CardkitError(_NO_STOCK, who=Seat(actor), names=reader.names)


def _check_laid(table: Position, seat: int, reader: Reader, secret: set[str]) -> None:
    """K7 and K8: a checki is a pair, or five cards of one rank that hold two pairs."""
    laid, rules = tuple(table.checki[seat]), table.rules
    if not laid:
        return
    ranks, error = by_rank(sorted(laid), rules), partial(_seat_error, seat, reader)
    count, cards = Counted(len(laid)), HIDDEN if f"{seat} checki" in secret else _in_full(laid)
    if rules.exact_pair and len(laid) not in (2, 5):
        raise error(_NOT_TWO_OR_FIVE, count=count)
    if not rules.exact_pair and len(laid) != 2:
        raise error(_NOT_TWO, count=count)
    if len(laid) == 2 and not (len(ranks) == 1 and pairs(laid, rules)):
        raise error(_NOT_TWINS if rules.exact_pair else _NOT_A_PAIR, cards=cards)
    if len(laid) == 5 and len(ranks) > 1:
        raise error(_NOT_ONE_RANK, cards=cards)
    if len(laid) == 5 and len(pairs(ranks[0], rules)) != 2:
        raise error(_NOT_TWO_PAIRS, cards=cards)


def _check_hand(
    table: Position, seat: int, reader: Reader, secret: set[str], may_hold_nine: bool
) -> None:
    hand, laid = tuple(table.hand[seat]), tuple(sorted(table.checki[seat]))
    size, error = len(hand + laid), partial(_seat_error, seat, reader)
    if size != HAND_SIZE and not (may_hold_nine and size == HAND_SIZE + 1):
        count = Counted(size)
        if may_hold_nine:
            raise error(_CALLER_NOT_EIGHT_OR_NINE if laid else _NOT_EIGHT_OR_NINE, count=count)
        raise error(_CALLER_NOT_EIGHT if laid else _NOT_EIGHT, count=count)
    kept = hand[: HAND_SIZE - len(laid)]  # a caller's drawn card is the last
    if not laid or laid in checki_options(joined(kept, laid), table.rules):
        return
    cards = HIDDEN if f"{seat} hand" in secret else _in_full(kept)
    raise error(_NOT_TWO_SETS if len(laid) == 2 else _NOT_A_SET, cards=cards)


def _seat_error(seat: int, reader: Reader, template: Sentence, **fields: object) -> CardkitError:
    return CardkitError(template, who=Seat(seat), names=reader.names, **fields)


def _in_full(cards: Cards) -> Message:
    return Message("{cards} and {last}", cards=cards[:-1], last=cards[-1])


def _ninth_card_last(table: Position, hand: Cards, laid: Cards) -> Cards:
    if len(hand + laid) <= HAND_SIZE:
        return hand
    # With no drawn card on record, a caller's ninth card is the one that won the deal.
    for card in (table.drawn,) if table.drawn else hand if laid else ():
        eight = joined(without(hand, [card]), laid)
        if table.drawn or laid in checki_options(eight, table.rules):
            return (*without(hand, [card]), card)
    return hand
