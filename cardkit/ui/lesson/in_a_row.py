"""An exercise in which the learner chooses from a row of cards."""

from typing import Any

from ...engine import Cards, holds, show, spoken, write
from ...formats.reading import Fields
from ...teaching.exercise import CardsExercise
from ...teaching.wording import why_not_these
from ...text import tr
from ..toolkit.faces import art
from ..toolkit.markup import Child, Html, button, group, tag
from .steps import CHECK, Step, Verdict, shown


class CardsStep(Step):
    _exercise: CardsExercise
    _try_keys = ("chosen",)

    def __init__(self, exercise: CardsExercise, step: str | None) -> None:
        super().__init__(exercise, step)
        self._chosen: list[int] = []  # places in the row, in the order they were tapped
        self._show()

    def __repr__(self) -> str:
        return f"{self._heading()}\n  {write(self._exercise.cards)}"

    def _spell_the_try(self) -> dict[str, Any]:
        return {"chosen": self._chosen} if self._chosen else {}

    def _resume(self, kept: Fields, verdict: str) -> None:
        for place in kept.items("chosen", len(self._exercise.cards)):
            self._choose(str(place))
        if verdict:
            self._verdict = shown() if verdict == "shown" else self._marked()

    def _cards(self) -> Child:
        cards = map(self._card, range(len(self._exercise.cards)))
        return group("div.ck-felt.ck-spread.ck-full", tr("Cards"), cards)

    def _card(self, place: int) -> Html:
        card, chosen = self._exercise.cards[place], place in self._chosen
        return tag(
            "button.ck-card",
            art(card),
            type="button",
            aria_label=spoken(card),
            aria_pressed=chosen,
            data_order=chosen and self._exercise.in_order and self._chosen.index(place) + 1,
            data_card=card,
            data_do="choose",
            data_arg=place,
            data_key=f"card {place}",
        )

    def _buttons(self) -> Child:
        return button(tr(CHECK), "check", kind="primary", disabled=not self._chosen)

    def _cards_chosen(self) -> Cards:
        return tuple(self._exercise.cards[place] for place in self._chosen)

    def _prompt(self) -> str:
        chosen = show(self._cards_chosen())
        return tr("Chosen: {cards}", cards=chosen) if chosen else tr("Tap, then check.")

    def _is_begun(self) -> bool:
        return bool(self._chosen)

    def _second_hint(self) -> str:
        first, in_order = self._exercise.answers[0][0], self._exercise.in_order
        worked = tr("{card} comes first." if in_order else "One of them is {card}.", card=first)
        return self._exercise.hint or worked

    def _show_me(self) -> None:
        row, self._chosen = self._exercise.cards, []
        for card in self._exercise.answers[0]:
            places = (n for n, each in enumerate(row) if each == card and n not in self._chosen)
            self._chosen.append(next(places))
        self._browser.say(self._prompt())
        self._judge(shown())

    def _choose(self, place: str) -> None:
        if place in map(str, range(len(self._exercise.cards))):
            (self._chosen.remove if int(place) in self._chosen else self._chosen.append)(int(place))

    def _do_choose(self, place: str) -> None:
        if not self._verdict or self._verdict.kind == "missed":
            # A wrong choice can be mended. But a new card beside a wrong one is a new try.
            is_new = place not in map(str, self._chosen)
            if self._verdict and is_new and not self._could_be_right():
                self._chosen = []
            self._verdict = None
            self._choose(place)
            self._browser.say(self._prompt())

    def _could_be_right(self) -> bool:
        return any(holds(answer, self._cards_chosen()) for answer in self._exercise.answers)

    def _marked(self) -> Verdict:
        exercise, chosen = self._exercise, self._cards_chosen()
        if exercise.accepts(chosen):
            return Verdict("done", exercise.if_done or tr("Those are the cards."))
        return Verdict("missed", f"{why_not_these(exercise, chosen)} {exercise.if_missed}".strip())

    def _do_check(self, arg: str) -> None:
        if self._chosen and not self._verdict:
            self._judge(self._marked())

    def _start_again(self) -> None:
        super()._start_again()
        self._chosen = []
