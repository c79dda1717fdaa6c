"""A pupil's page in a tournament. It follows them from table to table."""

from contextlib import suppress
from time import monotonic

from ...classroom import classes, tournament
from ...classroom.tournament import Standing
from ...engine import CardkitError
from ...text import Counted, tr
from ..friends.table import AtATable
from ..lesson.joining import KEY_PREFIX
from ..toolkit.markup import Html, tag
from ..toolkit.page import Page
from .notices import ForAPupil, notice, way_back

_PATIENCE = {"away": 10, "idle": 60}  # seconds of this page's own waiting, before a bot stands in


class Tournament(ForAPupil, AtATable):
    """This pupil's table in the class's tournament, or their place in it."""

    _reads = (KEY_PREFIX,)

    def __init__(self) -> None:
        super().__init__()
        self._waiting = (-1, 0.0)  # for which position, and since when
        self._scored = ""  # the table whose result this page has entered
        self._show()

    def __repr__(self) -> str:
        return tr("Your table in the class’s tournament shows here.")

    def _arrive(self, page: Page) -> None:
        if self._can_meet:
            with suppress(CardkitError):  # drawing will say what is wrong
                self._every_second()

    def _every_second(self) -> None:
        now, pupil = classes.current(self._db), self._pupil
        playing = tournament.of_class(self._db, now.id)
        seat = None
        if playing and pupil and not playing.is_over:
            seat = tournament.seat_of(self._db, playing, pupil.id)
        if not seat:
            self._leave()
        elif self._match is None or (self._match.code, self._match.who) != seat:
            self._go_to(*seat)
            self._browser.scroll_to("title")
        if self._match and self._match.game.outcome and self._scored != self._match.code:
            tournament.score(self._db, self._match)
            self._scored = self._match.code
        elif self._match:
            self._hurry(is_paused=now.paused)

    def _hurry(self, is_paused: bool) -> None:
        """Only time spent waiting here counts, not a pause or a trip to another page."""
        match = self._here
        if is_paused or self._waiting[0] != match.position:
            self._waiting = match.position, monotonic()
        for seat, why in match.keeping_us_waiting().items():
            if seat in match.awaited and monotonic() - self._waiting[1] > _PATIENCE[why]:
                match.stand_in(seat)

    def _draw(self) -> Html:
        host, title, back = self._browser.host, tr("Tournament"), way_back(self._browser.page)
        if not self._greeted:
            return notice(host, title, tr("Finding your table…"))
        playing = tournament.of_class(self._db, class_id := classes.current(self._db).id)
        if playing is None:
            return notice(host, title, tr("There is none just now. Your teacher starts it."), back)
        if (pupil := self._pupil) is None:
            words = tr(
                "Give your name on the home page, and you will have a seat in the next round."
            )
            return notice(host, title, words)
        standings = tournament.standings(self._db, class_id)
        mine = next((each for each in standings if each.pupil == pupil.id), None)
        place = mine and _place(mine, len(standings))
        if playing.is_over:
            return notice(
                host, tr("The tournament is over"), place or tr("You did not play in it."), back
            )
        title = tr("Round {number}", number=playing.round)
        if self._match is None:
            words = tr("This round has begun. Stay here, and you will have a seat in the next.")
            return notice(host, title, words, place)
        wait = tag("p.ck-aside.ck-totals", place, " ", tr("Wait here for the next round."))
        return self._table(title, lambda: (wait, self._review()))


def _place(mine: Standing, pupils: int) -> str:
    points = Counted(mine.points, "point")
    return tr(
        "You have {points}: place {place} of {pupils}.",
        points=points,
        place=mine.place,
        pupils=pupils,
    )
