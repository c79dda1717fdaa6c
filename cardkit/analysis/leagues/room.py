"""What bots play in: no screen, no keyboard, and an alarm clock."""

import io
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

_TICK = 0.05  # seconds between looks at the clock


class _Nowhere(io.BytesIO):
    def __init__(self, heard: Callable[[], None]) -> None:
        super().__init__()
        self._heard = heard

    def write(self, data: Any) -> int:
        self._heard()
        return len(data)

    def close(self) -> None:
        """A rival may still want to print."""


@contextmanager
def hushed(heard: Callable[[], None]) -> Iterator[None]:
    """Fresh streams, as a bot may replace them, and `exit()` closes one."""
    before = sys.stdin, sys.stdout, sys.stderr
    screen = io.TextIOWrapper(_Nowhere(heard), "utf-8", "replace", write_through=True)
    sys.stdin, sys.stdout, sys.stderr = io.StringIO(), screen, screen
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = before


def hears_ctrl_c() -> bool:
    """If not, a `KeyboardInterrupt` is a bot's own."""
    return signal.getsignal(signal.SIGINT) != signal.SIG_IGN


@contextmanager
def alarm(ring: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Where there is no alarm, as on Windows, only ending its process can stop a bot."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGALRM, ring)
    timer = signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
