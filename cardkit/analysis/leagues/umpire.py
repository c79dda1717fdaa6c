"""Plays one game of a league, and sees that a bot's faults cost only that bot. It is no sandbox."""

import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, closing, suppress
from functools import partial
from inspect import currentframe
from pathlib import Path
from random import Random
from time import perf_counter, time
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any

from ...authoring.loading import run_file
from ...engine import CardkitError, IllegalMove, Kit, Move, Position, derive
from ...formats.house_rules import house_rules
from ...formats.trails import write_trail
from ...play import Bot, Bots, going_round, misspelt, play_out, quickly, users_line, where_defined
from ...text import ENGLISH, N_, Message, quote, speaking
from ..arguments import a_bot
from ..workers import NOBODY, Clock, Lost, in_processes
from .room import alarm, change, hears_ctrl_c, hushed, put_back, settings
from .schedule import STRIKES, Fault, Fixture, Played, Schedule, kit_of_league, seats

LOADING_SECONDS = 10


class _OutOfTime(BaseException):
    """Not an `Exception`, which a bot might catch."""


class _Forfeit(BaseException):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Umpire:
    def __init__(self, schedule: Schedule, clock: Clock | None = None) -> None:
        """`clock` shows another process which bot is thinking, and until when it may."""
        self._schedule, self._kit = schedule, kit_of_league(schedule.game)
        self._rules = house_rules(self._kit, schedule.rules)
        self._clock = [NOBODY, 0.0] if clock is None else clock
        self._loaded: dict[int, Bot] = {}
        self._folder = next((bot.parent for bot in schedule.bots if isinstance(bot, Path)), ".")
        self._usual: dict[str, Any] = {}  # Python's settings
        self._changed: dict[int, dict[str, Any]] = {}  # those that a bot has for itself alone
        self._noted: dict[tuple[int, str], Fault] = {}  # by bot and kind: what costs it nothing
        self._interrupted_at: Message | str = ""

    def play(self, fixture: Fixture) -> Played:
        moves: list[Move] = []
        self._noted, faults, winner = {}, [], None
        with chdir(self._folder), alarm(self._look_at_the_clock):
            self._usual = settings()
            try:
                # A fault must read the same in `rows()`, whatever language it is shown in.
                with hushed(self._note_printing), speaking(ENGLISH):
                    winner = quickly(self._kit, self._play, fixture, moves, case=self._rules)
            except CardkitError as error:  # the game itself has failed
                error.args = CardkitError(error.message).args
                raise
            except _Forfeit as forfeit:
                faults, winner = [forfeit.fault], fixture.rival_of(forfeit.fault.bot)
        trail = write_trail(self._kit, moves)
        return Played(winner, len(moves), trail, tuple(faults or self._noted.values()))

    def _play(self, kit: Kit, fixture: Fixture, moves: list[Move]) -> int | None:
        seed, (_, first, second) = self._schedule.seeds[fixture.deal], fixture
        moves.clear()
        self._bot(first)
        if second is None:
            return None
        self._bot(second)
        self._noted.clear()  # each core loads a bot anew, and that is no part of a game
        sitting = [(first, second)[bot] for bot in seats(kit)]
        table = kit.deal(len(sitting), len(sitting) - 1, self._rules, Random(seed), seed)

        def step(table: Position, move: Move) -> None:
            mover = sitting[table.turn]
            kit.step(table, move)
            moves.append(move)
            if len(moves) % 250 == 0 and (habit := going_round(kit, moves)):
                endless = N_("It {kind}s for ever, and never returns {move}: see {place}")
                place = where_defined(self._bot(mover))
                problem = Message(endless, kind=habit[0], move=quote(habit[1]), place=place)
                raise _Forfeit(Fault(mover, "endless", problem))

        bots = [
            self._watched(number, table, Random(derive(seed, f"seat {seat}")))
            for seat, number in enumerate(sitting)
        ]
        play_out(kit, table, bots, Random(seed), step=step)
        assert table.outcome
        if (loser := table.outcome.loser) is not None:
            return second if sitting[loser] == first else first
        winning = {sitting[seat] for seat in table.outcome.winners}
        return winning.pop() if len(winning) == 1 else None

    def _watched(self, number: int, table: Position, own_rng: Random) -> Bot:
        """With chance of its own, so that no bot can sway another's."""
        bot, left = self._bot(number), self._schedule.seconds
        if bot in Bots.of(self._kit).levels.values():  # the game's own may take their time
            left = float("inf")

        def watched(view: Any, rng: Random) -> Move:
            nonlocal left
            legal, start = view.legal_moves, perf_counter()
            chosen = self._run(number, left, bot, view, own_rng)
            if (left := left - (perf_counter() - start)) < 0:
                raise _Forfeit(self._too_slow(number, where_defined(bot)))
            try:
                return self._kit.legal_move(table, legal, chosen)
            except IllegalMove as refusal:
                place = self._run(number, left, _where_returned, bot, view, chosen)
                wrong = N_("It chose {move} in {place}. {refusal}")
                text = Message(wrong, move=quote(chosen), place=place, refusal=_to_send(refusal))
                if chosen is None:
                    nothing = N_("It gave back nothing in {place}. Is a return missing?")
                    text = Message(nothing, place=place)
                raise _Forfeit(Fault(number, "illegal", text)) from None

        return watched

    def _bot(self, number: int) -> Bot:
        if number not in self._loaded:
            try:
                self._loaded[number] = self._run(number, LOADING_SECONDS, self._load, number)
            except _Forfeit as forfeit:
                raise _Forfeit(forfeit.fault._replace(kind="load", strikes=STRIKES)) from None
        return self._loaded[number]

    def _load(self, number: int) -> Bot:
        given = self._schedule.bots[number]
        if isinstance(given, Path):
            if not callable(bot := getattr(run_file(given), "bot", None)):
                raise CardkitError("{file} has no function called bot.", file=given.name)
            return bot  # type: ignore[no-any-return]
        return a_bot(self._kit, given)

    def _run(self, number: int, seconds: float, function: Callable[..., Any], *given: Any) -> Any:
        """Run a bot's code, against the clock."""
        clock, self._interrupted_at = self._clock, ""
        try:
            try:
                clock[1], clock[0] = time() + seconds, number
                change(self._changed.get(number, {}))
                return function(*given)
            finally:
                clock[0] = NOBODY
                self._changed[number] = put_back(self._usual)
                self._note_changes(number)
        except _OutOfTime:
            clock[0] = NOBODY  # it may have struck just there
            raise _Forfeit(self._too_slow(number, self._interrupted_at)) from None
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and hears_ctrl_c():
                raise
            raise _Forfeit(Fault(number, type(error).__name__, _described(error))) from None

    def _too_slow(self, number: int, place: Message | str) -> Fault:
        return Fault(number, "time", _located(Message("It ran out of time"), place), strikes=1)

    def _look_at_the_clock(self, signal_number: int, frame: FrameType | None) -> None:
        if self._clock[0] != NOBODY and time() > self._clock[1]:
            self._interrupted_at = users_line(walk_stack(frame)) or ""
            raise _OutOfTime

    def _note_printing(self) -> None:
        if (number := int(self._clock[0])) != NOBODY and (number, "print") not in self._noted:
            place = users_line(walk_stack(currentframe()))
            prints = N_("It prints in {place}" if place else "It prints in its code")
            text = Message(prints, place=place)
            self._noted[number, "print"] = Fault(number, "print", text, forfeits=False)

    def _note_changes(self, number: int) -> None:
        for name in self._changed[number]:
            text = Message("It uses {name} to change Python for every bot", name=name)
            self._noted[number, name] = Fault(number, name, text, forfeits=False)


