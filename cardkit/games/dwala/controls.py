"""How Dwala looks on a table, and what pressing its cards means."""

from typing import Any

from cardkit.parts import (
    N_,
    AnyOf,
    Controls,
    Counted,
    Group,
    Holdings,
    Move,
    Offer,
    OfRank,
    Pick,
    Picked,
    Reader,
    Scene,
    Spot,
    View,
    chosen,
    rank_name,
    tr,
)

from .moves import DIRECTIONS, HEIGHT, PICKUP, READY, fitting, flips
from .powers import free_ranks, to_answer

_PILE_IN_SIGHT = 4
_FROM_THE_HAND = {  # by the way to go, and whether other ranks fit too
    (1, False): N_("Choose a card that equals or beats {top}."),
    (1, True): N_("Choose a card that equals or beats {top}, or play {also}."),
    (-1, False): N_("Go lower: choose a card no higher than {top}."),
    (-1, True): N_("Go lower: choose a card no higher than {top}, or play {also}."),
}
_FROM_THE_TABLE = {
    (1, False): N_("Choose a face-up card that equals or beats {top}."),
    (1, True): N_("Choose a face-up card that equals or beats {top}, or play {also}."),
    (-1, False): N_("Go lower: choose a face-up card no higher than {top}."),
    (-1, True): N_("Go lower: choose a face-up card no higher than {top}, or play {also}."),
}


class DwalaControls(Controls):
    relies_on = frozenset({"allowed", "places", "seat_places", "notes"})

    def in_a_lesson(self, aids: bool) -> Controls:
        return self if aids else _Unaided(self.kit)

    def scene(self, view: View, reader: Reader) -> Scene:
        king = view.outcome.loser if view.outcome else None
        seats = tuple(
            Holdings(
                seat.hand_size,
                (Spot("up", tr("On the table"), seat.up, seat.down_size, under="down"),),
                _note(seat, number == king),
            )
            for number, seat in enumerate(view.seats)
        )
        top = view.pile[-_PILE_IN_SIGHT:]
        middle = (
            Spot("stock", tr("Stock"), (), view.stock_size, is_heap=True),
            Spot("pile", tr("Pile"), top, len(view.pile) - len(top), is_heap=True),
        )
        hand = (Group("", view.hand),) if view.hand else ()
        pressable = frozenset(["hand", "up", "down", "pile"])
        scene = Scene(view.seat, view.turn, seats, hand, middle, pressable)
        way = next(name for name, step in DIRECTIONS.items() if step == view.direction)
        can_turn = view.rules.powers.reverse or view.direction != 1
        return scene._replace(signs=self.signs(view.rules), direction=way if can_turn else "")

    def prompt(self, view: View, picked: Picked) -> str:
        first = view.legal_moves[0]
        if view.swapping:
            if first == READY:
                return tr("You have nothing to swap. Press Ready.")
            if len(picked) == 2:
                return tr("Press Swap, or choose other cards.")
            if len(picked) == 1:
                in_hand = picked[0].zone == "hand"
                return tr("Now choose a face-up card." if in_hand else "Now choose a hand card.")
            return tr("Choose a hand card and a face-up card to swap, or press Ready.")
        if first == PICKUP:
            return tr("None of your cards fits. Pick up the pile.")
        if first.kind == "flip":
            return tr("Turn over a face-down card, and hope.")
        if picked:
            plays = (move.cards for move in view.legal_moves if move.cards)
            rank = chosen(picked)[0].rank
            more = any(cards[0].rank == rank and len(cards) > len(picked) for cards in plays)
            return tr("Press Play, or add another of the same rank." if more else "Press Play.")
        if "fits" in self.kit.changed:
            if view.hand:
                return tr("Choose a card that fits.")
            return tr("Choose a face-up card that fits.")
        return self._what_fits(view)

    def _what_fits(self, view: View) -> str:
        rules, top = view.rules, to_answer(view.pile, view.rules)
        if top is None or top in rules.powers.reset:
            return tr("Choose any card." if view.hand else "Choose any face-up card.")
        way = -1 if top in rules.powers.lower else 1
        fit = fitting(self.kit.bare.rules, view.pile, rules)
        out_of_order = {each.rank for each in fit if way * (HEIGHT[each] - HEIGHT[top]) < 0}
        also = AnyOf(tuple(rank for rank in free_ranks(rules) if rank in out_of_order))
        templates = _FROM_THE_HAND if view.hand else _FROM_THE_TABLE
        asked = tr(templates[way, bool(also.ranks)], top=OfRank(top), also=also)
        if top == view.top:
            return asked
        return " ".join([tr("The {rank} is invisible.", rank=rank_name(view.pile[-1])), asked])

    def tap(self, view: View, picked: Picked, pick: Pick) -> Picked | Move:
        """The new selection, or a move to try. An illegal one is answered with its rule."""
        if pick in picked:
            return tuple(each for each in picked if each != pick)
        if pick.zone == "down":
            return flips(pick.number + 1)[-1]
        if pick.card is None:  # the pile
            return Move("play", chosen(picked)) if picked and not view.swapping else PICKUP
        if view.swapping:
            return (*(each for each in picked if each.zone != pick.zone), pick)
        alone = Move("play", (pick.card,))
        if alone not in view.legal_moves:
            return alone
        if pick.zone == "up" and view.hand:  # its twin from the other pack is in the hand
            return Move("play", (pick.card,) * (view.hand.count(pick.card) + 1))
        return (*(each for each in picked if each.card and each.card.rank == pick.card.rank), pick)

    def offers(self, view: View, picked: Picked, reader: Reader) -> list[Offer]:
        if view.swapping:
            if len(picked) < 2:
                return [Offer(tr("Ready"), READY)]
            hand_first = sorted(picked)  # "hand" sorts before "up"
            pair = tuple(pick.card for pick in hand_first if pick.card)
            label = tr("Swap {given} for {taken}", given=pair[:1], taken=pair[1:])
            return [Offer(label, Move("swap", pair))]
        found = []
        if cards := chosen(picked):
            found.append(Offer(tr("Play {cards}", cards=cards), Move("play", cards)))
        if PICKUP in view.legal_moves:
            label = tr("Pick up {cards}", cards=Counted(len(view.pile)))
            found.append(Offer(label, PICKUP, is_beside_cards=True))
        return found


class _Unaided(DwalaControls):
    """Any card can be chosen and picking up is always on offer, so no button is a clue."""

    def tap(self, view: View, picked: Picked, pick: Pick) -> Picked | Move:
        if view.swapping or pick in picked or pick.zone == "down":
            return super().tap(view, picked, pick)
        if pick.card is None:  # the pile, on which a stray tap must not count as an answer
            return super().tap(view, picked, pick) if picked else picked
        return (*(each for each in picked if each.card and each.card.rank == pick.card.rank), pick)

    def offers(self, view: View, picked: Picked, reader: Reader) -> list[Offer]:
        found = [offer for offer in super().offers(view, picked, reader) if offer.move != PICKUP]
        pick_up = Offer(tr("Pick up"), PICKUP, is_beside_cards=True)
        return found + [pick_up] * (bool(view.pile) and not view.swapping)


def _note(seat: Any, is_king: bool) -> str:
    if is_king:
        return tr("Dwala King")
    return "" if seat.hand_size or seat.up or seat.down_size else tr("Finished")
