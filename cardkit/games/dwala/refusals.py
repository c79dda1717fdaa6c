"""Why a Dwala move that is not allowed is not."""

from ...engine.cards import Cards, a_rank, holds, show, without
from ...engine.errors import IllegalMove
from ...engine.kit import Kit
from ...engine.moves import Move, in_words
from ...engine.position import Position
from .moves import FORMS, fitting


def refusal(kit: Kit, table: Position, move: Move) -> IllegalMove | None:
    refuse = kit.book.under(table.rules).refuse
    hand, up, down = (tuple(each[table.turn]) for each in (table.hand, table.up, table.down))
    if missing := without(move.cards, hand + up):
        other = "other " if missing[0] in hand + up else ""
        return IllegalMove(f"You have no {other}{show(missing[:1])} in your hand or face up.")
    if table.swapping != (move.kind in ("swap", "ready")):
        too = "Play has not started yet" if table.swapping else "Play has started"
        return refuse("D3", f"{too}, so you cannot {in_words(move, FORMS)}")
    if move.kind == "swap" and not (move.cards[0] in hand and move.cards[1] in up):
        return refuse("D3", f"{show(move.cards)} is not a hand card and then a face-up card")
    if move.kind == "play":
        return _refuse_play(kit, table, move.cards)
    if move.kind == "flip":
        if hand or up:
            return refuse("D12", f"You still have cards {'in your hand' if hand else 'face up'}")
        choice = f"1 to {len(down)}" if len(down) > 1 else "1"
        return IllegalMove(f"You have no face-down card {move.extras[0]}: choose {choice}.")
    if move.kind != "pickup":
        return None
    if table.rules.voluntary_pickup:
        return refuse("D9", "The pile is empty")
    if cards := kit.legal_moves(table)[0].cards:
        return refuse("D9", f"You can play {show(cards)}")
    return refuse("D12", "You have a face-down card to try")


def _refuse_play(kit: Kit, table: Position, played: Cards) -> IllegalMove | None:
    refuse = kit.book.under(table.rules).refuse
    hand, first, top = table.hand[table.turn], played[0], table.pile.top
    if hand and not holds(hand, played):
        return refuse("D11", f"{show(without(played, hand))} must wait on the table")
    if first.rank != played[-1].rank:
        return refuse("D7", f"{show(played)} are not all the same rank")
    if fitting(kit.rules, table.pile, table.rules).issuperset(played):
        return None
    is_trick = first.rank == "10" or len(played) >= 4 or kit.rules.passes_hands(played, table.rules)
    too_low = f"A{a_rank(first)[1:]} cannot go on {a_rank(top) if top else 'an empty pile'}"
    return refuse("D18" if is_trick else "D6", too_low)
