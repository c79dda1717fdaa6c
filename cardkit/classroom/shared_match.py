"""A match that people play from several devices.

The stored record is the one authority. A change is made to it under the write lock, and only then
does any kernel's copy follow, so nobody can see a move that has not been kept.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from time import time

from ..engine import CardkitError, IllegalMove, Move, secret_seed
from ..games import open_position
from ..play import MOVED_ON, Deal, Match, Timeline
from ..text import BOT_NAMES
from . import tables
from .database import Database
from .names import tidy_name, unlike
from .tables import Record, Request, Seat

AWAY_SECONDS = 15  # a page checks in every four
IDLE_SECONDS = 60  # on one move, before a bot may stand in for somebody who is there
BOT_SECONDS = 1.1  # time to see the move before


def deal(record: Record, like: Deal, **keys: object) -> None:
    """Every deal has a new secret, as the last one's is shown once it is over."""
    for number, seat in enumerate(record.seats):
        others = (each.name for each in record.seats if each.who)
        seat.name = seat.name if seat.who else unlike(BOT_NAMES[number], others)
        seat.is_new = False
    names = [seat.name for seat in record.seats]
    dealt = Deal.dealt(like.kit, names, like.rules, secret_seed(), like.setting.variant)
    record.start, record.moves = dealt.altered(**keys).scenario(), []
    record.deal += 1
    _move_on(record)


def _move_on(record: Record) -> None:
    record.position, record.moved_at = record.position + 1, time()
    record.request = record.refused_by = record.undone_by = None
    record.chosen = []


