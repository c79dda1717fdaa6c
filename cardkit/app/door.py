"""Who may come in to a class server.

The token is kept on disk and a pupil's cookie repeats it, so both outlive a restart.
"""

import re
import secrets
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from jupyter_server.auth.identity import IdentityProvider, User
from tornado.web import RequestHandler

from cardkit import CardkitError

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike on a projector
LENGTH = 12
COOKIE = "cardkit-pass"


def token_file() -> Path:
    return Path(jupyter_data_dir()) / "cardkit-token"


def class_token() -> str:
    """This computer's token, which is made on first use."""
    path = token_file()
    try:
        saved = path.read_text("ascii", errors="replace").strip() if path.exists() else ""
        if re.fullmatch(f"[{LETTERS}]{{{LENGTH}}}", saved):
            return saved
        token = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        path.chmod(0o600)
        path.write_text(token, "ascii")
    except OSError as error:
        raise CardkitError(f"Cannot keep the class token in {path}: {error.strerror}.") from error
    return token


def in_groups(token: str) -> str:
    """The token as it is shown for copying by hand."""
    return " ".join(token[start : start + 4] for start in range(0, len(token), 4))


class Door(IdentityProvider):
    """Tells visitors apart by a random name. With no token, everyone is the computer's owner."""

    def get_user(self, handler: RequestHandler) -> User | None:
        if not self.token:
            return User("owner")
        token, _, name = (handler.get_cookie(COOKIE) or "").partition(".")
        if name and self._accepts(token):
            return User(name)
        if self._accepts(handler.get_query_argument("token", "")):
            name = secrets.token_hex(16)
            handler.set_cookie(
                COOKIE, f"{self.token}.{name}", expires_days=30, httponly=True, samesite="Lax"
            )
            return User(name)
        return None

    def _accepts(self, typed: str) -> bool:
        tidied = re.sub(r"[\s-]", "", typed).lower()
        return secrets.compare_digest(tidied.encode(), str(self.token).encode())
