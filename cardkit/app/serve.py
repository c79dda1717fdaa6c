"""Open the lessons and the card tables in a browser, or serve them to a class."""

import argparse
import io
import secrets
import sys
import threading
import webbrowser
from pathlib import Path

import segno

from cardkit import CardkitError
from cardkit.app import network
from cardkit.formats.resources import folder

# By number, as a terminal's theme redefines the colours that have names.
ON_BLACK, ON_WHITE, IN_WHITE, PLAIN = "\033[48;5;16m", "\033[48;5;231m", "\033[38;5;231m", "\033[0m"


def own_folder(named: Path | None) -> Path | None:
    if named and not named.expanduser().is_dir():
        raise CardkitError(f"{named} is not a folder. `cardkit lab` makes one.")
    return named and named.expanduser().resolve()


def run(arguments: argparse.Namespace) -> None:
    if arguments.max_kernels < 1:
        raise CardkitError(f"--max-kernels must be 1 or more, not {arguments.max_kernels}.")
    own = own_folder(arguments.directory)
    hosts = network.lan_addresses() if arguments.lan else [network.LOOPBACK]
    interface = network.EVERY_INTERFACE if arguments.lan else network.LOOPBACK
    with network.listen(interface, arguments.port) as listener:
        from cardkit.app import door, server

        token = door.class_token() if arguments.lan else ""
        key, ticket = (door.teachers_key(), secrets.token_hex(16)) if token else ("", "")
        urls = [f"http://{host}:{listener.getsockname()[1]}/" for host in hosts]
        greeting = invitation(urls, token) if token else f"cardkit is running at {urls[0]}"

        def announce(remarks: list[str]) -> None:
            print(greeting, *remarks, "Press Ctrl-C to stop.", sep="\n")
            if not arguments.no_browser:
                first = f"{urls[0]}teach?ticket={ticket}" if token else urls[0]
                threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()

        way_in = door.Door(token=token, key=key, ticket=ticket)
        server.serve(folder("notebooks"), own, listener, way_in, arguments.max_kernels, announce)


def invitation(urls: list[str], token: str) -> str:
    """What a teacher reads when the class server is up. The likeliest address comes first."""
    from cardkit.app.door import key_file, token_file

    join = f"{urls[0]}?token={token}"
    lines = [
        _qr_code(join),
        f"Pupils join at     {join}",
        f"For the projector  {urls[0]}projector?token={token}",
        f"To test a device   {urls[0]}check",
        f"The teacher's view {urls[0]}teach",
        f"Its key is in      {key_file()}",  # not the key itself: a terminal may be projected
    ]
    if urls[1:]:
        lines.append("This computer is on other networks too. If pupils cannot join, project:")
        lines += [f"                   {url}projector?token={token}" for url in urls[1:]]
    lines.append(f"The token stays the same until you delete {token_file()}")
    return "\n".join(lines)


def _qr_code(link: str) -> str:
    """Black on white, whatever the terminal's own colours."""
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    code = segno.make_qr(link)
    if "utf" in (sys.stdout.encoding or "").lower():
        code.terminal(blocks := io.StringIO(), compact=True, border=2)
        rows = [ON_BLACK + IN_WHITE + row for row in blocks.getvalue().splitlines()]
    else:
        rows = [
            "".join(f"{ON_BLACK if dark else ON_WHITE}  " for dark in row)
            for row in code.matrix_iter(border=2)
        ]
    return "".join(f"{row}{PLAIN}\n" for row in rows)
