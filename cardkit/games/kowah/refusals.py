"""Why a Kowah move that is not allowed is not."""

from cardkit.parts import N_, Cards, IllegalMove, Message, Move, Position, Refusal, refuse, without

from .hands import HAND_SIZE, HouseRules, by_rank, checki_options, pairs
from .moves import CLAIM, FORMS, TAKE


def why_not(table: Position, move: Move) -> Refusal | IllegalMove | None:
    if move.kind not in FORMS:  # a variant has added it
        return None
    hand, laid = table.hand[table.turn], table.checki[table.turn]
    if missing := without(move.cards + move.checki, hand + laid):
        return IllegalMove(Message("You have no {cards} to spare.", cards=missing))
    if table.claim_from is not None:
        return refuse("K11", "You must claim {card}", card=table.drawn or table.pile[-1])
    if move == CLAIM:
        if laid and table.drawn:
            return refuse("K11", "{card} does not complete your hand", card=table.drawn)
        if laid:
            return refuse("K11", "Your winning card is not here yet")
        return refuse("K7", "You cannot claim before you have called")
    if laid and table.drawn:
        return refuse("K9", "You have called checki, so you must discard {card}", card=table.drawn)
    if laid:
        return refuse("K9", "You have called checki, so you must draw")
    if move.kind == "discard":
        if len(hand) == HAND_SIZE:
            return refuse("K5", "It is too soon to discard {cards}", cards=move.cards)
        return _refuse_call(without(hand, move.cards), move.checki, table.rules)
    if len(hand) > HAND_SIZE:
        return refuse("K5", "You have already taken a card")
    if move == TAKE and not table.pile:
        return IllegalMove("The pile is empty, so you must draw from the stock.", "K4")
    return refuse("K5", "You cannot take from the pile") if move == TAKE else None


def _refuse_call(eight: Cards, laid: Cards, rules: HouseRules) -> Refusal | None:
    if not laid or laid in checki_options(eight, rules):
        return None
    if len(laid) == 5:
        kept = without(eight, laid)
        if laid in checki_options(laid, rules) and len(by_rank(kept, rules)) > 1:
            return refuse("K8", "{cards} is not a set", cards=kept)
        if rules.exact_pair:
            return refuse("K8", "{cards} is no five-card checki", cards=laid)
        problem = N_("{cards} is no five-card checki while any two cards of a rank make a pair")
        return refuse("K8", problem, cards=laid)
    if len(laid) != 2:
        return refuse("K7", "{cards} is neither two cards nor five", cards=laid)
    if len(by_rank(laid, rules)) > 1 or not pairs(laid, rules):
        return refuse("K6", "{cards} is not a pair", cards=laid)
    return refuse("K7", "{cards} is not two sets", cards=without(eight, laid))
