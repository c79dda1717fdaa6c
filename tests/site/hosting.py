"""Building a site, and a plain host for it that knows nothing of cardkit."""

import gzip
import subprocess
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import unquote, urlsplit

from tests.app.servers import CARDKIT

SUB_PATH = "/7B/card%20games/"
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
TYPES |= {".svg": "image/svg+xml", ".wasm": "application/wasm"}


def build(*arguments, command=CARDKIT, **options):
    words = [str(each) for each in (command, "site", *arguments)]
    return subprocess.run(words, capture_output=True, text=True, check=False, **options)


def built(out, *arguments, **options):
    done = build(out, *arguments, **options)
    assert done.returncode == 0, done.stderr
    return out


_gzipped = cache(gzip.compress)


class Host(ThreadingHTTPServer):
    def __init__(self, folder, gzips):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.gzips, self.types = folder, gzips, dict(TYPES)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent = []  # each file's name and size
        self.is_down = False
        self.lets_python_through = Event()
        self.lets_python_through.set()


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        host, asked = self.server, urlsplit(self.path).path
        path = host.folder / unquote(asked.removeprefix(SUB_PATH) or "index.html")
        if path.suffix == ".wasm":
            host.lets_python_through.wait(60)
        if host.is_down:
            return
        with suppress(ConnectionError):
            self._send(path) if asked.startswith(SUB_PATH) and path.is_file() else self.send_error(
                404
            )

    def _send(self, path):
        host, body = self.server, path.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", host.types.get(path.suffix, "application/octet-stream"))
        if host.gzips:
            body = _gzipped(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        host.sent.append((path.name, len(body)))
        self.wfile.write(body)

    def log_message(self, *words):
        pass


@contextmanager
def hosted(folder, gzips=False):
    with Host(folder, gzips) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.lets_python_through.set()
            host.shutdown()
