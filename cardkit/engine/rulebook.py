"""A game's numbered rules. Those of the built-in games are in `seeds/<game>/rules.toml`."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from .errors import IllegalMove
from .invented import Invented, Power, Rewrites
from .language import cache_by_language, translated
from .resources import folder
from .wording import ONLOOKER, Message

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
    plain: str = ""  # the usual rule, for a beginner

    @property
    def in_plain_words(self) -> str:
        """As a learner is told it, wherever they meet it."""
        return self.plain or self.tradition or self.ruling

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


class Rulebook(NamedTuple):
    title: str
    about: str
    rules: dict[str, Rule]
    house_rules: dict[str, HouseRule]
    invented: Mapping[str, Invented] = {}

    @property
    def powers(self) -> Mapping[str, Power]:
        """Those that a rank can be given."""
        return self.invented["powers"].powers if "powers" in self.invented else {}

    def under(self, house_rules: Any) -> "Rulebook":
        """With the texts that these house rules rewrite. `Kit.book_under` has the whole story."""
        rules = dict(self.rules)
        for house, fields in self._changed(house_rules):
            for number, texts in house.rewrites.items():
                filled = {key: _fill(text, fields) for key, text in texts.items()}
                rules[number] = rules[number].rewritten(filled)
        return self._replace(rules=rules)

    def changes(self, house_rules: Any) -> list[str]:
        return [_fill(house.when_changed, fields) for house, fields in self._changed(house_rules)]

    def _changed(self, rules: Any) -> list[tuple[HouseRule | Invented, dict[str, object]]]:
        """Each with the fields for its texts. A switch comes last, and so has the last word."""
        usual = type(rules)()
        changed = {key: now for key, now in rules._asdict().items() if now != getattr(usual, key)}
        numbers = (each for each in self.invented.values() if not each.powers)
        return [
            *((each, each.fields(changed[each.key])) for each in numbers if each.key in changed),
            *((each, {}) for each in self.house_rules.values() if each.key in changed),
        ]

    def refuse(self, number: str, what: str, /, **fields: object) -> IllegalMove:
        """A refusal that says what is wrong, and then the rule."""
        problem, gist = Message(what, **fields), self.rules[number].gist
        return IllegalMove(Message("{problem}: {gist}.", problem=problem, gist=gist), number)


def _fill(text: str, fields: Mapping[str, object]) -> str:
    return ONLOOKER.spell(Message(text, **fields))


def _in_translation(table: Mapping[str, Any]) -> dict[str, Any]:
    """A text keeps its {fields}, which are filled in once the house rules are known."""
    found = dict(table)
    for key, value in table.items():
        if isinstance(value, dict):
            found[key] = _in_translation(value)
        elif isinstance(value, str) and key != "rule":  # a power's number in the book
            found[key] = translated(value)
    return found


@cache_by_language
def rulebook(game: str) -> Rulebook:
    text = (folder("seeds") / game / "rules.toml").read_text(encoding="utf-8")
    data = _in_translation(tomllib.loads(text))
    rules = {number: Rule(number, **rule) for number, rule in data["rules"].items()}
    house_rules = {key: HouseRule(key, **rule) for key, rule in data["house_rules"].items()}
    invented = {}
    for key, rule in data["invented"].items():
        powers = {name: Power(**power) for name, power in rule.pop("powers", {}).items()}
        invented[key] = Invented(key, **rule, powers=powers)
    return Rulebook(data["title"], data["about"], rules, house_rules, invented)
