"""Who may come in to a class server.

The token and the teacher's key are kept on disk and cookies repeat them, so all outlive a restart.
"""

import re
import secrets
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import RequestHandler
from traitlets import Unicode

from cardkit.app.terminal import failing_with

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on a projector
LENGTH, KEY_LENGTH = 12, 16
COOKIE, TEACHERS_COOKIE = "cardkit-pass", "cardkit-teacher"


def token_file() -> Path:
    return Path(jupyter_data_dir()) / "cardkit-token"


def key_file() -> Path:
    return Path(jupyter_data_dir()) / "cardkit-teacher-key"


def class_token() -> str:
    return _kept_secret(token_file(), LENGTH, "class token")


def teachers_key() -> str:
    return _kept_secret(key_file(), KEY_LENGTH, "teacher’s key")


def _kept_secret(path: Path, length: int, what: str) -> str:
    """It is made on first use."""
    with failing_with(f"Cannot keep the {what} in {path}"):
        saved = path.read_text("ascii", errors="replace").strip() if path.exists() else ""
        if re.fullmatch(f"[{LETTERS}]{{{length}}}", saved):
            return saved
        token = "".join(secrets.choice(LETTERS) for _ in range(length))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        path.chmod(0o600)
        path.write_text(token, "ascii")
    return token


def in_groups(token: str) -> str:
    """The token as it is shown for copying by hand."""
    return " ".join(token[start : start + 4] for start in range(0, len(token), 4))


class Door(IdentityProvider):
    """Tells visitors apart by a random name. With no token, everyone is the computer's owner."""

    key = Unicode()
    ticket = Unicode(help="Makes one browser the teacher's, so that no address holds the key.")

    def get_user(self, handler: RequestHandler) -> User | None:
        if not self.token:
            return User("owner")
        token, _, name = (handler.get_cookie(COOKIE) or "").partition(".")
        if name and _matches(token, self.token):
            return User(name)
        if _matches(handler.get_query_argument("token", ""), self.token):
            return self._let_in(handler)
        return None

    def _let_in(self, handler: RequestHandler) -> User:
        _set_cookie(handler, COOKIE, f"{self.token}.{(name := secrets.token_hex(16))}")
        return User(name)

    def is_teacher(self, handler: RequestHandler) -> bool:
        return _matches(handler.get_cookie(TEACHERS_COOKIE) or "", self.key)

    def let_teacher_in(self, handler: RequestHandler, key: str = "", ticket: str = "") -> bool:
        if _matches(ticket, self.ticket):
            self.ticket = ""
        elif not _matches(key, self.key):
            return False
        _set_cookie(handler, TEACHERS_COOKIE, self.key)
        if not handler.current_user:
            self._let_in(handler)
        return True


def _matches(typed: str, secret: object) -> bool:
    tidied = re.sub(r"[\s-]", "", typed).lower()
    return bool(secret) and secrets.compare_digest(tidied.encode(), str(secret).encode())


def _set_cookie(handler: RequestHandler, name: str, value: str) -> None:
    handler.set_cookie(name, value, expires_days=30, httponly=True, samesite="Lax")
