"""What a move that all saw says about hidden hands. The game's own rules are asked.

The table is set up as everyone saw it, and cards are tried in a hidden hand. If the move would
not have been allowed with a card, or would have taken that card, then the hand did not hold it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import cycle, islice
from typing import Any, NamedTuple

from ..engine import Card, Cards, Fact, Kit, Position, State, Turn, Zone, without

_AT_A_TIME = 6  # cards tried together, at least. Far more than a real hand could stall a rule


class Clue(NamedTuple):
    """About a hand just before a move, leaving aside the cards that the move took from it."""

    zone: Zone
    cards: frozenset[Card]
    is_of_all: bool  # was every card one of these, or at least one?


class Seen(NamedTuple):
    """A move as one seat saw it."""

    turn: Turn
    state: State  # with no cards
    taken: tuple[tuple[Zone, Cards | None], ...]  # from each hand, or None if they were not seen


def taken_from(hand: Zone, facts: Iterable[Fact]) -> Cards | None:
    """Only until a card arrives, as that one may be the next to leave."""
    cards: Cards = ()
    for fact in facts:
        if fact.target and fact.target.number == hand.number:
            break
        if fact.source and fact.source.number == hand.number:
            if fact.unseen:
                return cards or None
            cards += fact.cards
    return cards


@lru_cache(maxsize=2048)
def clues_in(kit: Kit, seen: Seen) -> list[Clue]:
    probe = _Probe(kit, seen)
    try:
        return [*probe.of_the_movers(), *probe.of_the_others()]
    except Exception:  # a rule may count on what is true of every real table
        return []


class _Probe:
    def __init__(self, kit: Kit, seen: Seen) -> None:
        self._kit, self._move, self._mover = kit, seen.turn.move, seen.state.turn
        self._pack = tuple(dict.fromkeys(kit.pack(len(seen.state.points), seen.state.rules)))
        self._taken = {zone: cards for zone, cards in seen.taken if cards is not None}
        places, filler = list(seen.turn.places), self._pack[0]
        self._others = {z: places[z.number] - len(cards) for z, cards in self._taken.items()}
        for number, place in enumerate(places):
            is_hidden = isinstance(place, int)
            some: Iterable[Any] = islice(cycle(self._pack), place) if is_hidden else place
            places[number] = tuple(card or filler for card in some)
        for zone, cards in self._taken.items():
            rest = islice(cycle(self._pack), self._others[zone])
            places[zone.number] = tuple(sorted([*cards, *rest]))
        self._state = seen.state._replace(cards=tuple(places))

    def _hands(self, are_the_movers: bool) -> list[Zone]:
        held = (zone for zone, count in self._others.items() if count > 0)
        return [zone for zone in held if (zone.seat == self._mover) == are_the_movers]

    def _put(self, table: Position, hand: Zone, cards: Iterable[Card]) -> None:
        table.every_place[hand.number].lay_out(sorted([*self._taken[hand], *cards]))

    def _in_lots(self, size: int) -> Iterator[Cards]:
        return (self._pack[first:][:size] for first in range(0, len(self._pack), size))

    def of_the_movers(self) -> Iterator[Clue]:
        for hand in self._hands(are_the_movers=True):
            yield from self._of_a_movers(hand)

    def _allows(self, table: Position, hand: Zone, cards: Iterable[Card]) -> bool:
        self._put(table, hand, cards)
        try:
            return self._move in self._kit.legal_moves(table)
        except (LookupError, ValueError):
            return False

    def _of_a_movers(self, hand: Zone) -> Iterator[Clue]:
        allows = partial(self._allows, self._kit.thaw(self._state), hand)
        size = self._others[hand]
        if all(map(allows, self._in_lots(size))):
            return
        bad = [card for card in self._pack if not allows([card])]
        good = without(self._pack, bad)
        if not (bad and good and allows(good[:size])):
            return
        # Now in hands of the real size. One card among good ones may forbid the move, as when it
        # could have followed suit. Or one good card may be enough, as when asking for its rank.
        forbid = [card for card in bad if not allows([*good[: size - 1], card])]
        if allows(bad[:size]) or allows(bad[-size:]):
            return
        if forbid:
            yield Clue(hand, frozenset(self._pack) - {*forbid}, is_of_all=True)
        else:
            yield Clue(hand, frozenset(good), is_of_all=False)

    def of_the_others(self) -> Iterator[Clue]:
        hands = self._hands(are_the_movers=False)
        size = max([_AT_A_TIME, *map(self._others.__getitem__, hands)])
        suspects: dict[Zone, list[Card]] = {hand: [] for hand in hands}
        for lot in self._in_lots(size) if hands else ():
            for hand, cards in self._also_taken(hands, lot).items():
                suspects[hand] += cards
        for hand, suspected in suspects.items():
            gone = {card for card in suspected if self._also_taken([hand], [card])[hand]}
            if gone and (kept := frozenset(self._pack) - gone):
                yield Clue(hand, kept, is_of_all=True)

    def _also_taken(self, hands: list[Zone], cards: Sequence[Card]) -> dict[Zone, Cards]:
        """Those of these cards that the move would have taken too, had each hand held them."""
        table = self._kit.thaw(self._state)
        for hand in hands:
            self._put(table, hand, cards)
        self._kit.do(table, self._move)
        found = {hand: taken_from(hand, table.facts) or () for hand in hands}
        return {
            hand: () if without(self._taken[hand], gone) else without(gone, self._taken[hand])
            for hand, gone in found.items()
        }
