"""A game's rules to read: in a table's drawer, and as a page."""

from typing import Any

from ...engine.kit import Kit
from ...engine.rulebook import Rule
from ...engine.scene import Sign
from ...games import kit_for
from ...teaching.questions import askable
from ..toolkit.faces import badge
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, tag

_FITS_ABOVE_A_TABLE = 130  # characters: three lines on a phone


def in_force(kit: Kit, rules: Any, on_paper: bool = False) -> Child:
    """What is not as usual, and a key to the signs that the cards wear."""
    ranks: dict[Sign, list[str]] = {}
    for rank, sign in kit.signs(rules).items():
        ranks.setdefault(sign, []).append(rank)
    key = [
        tag("li", badge(sign.power), tag("b", ", ".join(each)), sign.name)
        for sign, each in ranks.items()
    ]
    changes = " ".join(kit.changes(rules))
    said = changes and tag("span.ck-aside", changes)
    if len(changes) > _FITS_ABOVE_A_TABLE and not on_paper:
        said = tag(
            "details.ck-differs", tag("summary", "Rules that differ"), said, data_key="differs"
        )
    return said, key and tag("ul.ck-key", key)


def articles(kit: Kit, rules: Any) -> list[Html]:
    """Every rule, as it reads under these house rules."""
    return [
        tag(
            "article",
            tag(
                "h3",
                tag("span.ck-rule", rule.number),
                " ",
                rule.name,
                rule.house_rule and " (house rule)",
            ),
            rule.tradition and tag("p", rule.tradition),
            rule.ruling and tag("p.ck-ruling", tag("b", "Ruling: "), rule.ruling),
        )
        for rule in kit.book_under(rules).rules.values()
    ]


def reference(kit: Kit, rules: Any) -> Html:
    found = articles(kit, rules) or tag("p", kit.book.about or "This game has no rulebook yet.")
    return tag("div.ck-rules.ck-scroll", found, tabindex=0, role="group", aria_label="Rules")


class Rules:
    """A game's whole rulebook, for a notebook to display."""

    def __init__(self, game: str) -> None:
        self._kit = kit_for(game)

    def __repr__(self) -> str:
        numbers = list(self._kit.book.rules)
        span = f", {numbers[0]} to {numbers[-1]}" if numbers else ""
        return f"The rules of {self._kit.book.title}{span}"

    def _practice_link(self, rule: Rule) -> str:
        if rule.number not in askable(self._kit, self._kit.house_rules):
            return ""
        target = relative_link("practice.ipynb", new=self._kit.name, rule=rule.number)
        label = f"Practise this rule: {rule.name}"
        return tag("p", tag("a.ck-practise", "Practise this rule", href=target, aria_label=label))

    def _repr_markdown_(self) -> str:
        book = self._kit.book
        parts = [book.about]
        for rule in book.rules.values():
            heading = " · ".join(filter(None, [rule.number, rule.name]))
            parts += [f'<h3 id="{rule.number}">{heading}</h3>', rule.tradition]
            parts += [f"> **Our ruling.** {rule.ruling}"] if rule.ruling else []
            parts.append(self._practice_link(rule))
        if book.house_rules:
            parts.append(f"### House rules for {book.title}")
            parts.append("Choose these under *New game*. Each changes the rules above like this:")
        for key, house in book.house_rules.items():
            switch = "off" if getattr(self._kit.house_rules, key) else "on"
            numbers = f" ({', '.join(house.changes)})" if house.changes else ""
            parts.append(f"- **{house.name}**, switched {switch}{numbers}. {house.when_changed}")
        if book.invented:
            parts.append(f"### Invented rules for {book.title}")
            parts.append("Choose these under *New game* too, or [invent a rule](invent.ipynb).")
        parts += [f"- **{each.name}.** {each.about}" for each in book.invented.values()]
        for power in filter(lambda power: power.rule, book.powers.values()):
            says = power.says.format(card="such a card", Card="Such a card")
            parts.append(f"    - **{power.name}** ({power.rule}). {says} {power.ruling}".rstrip())
        return "\n\n".join(filter(None, parts))
