"""How a game looks on a table and what pressing its cards means, unless it has its own way."""

from collections import Counter
from typing import Any

from ..engine import NO_POWER, Cards, Move, Part, View, Zone, holds, in_words, place_name
from ..text import Reader, Seat, capitalised, tr
from .scene import Group, Holdings, Offer, Pick, Picked, Scene, Sign, Spot


class Controls(Part):
    """Press the cards of a move, then its button. A move that names a rank takes a card of it."""

    def in_a_lesson(self, aids: bool) -> "Controls":
        """Without `aids`, a game may offer wrong moves beside right ones, and label nothing."""
        return self

    def scene(self, view: View, reader: Reader) -> Scene:
        kit, zones = self.kit, self.kit.zones_for(len(view.points))
        on_table = [
            zone for zone in zones if not self._is_hand(zone.name) and self._is_drawn(view, zone)
        ]
        seats = tuple(
            Holdings(
                view.size("hand", seat) if self._is_hand("hand") else 0,
                tuple(self.spot(view, zone) for zone in on_table if zone.seat == seat),
                tr("Points: {points}", points=points) if any(view.points) else "",
                view.sees("hand", seat) if self._is_hand("hand") else (),
            )
            for seat, points in enumerate(view.points)
        )
        hand = tuple(sorted(view.hand, key=kit.order)) if self._is_hand("hand") else ()
        notes = ((name, getattr(view, name)) for name in kit.notes)
        return Scene(
            view.seat,
            view.turn,
            seats,
            (Group("", hand),) if hand else (),
            tuple(self.spot(view, zone) for zone in on_table if zone.seat is None),
            frozenset(zone.name for zone in zones if self._is_pressable(view, zone)),
            notes=tuple(
                _label(name) + ("" if value is True else f": {reader.spell(value)}")
                for name, value in notes
                if value or isinstance(value, Seat)
            ),
        )

    def signs(self, rules: Any) -> dict[str, Sign]:
        """By rank. Under the usual powers no card wears one: those are for a pupil to learn."""
        book = self.kit.book
        if (powers := book.powers_in(rules)) == book.powers_in(self.kit.house_rules):
            return {}
        given = ((rank, power) for rank, power in powers.items() if power != NO_POWER)
        return {rank: Sign(power, book.powers[power].name) for rank, power in given}

    def _is_hand(self, place: str) -> bool:
        """A hand that its owner cannot look at is just a heap."""
        kit = self.kit
        return place == "hand" and place in kit.zones and kit.sight[place] in ("owner", "everyone")

    def _is_drawn(self, view: View, zone: Zone) -> bool:
        if zone.name == "stock":
            return "stock" in self.kit.game.places or view.stock_size > 0
        return zone.name != "out"

    def _is_pressable(self, view: View, zone: Zone) -> bool:
        is_pile = zone.seat is None and self.kit.sight[zone.name] == "top"
        if self._is_hand(zone.name) or zone.name == "stock" or is_pile:
            return True
        wanted = {card for move in view.legal_moves for card in move.named}
        in_reach = zone.seat in (None, view.seat) and zone.name != "out"
        return in_reach and not wanted.isdisjoint(view.sees(zone.name, zone.seat))

    def spot(self, view: View, zone: Zone) -> Spot:
        sight, size = self.kit.sight[zone.name], view.size(zone.name, zone.seat)
        cards = view.sees(zone.name, zone.seat)[-1 if sight == "top" else 0 :]
        cards = tuple(sorted(cards, key=self.kit.order)) if zone.is_sorted else cards
        is_heap = sight == "top" or not zone.audience or not cards
        return Spot(
            zone.name, capitalised(place_name(zone.name)), cards, size - len(cards), is_heap
        )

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
        if pick.card is None:
            return self._press_heap(view, picked, pick.zone)
        for selection in (*picked, pick), (pick,):
            if any(_leads_to(move, chosen(selection)) for move in view.legal_moves):
                return selection
        # Cards from two places are meant together, as when one captures another.
        together = sorted((*(p for p in picked if p.zone != pick.zone), pick), key=_hand_first)
        cards = tuple(each.card for each in together if each.card)
        return Move(self._usual_kind(view, pick.zone, len(cards)), cards)

    def _press_heap(self, view: View, picked: Picked, zone: str) -> Picked | Move:
        if zone == "stock":
            return Move("draw") if "draw" in self.kit.forms else picked
        if picked:
            offers = self._on_offer(view, picked)
            return offers[0] if len(offers) == 1 else picked
        return Move("take") if "take" in self.kit.forms else picked

    def _usual_kind(self, view: View, zone: str, cards: int) -> str:
        """Of the moves that use so many cards, some of them from this place."""
        there = {*view.sees(zone, view.seat if zone in self.kit.zones else None)}
        using = (move for move in view.legal_moves if not there.isdisjoint(move.cards))
        kinds = Counter(move.kind for move in using if len(move.cards) >= cards)
        plain = "play" if "play" in self.kit.forms else view.legal_moves[0].kind
        return kinds.most_common(1)[0][0] if kinds else plain

    def offers(self, view: View, picked: Picked, reader: Reader) -> list[Offer]:
        moves = self._on_offer(view, picked)
        labels = (in_words(move, self.kit.forms, reader.names) for move in moves)
        labelled = zip(map(_label, labels), moves, strict=True)
        return [Offer(label, move, may_stand_out=len(moves) == 1) for label, move in labelled]

    def _on_offer(self, view: View, picked: Picked) -> list[Move]:
        """The moves of the chosen cards, and those that no card within reach can stand for."""
        cards, reach = chosen(picked), self._within_reach(view)

        def is_on_offer(move: Move) -> bool:
            named = move.named
            if not (holds(reach, named) if named else any(c.rank in move.extras for c in reach)):
                return True
            return _leads_to(move, cards) and len(named) in (0, len(cards))

        return list(filter(is_on_offer, view.legal_moves))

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


def _hand_first(pick: Pick) -> bool:
    return pick.zone != "hand"


def _leads_to(move: Move, cards: Cards) -> bool:
    if named := move.named:
        return holds(named, cards)
    return len(cards) == 1 and cards[0].rank in move.extras


def _label(name: str) -> str:
    return capitalised(name).replace("_", " ")
