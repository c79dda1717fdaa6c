"""What a seat remembers of the cards that it cannot see."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from .cards import Card, Cards, joined, without
from .events import LOOK, ROUND, Fact
from .places import EVERYONE

T = TypeVar("T")
Order = tuple[Card | None, ...]  # of a place's first cards, with None for each that is not known


class Known(NamedTuple):
    """Both by zone."""

    cards: tuple[Cards, ...]  # seen to enter it and not to leave
    orders: Mapping[int, Order] = {}  # those of them that were seen where they lie


def remember(known: Known, seen: Iterable[Fact]) -> Known:
    now, before, orders = list(known.cards), known.cards, dict(known.orders)
    for fact in seen:
        cards, source, target = fact.cards, fact.source, fact.target
        if source is None or target is None:
            before = tuple(now)
        elif fact.fields == ROUND:
            now[target.number] = before[source.number] if fact.unseen else cards
            orders.pop(target.number, None)
        elif fact.fields == LOOK:
            if cards and fact.left:
                orders[source.number] = _looked_at(orders.get(source.number, ()), fact)
                cards = _named(orders[source.number])
            now[source.number] = joined(without(now[source.number], cards), cards)
        else:
            if orders or fact.entered:
                cards = _follow(orders, fact)
            if len(cards) < fact.unseen:  # any of those that we knew of may have gone
                now[source.number] = _named(orders.get(source.number, ()))
            elif source.audience != EVERYONE:
                now[source.number] = without(now[source.number], cards)
            if target.audience != EVERYONE:
                now[target.number] = joined(now[target.number], cards)
    return Known(tuple(now), orders)


def _named(order: Iterable[Card | None]) -> Cards:
    return tuple(filter(None, order))


def _padded(order: Order, length: int) -> list[Card | None]:
    return [*order, *[None] * (length - len(order))]


def _looked_at(order: Order, fact: Fact) -> Order:
    now = _padded(order, 1 + max(fact.left))
    for index, card in zip(fact.left, fact.cards, strict=True):
        now[index] = card
    return tuple(now)


def _follow(orders: dict[int, Order], fact: Fact) -> Cards:
    """Keep track of cards that move. Returns those that were seen, or known by where they lay."""
    assert fact.source and fact.target
    order = _padded(orders.pop(fact.source.number, ()), len(fact.left) + max(fact.left, default=0))
    lifted = [order.pop(index) for index in fact.left]
    if fact.left and any(order):  # after a shuffle or a deal, the order is lost
        orders[fact.source.number] = tuple(order)
    moved = _padded(fact.cards or tuple(lifted), fact.unseen)
    if not fact.entered and fact.target.slots:
        orders.pop(fact.target.number, None)
    for index, card in zip(fact.entered, moved, strict=False):
        order = _padded(orders.get(fact.target.number, ()), index)
        orders[fact.target.number] = (*order[:index], card, *order[index:])
    return _named(moved)


class Memory:
    """What a seat has seen. Few bots ever ask, so what follows is worked out only when one does."""

    def __init__(self, seen: Iterable[Fact] = ()) -> None:
        self.seen = list(seen)  # which may be added to, and nothing else
        self._latest: dict[object, tuple[int, Any]] = {}  # by fold: after so many facts, its result

    def recall(self, fold: Callable[[T, list[Fact]], T], blank: T, facts: int) -> T:
        """As it was after so many facts."""
        done, known = self._latest.get(fold, (0, blank))
        if done > facts:
            done, known = 0, blank
        if done < facts:
            self._latest[fold] = facts, (known := fold(known, self.seen[done:facts]))
        return known  # type: ignore[no-any-return]

    def cut_to(self, facts: int) -> "Memory":
        """A separate memory, of only so many facts."""
        other = Memory(self.seen[:facts])
        other._latest = {fold: last for fold, last in self._latest.items() if last[0] <= facts}
        return other

    def __copy__(self) -> "Memory":
        return self.cut_to(len(self.seen))
