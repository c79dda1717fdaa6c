"""Building a site, and a plain host for it that knows nothing of cardkit."""

import gzip
import subprocess
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock, Thread
from time import monotonic, sleep
from urllib.parse import unquote, urlsplit

from cardkit.app.site import npm
from tests.app.servers import CARDKIT

SUB_PATH = "/7B/card%20games/"
TYPES = {
    ".wasm": "application/wasm",
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
}
TYPES |= {".svg": "image/svg+xml"}


def build(*arguments, command=CARDKIT, **options):
    words = [str(each) for each in (command, "site", *arguments)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", check=False, **options)


def built(out, *arguments, **options):
    done = build(out, *arguments, **options)
    assert done.returncode == 0, done.stderr
    return out


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


_gzipped = cache(gzip.compress)


class Link:
    """One slow link that every reply shares. Chromium's own imitation does not reach a worker."""

    def __init__(self, bytes_a_second, round_trip):
        self.round_trip, self._speed, self._free_at, self._lock = (
            round_trip,
            bytes_a_second,
            0,
            Lock(),
        )

    def carry(self, body, write):
        for start in range(0, len(body), 8192):
            part = body[start : start + 8192]
            with self._lock:
                due = self._free_at = (
                    max(self._free_at, monotonic() - 0.01) + len(part) / self._speed
                )
            sleep(max(0, due - monotonic()))
            write(part)


class Host(ThreadingHTTPServer):
    def __init__(self, folder, gzips, link):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.gzips, self.link = folder, gzips, link
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.sent = []  # each file's name and size
        self.is_down = False
        self.lets_python_through = Event()
        self.lets_python_through.set()


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        host, asked = self.server, urlsplit(self.path).path
        path = host.folder / unquote(asked.removeprefix(SUB_PATH) or "index.html")
        if ".wasm" in path.name:
            host.lets_python_through.wait(60)
        if host.is_down:
            return
        with suppress(ConnectionError):
            self._send(path) if asked.startswith(SUB_PATH) and path.is_file() else self.send_error(
                404
            )

    def _send(self, path):
        host, body = self.server, path.read_bytes()
        sleep(host.link.round_trip if host.link else 0)
        self.send_response(200)
        self.send_header("Content-Type", TYPES.get(path.suffix, "application/octet-stream"))
        if host.gzips:
            body = _gzipped(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        host.sent.append((path.name, len(body)))
        host.link.carry(body, self.wfile.write) if host.link else self.wfile.write(body)

    def log_message(self, *words):
        pass


@contextmanager
def hosted(folder, gzips=False, link=None):
    with Host(folder, gzips, link) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.lets_python_through.set()
            host.shutdown()


if __name__ == "__main__":  # fetches all that a build needs
    with TemporaryDirectory() as scratch:
        npm.deno(Path(scratch), None)
    list(npm.files(None))
