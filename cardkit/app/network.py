"""Where the server listens."""

import errno
import os
import re
import socket

from cardkit import CardkitError

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
DEFAULT_PORT = 8866
SPARE_PORTS = 20
# Adapters made by virtual machines, containers and VPNs, which pupils' phones cannot reach.
VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vmware|vbox|virtual|tun|tap|wg|tailscale", re.I)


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


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first. Nothing is sent."""
    import psutil

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(VIRTUAL.search(name)), entry.address.startswith("169.254."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
        if not entry.address.startswith("127.")
    ]
    if not found:
        raise CardkitError("This computer is on no network. Join the class's Wi-Fi and try again.")
    return [address for *_, address in sorted(found)]
