"""An exercise in which the learner chooses from a row of cards."""

import json

from ...engine.cards import Cards, show, spoken, write
from ...engine.reading import at, read_saved
from ...engine.wording import Message
from ...teaching.exercise import CardsExercise
from ...teaching.progress import HINT_STAGES
from ..toolkit.faces import art
from ..toolkit.markup import Html, button, join, tag
from ..toolkit.page import Page
from .steps import Step


class CardsStep(Step):
    _exercise: CardsExercise

    def __init__(self, exercise: CardsExercise, step: str | None) -> None:
        super().__init__(exercise, step)
        self._chosen: list[int] = []  # places in the row, in the order they were tapped
        self._show()

    def __repr__(self) -> str:
        return f"{self._heading()}\n  {write(self._exercise.cards)}"

    def _keep(self) -> str | None:
        if self._verdict == "done" or not (self._chosen or self._hints):
            return None
        return json.dumps({"version": 1, "chosen": self._chosen, "hints": self._hints})

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            with at(Message("Your last try at this step could not be opened, so it starts afresh")):
                kept = read_saved(page.kept, 1, ["chosen", "hints"])
                self._hints = kept.number("hints", range(HINT_STAGES + 1))
                for place in kept.items("chosen", len(self._exercise.cards)):
                    self._choose(str(place))

    def _draw(self) -> Html:
        cards = map(self._card, range(len(self._exercise.cards)))
        return join(
            self._task(),
            tag("div.ck-felt.ck-spread.ck-full", cards, role="group", aria_label="Cards"),
            self._verdict_dock() if self._verdict else self._dock(),
            not self._verdict and self._help(can_restart=bool(self._chosen)),
            self._ruling(),
        )

    def _card(self, place: int) -> Html:
        card, chosen = self._exercise.cards[place], place in self._chosen
        return tag(
            "button.ck-card",
            art(card),
            type="button",
            aria_label=spoken(card),
            aria_pressed=str(chosen).lower(),
            data_order=chosen and self._exercise.in_order and self._chosen.index(place) + 1,
            data_card=card,
            data_do="choose",
            data_arg=place,
            data_key=f"card {place}",
        )

    def _dock(self) -> Html:
        check = button("Check", "check", kind="primary", disabled=not self._chosen)
        return tag(
            "div.ck-dock",
            tag("p.ck-prompt", self._prompt(), tabindex=-1, data_key="prompt"),
            tag("div.ck-buttons", check, data_key="buttons"),
            data_key="dock",
        )

    def _cards_chosen(self) -> Cards:
        return tuple(self._exercise.cards[place] for place in self._chosen)

    def _prompt(self) -> str:
        chosen = show(self._cards_chosen())
        return f"Chosen: {chosen}" if chosen else "Tap a card to choose it, and again to undo."

    def _verdict_words(self) -> tuple[str, str]:
        lead, words = super()._verdict_words()
        if self._verdict == "missed" and not self._exercise.if_missed:
            misplaced = sorted(self._cards_chosen()) in map(sorted, self._exercise.answers)
            return lead, "Right cards, wrong order." if misplaced else "Those are not the cards."
        return lead, words

    def _worked_hint(self, whole: bool) -> str:
        answer = self._exercise.answers[0]
        if self._exercise.in_order:
            return (
                f"Choose {show(answer)}, in that order."
                if whole
                else f"{show(answer[:1])} comes first."
            )
        return f"Choose {show(answer)}." if whole else f"One of the cards is {show(answer[:1])}."

    def _choose(self, place: str) -> None:
        if place in map(str, range(len(self._exercise.cards))):
            (self._chosen.remove if int(place) in self._chosen else self._chosen.append)(int(place))

    def _do_choose(self, place: str) -> None:
        if self._verdict != "done":
            self._verdict = None  # a wrong choice can be mended without starting again
            self._choose(place)
            self._browser.say(self._prompt())

    def _do_check(self, arg: str) -> None:
        if self._chosen and not self._verdict:
            self._judge("done" if self._exercise.accepts(self._cards_chosen()) else "missed")

    def _do_again(self, arg: str) -> None:
        self._verdict, self._chosen = None, []
        self._browser.say(self._exercise.task)
