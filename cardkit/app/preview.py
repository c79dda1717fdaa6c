"""Try a site that `cardkit site` has built, on this computer."""

import argparse
import threading
import webbrowser
from functools import partial
from pathlib import Path

from cardkit import CardkitError
from cardkit.app import network

USUAL_PORT = 8000  # not the app's, as a site goes on answering for its address when it is offline
# Windows' registry may call a script plain text, and a browser then refuses to run it.
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar="OUT", help="the site's folder")
    network.add_arguments(parser, USUAL_PORT)


def run(arguments: argparse.Namespace) -> None:
    from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

    class Files(SimpleHTTPRequestHandler):
        extensions_map = TYPES

        def log_message(self, *words: object) -> None:
            """A line for each file would bury the address."""

    class Host(ThreadingHTTPServer):
        def handle_error(self, *request: object) -> None:
            """A browser hangs up whenever a page is left half fetched."""

    folder = arguments.out.expanduser()
    if not (folder / "offline.js").is_file():
        raise CardkitError(f"{folder} holds no site. `cardkit site` builds one.")
    with network.listen(network.LOOPBACK, arguments.port, USUAL_PORT) as listener:
        host = Host(listener.getsockname(), partial(Files, directory=folder), False)
        host.socket.close()
        host.socket, url = listener, "http://{}:{}/".format(*listener.getsockname())
        print(f"The site is at {url}\nPress Ctrl-C to stop.", flush=True)
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        host.serve_forever()
