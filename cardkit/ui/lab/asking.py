"""The part of an experiment's form that asks its question."""

from typing import Any

from ...analysis.measures import ALL_SEATS, Key, ending_names, measures, seat_name
from ...analysis.question import OWN, Question, as_kept, name_of, on_offer, ranks_of, split_name
from ...engine import Kit
from ...play import Figures
from ...text import N_, tr
from ..toolkit.fields import Field, Form
from ..toolkit.markup import join, tag


def question_fields(form: Form, now: Question, first: Question, seats: int) -> Field[Any]:
    """Their value is for the `with_data` of the question that was `first` asked."""
    kit = now.kit
    own = {OWN: name_of(first.measure).capitalize()} if callable(first.measure) else {}
    pointless = Figures.of(kit).never_told - {now.key, *measures(kit)}
    named = {key: name for key, name in on_offer(kit).items() if key not in pointless}
    measure = form.select("form measure", tr("Measure"), own | named, now.key)
    splits = {"": tr("Nothing")}
    if "hand" in kit.zones:
        offered = [first.split, now.split, *Figures.of(kit).hand_counts, *ranks_of(kit)]
        for each in filter(None, offered):
            splits[as_kept(each)] = tr("Its {cards}", cards=split_name(kit, each))
    split = form.select("form split", tr("Split by the starting hand"), splits, as_kept(now.split))
    label, keys = _whose(kit, measure.value, split.value, seats)
    focus = form.select(f"form focus {label}", tr(label), keys, now.focus) if keys else None
    asked = {"measure": measure.value, "focus": focus and focus.value, "split": split.value}
    pair = tag("div.ck-pair", measure.html, focus and focus.html, data_key="question")
    return Field(asked, join(pair, split.html))


def _whose(kit: Kit, measure: str, split: str, seats: int) -> tuple[str, dict[Key, str]]:
    each: dict[Key, str] = {seat: seat_name(seat) for seat in range(seats)}
    if measure == "endings":
        return N_("Ending"), ending_names(kit)
    if measure in ("moves", OWN):
        return N_("Whose hand"), each if split else {}
    if measure in measures(kit):
        return N_("Seat"), each
    return N_("Whose"), {ALL_SEATS: tr("All seats")} | each
