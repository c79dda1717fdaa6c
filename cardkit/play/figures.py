"""What there is to count in a game: odds, events and the cards of a starting hand."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from ..engine import CardkitError, Cards, Part
from ..text import Message, tr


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
        raise CardkitError(
            "{game} has no odds of a deal. Give a game in play.", game=self.kit.book.title
        )

    def is_lucky(self, view: Any) -> bool:
        """Is this hand, just dealt, one of those that `deal_odds` counts?"""
        return False


def _worded(text: Message | str) -> str:
    """These values outlive a page and its language, so they are worded when they are read."""
    return str(Message(text) if isinstance(text, str) else text)
