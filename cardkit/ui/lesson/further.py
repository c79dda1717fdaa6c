"""What a step folds away: its rules in full, with their numbers and our rulings."""

from ...authoring.register import is_on_every_page
from ...engine import Rulebook
from ...teaching.exercise import Exercise, TableExercise
from ...teaching.questions import askable
from ...text import tr
from ..toolkit.host import Host
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, button, button_row, join, tag


def reading(exercise: Exercise, book: Rulebook, ways_further: Child) -> Html:
    rules = (
        tag(
            "article",
            tag("h3", tag("span.ck-rule", rule.number, translate="no"), " ", rule.name),
            rule.tradition and tag("p", rule.tradition),
            rule.ruling and tag("p.ck-ruling", tag("b", tr("Our ruling:"), " "), rule.ruling),
        )
        for rule in map(book.rules.__getitem__, exercise.teaches)
    )
    house: Child = None
    if isinstance(exercise, TableExercise) and exercise.house_rule:
        try_it = button(tr("Try the house rule"), "house_rule")
        house = tag("p", switched(exercise, book)), button_row(try_it)
    back = button(tr("Close"), "read", "close", "primary", data_focus=True)
    return join(
        tag(
            "div.ck-box.ck-further",
            tag("div.ck-rules", rules if exercise.teaches else tag("p", book.about), house),
            tabindex=0,
            role="group",
            aria_label=tr("More about this step"),
            data_key="further",
        ),
        tag("div.ck-buttons.ck-ways-further", back, ways_further, data_key="ways further"),
    )


def switched(exercise: TableExercise, book: Rulebook) -> str:
    """What its house rule changes: back to the usual, if this step already plays by it."""
    usual = exercise.kit.book
    house = usual.house_rules[exercise.house_rule]
    if house.changes and book.rules[number := house.changes[0]].house_rule:
        return tr("Without the house rule: {gist}.", gist=usual.rules[number].gist)
    return tr("With the house rule: {change}", change=house.when_changed)


def practice_link(exercise: Exercise, host: Host) -> Html | None:
    kit, teaches = exercise.kit, exercise.teaches
    if not (host.links_pages and is_on_every_page(kit) and teaches):
        return None
    if teaches[0] not in askable(kit, kit.house_rules):
        return None
    target = relative_link("practice.ipynb", new=kit.name, rule=teaches[0])
    return tag("a.ck-button.ck-quiet", tr("Practise"), href=host.link(target))
