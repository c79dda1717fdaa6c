"""Scripts and styles: compressed once, and fetched once by each browser."""

import functools
import gzip
import mimetypes
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

# Windows' registry may call a script plain text, and a browser then refuses to run it.
TEXT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Asset(RequestHandler):
    """A file from one of some folders. Its address holds a version, so it never goes stale."""

    def initialize(self, folders: list[str]) -> None:
        self.folders = [Path(folder) for folder in folders]

    def get(self, name: str) -> None:
        path = next((folder / name for folder in self.folders if (folder / name).is_file()), None)
        if path is None:
            raise HTTPError(404)
        kind = TEXT_TYPES.get(path.suffix) or mimetypes.guess_type(name)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if path.suffix in TEXT_TYPES and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(_compressed(path))
        else:
            self.write(path.read_bytes())


@functools.cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)
