"""A game's numbered rules. A refusal cites one, and a house rule rewrites some."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import shorten
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from ..text import Counted, Message, tr
from .cards import RANKS, AnyOf
from .errors import IllegalMove

F = TypeVar("F", bound=Callable[..., Any])
Rewrites = Mapping[str, Mapping[str, Any]]  # by rule number, the texts that stand in for its own
NO_POWER = "none"


def cites(*numbers: str) -> Callable[[F], F]:
    """Mark the method that carries these rules out. A subclass's docstring then replaces them."""

    def mark(method: F) -> F:
        vars(method)["cites"] = numbers
        return method

    return mark


class Refusal(NamedTuple):
    rule: str
    problem: Message


def refuse(rule: str, problem: str, /, **fields: object) -> Refusal:
    """For `why_not`: say what is wrong. The rule's own words will follow."""
    return Refusal(rule, Message(problem, **fields))


class Rule(NamedTuple):
    number: str
    name: str
    gist: str  # a clause that can follow a colon in a refusal
    tradition: str = ""  # what the folk account says
    ruling: str = ""  # what we decided where it is silent
    allows: Sequence[str] = ()  # kinds of move that need no other rule's leave
    house_rule: bool = False  # has one rewritten it?
    plain: str = ""  # the usual rule, for a beginner

    @property
    def in_plain_words(self) -> str:
        """As a learner is told it, wherever they meet it."""
        return self.plain or self.tradition or self.ruling

    @property
    def called(self) -> str:
        """Its name, or else how it begins."""
        clause = re.sub(r"^(?:(.{,24}):|(.{16,}?)[.:;,]) .*", r"\1\2", self.in_plain_words)
        return self.name or shorten(clause.rstrip("."), 44, placeholder="…")

    def rewritten(self, texts: Mapping[str, str]) -> "Rule":
        """Under a house rule. A learner is then told any ruling that it changes, too."""
        new: dict[str, Any] = {"house_rule": True, **texts}
        rule = self._replace(**new)
        said = rule.tradition, rule.ruling if rule.ruling != self.ruling else ""
        return rule._replace(plain=texts.get("plain") or " ".join(filter(None, said)))


class HouseRule(NamedTuple):
    """A switch."""

    key: str
    name: str
    when_changed: str
    changes: list[str]  # rule numbers
    rewrites: Rewrites

    @property
    def label(self) -> str:
        return f"{self.name} ({', '.join(self.changes) or self.when_changed.rstrip('.')})"


class Power(NamedTuple):
    """What a card can do. In its texts, `{card}` and `{Card}` stand for the ranks that have it."""

    name: str
    says: str
    gist: str = ""
    rule: str = ""  # the number that it has in the book
    ruling: str = ""


class Invented(NamedTuple):
    """A house rule that is more than a switch: a number, several, a choice, or ranks' powers."""

    key: str
    name: str
    about: str
    when_changed: str = ""
    rewrites: Rewrites = MappingProxyType({})  # with `fields` to fill in
    least: int = 0
    most: int = 0
    parts: Mapping[str, str] = {}  # of several numbers: each one's field, and its name
    powers: Mapping[str, Power] = {}
    cases: Mapping[str, Rewrites] = {}  # rewrites that only some choices of powers call for
    choices: Sequence[Any] = ()  # in place of a range of numbers

    @property
    def allowed(self) -> Any:
        return self.choices or range(self.least, self.most + 1)

    def fields(self, value: Any) -> dict[str, object]:
        if self.parts:
            return dict(zip(self.parts, value, strict=True))
        if self.choices:
            return {"value": Message(value) if isinstance(value, str) else value}
        return {"number": value, "count": Counted(value)}


class Rulebook(NamedTuple):
    title: str
    about: str
    rules: dict[str, Rule]
    house_rules: dict[str, HouseRule]
    invented: Mapping[str, Invented] = {}

    @property
    def powers(self) -> Mapping[str, Power]:
        """Those that a rank can be given."""
        return next((each.powers for each in self.invented.values() if each.powers), {})

    def powers_in(self, house_rules: Any) -> Mapping[str, str]:
        """By rank, the key of its power."""
        keys = (each.key for each in self.invented.values() if each.powers)
        return next((getattr(house_rules, key) for key in keys), dict.fromkeys(RANKS, NO_POWER))

    def under(self, house_rules: Any) -> "Rulebook":
        """With the texts that these house rules rewrite."""
        rules = dict(self.rules)
        for house, fields in self._changed(house_rules):
            for number, texts in house.rewrites.items():
                filled = {key: tr(text, **fields) for key, text in texts.items()}
                rules[number] = rules[number].rewritten(filled)
        return self._replace(rules=rules)

    def changes(self, house_rules: Any) -> list[str]:
        """How these house rules differ from the usual ones, in sentences."""
        now, usual = self.powers_in(house_rules), self.powers_in(type(house_rules)())
        given = [rank for rank in now if now[rank] != usual[rank]]
        powers = [
            about_ranks(power.says, ranks)
            for key, power in self.powers.items()
            if (ranks := [rank for rank in given if now[rank] == key])
        ]
        others = self._changed(house_rules)
        return powers + [tr(house.when_changed, **fields) for house, fields in others]

    def _changed(self, rules: Any) -> list[tuple[HouseRule | Invented, dict[str, object]]]:
        """Each with the fields for its texts. A switch comes last, and so has the last word."""
        usual = type(rules)()
        changed = {key: now for key, now in rules._asdict().items() if now != getattr(usual, key)}
        numbers = (each for each in self.invented.values() if not each.powers)
        return [
            *((each, each.fields(changed[each.key])) for each in numbers if each.key in changed),
            *((each, {}) for each in self.house_rules.values() if each.key in changed),
        ]

    def cite(self, refusal: Refusal) -> IllegalMove:
        problem, gist = refusal.problem, self.rules[refusal.rule].gist
        return IllegalMove("{problem}: {gist}.", refusal.rule, problem=problem, gist=gist)


def about_ranks(template: str, ranks: Iterable[str]) -> str:
    return tr(template, card=AnyOf(tuple(ranks)), Card=AnyOf(tuple(ranks), capital=True))
