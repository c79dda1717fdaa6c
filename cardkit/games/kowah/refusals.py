"""Why a Kowah move that is not allowed is not."""

from ...engine.cards import Cards, show, without
from ...engine.errors import IllegalMove
from ...engine.moves import Move
from ...engine.position import Position
from ...engine.rulebook import Rulebook
from .hands import HAND_SIZE, HouseRules, by_rank, checki_options, pairs
from .moves import CLAIM, TAKE


def refusal(book: Rulebook, table: Position, move: Move) -> IllegalMove | None:
    refuse = book.refuse
    hand, laid = table.hand[table.turn], table.checki[table.turn]
    if missing := without(move.cards + move.checki, hand + laid):
        return IllegalMove(f"You have no {show(missing)} to spare.")
    if table.claim_from is not None:
        winning = show([table.drawn or table.pile[-1]])
        return refuse("K11", f"{winning} wins you the deal")
    if move == CLAIM:
        if laid:
            return refuse("K11", "No card that completes your hand has just appeared")
        return refuse("K7", "You cannot claim before you have called")
    if laid:
        due = f"you must discard {show([table.drawn])}" if table.drawn else "you must draw"
        return refuse("K9", f"You have called checki, so {due}")
    if move.kind == "discard":
        if len(hand) == HAND_SIZE:
            return refuse("K5", f"It is too soon to discard {show(move.cards)}")
        return _refuse_call(book, without(hand, move.cards), move.checki, table.rules)
    if len(hand) > HAND_SIZE:
        return refuse("K5", "You have already taken a card")
    if move == TAKE and not table.pile:
        return IllegalMove("The pile is empty, so you must draw from the stock.", "K4")
    return refuse("K5", "You cannot take from the pile") if move == TAKE else None


def _refuse_call(
    book: Rulebook, eight: Cards, laid: Cards, rules: HouseRules
) -> IllegalMove | None:
    refuse = book.refuse
    if not laid or laid in checki_options(eight, rules):
        return None
    if len(laid) == 5:
        kept = without(eight, laid)
        if laid in checki_options(laid, rules) and len(by_rank(kept, rules)) > 1:
            return refuse("K8", f"{show(kept)} is not a set")
        why = "" if rules.exact_pair else " while any two cards of a rank make a pair"
        return refuse("K8", f"{show(laid)} is no five-card checki{why}")
    if len(laid) != 2:
        return refuse("K7", f"{show(laid)} is neither two cards nor five")
    if len(by_rank(laid, rules)) > 1 or not pairs(laid, rules):
        return refuse("K6", f"{show(laid)} is not a pair")
    return refuse("K7", f"{show(without(eight, laid))} is not two sets")
