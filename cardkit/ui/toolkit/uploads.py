"""Files that are chosen in a file input."""

import base64

from ...engine import CardkitError
from ...formats.reading import decode, too_big
from ...text import N_

_BROKEN = N_("The file did not arrive whole. Please choose it again.")


def uploaded(arg: str) -> str:
    return decode(_bytes_in(arg))


def _bytes_in(arg: str) -> bytes:
    try:
        return base64.b64decode(arg, validate=True)
    except ValueError:
        raise CardkitError(_BROKEN) from None


class BigUpload:
    """For a `file_field` that has a limit of its own, and so sends its file in pieces."""

    def __init__(self, most: int) -> None:
        self._most, self._so_far = most, b""

    def take(self, arg: str) -> str | None:
        """The file's text, once this piece has made it whole."""
        match arg.split(" "):
            case [start, size, piece] if (
                start in ("0", str(len(self._so_far))) and size.isdecimal()
            ):
                if int(size[:20]) > self._most:
                    raise too_big(self._most)
                self._so_far = self._so_far[: int(start)] + _bytes_in(piece)
            case _:
                raise CardkitError(_BROKEN)
        if len(self._so_far) < int(size[:20]):
            return None
        whole, self._so_far = self._so_far, b""
        return decode(whole, self._most)