class SharedMatch(Match):
    """One visitor's copy. It can act only for `who`, and for the bots."""

    def __init__(self, db: Database, code: str, who: str) -> None:
        self._db, self.code, self.who = db, code, who
        self._revision, self.record = tables.load(db, code)
        super().__init__(open_position(self.record.start))
        self._follow(self.record)

    def catch_up(self) -> bool:
        """Has anything changed?"""
        if tables.revision(self._db, self.code) == self._revision:
            return False
        before = self.record
        self._revision, self.record = tables.load(self._db, self.code)
        self._follow(before)
        return True

    def _follow(self, before: Record) -> None:
        """From the deal and the moves that this copy had, to the record's."""
        record = self.record
        if record.start != before.start or record.moves[: len(before.moves)] != before.moves:
            self.timeline = Timeline(open_position(record.start))
        self.game.replay(record.moves[len(self.game.steps) :])
        self.position = record.position
        self.bots = {n: record.level for n in range(len(record.seats)) if n not in record.people}
        # While all choose at once, this copy's own seat comes first, and then the bots.
        turn = min(self.awaited, key=lambda n: (n != self.seat, n not in self.bots), default=None)
        is_early = turn is not None and turn != self.game.turn
        self._on_table = self.game.with_turn(turn or 0) if is_early else self.game

    @contextmanager
    def _changing(self) -> Iterator[Record]:
        with self._db.writing():
            self.catch_up()
            yield (record := deepcopy(self.record))
            self._carry_out_if_agreed(record)
            if record != self.record:
                tables.save(self._db, self.code, record)
        self.catch_up()

    @property
    def seat(self) -> int | None:
        return self.record.seat_of(self.who)

    @property
    def seat_in_this_deal(self) -> int | None:
        return None if self.seat is None or self.record.seats[self.seat].is_new else self.seat

    @property
    def to_act(self) -> int | None:
        return self.on_table.turn if self.record.deal else None

    @property
    def on_table(self) -> Deal:
        return self._on_table

    @property
    def awaited(self) -> list[int]:
        game, chosen = self.game, self.record.chosen
        seats = game.choosing or [seat for seat in [game.turn] if seat is not None]
        return [seat for seat in seats if self.record.deal and not (chosen and chosen[seat])]

    @property
    def own_choice(self) -> Move | None:
        """While others have yet to choose."""
        if self.seat is None or not (self.record.chosen and self.record.chosen[self.seat]):
            return None
        game = self.game.with_turn(self.seat)
        return self.kit.legal_move(game.table, game.legal, self.record.chosen[self.seat])

    # Seats

    def check_in(self) -> None:
        """This visitor's page is open. A bot that stood in while they were away gives way."""
        tables.visit(self._db, self.code, self.who)
        if self.seat is not None and self.record.seats[self.seat].stood_in == "away":
            self.come_back()

    def come_back(self) -> None:
        with self._changing() as record:
            if self.seat is not None and record.seats[self.seat].stood_in:
                record.seats[self.seat].stood_in, record.moved_at = "", time()

    def away(self) -> set[int]:
        here = tables.seen_since(self._db, self.code, time() - AWAY_SECONDS) | {"", self.who}
        return {number for number, seat in enumerate(self.record.seats) if seat.who not in here}

    def keeping_us_waiting(self) -> dict[int, str]:
        """By seat, why a bot may stand in for its person."""
        record, found = self.record, {}
        if time() - record.moved_at > IDLE_SECONDS:
            found = dict.fromkeys(sorted(self.awaited + record.yet_to_agree), "idle")
        found |= dict.fromkeys(self.away(), "away")
        return {n: why for n, why in found.items() if n in record.people and n != self.seat}

    def stand_in(self, seat: int) -> None:
        with self._changing() as record:
            if self.seat is not None and record.deal:
                theirs = record.seats[seat]
                theirs.stood_in = self.keeping_us_waiting().get(seat, theirs.stood_in)

    @property
    def has_room(self) -> bool:
        """A bot's seat can be taken before a deal or after it, but not with its cards."""
        record = self.record
        is_free = any(not seat.who for seat in record.seats)
        return is_free and self.to_act is None and not record.in_tournament

    def sit(self, typed: str) -> None:
        name = tidy_name(typed)
        with self._changing() as record:
            if self.seat is not None:
                return
            if not self.has_room:
                raise CardkitError("There is no free seat just now. You can watch.")
            if unlike(name, (seat.name for seat in record.seats if seat.who)) != name:
                raise CardkitError(
                    "Somebody here is called {name}. Add a letter of your last name.", name=name
                )
            free = next(n for n, seat in enumerate(record.seats) if not seat.who)
            record.seats[free] = Seat(name, self.who, is_new=record.deal > 0)
            tables.visit(self._db, self.code, self.who)

    def free(self, seat: int) -> None:
        """Leave one's own seat to a bot. Before play, the host may free any. The last one out
        closes the table."""
        with self._changing() as record:
            may = seat == self.seat or (self.leads and not record.deal)
            if may and not record.in_tournament:
                record.seats[seat] = Seat(record.seats[seat].name if record.deal else "")
                record.request = None
        if not any(each.who for each in self.record.seats):
            tables.close(self._db, self.code)

    @property
    def leads(self) -> bool:
        """The host does or, if they have gone, anybody with a seat."""
        host = self.record.seat_of(self.record.host)
        return self.seat is not None and (host in (None, self.seat) or host in self.away())

    def begin(self) -> None:
        with self._changing() as record:
            if self.leads and not record.deal:
                deal(record, self.game)

    # Moves

    def play(self, move: Move | str, answering: int | None = None, chosen: bool = True) -> None:
        answering = self.position if answering is None else answering
        with self._changing() as record:
            if answering != record.position:
                raise IllegalMove(MOVED_ON)
            if self.to_act != self.seat or self.to_act not in record.people:
                raise IllegalMove("It is not your turn.")
            asked = record.request
            self._make(record, move)
            if asked and not record.request and self.seat != asked.agreed[0]:
                record.refused_by = self.seat  # to play on is to say no

    def _make(self, record: Record, move: Move | str) -> None:
        """When all choose at once the position stays until the last has, so nobody is disturbed."""
        game, choosing = self.on_table, self.game.choosing
        if not choosing:
            return self._append(record, move)
        record.chosen = record.chosen or [""] * len(record.seats)
        record.chosen[game.turn or 0] = str(self.kit.legal_move(game.table, game.legal, move))
        if all(moves := [record.chosen[seat] for seat in choosing]):
            self._append(record, *moves)
        return None

    def _append(self, record: Record, *moves: Move | str) -> None:
        trial = copy(self.game)
        for move in moves:
            trial.play(move)
        record.moves += map(str, trial.moves[len(record.moves) :])
        _move_on(record)

    @property
    def bot_is_due(self) -> bool:
        """Bots wait for an answer to Undo. A clock that is put back must not stall them."""
        pause = BOT_SECONDS * (2 if self.game.needs_a_look else 1)
        has_waited = abs(time() - self.record.moved_at) >= pause
        return self.bot_to_act and has_waited and not self.record.request

    def play_bot(self) -> None:
        """Every kernel at the table may try, so no one page is needed. The first wins."""
        before, move = (self.position, self.to_act), self.bot_move()  # thinking holds no lock
        with self._changing() as record:
            if (record.position, self.to_act) == before and self.bot_to_act and not record.request:
                self._make(record, move)

    def play_out(self) -> None:
        """Have bots finish the deal for everybody. If they never would, it stays unfinished."""
        while self.to_act is not None:
            everyone = dict.fromkeys(range(len(self.record.seats)), "basic")
            position, rest = self.position, Match(copy(self.game), everyone)
            with suppress(CardkitError):
                for seat in self.game.choosing if self.record.chosen else ():
                    rest.play(self.record.chosen[seat] or rest.bot_move())
                rest.skip()
            if rest.game.outcome is None:
                return
            with self._changing() as record:
                if record.position == position:
                    self._append(record, *rest.game.moves[len(record.moves) :])

    # What needs everybody

    def _last_step_by(self, seat: int | None) -> int | None:
        steps = reversed(range(len(self.game.steps)))
        return next((step for step in steps if self.game.mover(step) == seat), None)

    def may_ask(self, kind: str) -> bool:
        """Once a deal is over its secret is out, so there is no going back into it."""
        if self.seat not in self.record.people or self.record.in_tournament:
            return False
        if self.game.outcome:
            return kind in ("next", "rematch")
        has_moved = self._last_step_by(self.seat) is not None
        return kind == "undo" and has_moved and not self.record.request

    def ask(self, kind: str) -> None:
        """Either way on counts as being ready. Scores are cleared only if all ask for a rematch."""
        with self._changing() as record:
            if self.seat is None or not self.may_ask(kind):
                return
            if record.request is None:
                record.request = Request("undo" if kind == "undo" else "next", record.position, [])
                record.moved_at = time()
            request, record.refused_by = record.request, None
            request.agreed += [self.seat] * (self.seat not in request.agreed)
            others = [seat for seat in request.rematch if seat != self.seat]
            request.rematch = sorted(others + [self.seat] * (kind == "rematch"))

    def choose_again(self) -> None:
        with self._changing() as record:
            if self.seat in record.people and record.chosen:
                record.chosen[self.seat or 0] = ""

    def answer(self, mark: str, agrees: bool) -> None:
        """`mark` is that of the request that they saw."""
        with self._changing() as record:
            now = record.request
            if self.seat not in record.people or not now or now.mark != mark:
                return
            if agrees:
                now.agreed += [self.seat] * (self.seat not in now.agreed)
            else:
                record.request, record.moved_at = None, time()
                record.refused_by = None if self.seat == now.agreed[0] else self.seat

    def _carry_out_if_agreed(self, record: Record) -> None:
        if not (request := record.request) or record.yet_to_agree:
            return
        game = self.game
        if request.kind == "undo":
            del record.moves[self._last_step_by(request.agreed[0]) :]
            _move_on(record)
            record.undone_by = request.agreed[0]
        elif not set(record.people) <= set(request.rematch):
            deal(record, game, **game.match_so_far)
        else:
            record.deal = 0
            deal(record, game)
