"""Kowah's positions in scenario files: what the cards imply, and what cannot be played."""

from ...engine.cards import Cards, joined, without
from ...engine.errors import CardkitError
from ...engine.interface import STALEMATE_AFTER
from ...engine.position import Position
from ...engine.reading import Fields
from ...engine.wording import Counted, Reader, Sentence
from .hands import HAND_SIZE, by_rank, checki_options, claimant, pairs
from .moves import ENDINGS

_MUST_CLAIM = Sentence(
    "{who} has a winning card to claim, and so must have the turn (K11).",
    "You have a winning card to claim, and so must have the turn (K11).",
)
_NO_STOCK = Sentence(
    "{who} is due to draw, but the stock is empty (K13).",
    "You are due to draw, but the stock is empty (K13).",
)
_WRONG_SIZE = Sentence(
    "{who} has {count}{checki}. There must be 8{nine} (K4).",
    "You have {count}{checki}. There must be 8{nine} (K4).",
)


def arrange(table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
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
    if claiming and "turn" in extras and winner != turn:
        raise CardkitError(reader.say(_MUST_CLAIM, winner))
    if winner is not None:
        table.turn, table.claim_from = winner, actor
    elif table.quiet >= STALEMATE_AFTER:
        table.drawn, table.outcome = None, ENDINGS["stalemate"]
    elif not table.stock and not has_nine:
        raise CardkitError(reader.say(_NO_STOCK, actor))


def _check_laid(table: Position, seat: int, reader: Reader, secret: set[str]) -> None:
    """K7 and K8: a checki is a pair, or five cards of one rank that hold two pairs."""
    laid, rules = tuple(table.checki[seat]), table.rules
    ranks, problem = by_rank(sorted(laid), rules), ""
    if len(laid) not in ((0, 2, 5) if rules.exact_pair else (0, 2)):
        sizes = "2 or 5 (K7, K8)" if rules.exact_pair else "2 with these house rules (K6)"
        problem = f"{{whose}} checki has {{count}}, but needs {sizes}."
    elif len(laid) == 2 and not (len(ranks) == 1 and pairs(laid, rules)):
        alike = "rank and suit" if rules.exact_pair else "rank"
        problem = (
            f"{{whose}} checki: {{cards}} are not a pair. They must have the same {alike} (K6)."
        )
    elif len(laid) == 5 and len(ranks) > 1:
        problem = "{whose} checki: {cards} are not all of one rank (K8)."
    elif len(laid) == 5 and len(pairs(ranks[0], rules)) != 2:
        problem = "{whose} checki: {cards} do not hold two different pairs (K8)."
    if problem:
        cards = _listed(laid, hidden=f"{seat} checki" in secret)
        raise CardkitError(reader.say(problem, seat, count=Counted(len(laid)), cards=cards))


def _check_hand(
    table: Position, seat: int, reader: Reader, secret: set[str], may_hold_nine: bool
) -> None:
    hand, laid = tuple(table.hand[seat]), tuple(sorted(table.checki[seat]))
    size = len(hand + laid)
    if size != HAND_SIZE and not (may_hold_nine and size == HAND_SIZE + 1):
        checki, nine = (
            ", counting the checki" * bool(laid),
            ", or 9 just before a discard" * may_hold_nine,
        )
        raise CardkitError(
            reader.say(_WRONG_SIZE, seat, count=Counted(size), checki=checki, nine=nine)
        )
    kept = hand[: HAND_SIZE - len(laid)]  # a caller's drawn card is the last
    if not laid or laid in checki_options(joined(kept, laid), table.rules):
        return
    if len(laid) == 2:
        problem = "{whose} hand: {cards} are not two sets, which a checki of a pair needs (K7)."
    else:
        problem = (
            "{whose} hand: {cards} are not a set of another rank, "
            "which a checki of five needs (K8)."
        )
    raise CardkitError(reader.say(problem, seat, cards=_listed(kept, f"{seat} hand" in secret)))


def _listed(cards: Cards, hidden: bool) -> object:
    """`Q♣ and 7♥`, unless that would give a hidden card away."""
    return "its cards, counting the hidden ones," if hidden else [*cards[:-1], "and", *cards[-1:]]


def ninth_card_last(table: Position, hand: Cards, laid: Cards) -> Cards:
    if len(hand + laid) <= HAND_SIZE:
        return hand
    # With no drawn card on record, a caller's ninth card is the one that won the deal.
    for card in (table.drawn,) if table.drawn else hand if laid else ():
        eight = joined(without(hand, [card]), laid)
        if table.drawn or laid in checki_options(eight, table.rules):
            return (*without(hand, [card]), card)
    return hand
