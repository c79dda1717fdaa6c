"""Which rules come up in a whole game, so that each can be explained the first time it does."""

import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

from ..engine.events import Event
from ..engine.history import History
from ..engine.resources import folder
from ..games import open_position
from .goals import Story, read_goal


class Coach:
    def __init__(
        self, game: str, rules: Mapping[str, Any] | None = None, variant: str = ""
    ) -> None:
        plan = tomllib.loads((folder("seeds") / game / "coach.toml").read_text(encoding="utf-8"))
        start = {"game": game, **plan["deal"], "rules": rules, "variant": variant}
        self.first_deal = deal = open_position(start)
        self.rules = deal.kit.book_under(deal.rules).rules
        self._cues = {rule: read_goal(cue, deal) for rule, cue in plan["cues"].items()}
        self.met: list[str] = list(plan["at_start"])
        self.meet(rule for rule in self.rules if rule not in deal.kit.book.rules)  # invented ones
        self.explained = 0  # how many of those the learner has read

    @property
    def waiting(self) -> str | None:
        """The next rule to explain."""
        return next(iter(self.met[self.explained :]), None)

    def meet(self, rules: Iterable[str | None]) -> None:
        self.met = list(dict.fromkeys([*self.met, *filter(None, rules)]))

    def watch(self, game: History, events: list[Event]) -> None:
        """Take note of a move that has just been made."""
        self.meet(event.rule for event in events)
        self.meet(rule for rule, cue in self._cues.items() if cue.met(Story(game, events)))
