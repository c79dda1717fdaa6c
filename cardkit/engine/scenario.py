"""Scenarios: a game's starting point as plain data. docs/formats.md lists the keys."""

import json
from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from .cards import write
from .errors import CardkitError
from .events import Voice
from .placing import place_cards, read_zone
from .protocol import STALEMATE_AFTER, Kit, Layout, Outcome, State
from .reading import Fields, at, check_version

VERSION = 2
PLAIN_VERSION = 1  # of a scenario that uses none of the newer keys, so older releases read it
MOST_MOVES = 50_000  # more than the stalemate rules allow, unless somebody swaps for ever
LONGEST_NAME = 40
SEEDS = range(-(2**63), 2**63)  # what a TOML integer holds
_ANY_KEYS = ("version", "game", "title", "question", "seed", "dealer", "rules", "scores", "moves")
_NEWER_KEYS = ("you", "hidden", "out")
_LAID_OUT_KEYS = ("seats", "stock", "pile", "turn", "quiet", "outcome", *_NEWER_KEYS)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"


class Setting(NamedTuple):
    """What stays the same all through a game."""

    names: tuple[str, ...]
    seed: int
    scores: tuple[int, ...]  # from the deals before this one
    title: str
    question: str
    dealt: bool  # is the first state a fresh deal from the seed?


def keys(kit: Kit) -> tuple[str, ...]:
    return (*_ANY_KEYS, "players", *_LAID_OUT_KEYS, *kit.extra_keys)


def versioned(table: Mapping[str, Any]) -> dict[str, Any]:
    """The keys, with a version only if they need more than the plain one."""
    plain = {key: value for key, value in table.items() if key != "version"}
    return {"version": VERSION, **plain} if any(key in table for key in _NEWER_KEYS) else plain


def read_scenario(kit: Kit, table: object) -> tuple[Setting, State, list[Any]]:
    """The setting, the first state, and the moves still to be replayed."""
    check_version(table, VERSION)
    fields = Fields(table, keys(kit))
    newer = [key for key in _NEWER_KEYS if key in fields]
    if newer and fields.number("version", range(VERSION + 1)) != VERSION:
        raise CardkitError(f"{newer[0]} is only for a scenario file that has version = {VERSION}.")
    seats = _seats(kit, fields)
    names = tuple(_name(seat, number) for number, seat in enumerate(seats))
    seed = fields.number("seed", SEEDS)
    dealer = fields.number("dealer", range(len(seats)), default=len(seats) - 1)
    rules = house_rules(kit, fields.values.get("rules", {}))
    dealt = "seats" not in fields
    if dealt:
        state = kit.deal(len(seats), dealer, rules, Random(seed))
    else:
        fields.number("you", range(len(seats)))  # only the editor has a use for it
        layout = _layout(kit, fields, seats, Voice(names, None), dealer, rules, Random(seed))
        state = kit.arrange(layout, fields)
    title, question = fields.text("title", longest=200), fields.text("question")
    setting = Setting(names, seed, _scores(fields, len(seats)), title, question, dealt)
    return setting, state, fields.items("moves", MOST_MOVES)


def house_rules(kit: Kit, table: object) -> Any:
    defaults = kit.house_rules
    given = Fields(table, defaults._fields, what="house rule")
    return defaults._replace(**{key: given.flag(key) for key in given.values})


def changed_rules(kit: Kit, rules: Any) -> dict[str, bool]:
    return {key: on for key, on in rules._asdict().items() if on != getattr(kit.house_rules, key)}


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def _seats(kit: Kit, fields: Fields) -> list[Fields]:
    tables: list[Any]
    if "seats" in fields:
        if "players" in fields:
            raise CardkitError("Give players for a fresh deal or seats for a position, not both.")
        tables = fields.items("seats", most=1000)
    elif "players" not in fields:
        raise CardkitError("Give players for a fresh deal, or seats for a position.")
    elif stray := [key for key in (*_LAID_OUT_KEYS, *kit.extra_keys) if key in fields]:
        raise CardkitError(f"{stray[0]} needs seats: players alone is a fresh deal.")
    elif isinstance(fields.values["players"], list | tuple):
        tables = [{"name": name} for name in fields.items("players", most=1000)]
    else:
        tables = [{}] * fields.number("players", kit.players)
    if len(tables) not in kit.players:
        least, most = kit.players[0], kit.players[-1]
        raise CardkitError(f"{kit.book.title} is for {least} to {most} players, not {len(tables)}.")
    seats = []
    for number, table in enumerate(tables):
        with at(_nth_seat(number)):
            seats.append(Fields(table, ("name", *kit.zones)))
    return seats


