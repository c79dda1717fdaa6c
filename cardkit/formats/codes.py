"""Short codes that are safe in a link and survive being pasted.

Every code is `<prefix><version>-<part>-...-<checksum>`, its parts in letters and digits.
docs/formats.md describes share codes. What is here for a released version must not change.
"""

import base64
import json
import re
import zlib
from typing import Any
from urllib.parse import unquote

from ..engine import CardkitError
from ..text import Counted
from .reading import MOST_BYTES, check_size, too_new

# Text that most set-ups contain, so that deflate need only point at it.
COMMON = (
    b'"ten_on_anything":true,"play_again_after_burn":true,"four_across_turns":true,'
    b'"voluntary_pickup":true,"replace_up_to_six":true,"red_jack_passes":false,'
    b'"ones_together":false,"exact_pair":false},"title":"","question":"","phase":"swap",'
    b'"quiet":"turn":0,"stock":"","pile":"","seats":[{"name":"Player 1","hand":"","up":"",'
    b'"down":"","checki":""},{"name":"You"}],"rules":{"scores":[0,0],"dealer":'
    b'{"game":"kowah","players":["You","{"game":"dwala","players":2,"seed":'
)
# How any code starts and ends, in tidied text. A date such as IMG-20250131 is no checksum.
ANY_START = r"(?i:\bck[a-z]?[0-9]{1,4}-)"
ANY_END = r"(?i:(?:[a-z0-9]\n*+){12}-(?:\n*+[0-9a-f]){8}|-(?![0-9]{8})[0-9a-f]{8}\b)"


def seal(prefix: str, version: int, *parts: str) -> str:
    body = "-".join([f"{prefix}{version}", *parts])
    return f"{body}-{zlib.crc32(body.encode()):08x}"


def tidy(text: str) -> str:
    """Text without what chats and mail slip into a code. Its lines and spaces stay.

    A code is plain ASCII, so dropping all else drops every invisible character there is.
    """
    lines = re.sub("[\u2010-\u2015\u2212]", "-", text).split("\n")
    return "\n".join(re.sub("[^ -~]|[>|]", "", line).strip() for line in lines)


def unseal(text: str, prefix: str, newest: int, parts: int) -> tuple[int, list[str]]:
    """The version and parts of the code in `text`, which may be wrapped, padded or a link."""
    check_size(text)
    text = tidy(unquote(unquote(unquote(text))))
    tight = "".join(text.split())
    start = rf"(?i:{prefix})([0-9]{{1,4}})"
    shape = rf"{start}((?:-[0-9A-Za-z]*){{{parts}}})-([0-9A-Fa-f]{{8}})"
    for found in re.finditer(f"(?={shape})", tight):
        version = int(found[1])
        for body in found[2], found[2].lower():
            pieces = body.split("-")[1:]
            if 1 <= version <= newest and seal(prefix, version, *pieces)[-8:] == found[3].lower():
                return version, pieces
    if begun := re.search(f"{start}-", tight):
        raise too_new(int(begun[1]), newest) if int(begun[1]) > newest else damaged()
    first = f"{prefix}1-"
    if re.search(ANY_START, text):
        raise CardkitError(
            "This is another kind of code: the kind wanted here starts {start}.", start=first
        )
    if re.search(ANY_END, text):
        raise CardkitError(
            "This code has lost its start. Copy the whole of it, from {start}.", start=first
        )
    raise CardkitError("There is no code here: one starts with {start}.", start=first)


def squeeze(data: object) -> str:
    """Any JSON value as a part of a code."""
    deflate = zlib.compressobj(9, wbits=-15, zdict=COMMON)
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return as_letters(deflate.compress(text.encode()) + deflate.flush())


def as_letters(packed: bytes) -> str:
    return base64.b32encode(packed).decode().rstrip("=").lower()


def unsqueeze(part: str) -> Any:
    inflate = zlib.decompressobj(wbits=-15, zdict=COMMON)
    try:
        packed = base64.b32decode(part.upper() + "=" * (-len(part) % 8))
        text = inflate.decompress(packed, MOST_BYTES + 1)
        if len(text) <= MOST_BYTES:
            data = json.loads(text)
            json.dumps(data, ensure_ascii=False).encode()  # half a character would hang a page
            return data
    except (ValueError, RecursionError, zlib.error):
        raise damaged() from None
    raise CardkitError(
        "This code unpacks to more than the limit of {limit}.", limit=Counted(MOST_BYTES, "byte")
    )


def damaged() -> CardkitError:
    return CardkitError("This code is cut short or altered. Copy the whole of it again.")
