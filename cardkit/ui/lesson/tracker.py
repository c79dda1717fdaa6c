"""The learner's progress, as the browser keeps it."""

from ...teaching import course, owed, progress
from ...teaching.owed import Standing
from ...teaching.progress import Progress, Record
from ...text import tr
from ..toolkit.browser import Browser
from ..toolkit.markup import Html, tag

EVERYTHING = progress.KEY_PREFIX, owed.KEY_PREFIX  # for a panel's `_reads`


class Tracker:
    """It sees only the entries that its panel `_reads`, and the rules of one game."""

    def __init__(self, browser: Browser, game: str = "") -> None:
        self._browser, self._game, self._prefix = browser, game, game and owed.prefix_of(game)

    @property
    def progress(self) -> Progress:
        return progress.read_progress(self._browser.page.stored)

    def record(self, step: str) -> Record:
        return self.progress.get(step, Record())

    def is_done(self, step: str) -> bool:
        return self.record(step).done

    def save(self, step: str, record: Record) -> None:
        if record != self.progress.get(step):
            self._browser.store(*progress.entry(step, record))

    @property
    def standings(self) -> dict[str, Standing]:
        """Of each rule that has ever been missed."""
        every = owed.read_standings(self._browser.page.stored).items()
        numbers = ((key, key.rpartition("/")[2], each) for key, each in every)
        return {number: each for key, number, each in numbers if key == self._prefix + number}

    @property
    def owed(self) -> list[str]:
        return [rule for rule, standing in self.standings.items() if standing.owed]

    def owe(self, rule: str) -> None:
        misses = self.standings.get(rule, Standing()).misses
        self._browser.store(*owed.entry(self._prefix + rule, Standing(True, misses + 1)))

    def settle(self, rule: str) -> None:
        """It has been got right, which also makes good a prediction that was missed on it."""
        if rule in self.owed:
            settled = self.standings[rule]._replace(owed=False)
            self._browser.store(*owed.entry(self._prefix + rule, settled))
        for step, record in self.progress.items():
            is_missed = record.fails and not record.done and course.game_of(step) == self._game
            rules = set(course.rules_of(step) if is_missed else ())
            if rule in rules and rules.isdisjoint(self.owed) and course.is_a_prediction(step):
                self.save(step, record._replace(done=True))

    def notice(self) -> Html | None:
        if not self._browser.page.storage_works:
            words = tr("This browser will not let cardkit save your progress. You can still play.")
        elif progress.is_damaged(self._browser.page.stored):
            words = tr("Some saved progress could not be read, so those steps show as not done.")
        else:
            return None
        return tag("p.ck-notice", words, role="status")
