"""Placing a scenario's cards: those that it names, and those that `?` and `*` stand for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple
from unicodedata import normalize

from ..engine import Card, CardkitError, Cards, at, card, shuffled, without, words
from ..text import Message, quote
from .reading import Fields

Written = list[Card | None]  # None is a `?`


class Zone(NamedTuple):
    name: Message | str  # as an error calls it
    cards: Written


def zone_words(value: object) -> list[str]:
    parts = value if isinstance(value, list | tuple) else [value]
    if not all(isinstance(part, str | Card) for part in parts):
        raise CardkitError('Write cards like "AS 10H", not {typed}.', typed=quote(value))
    return words(normalize("NFKC", " ".join(map(str, parts))))


def read_zone(fields: Fields, key: str, pack: Cards, name: Message | str = "") -> Zone:
    """The cards written under a key, leaving out a stock's `*`."""
    with at(name or key):
        typed = zone_words(fields.values.get(key, ""))
        if key == "stock" and takes_the_rest(fields):
            typed.pop()
        return Zone(name or key, [_read_card(word, pack) for word in typed])


def takes_the_rest(fields: Fields) -> bool:
    return zone_words(fields.values.get("stock", ""))[-1:] == ["*"]


def named(written: Iterable[Card | None]) -> Cards:
    return tuple(filter(None, written))


def _read_card(word: str, pack: Cards) -> Card | None:
    if word == "?":
        return None
    if word == "*":
        raise CardkitError('"*" may stand only at the end of stock.')
    if (found := card(word)) not in pack:
        raise CardkitError("{typed} is not in this game's pack.", typed=quote(word))
    return found


def place_cards(
    zones: Mapping[str, Zone], fields: Fields, pack: Cards, rng: Random
) -> tuple[dict[str, Cards], Cards]:
    """Each zone's cards with `?` and `*` dealt, and the cards that all know to be out of play."""
    _check_copies(zones.values(), pack)
    unnamed = without(pack, named(each for zone in zones.values() for each in zone.cards))
    hidden, out = read_zone(fields, "hidden", pack).cards, read_zone(fields, "out", pack).cards
    free = list(without(unnamed, named(out)))
    gone = list(without(named(out), without(named(out), unnamed)))

    def if_free(wanted: Card | None) -> Card | None:
        return free.pop(free.index(wanted)) if wanted and wanted in free else None

    pinned = map(if_free, hidden)
    placed = {
        key: [each or next(pinned, None) for each in zone.cards] for key, zone in zones.items()
    }
    rest = list(named(pinned))  # what is left of `hidden` starts the stock's `*`
    rest += shuffled(free, rng)
    end = -1 if any(hidden) or out else 0  # from the bottom, so as not to disturb that start

    def dealt(zone: Zone) -> Card:
        if not (rest or gone):
            raise CardkitError('{place}: The pack has no card left for "?".', place=zone.name)
        return (rest or gone).pop(end)

    cards = {key: tuple(each or dealt(zones[key]) for each in placed[key]) for key in zones}
    if takes_the_rest(fields):
        cards["stock"] += tuple(rest)
    elif "out" not in fields:
        gone = rest
    return cards, tuple(sorted(gone))


def _check_copies(zones: Iterable[Zone], pack: Cards) -> None:
    copies, used = Counter(pack), Counter[Card]()
    for zone in zones:
        for each in named(zone.cards):
            used[each] += 1
            if used[each] > copies[each]:
                raise CardkitError(
                    "{place}: {card} is one copy too many: the pack holds {copies}.",
                    place=zone.name,
                    card=each,
                    copies=copies[each],
                )
