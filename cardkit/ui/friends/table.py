"""A panel at a shared table. All that it draws comes from its own seat's view."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from ...classroom import classes, signing
from ...classroom.pupils import Pupil
from ...classroom.shared_match import SharedMatch
from ...classroom.tables import NoSuchTable, Request
from ...engine import CardkitError, Event, in_words
from ...formats.reading import whole
from ...text import N_, Sentence, capitalised, shown_name, tr
from ..table import surround
from ..table.board import Board
from ..table.forced import Forced
from ..toolkit.live import Live
from ..toolkit.markup import Child, Html, button, join, tag
from . import seats
from .side import OwnSide, SharedTools

# Another player's move does not change what these presses mean.
AT_ANY_TIME = frozenset({"more", "drawer", "stop", "ask", "answer", "stand_in", "back", "free"})
_UNDONE = Sentence("{who}’s last move was taken back.", "Your last move was taken back.")
_SAID_NO = N_("{who} said no to Undo.")
_ASKS = N_("{who} asks to undo their last move.")
_REMATCH = N_("A rematch clears the scores, if everyone picks it.")


class AtATable(Live):
    """Subclasses call `_go_to`, and draw `_table` once play has begun."""

    _root_class = "cardkit-table cardkit-shared"
    _look_seconds = 0.05

    def __init__(self) -> None:
        super().__init__()
        self._match: SharedMatch | None = None
        self._lost = ""  # why the table that was here is not
        self._glanced = 0.0

    def _go_to(self, code: str, who: str) -> None:
        self._match = match = SharedMatch(self._db, code, who)
        match.check_in()
        self._board = Board(OwnSide(match), self._browser, self._prompt, self._moved)
        self._tools = SharedTools(self._board, self._browser, match)
        self._forced = Forced(self._board)
        self._parts = self._board, self._tools, self._forced
        self._lost = ""
        self._board.catch_up()
        self._moved([])

    def _leave(self) -> None:
        self._match, self._parts = None, ()

    @property
    def _here(self) -> SharedMatch:
        if self._match is None:
            raise CardkitError("You are not at a table.")
        return self._match

    @property
    def _pupil(self) -> Pupil | None:
        return signing.on_device(self._db, classes.current(self._db).id, self._browser.page.device)

    # Following

    def _where(self) -> tuple[int, int, int | None, int, bool]:
        match = self._here
        has_chosen = match.own_choice is not None
        return match.position, match.record.deal, match.seat, len(match.game.steps), has_chosen

    def _moved(self, events: list[Event]) -> None:
        self._drawn = self._where()
        self._forced.catch_up()
        self._tools.catch_up()

    def _follow(self) -> bool:
        """Bring the board up to the record. Was it behind in any way?"""
        if self._match is None:
            return False
        try:
            changed = self._match.catch_up()
        except NoSuchTable:
            self._leave()
            self._lost = tr("That table has closed.")
            return True
        before, now = self._drawn, self._where()
        if now[1:3] == before[1:3] and now[3] > before[3]:
            self._board.show_move()
        elif now != before:
            self._board.catch_up()
            self._forced.stop()
            self._moved([])
            self._browser.say(self._prompt())
        return changed or now != before

    def _catch_up(self) -> bool:
        if self._follow():
            return True
        if self._match and self._match.bot_is_due:
            self._match.play_bot()
            self._follow()
            return True
        if monotonic() - self._glanced < 1:
            return False
        self._glanced = monotonic()
        self._every_second()
        return self._follow() or super()._catch_up()  # somebody may have gone, with no write

    def _every_second(self) -> None:
        """For what need not be quick."""

    def _check_in(self) -> None:
        if self._match:
            self._match.check_in()

    def _act(self, message: dict[str, Any]) -> None:
        self._follow()  # so that a press on an earlier position is known for one
        try:
            super()._act(message)
        except NoSuchTable:
            if self._match is None:  # or it has just closed, which following will say
                raise
        finally:
            self._follow()

    def _next_tick(self) -> int | None:
        if self._match is None:
            return None
        if self._tools.working:
            return 0
        is_due = self._forced.running and self._board.side.viewer_to_act
        return self._forced.next_tick() if is_due else None

    def _tick(self) -> None:
        (self._tools if self._tools.working else self._forced).tick()

    # Drawing

    def _frame_extras(self) -> dict[str, Any]:
        is_mine = self._match is not None and self._board.side.viewer_to_act
        position = self._match.position if self._match else None
        return super()._frame_extras() | {"tab": tr("▶ Your turn") * is_mine, "position": position}

    def _table(self, beside: Child, after_the_deal: Callable[[], Child]) -> Html:
        match, board = self._here, self._board
        board.pointed = tip.cards if (tip := self._tools.tip) else ()
        felt = board.felt(seats.labels(match), match.kit.book.about)
        buttons = after_the_deal() if match.game.outcome else self._buttons()
        dock = board.dock([buttons, self._stand_ins()])
        heading = surround.heading(match, tag("span.ck-aside.ck-beside", beside))
        return join(heading, felt, dock, self._tools.draw())

    def _prompt(self) -> str:
        match = self._here
        if not match.record.deal:
            return ""
        if match.seat in match.bots and not match.game.outcome:
            return tr("A bot is playing for you.")
        if self._forced.running:
            return tr("Your turns are being played for you.")
        if move := match.own_choice:
            chosen = capitalised(in_words(move, match.kit.forms, match.game.setting.names))
            waiting = self._waiting_for(match.awaited)
            return f"{tr('You chose: {move}.', move=chosen)} {waiting}"
        return self._board.usual_prompt()

    def _buttons(self) -> Child:
        match = self._here
        if match.seat is None:
            words = tr("You are watching. A bot’s seat can be taken between deals.")
            return tag("p.ck-aside", words)
        if match.seat in match.bots:
            return button(tr("I am back"), "back", kind="primary", data_focus=True)
        if self._forced.running:
            return self._forced.button(), self._undoing()
        if match.own_choice:
            return button(tr("Change my choice"), "choose_again"), self._undoing()
        return self._board.usual_buttons(), self._forced.button(), self._undoing()

    def _undoing(self) -> Child:
        match, record = self._here, self._here.record
        reader = match.game.readers[match.seat]
        if record.refused_by not in (None, match.seat):
            return tag("p.ck-aside.ck-totals", reader.say(_SAID_NO, record.refused_by))
        if not (request := record.request):
            undone = record.undone_by
            return undone is not None and tag("p.ck-aside.ck-totals", reader.say(_UNDONE, undone))
        asker, mark = request.agreed[0], request.mark
        words = reader.say(_ASKS, asker)
        if match.seat == asker:
            words = " ".join([tr("You asked to undo."), self._waiting_for(record.yet_to_agree)])
            answers: Child = button(tr("Cancel"), "answer", f"no {mark}")
        elif match.seat in request.agreed:
            answers = tag("small", tr("You agreed."))
        else:
            answers = (
                button(tr("Allow"), "answer", f"yes {mark}"),
                button(tr("No"), "answer", f"no {mark}"),
            )
        return tag("div.ck-asking", tag("p", words), answers, role="status")

    def _waiting_for(self, seats: list[int]) -> str:
        names = (self._here.record.seats[seat].name for seat in seats)
        return tr("Waiting for {people}.", people=", ".join(map(shown_name, names)))

    def _stand_ins(self) -> Child:
        """Only for those on whom the table is waiting."""
        match, record = self._here, self._here.record
        if match.seat not in record.people or record.in_tournament:
            return None
        return [
            button(
                tr("Let a bot play for {name}", name=shown_name(record.seats[seat].name)),
                "stand_in",
                seat,
            )
            for seat in match.keeping_us_waiting()
            if seat in match.awaited or seat in record.yet_to_agree
        ]

    def _ways_on(self) -> Child:
        """A new deal waits for everybody, as somebody may be reviewing this one."""
        match, record = self._here, self._here.record
        if match.seat in match.bots:
            return button(tr("I am back"), "back", kind="primary")
        request = record.request or Request("next", 0, [])
        wants_rematch = match.seat in request.rematch
        wants_next = match.seat in request.agreed and not wants_rematch
        notes = [
            tr("You play from the next deal.") * (match.seat_in_this_deal is None),
            self._waiting_for(record.yet_to_agree) * bool(request.agreed),
            tr(_REMATCH) * bool(request.rematch),
        ]
        return [
            any(notes) and tag("p.ck-aside.ck-totals", " ".join(filter(None, notes))),
            button(surround.way_on(match.game), "ask", "next", "primary", disabled=wants_next),
            not match.game.match_winners
            and button(tr("Rematch"), "ask", "rematch", disabled=wants_rematch),
        ]

    def _review(self) -> Child:
        seat = self._here.seat_in_this_deal
        return seat is not None and button(tr("Review"), "review", seat)

    # Presses

    def _seat_in(self, arg: str) -> int:
        return whole("seat", arg, range(len(self._here.record.seats)))

    def _do_ask(self, kind: str) -> None:
        self._here.ask(kind)

    def _do_answer(self, arg: str) -> None:
        said, _, mark = arg.partition(" ")
        self._here.answer(mark, agrees=said == "yes")

    def _do_stand_in(self, seat: str) -> None:
        self._here.stand_in(self._seat_in(seat))

    def _do_choose_again(self, arg: str) -> None:
        self._here.choose_again()

    def _do_back(self, arg: str) -> None:
        self._here.come_back()
