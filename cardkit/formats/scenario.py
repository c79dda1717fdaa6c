"""Scenarios: a game's starting point as plain data. docs/formats.md lists the keys."""

import json
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, NamedTuple

from ..engine import MOST_MOVES, CardkitError, Kit, Outcome, Position, Series, at, place_name, write
from ..text import Counted, Message, Reader, Seat, Sentence, default_name, translated, unknown
from .house_rules import changed_rules, house_rules
from .layout import Layout
from .placing import place_cards, read_zone, zone_words
from .reading import Fields, check_size, check_version, whole

VERSION = 3
MOST_DEALS = 10_000  # on a score sheet
LONGEST_NAME = 40
SEEDS = range(-(2**63), 2**63)  # what a TOML integer holds
_WORDS = ("title", "question", "variant")
_ANY_KEYS = ("version", "game", *_WORDS, "seed", "dealer", "rules", "moves")
_SERIES_KEYS = ("scores", "score_sheet")
_LAID_OUT_KEYS = ("seats", "turn", "outcome", "you", "hidden", "out", "sealed", "every_deal")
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
    sheet: tuple[tuple[int, ...], ...] = ()  # what each of the earlier deals scored
    pattern: Mapping[str, Any] | None = None  # the cards as written, if every deal starts from them

    @property
    def title(self) -> str:
        return translated(self.written_title)

    @property
    def question(self) -> str:
        return translated(self.written_question)


def keys(kit: Kit) -> tuple[str, ...]:
    return (*_ANY_KEYS, *_SERIES_KEYS, "players", *_laid_out_keys(kit))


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
    scores, sheet = _scores(fields, len(seats))
    series = Series(scores if any(scores) else (), 1 + len(sheet))
    if dealt:
        first = kit.deal(len(seats), dealer, rules, Random(seed), seed, series)
    else:
        fields.number("you", range(len(seats)))  # only the editor has a use for it
        first = kit.empty_table(len(seats), dealer, rules, seed, series)
        _lay_out(kit, first, fields, seats, Reader(names, None), Random(seed))
    title, question = fields.text("title", longest=200), fields.text("question")
    variant = " ".join(fields.text("variant", LONGEST_NAME).split())
    pattern = _pattern(kit, fields, seats) if fields.flag("every_deal") else None
    setting = Setting(names, seed, scores, title, question, variant, dealt, sheet, pattern)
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
        raise CardkitError(
            "{game} is for {least} to {most} players, not {given}.",
            game=kit.book.title,
            least=kit.players[0],
            most=kit.players[-1],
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


def _scores(fields: Fields, players: int) -> tuple[tuple[int, ...], tuple[tuple[int, ...], ...]]:
    """The totals, and a row for each deal."""

    def by_seat(key: str, row: object) -> tuple[int, ...]:
        numbers: Any = row if isinstance(row, list | tuple) and len(row) == players else [None]
        if any(type(n) is not int or not abs(n) < 10**9 for n in numbers):
            count = Counted(players, "whole number")
            raise Fields({key: row}, [key]).wrong(key, "{count}, one for each seat", count=count)
        return tuple(numbers)

    sheet = tuple(by_seat("score_sheet", row) for row in fields.items("score_sheet", MOST_DEALS))
    sums = [sum(row[seat] for row in sheet) for seat in range(players)]
    return by_seat("scores", fields.items("scores", most=1000) or sums), sheet


def _pattern(kit: Kit, fields: Fields, seats: list[Fields]) -> dict[str, Any]:
    def written(given: Fields, places: Iterable[str]) -> dict[str, str]:
        return {place: " ".join(zone_words(given.values.get(place, ""))) for place in places}

    middle = written(fields, [*kit.shared, *(key for key in ("hidden", "out") if key in fields)])
    return {"every_deal": True, **middle, "seats": [written(seat, kit.zones) for seat in seats]}


def _lay_out(
    kit: Kit, table: Position, fields: Fields, seats: list[Fields], reader: Reader, rng: Random
) -> None:
    pack = kit.pack(len(seats), table.rules)
    called = {zone: Message(name) for zone, name in Layout.of(kit).called.items()}
    written = {}
    for n, held in enumerate(seats):
        for zone in kit.zones:
            noun = called.get(zone, place_name(zone))
            whose = Message(_OF_A_SEAT, who=Seat(n), names=reader.names, place=noun)
            written[f"{n} {zone}"] = read_zone(held, zone, pack, whose)
    for zone in reversed(kit.shared):
        the_place = Message("The {place}", place=place_name(zone))
        written[zone] = read_zone(fields, zone, pack, the_place)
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
    _seal(kit, table, fields.items("sealed", len(seats)))
    table.facts.clear()  # a position has no past


def _seal(kit: Kit, table: Position, written: list[Any]) -> None:
    """The moves of those who have chosen already, while all choose at once."""
    turn, sealed = table.turn, [None] * table.players
    with at("sealed"):
        for seat, move in enumerate(written):
            if move != "" and turn is not None:
                table.turn = seat
                legal = kit.legal_moves(table)
                if seat == turn or not kit.are_at_once(legal):
                    raise CardkitError("Seat {seat} cannot have chosen yet.", seat=seat)
                sealed[seat] = kit.legal_move(table, legal, move)  # type: ignore[call-overload]
                table.turn = turn
    table.sealed_moves = tuple(sealed) if any(sealed) else ()


def _outcome(kit: Kit, fields: Fields, players: int) -> Outcome | None:
    if "outcome" not in fields:
        return None
    with at("outcome"):
        given = Fields(fields.values["outcome"], ("reason", "winner", "loser", "winners"))
        endings = Layout.of(kit).possible_endings
        ending = endings[given.choice("reason", endings)]
        if listed := given.items("winners", players):
            winners = sorted({whole("winners", seat, range(players)) for seat in listed})
            return Outcome(ending.reason, winners=tuple(winners))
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
        "score_sheet": list(map(list, setting.sheet)),
        "rules": changed_rules(kit, state.rules),
    }
    table |= {key: value for key, value in optional.items() if value}
    if setting.dealt:
        return table
    if state.outcome is None:
        table["turn"] = int(state.turn)
    else:
        reason, winner, loser, _, winners = state.outcome
        shared = list(winners) if winner is loser is None and winners else None
        ending = {"reason": reason, "winner": winner, "loser": loser, "winners": shared}
        table["outcome"] = {key: value for key, value in ending.items() if value is not None}
    if state.sealed_moves:
        table["sealed"] = [str(move or "") for move in state.sealed_moves]
    table |= Layout.of(kit).extras(state) | {
        zone: write(getattr(state, zone)) for zone in kit.shared
    }
    if len(state.all_cards()) < len(kit.pack(players, state.rules)):
        table["out"] = write(state.out)  # so the others are out of play unseen
    table["seats"] = [
        {"name": name} | {zone: write(cards) for zone, cards in seat.items()}
        for name, seat in zip(setting.names, Layout.of(kit).held(state), strict=True)
    ]
    if pattern := setting.pattern:
        table.pop("out", None)
        seats = zip(setting.names, pattern["seats"], strict=True)
        table |= {**pattern, "seats": [{"name": name, **cards} for name, cards in seats]}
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
    return [f"{key} = {_inline(value)}" for key, value in table.items()]


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_assignments(value))} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return _visible(json.dumps(value, ensure_ascii=False))  # as TOML writes text, numbers and flags


def _visible(text: str) -> str:
    """With escapes for odd spaces and marks, which reading a file would tidy away."""
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in text)
