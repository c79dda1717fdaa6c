"""Reading the `rules.toml` in a game's folder."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..engine import CardkitError, HouseRule, Invented, Power, Rule, Rulebook, at
from ..text import cache_by_language, translated
from .reading import read_file, read_toml

_NUMBER = re.compile("[a-z]{1,2}[0-9]+")


def _in_translation(table: Mapping[str, Any]) -> dict[str, Any]:
    """A text keeps its {fields}, which are filled in once the house rules are known."""
    found = dict(table)
    for key, value in table.items():
        if isinstance(value, dict):
            del found[key]  # reading has put a rule's number in lower case
            found[key.upper() if _NUMBER.fullmatch(key) else key] = _in_translation(value)
        elif isinstance(value, str) and key != "rule":  # a power's number in the book
            found[key] = translated(value)
    return found


@cache_by_language
def read_rulebook(home: Path) -> Rulebook:
    with at(str(path := home / "rules.toml")):
        try:
            return _book(_in_translation(read_toml(read_file(path))))
        except (KeyError, TypeError, AttributeError) as error:
            raise CardkitError(
                "{problem}. It needs a title, and a name and a gist under each [rules.NUMBER].",
                problem=repr(error),
            ) from None


def _book(data: dict[str, Any]) -> Rulebook:
    rules = {number: Rule(number, **rule) for number, rule in data["rules"].items()}
    house_rules = {key: HouseRule(key, **rule) for key, rule in data.get("house_rules", {}).items()}
    invented = {}
    for key, rule in data.get("invented", {}).items():
        powers = {name: Power(**power) for name, power in rule.pop("powers", {}).items()}
        invented[key] = Invented(key, **rule, powers=powers)
    return Rulebook(data["title"], data.get("about", ""), rules, house_rules, invented)
