"""What bots play in: no screen, no keyboard, and an alarm clock."""

import builtins
import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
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


def _set_builtins(names: dict[str, Any]) -> None:
    now = builtins.__dict__
    now.update(names)
    for added in now.keys() - names.keys():
        del now[added]


# What is one for the whole of Python, by what changes it: how to read it, and how to set it.
_SETTINGS: dict[str, tuple[Callable[[], Any], Callable[[Any], object]]] = {
    "sys.setrecursionlimit": (sys.getrecursionlimit, sys.setrecursionlimit),
    "sys.settrace": (sys.gettrace, sys.settrace),
    "sys.setprofile": (sys.getprofile, sys.setprofile),
    "sys.set_int_max_str_digits": (sys.get_int_max_str_digits, sys.set_int_max_str_digits),
    "os.chdir": (os.getcwd, os.chdir),
    "gc.disable": (gc.isenabled, lambda on: gc.enable() if on else gc.disable()),
    "builtins": (builtins.__dict__.copy, _set_builtins),
}
if hasattr(signal, "SIGALRM"):
    _SETTINGS["signal.signal"] = (
        partial(signal.getsignal, signal.SIGALRM),
        partial(signal.signal, signal.SIGALRM),
    )


def settings() -> dict[str, Any]:
    return {name: read() for name, (read, _) in _SETTINGS.items()}


def change(wanted: dict[str, Any]) -> None:
    for name, value in wanted.items():
        _SETTINGS[name][1](value)


def put_back(usual: dict[str, Any]) -> dict[str, Any]:
    """Returns what had been changed. It makes few calls, as a bot may have left room for few."""
    changed = {}
    for name, (read, write) in _SETTINGS.items():
        if (now := read()) != usual[name]:
            changed[name] = now
            write(usual[name])
    return changed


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
