"""What pressing a game's cards means, unless it has its own way."""

from collections import Counter
from copy import copy
from typing import Any

from ..engine import (
    NO_POWER,
    Card,
    CardkitError,
    Cards,
    Move,
    Part,
    Slot,
    View,
    Zone,
    holds,
    in_words,
)
from ..text import Message, Reader, Seat, label_of, tr, unknown
from .sample import Sample
from .scene import Offer, Pick, Picked, Scene, Sign, Spot
from .scenery import is_a_hand, notes_of, scene_of, spot_of


class Controls(Part):
    """Press the cards and slots of a move, then its button. For a rank, press a card of it."""

    _has_aids = True

    def in_a_lesson(self, aids: bool) -> "Controls":
        """Without `aids`, a game may offer wrong moves beside right ones, and label nothing."""
        controls = copy(self)
        vars(controls)["_has_aids"] = aids
        return controls

    def scene(self, view: View, reader: Reader) -> Scene:
        zones = self.kit.zones_for(len(view.points))
        pressable = frozenset(zone.name for zone in zones if self._is_pressable(view, zone))
        return scene_of(self.kit, view, reader, pressable)

    def spot(self, view: View, zone: Zone) -> Spot:
        """One place, as the usual scene has it."""
        return spot_of(self.kit, view, zone)

    def signs(self, rules: Any) -> dict[str, Sign]:
        """By rank. Under the usual powers no card wears one: those are for a pupil to learn."""
        book = self.kit.book
        if (powers := book.powers_in(rules)) == book.powers_in(self.kit.house_rules):
            return {}
        given = ((rank, power) for rank, power in powers.items() if power != NO_POWER)
        return {rank: Sign(power, book.powers[power].name) for rank, power in given}

    def _is_pressable(self, view: View, zone: Zone) -> bool:
        sight = self.kit.sight[zone.name]
        if is_a_hand(self.kit, zone.name) or zone.name == "stock":
            return True
        if zone.seat is None and sight == "top":
            return True
        if zone.slots and any(slot.zone == zone for m in view.legal_moves for slot in _slots(m)):
            return True
        if zone.seat not in (None, view.seat) or zone.name in ("out", "trick"):
            return False
        if zone.seat is None and sight == "everyone" and not self._has_aids:
            return True
        wanted = {card for move in view.legal_moves for card in move.named}
        return not wanted.isdisjoint(view.sees(zone.name, zone.seat))

    def own_prompt(self, view: View, reader: Reader) -> str:
        """In the game's words, if it has any."""
        if not isinstance(asked := self.kit.rules.prompt(view), str):
            return reader.spell(asked or "")
        fields = {"dealer": Seat(view.dealer), **notes_of(self.kit, view, view.seat)}
        fields |= {place: view.sees(place)[-1:] for place in self.kit.shared}
        try:
            return reader.say(asked, **fields)
        except KeyError as error:
            raise CardkitError(
                unknown(Message("field of a prompt"), error.args[0], fields)
            ) from None

    def prompt(self, view: View, picked: Picked) -> str:
        offers = self._on_offer(view, picked)
        if picked and offers:
            return tr("Press a button, or change your cards.")
        if picked:
            return tr("Choose another card to go with it.")
        if len(offers) == len(view.legal_moves):
            return tr("Press a button.")
        return tr("Choose a card, or press a button." if offers else "Choose a card.")

    def tap(self, view: View, picked: Picked, pick: Pick) -> Picked | Move:
        """The new selection, or a move to try. An illegal one is answered with its rule."""
        if pick in picked:
            return tuple(each for each in picked if each != pick)
        is_a_slot = pick.zone in self.kit.game.grids
        if pick.card is None and not is_a_slot:
            return self._press_heap(view, picked, pick.zone)
        if not (self._has_aids or is_a_slot):
            most = max((max(sizes) for sizes in self._sizes(view).values()), default=1)
            return (*picked, pick)[-most:]
        # One card too many takes the place of the first, or of the one from its own place.
        elsewhere = tuple(each for each in picked if each.zone != pick.zone)
        for selection in (*picked, pick), (*picked[1:], pick), (*elsewhere, pick), (pick,):
            if any(_lacking(move, selection) is not None for move in view.legal_moves):
                return selection
        if is_a_slot and (kinds := [move.kind for move in view.legal_moves if _slots(move)]):
            return Move(kinds[0], (), (pick.number,))
        # Cards from two places are meant together, as when one captures another.
        cards = _hand_first((*elsewhere, pick))
        return Move(self._usual_kind(view, pick.zone, len(cards)), cards)

    def _press_heap(self, view: View, picked: Picked, zone: str) -> Picked | Move:
        if zone == "stock":
            return Move("draw") if "draw" in self.kit.forms else picked
        if picked:
            offers = self._on_offer(view, picked)
            return offers[0] if len(offers) == 1 else picked
        kinds = [kind for kind in ("take", "discard") if kind in self.kit.forms]
        legal = [kind for kind in kinds if Move(kind) in view.legal_moves]
        return Move((legal or kinds)[0]) if legal or "take" in kinds else picked

    def _usual_kind(self, view: View, zone: str, cards: int) -> str:
        """Of the moves that use so many cards, some of them from this place."""
        there = {*view.sees(zone, view.seat if zone in self.kit.zones else None)}
        using = (move for move in view.legal_moves if not there.isdisjoint(move.cards))
        kinds = Counter(move.kind for move in using if len(move.cards) >= cards)
        plain = "play" if "play" in self.kit.forms else view.legal_moves[0].kind
        return kinds.most_common(1)[0][0] if kinds else plain

    def offers(self, view: View, picked: Picked, reader: Reader) -> list[Offer]:
        moves = self._on_offer(view, picked)
        labels = (label_of(in_words(move, self.kit.forms, reader.names)) for move in moves)
        is_beside = not (self._has_aids or picked) and bool(self._sizes(view))
        return [
            Offer(label, move, may_stand_out=len(moves) == 1, is_beside_cards=is_beside)
            for label, move in zip(labels, moves, strict=True)
        ]

    def _on_offer(self, view: View, picked: Picked) -> list[Move]:
        """The moves of what is chosen, and those that nothing within reach can stand for."""
        reach = self._within_reach(view)

        def is_on_offer(move: Move) -> bool:
            if named := move.named:
                needs_a_press = holds(reach, named)
            else:
                needs_a_press = any(card.rank in move.extras for card in reach)
            return not (needs_a_press or _slots(move)) or _lacking(move, picked) == 0

        legal = list(filter(is_on_offer, view.legal_moves))
        if self._has_aids:
            return legal
        if not (cards := _hand_first(picked)):
            is_beside_the_point = picked or self.kit.are_at_once(view.legal_moves)
            words = () if is_beside_the_point else Sample.of(self.kit).without_cards
            return list(dict.fromkeys([*words, *legal]))
        # Whatever is chosen gets the same buttons, right or wrong.
        sizes = self._sizes(view)
        tries = [Move(k, cards) for k in sizes if min(sizes[k]) <= len(cards) <= max(sizes[k])]
        others = [
            move for move in legal if move.extras or chosen(picked) != tuple(sorted(move.cards))
        ]
        return others if any(move.named for move in others) else tries + others

    def _sizes(self, view: View) -> dict[str, set[int]]:
        """How many cards go in each kind of move that a learner might try now."""
        kit, is_at_once = self.kit, self.kit.are_at_once(view.legal_moves)
        seen = Sample.of(kit).sizes.items()
        sizes = {kind: {*n} for kind, n in seen if (kind in kit.game.at_once) == is_at_once}
        for move in view.legal_moves:
            if move.cards and not move.extras:
                sizes.setdefault(move.kind, set()).add(len(move.cards))
        return sizes

    def _within_reach(self, view: View) -> Cards:
        """The cards that the viewer can press one by one: their own, and rows in the middle."""
        kit = self.kit
        return tuple(
            card
            for zone in kit.zones_for(len(view.points))
            if zone.seat in (None, view.seat) and self._is_pressable(view, zone)
            for card in (view.sees(zone.name, zone.seat) if kit.sight[zone.name] != "top" else ())
        )


def chosen(picked: Picked) -> Cards:
    return tuple(sorted(pick.card for pick in picked if pick.card))


def _hand_first(picked: Picked) -> Cards:
    in_order = sorted(picked, key=lambda pick: pick.zone != "hand")
    return tuple(pick.card for pick in in_order if pick.card)


def _slots(move: Move) -> list[Slot]:
    return [each for each in move.extras if isinstance(each, Slot)]


def _lacking(move: Move, picked: Picked) -> int | None:
    """How many more presses would make this move. None if these do not lead to it."""
    cards: list[Card | None] = [*move.named]
    slots = [(slot.zone.name, int(slot), slot.zone.seat) for slot in _slots(move)]
    if not (cards or slots):
        ranks = [pick.card and pick.card.rank for pick in picked]
        return 0 if len(ranks) == 1 and ranks[0] in move.extras else None
    for zone, card, number, seat in picked:
        if (zone, number, seat) in slots:
            slots.remove((zone, number, seat))
        elif card in cards:
            cards.remove(card)
        else:
            return None
    return len(cards) + len(slots)
