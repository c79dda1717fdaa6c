"""Try a site that `cardkit site` has built, on this computer."""

import argparse
import threading
import webbrowser
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from cardkit import CardkitError
from cardkit.app import network
from cardkit.app.assets import TEXT_TYPES


class _Files(SimpleHTTPRequestHandler):
    extensions_map = TEXT_TYPES | {".html": "text/html"}

    def log_message(self, *words: object) -> None:
        """A line for each file would bury the address."""


class _Host(ThreadingHTTPServer):
    def handle_error(self, *request: object) -> None:
        """A browser hangs up whenever a page is left half fetched."""


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.out.expanduser()
    if not (folder / "offline.js").is_file():
        raise CardkitError(f"{folder} holds no site. `cardkit site` builds one.")
    with network.listen(network.LOOPBACK, arguments.port, network.PREVIEW_PORT) as listener:
        host = _Host(listener.getsockname(), partial(_Files, directory=folder), False)
        host.socket.close()
        host.socket, url = listener, "http://{}:{}/".format(*listener.getsockname())
        print(f"The site is at {url}\nPress Ctrl-C to stop.")
        if not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        host.serve_forever()