def on_cores(
    schedule: Schedule, fixtures: Iterator[Fixture], cores: int, start: str
) -> Iterator[tuple[Fixture, Played]]:
    """With an umpire in each of so many processes."""
    with closing(in_processes(partial(_hire, schedule), fixtures, cores, start)) as results:
        for fixture, played in results:
            yield fixture, _forfeited(fixture, played) if isinstance(played, Lost) else played


def _hire(schedule: Schedule, clock: Clock) -> Callable[[Fixture], Played]:
    return Umpire(schedule, clock).play


def _forfeited(fixture: Fixture, lost: Lost) -> Played:
    kind, text = "crash", Message("It ended its process")
    if lost.was_stuck:
        kind, text = "time", Message("It ran out of time, and had to be ended")
    fault = Fault(lost.culprit, kind, text, strikes=1)
    if fixture.second is None:
        fault = fault._replace(kind="load", strikes=STRIKES)
    return Played(fixture.rival_of(lost.culprit), faults=(fault,))


def _described(error: BaseException) -> Message:
    if isinstance(error, SyntaxError) and error.filename:
        return Message(misspelt(error))
    raised = f"{type(error).__name__}: {quote(error, 200).text}".rstrip(": ")
    what = Message("It raised {error}", error=raised)
    if isinstance(error, SystemExit):
        what = Message("It tried to exit")
    if isinstance(error, EOFError):
        what = Message("It asked for input, which nobody can give")
    place = users_line(reversed(list(walk_tb(error.__traceback__))))
    if place is None and isinstance(error, CardkitError):
        return _to_send(error)
    return _located(what, place)


def _located(what: Message, place: Message | str | None) -> Message:
    return Message("{what}, in {place}", what=what, place=place) if place else what


def _to_send(error: CardkitError) -> Message:
    """Its message or, if that is unfit to show or to go to another process, just its text."""
    with suppress(Exception):  # a game of one's own may put anything in a field
        if str(copied := pickle.loads(pickle.dumps(error.message))) == str(error):
            return copied  # type: ignore[no-any-return]
    return Message(str(error))


def _where_returned(bot: Bot, view: Any, chosen: object) -> Message | str:
    """Watching every call would be slow, so ask again, and watch now."""
    returns = []

    def watch(frame: FrameType, event: str, value: object) -> None:
        if event == "return" and (place := users_line([(frame, frame.f_lineno)])):
            returns.append(place)

    for seed in range(20):
        before, again = sys.getprofile(), None
        sys.setprofile(watch)
        try:
            with suppress(Exception):
                again = bot(view, Random(seed))
        finally:
            sys.setprofile(before)
        if returns and quote(again) == quote(chosen):
            return returns[-1]
    return where_defined(bot)
