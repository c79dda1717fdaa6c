"""What people and their browsers are known by."""

import re
from collections.abc import Iterable
from hashlib import sha256
from itertools import count
from unicodedata import category, normalize

from ..engine import CardkitError
from ..text import Counted, tr

LONGEST_NAME = 20
_JOINERS = "\u200c\u200d"  # unseen, but some scripts and emoji are spelt with them


def tidy_name(typed: str, longest: int = LONGEST_NAME) -> str:
    spaced = " ".join(normalize("NFC", typed[: 20 * longest]).split())
    kept = (each for each in spaced if category(each) not in ("Cc", "Cf", "Cs") or each in _JOINERS)
    name = " ".join("".join(kept).split()).strip(f" {_JOINERS}")
    if not name:
        raise CardkitError("Type a name first.")
    if len(name) > longest:
        limit = Counted(longest, "letter")
        raise CardkitError("That name is too long: the limit is {limit}.", limit=limit)
    for you in ("You", tr("You")):
        if name.lower() == you.lower():
            raise CardkitError("“{you}” would muddle everyone. Type your first name.", you=you)
    return name


def unlike(name: str, taken: Iterable[str]) -> str:
    """The name or, if somebody has it, the name with a number after it."""
    folded = {each.casefold() for each in taken}
    numbered = (f"{name[:36]} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if each.casefold() not in folded)


def stem(name: str) -> str:
    """What two names share, if `unlike` made one from the other."""
    return re.sub(r" \d+$", "", name).casefold()


def device_of(secret: object) -> str:
    """A browser proves itself with a secret. Only its hash is ever stored."""
    is_sound = isinstance(secret, str) and re.fullmatch("[0-9a-z]{16,64}", secret)
    return sha256(str(secret).encode()).hexdigest()[:32] if is_sound else ""
