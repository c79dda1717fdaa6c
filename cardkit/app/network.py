"""Where the server listens."""

import errno
import os
import socket

from cardkit import CardkitError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8866
SPARE_PORTS = 20


def listen(interface: str, port: int | None) -> socket.socket:
    """Listen on the port asked for, or else on the first free one from the default up."""
    if port is not None and not 0 <= port <= 65535:
        raise CardkitError(f"{port} is not a port: choose a number up to 65535.")
    candidates = range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS) if port is None else [port]
    for candidate in candidates:
        try:
            return socket.create_server((interface, candidate), backlog=512)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = os.strerror(error.errno or 0)
                raise CardkitError(f"Cannot listen on port {candidate}: {reason}.") from error
    raise CardkitError(
        f"Port {candidates[0]} is in use, perhaps by another cardkit. "
        "Stop that program, or choose another port with --port."
    )
