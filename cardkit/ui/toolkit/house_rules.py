"""The fields that choose a game's house rules, wherever a form offers them."""

from typing import Any

from ...engine import RANKS, Invented, Kit
from ...formats.house_rules import house_rules
from ...text import tr
from .fields import Field, Form
from .markup import Child, Html, join, tag


class RuleFields:
    """A field's name is `name`, the rule's key, and then any rank or part of the rule."""

    def __init__(self, form: Form, name: str, kit: Kit, start: Any = None) -> None:
        self._form, self._name, self._kit = form, name, kit
        self._start = start or kit.house_rules
        self.ticks = {
            key: form.tick(f"{name} {key}", rule.label, getattr(self._start, key))
            for key, rule in kit.book.house_rules.items()
        }
        self.invented = {key: self._field(rule) for key, rule in kit.book.invented.items()}
        chosen = {key: field.value for key, field in (self.ticks | self.invented).items()}
        self.value = house_rules(kit, chosen)

    @property
    def html(self) -> Html:
        usual = self._kit.house_rules
        invented = usual._replace(**{key: getattr(self.value, key) for key in self.invented})
        changes = " ".join(self._kit.book.changes(invented))
        fields = (field.html for field in self.invented.values())
        folded = folded_fields(tr("Invented rules"), changes, fields, f"{self._name} invented")
        return join(self.switches, folded if self.invented else None)

    @property
    def switches(self) -> Html | None:
        boxes = [tick.html for tick in self.ticks.values()]
        legend = tag("legend", tr("House rules"))
        return tag("fieldset.ck-tick-list", legend, boxes) if boxes else None

    def _field(self, rule: Invented) -> Field[Any]:
        select, name, start = self._form.select, f"{self._name} {rule.key}", self._start._asdict()
        numbers = {each: tr(str(each)) for each in rule.allowed}
        if rule.powers:
            names = {key: power.name for key, power in rule.powers.items()}
            ranks = {r: select(f"{name} {r}", r, names, start[rule.key][r]) for r in RANKS}
            chosen = {rank: field.value for rank, field in ranks.items()}
            return Field(chosen, _group(rule.name, list(ranks.values()), "ck-by-rank"))
        if not rule.parts:
            return select(name, rule.name, numbers, start[rule.key])
        parts = [
            select(f"{name} {part}", label, numbers, number)
            for (part, label), number in zip(rule.parts.items(), start[rule.key], strict=True)
        ]
        return Field([field.value for field in parts], _group(rule.name, parts, "ck-parts"))


def folded_fields(title: str, changes: str, fields: Child, key: str = "house rules") -> Html:
    """Out of sight, under a line that says what they have changed."""
    summary = tag("summary", title, changes and tag("small", changes))
    return tag("details.ck-invented", summary, fields, data_key=key)


def _group(legend: str, fields: list[Field[Any]], kind: str) -> Html:
    return tag(f"fieldset.{kind}", tag("legend", legend), (field.html for field in fields))
