"""Why a Dwala move that is not allowed is not."""

from typing import Any

from cardkit.parts import (
    N_,
    Card,
    Cards,
    IllegalMove,
    Message,
    Move,
    OfRank,
    Position,
    Refusal,
    as_move,
    holds,
    rank_name,
    refuse,
    without,
)

from .moves import fitting
from .powers import to_answer

_WRONG_TIME = {
    "play": N_("Play has not started yet, so you cannot play {cards}"),
    "flip": N_("Play has not started yet, so you cannot turn over face-down card {slot}"),
    "pickup": N_("Play has not started yet, so you cannot pick up the pile"),
    "swap": N_("Play has started, so you cannot swap {cards}"),
    "ready": N_("Play has started, so you cannot say “ready”"),
}


def why_not(game: Any, table: Position, move: Move) -> Refusal | IllegalMove | None:
    if move.kind not in _WRONG_TIME:  # a variant has added it
        return None
    hand, up, down = (tuple(each[table.turn]) for each in (table.hand, table.up, table.down))
    if missing := without(move.cards, hand + up):
        if missing[0] in hand + up:
            twice = Message("You have no other {card} in your hand or face up.", card=missing[0])
            return IllegalMove(twice)
        return IllegalMove(Message("You have no {card} in your hand or face up.", card=missing[0]))
    if table.swapping != (move.kind in ("swap", "ready")):
        return refuse("D3", _WRONG_TIME[move.kind], cards=move.cards, slot=move.extras)
    if move.kind == "swap" and not (move.cards[0] in hand and move.cards[1] in up):
        return refuse("D3", "{cards} is not a hand card and then a face-up card", cards=move.cards)
    if move.kind == "play":
        return _refuse_play(game, table, move.cards)
    if move.kind == "flip":
        if hand:
            return refuse("D12", "You still have cards in your hand")
        if up:
            return refuse("D12", "You still have cards face up")
        slot = move.extras[0]
        if len(down) > 1:
            problem = N_("You have no face-down card {slot}: choose 1 to {last}.")
            return IllegalMove(Message(problem, slot=slot, last=len(down)))
        return IllegalMove(Message("You have no face-down card {slot}: choose 1.", slot=slot))
    if move.kind != "pickup":
        return None
    if table.rules.voluntary_pickup:
        return refuse("D9", "The pile is empty")
    if cards := as_move(next(iter(game.allowed(table)))).cards:
        return refuse("D9", "You can play {cards}", cards=cards)
    return refuse("D12", "You have a face-down card to try")


def _refuse_play(game: Any, table: Position, played: Cards) -> Refusal | None:
    hand, first, top = table.hand[table.turn], played[0], to_answer(table.pile, table.rules)
    if hand and not holds(hand, played):
        return refuse("D11", "{cards} must wait on the table", cards=without(played, hand))
    if first.rank != played[-1].rank:
        return refuse("D7", "{cards} are not all the same rank", cards=played)
    if fitting(game, table.pile, table.rules).issuperset(played):
        return None
    rule, card = _rule_against(game, table, played, top), OfRank(first, capital=True)
    if top and top != table.pile.top:
        problem = N_("{card} cannot go on {top}, which is under the invisible {cover}")
        cover = rank_name(table.pile[-1])
        return refuse(rule, problem, card=card, top=OfRank(top), cover=cover)
    if top:
        return refuse(rule, "{card} cannot go on {top}", card=card, top=OfRank(top))
    return refuse(rule, "{card} cannot go on an empty pile", card=card)


def _rule_against(game: Any, table: Position, played: Cards, top: Card | None) -> str:
    rules = table.rules
    if top in rules.powers.lower:
        return "D20"
    has_power = rules.powers.has_one(played[0])
    return "D18" if has_power or len(played) >= 4 or game.passes_hands(played, rules) else "D6"
