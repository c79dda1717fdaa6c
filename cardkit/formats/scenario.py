"""Scenarios: a game's starting point as plain data. docs/formats.md lists the keys."""

import json
from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from ..engine import (
    MOST_MOVES,
    CardkitError,
    Kit,
    Outcome,
    Position,
    at,
    place_name,
    unknown,
    write,
)
from ..text import Counted, Message, Reader, Seat, Sentence, default_name, translated
from .house_rules import changed_rules, house_rules
from .layout import Layout
from .placing import place_cards, read_zone
from .reading import Fields, check_size, check_version

VERSION = 2
LONGEST_NAME = 40
SEEDS = range(-(2**63), 2**63)  # what a TOML integer holds
_WORDS = ("title", "question", "variant")
_ANY_KEYS = ("version", "game", *_WORDS, "seed", "dealer", "rules", "scores", "moves")
_LAID_OUT_KEYS = ("seats", "turn", "outcome", "you", "hidden", "out")
_OF_A_SEAT = Sentence("{who}’s {place}", "Your {place}")
# In words, as a file counts seats from 0 and a screen from 1.
_NTH_SEAT = (
    Message("The first seat"),
    Message("The second seat"),
    Message("The third seat"),
    Message("The fourth seat"),
    Message("The fifth seat"),
    Message("The sixth seat"),
    Message("The seventh seat"),
    Message("The eighth seat"),
    Message("The ninth seat"),
    Message("The tenth seat"),
)


class Setting(NamedTuple):
    """What stays the same all through a game."""

    names: tuple[str, ...]
    seed: int
    scores: tuple[int, ...]  # from the deals before this one
    written_title: str  # as files and codes have it, whatever the language
    written_question: str
    variant: str  # what its house rules are called, which lasts from deal to deal
    dealt: bool  # is the first state a fresh deal from the seed?

    @property
    def title(self) -> str:
        return translated(self.written_title)

    @property
    def question(self) -> str:
        return translated(self.written_question)


def keys(kit: Kit) -> tuple[str, ...]:
    return (*_ANY_KEYS, "players", *_laid_out_keys(kit))


def _laid_out_keys(kit: Kit) -> tuple[str, ...]:
    return (*kit.shared, *_LAID_OUT_KEYS, *Layout.of(kit).keys)


def written_out(kit: Kit, hands: object, rest: Mapping[str, Any]) -> dict[str, Any]:
    """The scenario that `Game.at` describes, in which a seat goes by its player's name."""
    switches, names = kit.house_rules._fields, list(_by_name("hand", hands))
    seats = [{"name": name} for name in names]
    table: dict[str, Any] = {"game": kit.name, "seats": seats, "rules": {}}

    def seat_of(name: str) -> int:
        if name not in names:
            raise CardkitError(unknown(Message("player"), name, names))
        return names.index(name)

    given = Fields(rest, (*keys(kit), *kit.zones, *switches)).values
    if "hand" in kit.zones:
        given = {"hand": hands} | given
    for key, value in given.items():
        if key in kit.zones:
            for name, cards in _by_name(key, value).items():
                seats[seat_of(name)][key] = cards
        elif key in ("dealer", "turn") and isinstance(value, str):
            table[key] = seat_of(value)
        else:
            (table["rules"] if key in switches else table)[key] = value
    return table


def _by_name(place: str, given: object) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise CardkitError(
            "Give {place} for each player by name, as in {example}.",
            place=place,
            example='{"Ana": "7H 9S"}',
        )
    return {str(name): cards for name, cards in given.items()}


def read_scenario(kit: Kit, table: object) -> tuple[Setting, Position, list[Any]]:
    """The setting, the first position, and the moves still to be replayed."""
    check_version(table, VERSION)
    fields = Fields(table, keys(kit))
    seats = _seats(kit, fields)
    names = tuple(_name(seat, number) for number, seat in enumerate(seats))
    seed = fields.number("seed", SEEDS)
    dealer = fields.number("dealer", range(len(seats)), default=len(seats) - 1)
    rules = house_rules(kit, fields.values.get("rules", {}))
    dealt = "seats" not in fields
    if dealt:
        first = kit.deal(len(seats), dealer, rules, Random(seed), seed)
    else:
        fields.number("you", range(len(seats)))  # only the editor has a use for it
        first = kit.empty_table(len(seats), dealer, rules, seed)
        _lay_out(kit, first, fields, seats, Reader(names, None), Random(seed))
    title, question = fields.text("title", longest=200), fields.text("question")
    variant = " ".join(fields.text("variant", LONGEST_NAME).split())
    setting = Setting(names, seed, _scores(fields, len(seats)), title, question, variant, dealt)
    return setting, first, fields.items("moves", MOST_MOVES)


def _seats(kit: Kit, fields: Fields) -> list[Fields]:
    tables: list[Any]
    if "seats" in fields:
        if "players" in fields:
            raise CardkitError("Give players for a fresh deal or seats for a position, not both.")
        tables = fields.items("seats", most=1000)
    elif "players" not in fields:
        raise CardkitError("Give players for a fresh deal, or seats for a position.")
    elif stray := [key for key in _laid_out_keys(kit) if key in fields]:
        raise CardkitError("{key} needs seats: players alone is a fresh deal.", key=stray[0])
    elif isinstance(fields.values["players"], list | tuple):
        tables = [{"name": name} for name in fields.items("players", most=1000)]
    else:
        tables = [{}] * fields.number("players", kit.players)
    if len(tables) not in kit.players:
        least, most = kit.players[0], kit.players[-1]
        raise CardkitError(
            "{game} is for {least} to {most} players, not {given}.",
            game=kit.book.title,
            least=least,
            most=most,
            given=len(tables),
        )
    seats = []
    for number, table in enumerate(tables):
        with at(_NTH_SEAT[number]):
            seats.append(Fields(table, ("name", *kit.zones)))
    return seats


