"""TCP ports that will still be free when a starting kernel comes to listen on them.

Jupyter asks the system for any free port and lets it go. The system may then give it to another
kernel first, which ends this one. So ours lie below those that a system gives out by itself.
"""

import contextlib
import itertools
import random
import socket

from cardkit.app.network import LOOPBACK

PORTS = range(20_000, 32_768)
_turn = itertools.count(random.randrange(len(PORTS)))  # two servers seldom meet


def for_a_kernel() -> int:
    """The next free port. They are taken in turn, so no two starting kernels get the same."""
    for _ in PORTS:
        port = PORTS[next(_turn) % len(PORTS)]
        with contextlib.suppress(OSError), socket.socket() as probe:
            probe.bind((LOOPBACK, port))
            return port
    raise OSError(f"No port from {PORTS[0]} to {PORTS[-1]} is free")
