"""A game's numbered rules. Those of the built-in games are in `seeds/<game>/rules.toml`."""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from .errors import IllegalMove
from .resources import folder
from .wording import Message

F = TypeVar("F", bound=Callable[..., Any])


def cites(*numbers: str) -> Callable[[F], F]:
    """Mark the method that carries these rules out. Overriding it rewrites them in the book."""

    def mark(method: F) -> F:
        vars(method)["cites"] = numbers
        return method

    return mark


class Rule(NamedTuple):
    number: str
    name: str
    gist: str  # a clause that can follow a colon in a refusal
    tradition: str = ""  # what the folk account says
    ruling: str = ""  # what we decided where it is silent
    allows: Sequence[str] = ()  # kinds of move that need no other rule's leave
    house_rule: bool = False  # has one rewritten it?


class HouseRule(NamedTuple):
    key: str
    name: str
    when_changed: str
    changes: list[str]  # rule numbers
    rewrites: dict[str, dict[str, Any]]  # by rule number, the texts that then stand in for its own

    @property
    def label(self) -> str:
        return f"{self.name} ({', '.join(self.changes) or self.when_changed.rstrip('.')})"


class Rulebook(NamedTuple):
    title: str
    about: str
    rules: dict[str, Rule]
    house_rules: dict[str, HouseRule]

    def under(self, flags: Any) -> "Rulebook":
        """The book as it reads with these house rules."""
        rules, defaults = dict(self.rules), type(flags)()
        for key, house in self.house_rules.items():
            if getattr(flags, key) != getattr(defaults, key):
                for number, texts in house.rewrites.items():
                    rules[number] = rules[number]._replace(house_rule=True, **texts)
        return self._replace(rules=rules)

    def refuse(self, number: str, what: str, /, **fields: object) -> IllegalMove:
        """A refusal that says what is wrong, and then the rule."""
        problem, gist = Message(what, **fields), self.rules[number].gist
        return IllegalMove(Message("{problem}: {gist}.", problem=problem, gist=gist), number)


@cache
def rulebook(game: str) -> Rulebook:
    data = tomllib.loads((folder("seeds") / game / "rules.toml").read_text(encoding="utf-8"))
    rules = {number: Rule(number, **rule) for number, rule in data["rules"].items()}
    house_rules = {key: HouseRule(key, **rule) for key, rule in data["house_rules"].items()}
    return Rulebook(data["title"], data["about"], rules, house_rules)