def _name(seat: Fields, number: int) -> str:
    with at(_NTH_SEAT[number]):
        return " ".join(seat.text("name", LONGEST_NAME).split()) or default_name(number)


def _scores(fields: Fields, players: int) -> tuple[int, ...]:
    scores = fields.items("scores", most=1000) or [0] * players
    if len(scores) != players or any(type(n) is not int or not abs(n) < 10**9 for n in scores):
        raise fields.wrong(
            "scores", "{count}, one for each seat", count=Counted(players, "whole number")
        )
    return tuple(scores)


def _lay_out(
    kit: Kit, table: Position, fields: Fields, seats: list[Fields], reader: Reader, rng: Random
) -> None:
    pack = kit.pack(len(seats), table.rules)
    called = {zone: Message(name) for zone, name in Layout.of(kit).called.items()}
    written = {
        f"{n} {zone}": read_zone(
            seat,
            zone,
            pack,
            Message(
                _OF_A_SEAT,
                who=Seat(n),
                names=reader.names,
                place=called.get(zone, place_name(zone)),
            ),
        )
        for n, seat in enumerate(seats)
        for zone in kit.zones
    }
    written |= {
        zone: read_zone(fields, zone, pack, Message("The {place}", place=place_name(zone)))
        for zone in kit.shared[::-1]
    }
    zones, gone = place_cards(written, fields, pack, rng)
    for place in table.every_place:
        name, seat = place.zone.name, place.zone.seat
        place.lay_out(gone if name == "out" else zones[name if seat is None else f"{seat} {name}"])
    table.outcome = _outcome(kit, fields, len(seats))
    table.turn = table.mover = fields.number("turn", range(len(seats)), default=table.turn)
    secret = {key for key, zone in written.items() if None in zone.cards}
    Layout.of(kit).arrange(table, fields, reader, secret)
    for place in table.every_place:  # only now, as a game may read something into the order
        place.lay_out(sorted(place) if place.zone.is_sorted else place)
    kit.settle(table)
    table.facts.clear()  # a position has no past


def _outcome(kit: Kit, fields: Fields, players: int) -> Outcome | None:
    if "outcome" not in fields:
        return None
    with at("outcome"):
        given = Fields(fields.values["outcome"], ("reason", "winner", "loser"))
        endings = Layout.of(kit).possible_endings
        ending = endings[given.choice("reason", endings)]
        seats: dict[str, Any] = {
            role: given.number(role, range(players), default=-1)
            for role in ("winner", "loser")
            if getattr(ending, role) is not None
        }
        return ending._replace(**seats)


def write_scenario(kit: Kit, setting: Setting, state: Position) -> dict[str, Any]:
    """The keys from which `read_scenario` gives back this setting and state."""
    players = len(setting.names)
    table: dict[str, Any] = {"game": kit.name}
    if setting.dealt:
        unnamed = setting.names == tuple(map(default_name, range(players)))
        table["players"] = players if unnamed else list(setting.names)
    table["seed"] = setting.seed
    if state.dealer != players - 1 or not setting.dealt:
        table["dealer"] = state.dealer
    optional = {
        "title": setting.written_title,
        "question": setting.written_question,
        "variant": setting.variant,
        "scores": list(setting.scores) if any(setting.scores) else [],
        "rules": changed_rules(kit, state.rules),
    }
    table |= {key: value for key, value in optional.items() if value}
    if setting.dealt:
        return table
    if state.outcome is None:
        table["turn"] = int(state.turn)
    else:
        ending = state.outcome._asdict().items()
        table["outcome"] = {k: v for k, v in ending if v is not None and k != "points"}
    table |= Layout.of(kit).extras(state) | {
        zone: write(getattr(state, zone)) for zone in kit.shared
    }
    if len(state.all_cards()) < len(kit.pack(players, state.rules)):
        table["out"] = write(state.out)  # so the others are out of play unseen
    table["seats"] = [
        {"name": name} | {zone: write(cards) for zone, cards in seat.items()}
        for name, seat in zip(setting.names, Layout.of(kit).held(state), strict=True)
    ]
    return table


def to_toml(table: Mapping[str, Any]) -> str:
    """A scenario as the text of a file."""
    top = {"version": VERSION} | {key: value for key, value in table.items() if key != "version"}
    lines = _assignments({key: value for key, value in top.items() if key != "seats"})
    for seat in table.get("seats", []):
        lines += ["", "[[seats]]", *_assignments(seat)]
    check_size(text := "\n".join(lines) + "\n")  # or the file would not open
    return text


def _assignments(table: Mapping[str, Any]) -> list[str]:
    # JSON writes strings, numbers, flags and lists of them just as TOML does.
    return [
        f"{key} = {{ {', '.join(_assignments(value))} }}"
        if isinstance(value, Mapping)
        else f"{key} = {_visible(json.dumps(value, ensure_ascii=False))}"
        for key, value in table.items()
    ]


def _visible(text: str) -> str:
    """With escapes for odd spaces and marks, which reading a file would tidy away."""
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in text)
