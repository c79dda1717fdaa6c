"""A pupil's part of the class experiment, and the code that they hand in."""

from unicodedata import normalize

from ...analysis.estimates import percent
from ...analysis.frequency import Tally
from ...authoring.register import featured, kit_for, titles
from ...classroom.reports import PERSON
from ...engine import CardkitError, derive, fresh_seed
from ...formats.reading import Fields, whole
from ...formats.scenario import LONGEST_NAME, SEEDS
from ...teaching import experiment
from ...teaching.progress import KEY_PREFIX
from ...teaching.results import MOST_HANDS, Count, Result
from ...text import Counted, tr
from ..lesson.holding import ASKING
from ..lesson.tracker import Tracker
from ..toolkit.faces import row
from ..toolkit.markup import Child, Html, button, button_row, copy_box, group, join, tag
from ..toolkit.page import in_class
from ..toolkit.panel import Panel

_BATCHES = (1, 10, 100, 1000)


class HandIn(Panel):
    """Deals a pupil's hands for the class experiment, and makes their result code."""

    _keep_as = "hand-in"
    _reads = (KEY_PREFIX, experiment.KEY_PREFIX, PERSON)

    def __init__(self) -> None:
        super().__init__()
        self._tracker = Tracker(self._browser)
        self._unsaved = {"seed": derive(fresh_seed(), fresh_seed())}  # until storage has them
        self._tallies: dict[tuple[str, int], Tally] = {}
        self._show()

    def __repr__(self) -> str:
        return tr("Your experiment and your result code show here.")

    @property
    def _name(self) -> str:
        """The name that the code was last made for. While the field says another, none shows."""
        return self._form.typed.get("made for", "")

    @property
    def _owner(self) -> str:
        return self._browser.page.stored.get(PERSON, "")

    def _number(self, key: str, allowed: range) -> int:
        """A stored number: the seed, or how many hands of a game have been dealt."""
        stored = experiment.number(self._browser.page.stored, key, allowed)
        return self._unsaved.get(key, 0) if stored is None else stored

    def _set_number(self, key: str, value: int) -> None:
        self._browser.store(*experiment.entry(key, value))
        if not self._browser.page.storage_works:
            self._unsaved[key] = value

    def _tally(self, game: str) -> Tally:
        """The pupil's hands so far, which the seed deals again after a refresh."""
        seed, hands = self._number("seed", SEEDS), self._number(game, experiment.HANDS)
        tally, kit = self._tallies.get((game, seed)), kit_for(game)
        if tally is None or tally.hands > hands:
            tally = Tally(kit, kit.house_rules, derive(seed, game))
            self._tallies = {key: each for key, each in self._tallies.items() if key[1] == seed}
            self._tallies[game, seed] = tally
        while tally.hands < hands:
            tally.deal()
        return tally

    def _draw(self) -> Html:
        name = self._form.text(
            "name", tr("Your name or number"), self._owner, maxlength=LONGEST_NAME
        )
        make = button(tr("Make my code"), "name", kind="primary", data_with="name")
        handing_in = tag(
            "section.ck-box.ck-narrow",
            tag("h2", tr("Your result code")),
            self._whose_work(),
            tag("div.ck-entry", name.html, make),
            self._code_or_doubt() if self._name and self._name == _tidy(name.value) else None,
        )
        experiments = tag(
            "section.ck-box.ck-narrow",
            tag("h2", tr("The class experiment")),
            tag(
                "p", tr("If your teacher asks, deal some hands. Your count goes with your results.")
            ),
            map(self._experiment, featured()),
        )
        return join(self._tracker.notice(), tag("div.ck-rules", handing_in, experiments))

    def _whose_work(self) -> Child:
        """Work with no name on it may be the last pupil's."""
        if self._owner or not (done := sum(each.done for each in self._tracker.progress.values())):
            return None
        words = tr(
            "This device has {steps} done. Make your code only if that work is yours.",
            steps=Counted(done, "step"),
        )
        return tag("div.ck-asking", tag("p", words), button(tr("It is not mine"), "hand_on"))

    def _code_or_doubt(self) -> Child:
        if self._name.casefold() == (self._owner or self._name).casefold():
            return self._code()
        words = tr("The work on this device is {name}’s. Is that you?", name=self._owner)
        answers = button(tr("Yes, that is me"), "same"), button(tr("No"), "hand_on")
        return tag("div.ck-asking", tag("p", words), button_row(answers), role="alert")

    def _code(self) -> Child:
        tallies = {game: self._tally(game) for game in featured()}
        counts = {
            game: Count(each.hands, each.lucky) for game, each in tallies.items() if each.hands
        }
        result = Result(self._name, self._number("seed", SEEDS), self._tracker.progress, counts)
        says = tr(
            "It says: {name}, {steps} done, {hands} dealt.",
            name=self._name,
            steps=Counted(sum(record.done for record in result.progress.values()), "step"),
            hands=Counted(sum(count.hands for count in counts.values()), "hand"),
        )
        checks = (
            tr(
                "{game} check: passed." if record.done else "{game} check: not passed yet.",
                game=title,
            )
            for game, title in titles().items()
            if (record := result.check_in(game))
        )
        return [
            copy_box(tr("Copy this and send it to your teacher"), result.code()),
            tag("p.ck-aside", " ".join([says, *checks])),
            tag(
                "p.ck-aside", tr("It also tells where you took a hint or missed, and nothing else.")
            ),
        ]

    def _experiment(self, game: str) -> Html:
        tally = self._tally(game)
        dealers = (
            button(
                tr("Deal {count:,}", count=size),
                "deal",
                f"{game} {size}",
                disabled=tally.hands + size > MOST_HANDS,
                data_repeat=True,
            )
            for size in _BATCHES
        )
        so_far: Child = None
        if hands := tally.hands:
            lucky, share = tally.lucky, percent(tally.lucky / hands)
            words = tr(
                "Yes in {lucky:,} of {hands:,}: {share}.", lucky=lucky, hands=hands, share=share
            )
            so_far = row(tally.last), tag("p", words)
        title = tally.kit.book.title
        heading = tag("span", f"{title}: {tally.exact.question}")
        return group("div.ck-field", title, heading, button_row(dealers), so_far)

    def _do_deal(self, arg: str) -> None:
        name, _, size = arg.partition(" ")
        game = kit_for(name).name
        hands = self._tally(game).hands + whole("hands", size, range(1, 1001))
        self._set_number("seed", self._number("seed", SEEDS))
        self._set_number(game, min(hands, MOST_HANDS))
        tally = self._tally(game)
        self._set_number(experiment.lucky(game), tally.lucky)  # for a live class
        self._browser.say(tr("Yes in {lucky} of {hands}.", lucky=tally.lucky, hands=tally.hands))

    def _do_name(self, typed: str) -> None:
        name = _tidy(Fields({"name": typed}, ["name"]).text("name", LONGEST_NAME))
        if not name:
            raise CardkitError("Type a name or a number first, so your teacher knows who you are.")
        self._form.fill("made for", name)
        self._set_number("seed", self._number("seed", SEEDS))
        if not self._owner:
            self._browser.store(PERSON, name)

    def _do_same(self, arg: str) -> None:
        if self._name and not in_class():
            self._browser.store(PERSON, self._name)
        else:  # there only the teacher renames a pupil
            self._form.clear("name")
            self._form.fill("made for", self._owner)

    def _do_hand_on(self, arg: str) -> None:
        name = self._name
        self._browser.change_holder()
        self._form.clear()
        self._unsaved = {"seed": derive(fresh_seed(), fresh_seed())}
        self._browser.store(ASKING, f"yes {name}")
        self._browser.once["askWho"] = self._browser.host.links_pages


def _tidy(name: str) -> str:
    return normalize("NFC", " ".join(name.split()))
