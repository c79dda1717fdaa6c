"""Work in processes of its own, which can be ended when somebody's code will not stop."""

import os
import signal
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, MutableSequence
from contextlib import suppress
from time import time
from typing import Any, NamedTuple

from ..engine import CardkitError
from ..text import Message

NOBODY = -1
GRACE = 2  # seconds, in which code that is out of time can still be stopped gently
# Shared with a process: the number of whoever's code it is running, and until when that may run.
Clock = MutableSequence[float]


class Lost(NamedTuple):
    """In place of a result, when somebody's code has ended its process or had to be ended."""

    culprit: int
    was_stuck: bool


def in_processes(
    hire: Callable[[Clock], Callable[[Any], Any]], tasks: Iterator[Any], cores: int, start: str
) -> Generator[tuple[Any, Any], None, None]:
    """Each task and its result, in order. A task is taken only when a core is free.

    `hire` gives each process its function, and `start` is multiprocessing's way to start one.
    """
    from multiprocessing.connection import wait  # a browser's Python has none

    workers = [_Worker(hire, start) for _ in range(cores)]
    begun = deque[Any]()
    ended: dict[Any, Any] = {}
    try:
        while True:
            for worker in workers:
                if worker.task is None and (task := next(tasks, None)):
                    worker.give(task)
                    begun.append(task)
            if not (busy := [worker for worker in workers if worker.task]):
                return
            ready = wait([worker.line for worker in busy], timeout=0.2)
            for worker in busy:
                if (task := worker.task) and (worker.line in ready or worker.is_stuck):
                    ended[task] = worker.result()
            while begun and begun[0] in ended:
                yield begun[0], ended.pop(begun.popleft())
    finally:
        for worker in workers:
            worker.end()


class _Worker:
    def __init__(self, hire: Any, start: str) -> None:
        from multiprocessing import get_context

        self._hire, self._context = hire, get_context(start)
        self._clock = self._context.RawArray("d", [NOBODY, 0])
        self._process: Any = None
        self.task: Any = None

    def give(self, task: Any) -> None:
        if self._process is None:
            self.line, theirs = self._context.Pipe()
            work = {"target": _work, "args": (self._hire, theirs, self._clock), "daemon": True}
            process = self._context.Process(**work)  # type: ignore[attr-defined]
            with warnings.catch_warnings():  # a kernel has threads, but a worker uses none
                warnings.filterwarnings("ignore", "This process .* is multi-threaded")
                process.start()
            self._process = process
            theirs.close()
        self.task = task
        self.line.send(task)

    @property
    def is_stuck(self) -> bool:
        return bool(self._clock[0] != NOBODY and time() > self._clock[1] + GRACE)

    def result(self) -> Any:
        self.task = None
        is_done, answer = False, None
        with suppress(EOFError, OSError):
            if self.line.poll():
                is_done, answer = self.line.recv()
        if is_done:
            return answer
        lost = Lost(int(self._clock[0]), self.is_stuck)
        self.end()
        if lost.culprit == NOBODY:
            raise CardkitError(answer or Message("A process ended unexpectedly."))
        return lost

    def end(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self.line.close()
        self._process, self._clock[0] = None, NOBODY


def _work(hire: Any, line: Any, clock: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends us
    for stream in (1, 2):  # for whatever gets round sys.stdout
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        do = hire(clock)
        while True:
            line.send((True, do(line.recv())))
    except CardkitError as error:  # the game itself has failed
        line.send((False, str(error)))
