"""Umpires in processes of their own, which can be ended when a bot will not stop."""

import os
import signal
import warnings
from collections import deque
from collections.abc import Iterator
from multiprocessing import get_context
from multiprocessing.connection import wait
from time import time
from typing import Any

from ...engine.errors import CardkitError
from ...text.wording import Message
from .schedule import STRIKES, Fault, Fixture, Played, Schedule
from .umpire import NOBODY, Umpire

GRACE = 2  # seconds, in which a bot that is out of time can still be stopped gently


def in_processes(
    schedule: Schedule, fixtures: Iterator[Fixture], cores: int, start: str
) -> Iterator[tuple[Fixture, Played]]:
    """In the fixtures' order, whichever ends first. A fixture is taken only when a core is free.

    `start` is multiprocessing's way to start a process.
    """
    workers = [_Worker(schedule, start) for _ in range(cores)]
    begun = deque[Fixture]()
    ended: dict[Fixture, Played] = {}
    try:
        while True:
            for worker in workers:
                if worker.fixture is None and (fixture := next(fixtures, None)):
                    worker.give(fixture)
                    begun.append(fixture)
            if not (busy := [worker for worker in workers if worker.fixture]):
                return
            ready = wait([worker.line for worker in busy], timeout=0.2)
            for worker in busy:
                if (fixture := worker.fixture) and (worker.line in ready or worker.is_stuck):
                    ended[fixture] = worker.result()
            while begun and begun[0] in ended:
                yield begun[0], ended.pop(begun.popleft())
    finally:
        for worker in workers:
            worker.end()


class _Worker:
    def __init__(self, schedule: Schedule, start: str) -> None:
        self._schedule, self._context = schedule, get_context(start)
        self._clock = self._context.RawArray("d", [NOBODY, 0])
        self._process: Any = None
        self.fixture: Fixture | None = None

    def give(self, fixture: Fixture) -> None:
        if self._process is None:
            self.line, theirs = self._context.Pipe()
            work = {"target": _work, "args": (self._schedule, theirs, self._clock), "daemon": True}
            process = self._context.Process(**work)  # type: ignore[attr-defined]
            with (
                warnings.catch_warnings()
            ):  # a kernel has threads, but an umpire uses none of theirs
                warnings.filterwarnings("ignore", "This process .* is multi-threaded")
                process.start()
            self._process = process
            theirs.close()
        self.fixture = fixture
        self.line.send(fixture)

    @property
    def is_stuck(self) -> bool:
        return bool(self._clock[0] != NOBODY and time() > self._clock[1] + GRACE)

    def result(self) -> Played:
        fixture, self.fixture = self.fixture, None
        assert fixture
        try:
            answer = self.line.recv() if self.line.poll() else None
        except (EOFError, OSError):
            answer = None
        if isinstance(answer, Played):
            return answer
        culprit, was_stuck = int(self._clock[0]), self.is_stuck
        self.end()
        if culprit == NOBODY:
            raise CardkitError(answer or Message("A process of the league ended unexpectedly."))
        text = Message(
            "It ran out of time, and had to be ended" if was_stuck else "It ended its process"
        )
        fault = Fault(culprit, "time" if was_stuck else "crash", text, strikes=1)
        if fixture.second is None:
            fault = fault._replace(kind="load", strikes=STRIKES)
        return Played(
            fixture.second if culprit == fixture.first else fixture.first, faults=(fault,)
        )

    def end(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self.line.close()
        self._process, self._clock[0] = None, NOBODY


def _work(schedule: Schedule, line: Any, clock: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends us
    for stream in (1, 2):  # for whatever gets round sys.stdout
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        umpire = Umpire(schedule, clock)
        while True:
            line.send(umpire.play(line.recv()))
    except CardkitError as error:  # the game itself has failed
        line.send(str(error))
