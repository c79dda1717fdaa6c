"""Carrying clues forward, as cards come and go: what each card of a hidden hand could be."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from operator import or_

from ..engine import EVERYONE, LOOK, ROUND, Card, Fact, Kit, State, Turn, View, Zone
from .probing import Clue, Seen, clues_in, taken_from

Could = frozenset[Card]
Hand = tuple[Could, ...]  # of those of its cards about which anything is known
_SPAN = 1000  # facts. One or two such spans are gone over, however long the game has been


def whereabouts(view: View) -> Mapping[Card, frozenset[int]]:
    """For each card that was last seen going out of sight, the zones in which it may be by now."""
    return view.recall(_trace, {})


def _trace(
    so_far: Mapping[Card, frozenset[int]], facts: list[Fact]
) -> Mapping[Card, frozenset[int]]:
    where = dict(so_far)
    for fact in facts:
        if fact.source is None or fact.target is None:
            continue
        source, target = fact.source.number, fact.target.number
        if fact.fields == ROUND:  # whole hands change places, and the trail is not worth following
            where.clear()
        elif fact.unseen:
            where |= {card: zones | {target} for card, zones in where.items() if source in zones}
        elif fact.target.audience != EVERYONE:
            where |= dict.fromkeys(fact.cards, frozenset([target]))
        else:
            for card in fact.cards:
                where.pop(card, None)
    return where


def could_be(kit: Kit, view: View) -> dict[int, Hand]:
    """By zone, for the cards that the seat cannot name."""
    zones = kit.zones_for(len(view.points))
    hands = tuple(z for z in zones if z.audience not in (0, EVERYONE) and not z.slots)
    state = State((), None, view.dealer, view.rules, (), (), None, view.match_so_far)
    first = max(0, view.facts_seen // _SPAN - 1) * _SPAN
    blank: tuple[int, Mapping[int, Hand]] = 0, {}
    _, found = view.recall(_Reasoning(kit.bare, state, hands, view.seat, first), blank)
    unnamed = {}
    for number, hand in found.items():
        zone = zones[number]
        for card in (known := view.knows(zone.name, zone.seat)):
            hand = _less(hand, frozenset([card]))
        if hand := hand[: view.size(zone.name, zone.seat) - len(known)]:
            unnamed[number] = hand
    return unnamed


@dataclass(frozen=True)
class _Reasoning:
    """A fold for `View.recall`, over how many facts there have been and each hidden hand."""

    kit: Kit
    state: State
    zones: tuple[Zone, ...]
    seat: int | None
    first: int

    def __call__(
        self, so_far: tuple[int, Mapping[int, Hand]], facts: list[Fact]
    ) -> tuple[int, Mapping[int, Hand]]:
        count, before = so_far
        hands = {z.number: before.get(z.number, ()) for z in self.zones if z.seat != self.seat}
        for number in range(max(0, self.first - count), len(facts)):
            fact = facts[number]
            if fact.source is None or fact.target is None:
                before = dict(hands)
                if isinstance(turn := fact.fields.get("turn"), Turn):
                    self._reason(
                        hands, fact.seat, turn, facts[number + 1 : number + 1 + turn.facts]
                    )
            elif fact.fields != LOOK:
                _follow(hands, before, fact)
        return count + len(facts), hands

    def _reason(self, hands: dict[int, Hand], mover: int, turn: Turn, facts: list[Fact]) -> None:
        if all(sum(len(c) == 1 for c in hand) >= turn.places[n] for n, hand in hands.items()):
            return  # there is nothing left to learn
        taken = {zone: taken_from(zone, facts) for zone in self.zones}
        state = self.state._replace(turn=int(mover), notes=turn.notes, points=turn.points)
        for clue in clues_in(self.kit, Seen(turn, state, tuple(taken.items()))):
            if (hand := hands.get(number := clue.zone.number)) is not None:
                gone = _named(taken[clue.zone] or ())
                for card in gone:
                    hand = _less(hand, card)
                hands[number] = _given(clue, hand, turn.places[number] - len(gone)) + gone


def _named(cards: Iterable[Card]) -> Hand:
    return tuple(frozenset([card]) for card in cards)


def _follow(hands: dict[int, Hand], before: Mapping[int, Hand], fact: Fact) -> None:
    assert fact.source and fact.target
    source, target, seen = fact.source.number, fact.target.number, _named(fact.cards)
    if fact.fields == ROUND:
        if target in hands:
            hands[target] = seen or before.get(source, ())
        return
    if source in hands:
        for card in seen:
            hands[source] = _less(hands[source], card)
        if fact.unseen:
            hands[source] = _widened(hands[source])[fact.unseen :]
    if target in hands:
        hands[target] += seen


def _widened(hand: Iterable[Could]) -> Hand:
    """Each takes in the narrower ones. Then whichever card goes, the narrowest may be dropped."""
    return tuple(accumulate(sorted(hand, key=len), or_))


def _less(hand: Hand, card: Could) -> Hand:
    """Without one card, which is one of these."""
    might = [each for each in hand if not each.isdisjoint(card)]
    return (*(each for each in hand if each.isdisjoint(card)), *_widened(might)[1:])


def _given(clue: Clue, hand: Hand, size: int) -> Hand:
    """A clue that cannot be true is passed over."""
    if clue.is_of_all:
        narrowed = (*(each & clue.cards for each in hand), *[clue.cards] * (size - len(hand)))
        return narrowed if all(narrowed) else hand
    if any(each <= clue.cards for each in hand):
        return hand
    could = clue.cards if len(hand) < size else clue.cards & frozenset().union(*hand)
    return (*_less(hand, clue.cards), could) if could else hand
