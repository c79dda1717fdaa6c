"""The part of an experiment's form that asks its question, and how the browser keeps that."""

from typing import Any

from ...analysis.measures import ALL_SEATS, Key, ending_names, measures, seat_name
from ...analysis.question import OWN, Asked, Question, name_of, on_offer, ranks_of, split_name
from ...formats.reading import Fields
from ...play import Figures
from ...text import N_, tr
from ..toolkit.fields import Form
from ..toolkit.markup import Child, tag


class QuestionForm:
    def __init__(self, form: Form, now: Question, first: Question, seats: int) -> None:
        self._first, kit = first, now.kit
        own = {OWN: name_of(first.measure).capitalize()} if callable(first.measure) else {}
        self._measure = form.select("form measure", tr("Measure"), own | on_offer(kit), now.key)
        splits = {"": tr("Nothing")}
        if "hand" in kit.zones:
            offered = [first.split, now.split, *Figures.of(kit).hand_counts, *ranks_of(kit)]
            splits |= {
                _key(each): tr("Its {cards}", cards=split_name(kit, each))
                for each in offered
                if each
            }
        label = tr("Split by the starting hand")
        self._split = form.select("form split", label, splits, _key(now.split))
        label, keys = self._whose(seats)
        name = f"form focus {label}"
        self._focus = form.select(name, tr(label), keys, now.focus) if keys else None

    def _whose(self, seats: int) -> tuple[str, dict[Key, str]]:
        kit, measure = self._first.kit, self._measure.value
        each: dict[Key, str] = {seat: seat_name(seat) for seat in range(seats)}
        if measure == "endings":
            return N_("Ending"), ending_names(kit)
        if measure in ("moves", OWN):
            return N_("Whose hand"), each if self._split.value else {}
        if measure in measures(kit):
            return N_("Seat"), each
        return N_("Whose"), {ALL_SEATS: tr("All seats")} | each

    def rows(self) -> Child:
        fields = self._measure.html, self._focus and self._focus.html
        return tag("div.ck-pair", fields, data_key="question"), self._split.html

    def question(self) -> Question:
        focus = self._focus.value if self._focus else None
        data = {"measure": self._measure.value, "focus": focus, "split": self._split.value}
        return from_data(data, self._first)


def _key(asked: Asked) -> str:
    return OWN if callable(asked) else asked


def to_data(question: Question) -> dict[str, Any]:
    return {"measure": question.key, "focus": question.focus, "split": _key(question.split)}


def from_data(data: object, first: Question) -> Question:
    """The reader's own functions come from the question that was `first` asked."""
    if data is None:
        return first
    kept = Fields(data, ["measure", "focus", "split"])
    measure, split = (
        getattr(first, key) if kept.text(key) == OWN else kept.text(key)
        for key in ("measure", "split")
    )
    return Question.checked(first.kit, measure, kept.values.get("focus"), split)
