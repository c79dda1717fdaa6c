"""Watching a frequency settle on an exact probability."""

from collections.abc import Mapping
from math import log
from typing import Any

from ...analysis.estimates import percent, share
from ...analysis.frequency import DealingJob, Tally
from ...analysis.odds import answer
from ...authoring.register import kit_for
from ...engine import Cards, at
from ...formats.house_rules import house_rules
from ...formats.reading import whole
from ...formats.saved import SavedRecord
from ...formats.scenario import SEEDS
from ...text import Message, Plural, tr
from ..toolkit.faces import row
from ..toolkit.markup import Child, Html, button, tag
from ..toolkit.numbering import next_name
from ..toolkit.page import Page, in_class
from . import charts
from .parts import Runner

_CHANCES = (2, 3), (2, 5), (1, 5), (1, 20), (1, 100), (1, 1000), (1, 10_000)
_GUESSES = {f"{ways} in {out_of:,}": (ways, out_of) for ways, out_of in _CHANCES}  # as kept
_BATCHES = (1, 10, 100, 1000, 10_000, 100_000)

SAVED = SavedRecord(1, "hands")


class Frequency(Runner):
    """Deal hands, count the lucky ones, and compare the count with the exact odds."""

    _root_class = "cardkit-frequency"

    def __init__(self, game: str, *, rules: Mapping[str, Any] | None = None, seed: int = 1) -> None:
        kit = kit_for(game)
        self._tally = Tally(kit, house_rules(kit, rules or {}), whole("seed", seed, SEEDS))
        self._exact = self._tally.exact.ways / self._tally.exact.out_of
        self._most = 50_000 if in_class() else 1_000_000
        self._wanted = 0  # hands, once the dealing in progress is done
        self._keep_as = next_name("frequency")
        super().__init__()
        self._show()

    def __repr__(self) -> str:
        exact = self._tally.exact
        return f"{exact.question} {answer(exact)}\n{self._finding()}".strip()

    def _keep(self) -> str | None:
        hands = self._wanted if self._running else self._tally.hands
        return SAVED.write(hands=hands) if hands else None

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:  # the seed deals the same hands again
            with at(Message("The hands saved in this browser could not be dealt again")):
                self._deal(SAVED.read(page.kept).number("hands", range(1_000_001)))

    def _guesses(self) -> dict[str, str]:
        return {
            guess: tr("{ways:,} in {out_of:,}", ways=ways, out_of=out_of)
            for guess, (ways, out_of) in _GUESSES.items()
        }

    def _finding(self) -> str:
        tally = self._tally
        if not tally.hands:
            return ""
        value, low, high = share(tally.lucky, tally.hands)
        so_far = tr(
            "Yes in {lucky:,} of {hands:,} so far: {share}.",
            lucky=tally.lucky,
            hands=tally.hands,
            share=percent(value),
        )
        verdict = tr(
            "Its 95% interval, {low} to {high}, holds the exact chance of {exact}."
            if low <= self._exact <= high
            else "Its 95% interval, {low} to {high}, misses, as 1 in 20 such intervals do, "
            "the exact chance of {exact}.",
            low=percent(low),
            high=percent(high),
            exact=percent(self._exact),
        )
        return f"{so_far} {verdict}"

    def _draw(self) -> Html:
        tally = self._tally
        question = tag("p", tag("b", tally.exact.question))
        if self._running:
            dealt = tr(Plural("{count:,} hand dealt", "{count:,} hands dealt"), count=tally.hands)
            stage: Child = self._progress(dealt), tag("p", self._finding())
        elif tally.hands:
            stage = self._dealers(), self._so_far()
        else:
            stage = self._prediction(tr("About how often?")), self._dealers()
        return tag("div.ck-box.ck-lab", question, stage)

    def _dealers(self) -> Html:
        room = self._most - self._tally.hands
        buttons = (
            button(
                tr("Deal {hands:,}", hands=size),
                "deal",
                size,
                "primary",
                disabled=size > room,
                data_focus=True,
                data_repeat=True,
            )
            for size in _BATCHES
            if size <= self._most
        )
        return tag("div.ck-dealers", buttons)

    def _so_far(self) -> Child:
        tally = self._tally
        return [
            _hand(tr("The last hand"), tally.last),
            _hand(tr("The last yes"), tally.last_lucky),
            tag(
                "div.ck-finding",
                self._guess and tag("p", tag("b", self._how_it_fared())),
                tag("p", self._finding()),
            ),
            charts.settle(tally, self._finding()),
            tag(
                "p.ck-aside",
                tr("The dashed line is the exact chance. The band is the 95% interval."),
            ),
            tag(
                "p",
                tag("b", tr("By counting: {answer}", answer=answer(tally.exact)), " "),
                tally.exact.counting,
            ),
        ]

    def _how_it_fared(self) -> str:
        chances = {guess: ways / out_of for guess, (ways, out_of) in _GUESSES.items()}
        nearest = min(chances, key=lambda guess: abs(log(chances[guess] / self._exact)))
        shown = self._guesses()
        return tr(
            "You predicted {guess}. That is the nearest."
            if self._guess == nearest
            else "You predicted {guess}. The nearest is {nearest}.",
            guess=shown[self._guess],
            nearest=shown[nearest],
        )

    def _do_deal(self, size: str) -> None:
        self._deal(whole("hands", size, range(1, _BATCHES[-1] + 1)))

    def _deal(self, hands: int) -> None:
        more = min(hands, self._most - self._tally.hands)
        if more and not self._running:
            self._wanted = self._tally.hands + more
            self._start(DealingJob(self._tally, more))


def _hand(label: str, cards: Cards) -> Html | None:
    return tag("div.ck-field", tag("span.ck-aside", label), row(cards)) if cards else None