def _nth_seat(number: int) -> str:
    """In words, as a file counts seats from 0 and a screen from 1."""
    return f"The {_ORDINALS.split()[number]} seat"


def _name(seat: Fields, number: int) -> str:
    with at(_nth_seat(number)):
        return " ".join(seat.text("name", LONGEST_NAME).split()) or default_name(number)


def _scores(fields: Fields, players: int) -> tuple[int, ...]:
    scores = fields.items("scores", most=1000) or [0] * players
    if len(scores) != players or any(type(n) is not int or not 0 <= n < 10**9 for n in scores):
        raise fields.wrong("scores", f"{players} whole numbers, one for each seat")
    return tuple(scores)


def _layout(
    kit: Kit,
    fields: Fields,
    seats: list[Fields],
    voice: Voice,
    dealer: int,
    rules: Any,
    rng: Random,
) -> Layout:
    pack, called = kit.pack(len(seats)), kit.zone_names.get
    written = {
        f"{n} {zone}": read_zone(seat, zone, pack, f"{voice.whose(n)} {called(zone, zone)}")
        for n, seat in enumerate(seats)
        for zone in kit.zones
    }
    written |= {zone: read_zone(fields, zone, pack, f"The {zone}") for zone in ("pile", "stock")}
    zones, gone = place_cards(written, fields, pack, rng)
    outcome = _outcome(kit, fields, len(seats))
    turn = fields.number("turn", range(len(seats)), default=(dealer + 1) % len(seats))
    return Layout(
        seats=[{zone: zones[f"{n} {zone}"] for zone in kit.zones} for n in range(len(seats))],
        stock=zones["stock"],
        pile=zones["pile"],
        gone=gone,
        turn=None if outcome else turn,
        dealer=dealer,
        rules=rules,
        quiet=fields.number("quiet", range(STALEMATE_AFTER + 1)),
        outcome=outcome,
        voice=voice,
        secret=[
            {zone for zone in kit.zones if None in written[f"{n} {zone}"].cards}
            for n in range(len(seats))
        ],
    )


def _outcome(kit: Kit, fields: Fields, players: int) -> Outcome | None:
    if "outcome" not in fields:
        return None
    with at("outcome"):
        given = Fields(fields.values["outcome"], ("reason", "winner", "loser"))
        ending = kit.endings[given.choice("reason", kit.endings)]
        seats: dict[str, Any] = {
            role: given.number(role, range(players), default=-1)
            for role in ("winner", "loser")
            if getattr(ending, role) is not None
        }
        return ending._replace(**seats)


def write_scenario(kit: Kit, setting: Setting, state: State) -> dict[str, Any]:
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
        "title": setting.title,
        "question": setting.question,
        "scores": list(setting.scores) if any(setting.scores) else [],
        "rules": changed_rules(kit, state.rules),
    }
    table |= {key: value for key, value in optional.items() if value}
    if setting.dealt:
        return table
    seats, extras = kit.describe(state)
    if state.outcome is None:
        table["turn"] = state.turn
    else:
        ending = state.outcome._asdict().items()
        table["outcome"] = {k: v for k, v in ending if v is not None and k != "points"}
    table |= {
        "quiet": state.quiet,
        **extras,
        "stock": write(state.stock),
        "pile": write(state.pile),
    }
    held = [cards for seat in seats for cards in seat.values()]
    if sum(map(len, [*held, state.stock, state.pile, state.gone])) < len(kit.pack(players)):
        table["out"] = write(state.gone)  # so the others are out of play unseen
    table["seats"] = [
        {"name": name} | {zone: write(cards) for zone, cards in seat.items()}
        for name, seat in zip(setting.names, seats, strict=True)
    ]
    return versioned(table)


def to_toml(table: Mapping[str, Any]) -> str:
    """A scenario as the text of a file."""
    top = {"version": PLAIN_VERSION, **versioned(table)}
    lines = _assignments({key: value for key, value in top.items() if key != "seats"})
    for seat in table.get("seats", []):
        lines += ["", "[[seats]]", *_assignments(seat)]
    return "\n".join(lines) + "\n"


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
