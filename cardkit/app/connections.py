"""Holding more sockets than a computer expects, and no more than it can bear."""

import asyncio
import contextlib
import selectors
import sys
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate

SELECT_LIMIT = 512  # on Windows; a page holds 6 sockets, and its browser up to 6 more
TURN_SECONDS = 0.005
CTRL_C_SECONDS = 0.25
MAX_CONNECTIONS = 500
FILES_PER_KERNEL = 64  # sockets and pipes, with room to spare


def new_event_loop() -> asyncio.AbstractEventLoop:
    only_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
    return asyncio.SelectorEventLoop(WindowsSelector() if only_select else None)


class WindowsSelector(selectors.SelectSelector):
    """Windows' select() fails if given too many sockets, and sleeps through Ctrl-C.

    So ask about them a batch at a time, and never wait long. The event loop just asks again.
    """

    def _select(
        self, readers: set[int], writers: set[int], _: object, timeout: float | None
    ) -> tuple[list[int], list[int], list[int]]:
        starts = range(0, max(len(readers), len(writers)), SELECT_LIMIT)
        longest = TURN_SECONDS if len(starts) > 1 else CTRL_C_SECONDS
        wait = longest if timeout is None else min(timeout, longest)
        readable: list[int] = []
        writable: list[int] = []
        for start in reversed(starts):
            batch = [list(each)[start : start + SELECT_LIMIT] for each in (readers, writers)]
            hurry = start or readable or writable  # wait only on the last batch to be asked
            ready = super()._select(*batch, [], 0 if hurry else wait)  # type: ignore[misc]
            readable += ready[0]
            writable += ready[1]
        return readable, writable, []


class BoundedServer(HTTPServer):
    """Makes room for a new connection by closing the one that has been idle longest."""

    def initialize(self, *arguments: Any, **options: Any) -> None:
        super().initialize(*arguments, **options)
        self._by_last_use: dict[Any, None] = {}  # a websocket leaves this once it is open

    def start_request(self, connection: object, request: HTTPConnection) -> HTTPMessageDelegate:
        self._by_last_use.pop(connection, None)
        if len(self._by_last_use) >= MAX_CONNECTIONS:
            idle = (each for each in self._by_last_use if each.stream.reading())
            if oldest := next(idle, None):
                del self._by_last_use[oldest]
                oldest.stream.close()
        self._by_last_use[connection] = None
        return super().start_request(connection, request)

    def on_close(self, connection: object) -> None:
        self._by_last_use.pop(connection, None)
        super().on_close(connection)


def allow_files_for(kernels: int) -> None:
    """The usual allowance, 256 on macOS and 1,024 on Linux, runs out before a class is seated."""
    if sys.platform != "win32":
        import resource

        count = kernels * FILES_PER_KERNEL + 2 * MAX_CONNECTIONS
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
