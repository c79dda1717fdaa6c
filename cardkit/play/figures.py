"""What there is to count in a game: odds, events and the cards of a starting hand."""

from collections.abc import Callable, Mapping
from functools import cached_property
from math import comb
from random import Random
from typing import Any, ClassVar, NamedTuple

from ..engine import JOKER, PLAIN_TELLINGS, AnyOf, Card, Cards, Memory, Part, choose, shuffled
from ..text import Counted, Message, tr
from .deal import Deal

_DEALS = 2000  # for an estimate
_MOVES = 150  # of a game, to see what happens in it


class Chance(NamedTuple):
    """A probability: so many of the equally likely cases, and how they were counted."""

    question: str
    ways: int
    out_of: int
    counting: str = ""
    cards: Cards = ()  # the unseen copies that would do
    is_exact: bool = True


class Countable(NamedTuple):
    """Kinds of event that an experiment counts as one thing."""

    called: Message | str  # in the plural
    kinds: tuple[str, ...]

    @property
    def name(self) -> str:
        return _worded(self.called)


class HandCount(NamedTuple):
    """Something to count in a starting hand, given the house rules."""

    called: Message | str  # in the plural
    found_in: Callable[[Cards, Any], int]

    @property
    def name(self) -> str:
        return _worded(self.called)


class Figures(Part):
    events: ClassVar[Mapping[str, Countable]] = {}  # for those that have a better name
    hand_counts: ClassVar[Mapping[str, HandCount]] = {}  # besides its cards of some ranks

    @cached_property
    def countable(self) -> Mapping[str, Countable]:
        plain = (kind for kind in self.kit.tellings if kind not in self.events)
        named = {k: Countable(Message("“{kind}” events", kind=k), (k,)) for k in plain}
        return {**self.events, **named}

    @cached_property
    def never_told(self) -> set[str]:
        """Of the kinds of event that suit any game, those that a few games of this one lack."""
        kinds, kit = PLAIN_TELLINGS.keys() - self.events.keys(), self.kit
        for seed in range(3):
            game, rng = Deal(kit.bare, {"players": kit.players[-1], "seed": seed}), Random(seed)
            while game.turn is not None and len(game.steps) < _MOVES:
                game.play(choose(game.legal, rng))
            kinds -= {e.kind for step in range(len(game.steps)) for e in game.all_events(step)}
        return kinds - kit.game.sentences.keys()

    def odds(self, view: Any) -> list[Chance]:
        unseen, chances = view.unseen, []
        for question, test in self.kit.rules.odds(view).items() if unseen else ():
            cards = tuple(filter(test, unseen))
            counting = tr(
                "It could be any card that you cannot place. Of those, {ways} would do.",
                ways=len(cards),
            )
            chances.append(Chance(question, len(cards), len(unseen), counting, cards))
        return chances

    def deal_odds(self, players: int, rules: Any) -> Chance:
        """Of getting the highest rank. Exact, if a hand is always the same places in the pack."""
        kit, pack, best = self.kit, self.kit.pack(players, rules), self._best(players, rules).rank
        wanted = AnyOf((best,))
        question = tr("Are you dealt {card}?", card=wanted)
        orders = [sorted(pack, key=kit.order), sorted(pack, key=kit.order, reverse=True)]
        orders += [list(shuffled(pack, Random(seed))) for seed in range(200)]
        dealt = [(order, self._hand_from(order, players, rules)) for order in orders]
        places = [n for n in range(len(pack)) if all(order[n] in hand for order, hand in dealt)]
        if not (size := len(places)) or any(len(hand) != size for _, hand in dealt):
            counting = tr("This is an estimate, from {count:,} deals.", count=_DEALS)
            lucky = self._deals_with(best, players, rules)
            return Chance(question, lucky, _DEALS, counting, is_exact=False)
        others = sum(card.rank != best for card in pack)
        hands, without_one = comb(len(pack), size), comb(others, size)
        counting = tr(
            "There are {hands:,} hands of {size}, and {without:,} of them lack {card}.",
            hands=hands,
            size=Counted(size),
            without=without_one,
            card=wanted,
        )
        return Chance(question, hands - without_one, hands, counting)

    def _deals_with(self, rank: str, players: int, rules: Any) -> int:
        """In any of the first seat's places."""
        rng, lucky = Random(1), 0
        for _ in range(_DEALS):
            places = self.kit.bare.deal(players, 0, rules, rng).every_place
            lucky += any(card.rank == rank for p in places if p.zone.seat == 0 for card in p)
        return lucky

    def _hand_from(self, pack: list[Card], players: int, rules: Any) -> Cards:
        table = self.kit.empty_table(players, 0, rules)
        table.stock.lay_out(pack)
        self.kit.rules.deal(table)
        return self.kit.view(table, 0, Memory()).hand

    def _best(self, players: int, rules: Any) -> Card:
        return max((c for c in self.kit.pack(players, rules) if c != JOKER), key=self.kit.order)

    def is_lucky(self, view: Any) -> bool:
        """Is this hand, just dealt, one of those that `deal_odds` counts?"""
        return self._best(len(view.points), view.rules).rank in {card.rank for card in view.hand}


def _worded(text: Message | str) -> str:
    """These values outlive a page and its language, so they are worded when they are read."""
    return str(Message(text) if isinstance(text, str) else text)
