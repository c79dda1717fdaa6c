"""A game's rules to read: in a table's drawer, and as a page."""

import re
from collections.abc import Iterator
from typing import Any

from ...authoring.register import featured, kit_for, titles
from ...engine import Kit, Rule
from ...languages.markdown import as_text, in_language
from ...play import Controls, Sign
from ...teaching.questions import askable, has_its_own
from ...text import ENGLISH, N_, capitalised, current, tr
from ..toolkit.faces import badge
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, group, join, tag

_FITS_ABOVE_A_TABLE = 130  # characters: three lines on a phone
UNNAMED = N_("My variant")


def shown_variant(name: str) -> str:
    """The name that we give is stored in English, and shown in the viewer's language."""
    return tr(name) if name == UNNAMED else name


def in_force(kit: Kit, rules: Any, on_paper: bool = False) -> Child:
    """What is not as usual, and a key to the signs that the cards wear."""
    ranks: dict[Sign, list[str]] = {}
    for rank, sign in Controls.of(kit).signs(rules).items():
        ranks.setdefault(sign, []).append(rank)
    key = [
        tag("li", badge(sign.power), tag("b", ", ".join(each)), sign.name)
        for sign, each in ranks.items()
    ]
    changes = " ".join(kit.book.changes(rules))
    said = changes and tag("span.ck-aside", changes)
    if len(changes) > _FITS_ABOVE_A_TABLE and not on_paper:
        summary = tag("summary", tr("Rules that differ"))
        said = tag("details.ck-differs", summary, said, data_key="differs")
    return said, key and tag("ul.ck-key", key)


def articles(kit: Kit, rules: Any) -> list[Html]:
    """Every rule, as it reads under these house rules."""
    return [_article(rule) for rule in kit.book_under(rules).rules.values()]


def _article(rule: Rule) -> Html:
    note = rule.house_rule and f" {tr('(house rule)')}"
    return tag(
        "article",
        tag("h3", tag("span.ck-rule", rule.number), " ", rule.name, note),
        rule.tradition and tag("p", rule.tradition),
        rule.ruling and tag("p.ck-ruling", tag("b", tr("Ruling:"), " "), rule.ruling),
    )


def reference(kit: Kit, rules: Any) -> Html:
    found = articles(kit, rules) or tag("p", kit.book.about or tr("This game has no rulebook yet."))
    return group("div.ck-rules.ck-scroll", tr("Rules"), found, tabindex=0)


class Rules:
    """A game's whole rulebook, for a notebook to display. With no game, those of all the others."""

    def __init__(self, game: str | None = None) -> None:
        others = (name for name in titles() if name not in featured()) if game is None else [game]
        self._kits, self._is_one = list(map(kit_for, others)), game is not None

    def __repr__(self) -> str:
        return "\n".join(map(_summary, self._kits))

    def _repr_markdown_(self) -> str:
        parts = (part for kit in self._kits for part in _markdown(kit, not self._is_one))
        contents = "" if self._is_one else _contents(self._kits)
        return "\n\n".join(filter(None, [contents, *parts]))


def _contents(kits: list[Kit]) -> str:
    links = (tag("li", tag("a", kit.book.title, href=f"#{kit.name}")) for kit in kits)
    return join(tag("h2", tr("More games"), id="more"), tag("ul", links))


def _summary(kit: Kit) -> str:
    numbers = list(kit.book.rules)
    span = f", {numbers[0]} to {numbers[-1]}" if numbers else ""
    return f"The rules of {kit.book.title}{span}"


def _markdown(kit: Kit, with_title: bool) -> Iterator[str]:
    """A paragraph at a time. Some are empty."""
    if with_title:
        yield tag("h2", kit.book.title, id=kit.name)
    yield _plain(kit.book.about)
    for rule in kit.book.rules.values():
        if not rule.name:
            yield f"**{as_text(rule.number)}.** {_plain(rule.tradition)}"
            continue
        heading = " · ".join(filter(None, [rule.number, _plain(rule.name)]))
        yield f'<h3 id="{rule.number}">{heading}</h3>'
        yield _plain(rule.tradition)
        if rule.ruling:
            yield f"> **{_plain(tr('Our ruling.'))}** {_plain(rule.ruling)}"
        if has_its_own(kit) and rule.number in askable(kit, kit.house_rules):
            yield _practice_link(kit, rule)
    yield from _house_rules(kit)
    yield from _invented(kit)


def _practice_link(kit: Kit, rule: Rule) -> str:
    target = relative_link("practice.ipynb", new=kit.name, rule=rule.number)
    label = tr("Practise this rule: {rule}", rule=rule.name)
    link = tag("a.ck-practise", tr("Practise this rule"), href=target, aria_label=label)
    return " ".join(tag("p", link).split())  # after a blank line, Markdown would be read again


def _house_rules(kit: Kit) -> Iterator[str]:
    if kit.book.house_rules:
        yield "### " + _plain(tr("House rules for {game}", game=kit.book.title))
        where = N_("Choose these under *New game*. Each changes the rules above like this:")
        yield in_language(where, current())
    for key, house in kit.book.house_rules.items():
        is_on = getattr(kit.house_rules, key)
        switch = tr("{rule}, switched off" if is_on else "{rule}, switched on", rule="\0")
        named = _plain(switch).replace("\0", f"**{_plain(house.name)}**")
        numbers = f" ({', '.join(house.changes)})" if house.changes else ""
        yield f"- {named}{numbers}. {_plain(house.when_changed)}"


def _invented(kit: Kit) -> Iterator[str]:
    book, card = kit.book, tr("such a card")
    if book.invented:
        yield "### " + _plain(tr("Invented rules for {game}", game=book.title))
        where = N_("Choose these under *New game* too, or [invent a rule](invent.ipynb).")
        link = relative_link("invent.ipynb", **{"for": kit.name})
        yield in_language(where, current()).replace("invent.ipynb", link)
    for each in book.invented.values():
        yield f"- **{_plain(each.name)}.** {_plain(each.about)}"
    for power in filter(lambda power: power.rule, book.powers.values()):
        says = f"{power.says.format(card=card, Card=capitalised(card))} {power.ruling}"
        yield f"    - **{_plain(power.name)}** ({power.rule}). {_plain(says.rstrip())}"


def _plain(text: str) -> str:
    """For Markdown, to which neither a game nor a translation can add markup."""
    return text if current() is ENGLISH and not re.search(r"[<>*_\[$`]", text) else as_text(text)
