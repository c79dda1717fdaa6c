"""House rules as files and commands give them.

One that is more than a switch is read from a file's value or from text: `4`, `1,1,5` or
`7:lower,8:invisible`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn
from unicodedata import normalize

from ..engine import NO_POWER, PACK, RANKS, CardkitError, Invented, Kit, at, rank_name
from ..text import Counted, Listed, Message, quote
from .reading import Fields, whole_number

_RANKS_AS_TYPED = {"T": "10"} | {
    spelling.upper(): card.rank for card in PACK for spelling in (card.rank, rank_name(card))
}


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


def house_rules(kit: Kit, table: object, under: Any = None) -> Any:
    """The rules in the table, laid over the usual ones or over those `under` them."""
    usual, invented = kit.house_rules, kit.book.invented
    given, under = Fields(table, usual._fields, what=Message("house rule")), under or usual
    changes = {
        key: _read(invented[key], typed, getattr(usual, key), getattr(under, key))
        if key in invented
        else given.flag(key)
        for key, typed in given.values.items()
    }
    return under._replace(**changes)


def changed_rules(kit: Kit, rules: Any) -> dict[str, Any]:
    """As plain data, from which `house_rules` gives them back."""
    usual, invented = kit.house_rules._asdict(), kit.book.invented
    return {
        key: _written(invented[key], value, usual[key]) if key in invented else value
        for key, value in rules._asdict().items()
        if value != usual[key]
    }


def _read(rule: Invented, typed: object, usual: Any, under: Any) -> Any:
    """Powers are laid over those `under` them."""
    if rule.powers:
        with at(rule.key):
            powers = {**under, **_read_powers(rule, typed)}
        return type(usual)({r: p for r, p in powers.items() if p != NO_POWER or r in usual})
    if rule.choices:
        by_text = {str(each).lower(): each for each in rule.choices}
        return by_text[Fields({rule.key: str(typed)}, [rule.key]).choice(rule.key, by_text)]
    if not rule.parts:
        return whole_number(rule.key, typed, rule.allowed)
    numbers = _words(typed) if isinstance(typed, str) else typed
    if not isinstance(numbers, Sequence) or len(numbers) != len(rule.parts):
        raise CardkitError(
            "{key} must be {count}, such as {usual}, not {typed}.",
            key=rule.key,
            count=Counted(len(rule.parts), "number"),
            usual=str(list(usual)),
            typed=quote(typed),
        )
    return tuple(whole_number(rule.key, number, rule.allowed) for number in numbers)


def _read_powers(rule: Invented, typed: object) -> dict[str, str]:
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
        found[rank] = Fields({"power": power}, ["power"]).choice("power", rule.powers)
    return found


def _written(rule: Invented, value: Any, usual: Any) -> Any:
    if rule.powers:
        return {rank: power for rank, power in value.items() if power != usual[rank]}
    return list(value) if rule.parts else value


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
