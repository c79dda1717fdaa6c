"""Reading the `rules.toml` in a game's folder."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..engine import HouseRule, Invented, Power, Rule, Rulebook
from ..text import cache_by_language, translated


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
def read_rulebook(home: Path) -> Rulebook:
    data = _in_translation(tomllib.loads((home / "rules.toml").read_text(encoding="utf-8")))
    rules = {number: Rule(number, **rule) for number, rule in data["rules"].items()}
    house_rules = {key: HouseRule(key, **rule) for key, rule in data.get("house_rules", {}).items()}
    invented = {}
    for key, rule in data.get("invented", {}).items():
        powers = {name: Power(**power) for name, power in rule.pop("powers", {}).items()}
        invented[key] = Invented(key, **rule, powers=powers)
    return Rulebook(data["title"], data.get("about", ""), rules, house_rules, invented)
