"""House rules that are more than a switch: a number, several numbers, or a power for each rank.

Each is read from a file's value or from text, as a command line gives it: `4`, `1,1,5` or
`7:lower,8:invisible`.
"""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn
from unicodedata import normalize

from .cards import PACK, RANKS, rank_name
from .errors import CardkitError, quote
from .reading import Fields, at, whole_number
from .wording import Counted, Listed

Rewrites = Mapping[str, Mapping[str, Any]]  # by rule number, the texts that stand in for its own
NO_POWER = "none"
_RANKS_AS_TYPED = {"T": "10"} | {
    spelling.upper(): card.rank for card in PACK for spelling in (card.rank, rank_name(card))
}


class Power(NamedTuple):
    """What a card can do. In its texts, `{card}` and `{Card}` stand for the ranks that have it."""

    name: str
    says: str
    gist: str = ""
    rule: str = ""  # the number that it has in the book
    ruling: str = ""


class Powers(dict[str, str]):
    """By rank. It cannot be changed, as every position of a game shares it."""

    def __init__(self, powers: Mapping[str, str]) -> None:
        super().__init__((rank, powers[rank]) for rank in RANKS if rank in powers)
        self._hash = hash(tuple(self.items()))

    def __missing__(self, rank: str) -> str:
        return NO_POWER

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("A game's powers cannot be changed.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


class Invented(NamedTuple):
    """One such rule, as its game's rulebook has it."""

    key: str
    name: str
    about: str
    when_changed: str = ""
    rewrites: Rewrites = MappingProxyType({})  # with `fields` to fill in
    least: int = 0
    most: int = 0
    parts: Mapping[str, str] = {}  # of several numbers: each one's field, and its name
    powers: Mapping[str, Power] = {}
    cases: Mapping[str, Rewrites] = {}  # rewrites that only some choices of powers call for

    @property
    def allowed(self) -> range:
        return range(self.least, self.most + 1)

    def fields(self, value: Any) -> dict[str, object]:
        if self.parts:
            return dict(zip(self.parts, value, strict=True))
        return {"number": value, "count": Counted(value)}

    def read(self, typed: object, usual: Any, under: Any) -> Any:
        """Powers are laid over those `under` them."""
        if self.powers:
            with at(self.key):
                powers = {**under, **self._read_powers(typed)}
            return type(usual)({r: p for r, p in powers.items() if p != NO_POWER or r in usual})
        if not self.parts:
            return whole_number(self.key, typed, self.allowed)
        numbers = _words(typed) if isinstance(typed, str) else typed
        if not isinstance(numbers, Sequence) or len(numbers) != len(self.parts):
            raise CardkitError(
                "{key} must be {count}, such as {usual}, not {typed}.",
                key=self.key,
                count=Counted(len(self.parts), "number"),
                usual=str(list(usual)),
                typed=quote(typed),
            )
        return tuple(whole_number(self.key, number, self.allowed) for number in numbers)

    def _read_powers(self, typed: object) -> dict[str, str]:
        if isinstance(typed, str) and (words := _words(typed)) and len(words) % 2 == 0:
            pairs: Any = zip(words[::2], words[1::2], strict=True)
        elif isinstance(typed, Mapping):
            pairs = typed.items()
        else:
            raise CardkitError(
                "Give each rank its power, such as 7 = lower, not {typed}.", typed=quote(typed)
            )
        found: dict[str, str] = {}
        for written, power in pairs:
            rank = read_rank(written)
            if rank in found:
                raise CardkitError("The rank {rank} is given twice.", rank=rank)
            found[rank] = Fields({"power": power}, ["power"]).choice("power", self.powers)
        return found

    def written(self, value: Any, usual: Any) -> Any:
        """As plain data, from which `read` gives the value back."""
        if self.powers:
            return {rank: power for rank, power in value.items() if power != usual[rank]}
        return list(value) if self.parts else value


def spelt(value: object) -> str:
    """A house rule's written value, as a command line takes it."""
    if isinstance(value, Mapping):
        return ",".join(f"{rank}:{power}" for rank, power in value.items())
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).lower()


def _words(text: str) -> list[str]:
    return re.findall(r"""[^\s,;:=\[\]{}()"'“”‘’]+""", text)


def read_rank(typed: object) -> str:
    spelling = normalize("NFKC", quote(typed).text).strip().upper()
    if rank := _RANKS_AS_TYPED.get(spelling) or _RANKS_AS_TYPED.get(spelling.removesuffix("S")):
        return rank
    raise CardkitError(
        "Unknown rank {typed}. Choose from: {choices}.", typed=quote(typed), choices=Listed(RANKS)
    )
