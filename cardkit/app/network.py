"""Where the server listens."""

import errno
import os
import re
import socket

from cardkit import CardkitError

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
DEFAULT_PORT = 8866
PREVIEW_PORT = 8000  # not the app's, as a site goes on answering for its address when it is offline
SPARE_PORTS = 1000  # Windows reserves ports by the hundred
# Adapters made by virtual machines, containers and VPNs, which pupils' phones cannot reach.
VIRTUAL = re.compile(
    r"docker|podman|cni|lx[cd]|br-|bridge|[vf]eth|virbr|vme?net|vmware|vnic|vbox|virtual"
    r"|tun|tap|wg|wireguard|vpn|ppp|ipsec|tailscale|^zt|zerotier|hamachi|bluetooth",
    re.I,
)
# VirtualBox's and Parallels' networks. Windows may call such an adapter just "Ethernet 2".
VIRTUAL_NETWORKS = ("192.168.56.", "10.211.55.", "10.37.129.")
WIRELESS = re.compile(r"wl|wi-?fi|wireless|en0$", re.I)


def listen(interface: str, port: int | None, usual: int = DEFAULT_PORT) -> socket.socket:
    """Listen on the port asked for, or else on the first free one from the usual one up."""
    if port is not None and not 0 <= port <= 65535:
        raise CardkitError(f"{port} is not a port: choose a number up to 65535.")
    candidates = range(usual, usual + SPARE_PORTS) if port is None else [port]
    refusals = []
    for candidate in candidates:
        try:
            return socket.create_server((interface, candidate), backlog=512)
        except OSError as error:
            refusals.append(error.errno or 0)
    if refusals[0] != errno.EADDRINUSE:
        raise CardkitError(f"Cannot listen on port {candidates[0]}: {os.strerror(refusals[0])}.")
    raise CardkitError(
        f"Port {candidates[0]} is in use, perhaps by another cardkit. "
        "Stop that program, or choose another port with --port."
    )


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest first. Nothing is sent."""
    import psutil

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (_doubts(name, entry.address), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
        if not entry.address.startswith("127.")
    ]
    if not found:
        raise CardkitError("This computer is on no network. Join the class's Wi-Fi and try again.")
    return [address for _, address in sorted(found)]


def _doubts(adapter: str, address: str) -> tuple[bool, ...]:
    """The signs that a class is not at this address, the strongest first."""
    wireless = bool(WIRELESS.match(adapter))
    return (
        bool(VIRTUAL.search(adapter)) or (address.startswith(VIRTUAL_NETWORKS) and not wireless),
        address.startswith("169.254."),  # no router answered
        not wireless,
        address.endswith(".1"),  # a network that this computer made for itself
    )
