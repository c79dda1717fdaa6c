"""How Dwala looks on a table, and what pressing its cards means."""

from typing import Any

from ...engine.cards import Cards, how_many, rank_name, show
from ...engine.controls import Controls, chosen
from ...engine.moves import Move
from ...engine.scene import Group, Holdings, Offer, Pick, Picked, Scene, Spot
from ...engine.views import View
from ...engine.wording import ONLOOKER, AnyOf, OfRank, Reader
from .moves import DIRECTIONS, HEIGHT, PICKUP, READY, fitting, flips
from .powers import free_ranks, to_answer

_PILE_IN_SIGHT = 4
_ASKED = {  # by the way to go, and whether other ranks fit too
    (1, False): "Choose a {card} that equals or beats {top}.",
    (1, True): "Choose a {card} that equals or beats {top}, or play {also}.",
    (-1, False): "Go lower: choose a {card} no higher than {top}.",
    (-1, True): "Go lower: choose a {card} no higher than {top}, or play {also}.",
}


class DwalaControls(Controls):
    def in_a_lesson(self, aids: bool) -> Controls:
        return self if aids else _Unaided(self.kit)

    def scene(self, view: View, reader: Reader) -> Scene:
        king = view.outcome.loser if view.outcome else None
        seats = tuple(
            Holdings(
                seat.hand_size,
                (Spot("up", "On the table", seat.up, seat.down_size, under="down"),),
                _note(seat, number == king),
            )
            for number, seat in enumerate(view.seats)
        )
        top = view.pile[-_PILE_IN_SIGHT:]
        middle = (
            Spot("stock", "Stock", (), view.stock_size, is_heap=True),
            Spot("pile", "Pile", top, len(view.pile) - len(top), is_heap=True),
        )
        hand = (Group("", view.hand),) if view.hand else ()
        pressable = frozenset(["hand", "up", "down", "pile"])
        scene = Scene(view.seat, view.turn, seats, hand, middle, pressable)
        way = next(name for name, step in DIRECTIONS.items() if step == view.direction)
        can_turn = view.rules.powers.reverse or view.direction != 1
        return scene._replace(signs=self.kit.signs(view.rules), direction=way if can_turn else "")

    def prompt(self, view: View, picked: Picked) -> str:
        first = view.legal_moves[0]
        if view.swapping:
            if first == READY:
                return "You have nothing to swap. Press Ready."
            if len(picked) == 2:
                return "Press Swap, or choose other cards."
            if len(picked) == 1:
                return f"Now choose a {'face-up' if picked[0].zone == 'hand' else 'hand'} card."
            return "Choose a hand card and a face-up card to swap, or press Ready."
        if first == PICKUP:
            return "None of your cards fits. Pick up the pile."
        if first.kind == "flip":
            return "Turn over a face-down card, and hope."
        if picked:
            more = any(len(move.cards) > len(picked) for move in _of_rank(view, chosen(picked)))
            return "Press Play, or add another of the same rank." if more else "Press Play."
        card = "card" if view.hand else "face-up card"
        if "fits" in self.kit.changed:
            return f"Choose a {card} that fits."
        return self._what_fits(view, card)

    def _what_fits(self, view: View, card: str) -> str:
        rules, top = view.rules, to_answer(view.pile, view.rules)
        if top is None or top in rules.powers.reset:
            return f"Choose any {card}."
        way = -1 if top in rules.powers.lower else 1
        fit = fitting(self.kit.rules, view.pile, rules)
        out_of_order = {each.rank for each in fit if way * (HEIGHT[each] - HEIGHT[top]) < 0}
        also = AnyOf(tuple(rank for rank in free_ranks(rules) if rank in out_of_order))
        asked = _ASKED[way, bool(also.ranks)]
        hint = f"The {rank_name(view.pile[-1])} is invisible. " * (top != view.top)
        return hint + ONLOOKER.say(asked, card=card, top=OfRank(top), also=also)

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
                return [Offer("Ready", READY)]
            pair = tuple(
                pick.card for pick in sorted(picked) if pick.card
            )  # "hand" sorts before "up"
            return [Offer(f"Swap {show(pair[:1])} for {show(pair[1:])}", Move("swap", pair))]
        found = []
        if cards := chosen(picked):
            found.append(Offer(f"Play {show(cards)}", Move("play", cards)))
        if PICKUP in view.legal_moves:
            found.append(Offer(f"Pick up {how_many(len(view.pile))}", PICKUP))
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
        return found + [Offer("Pick up", PICKUP)] * (bool(view.pile) and not view.swapping)


def _note(seat: Any, is_king: bool) -> str:
    if is_king:
        return "Dwala King"
    return "" if seat.hand_size or seat.up or seat.down_size else "Finished"


def _of_rank(view: View, chosen: Cards) -> list[Move]:
    return [
        move for move in view.legal_moves if move.cards and move.cards[0].rank == chosen[0].rank
    ]
