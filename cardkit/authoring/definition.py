"""Reading what a game's class says of itself, with a sentence for each slip."""

import inspect
import keyword
import re
from collections import namedtuple
from collections.abc import Mapping, Set
from functools import cache
from pathlib import Path
from typing import Any, cast

from ..engine import (
    ANY_PATTERN,
    PLAIN_TELLINGS,
    RANKS,
    SIGHTS,
    Card,
    CardkitError,
    Form,
    HouseRule,
    Invented,
    Outcome,
    Part,
    Place,
    Position,
    Rule,
    Rulebook,
    Rules,
    Telling,
    at,
    ranks_of,
)
from ..formats.rulebooks import read_rulebook
from ..play import IN_A_MATCH
from ..text import Message, Sentence, label_of, quote, tr, unknown

MOST_PLAYERS = 10
_MOST_CHOICES = 200
_COUNTS = "teams", "match_to", "match_deals"
_NAME = re.compile("[a-z][a-z0-9_]*")
# Scenario files, tables and views have other uses for these.
_KEYS = """version game title question seed dealer rules scores moves players seats turn outcome you
hidden name points mover facts every_place known seat top unseen legal_moves task teaches hint goal
within solution replies predict house_rule answers sees size knows recall is_watched variant"""
_KEYS += " score_sheet sealed every_deal match_so_far sealed_moves facts_seen in_order by_slot"
# A place or a note may stand in for one of these, as cardkit itself never asks a table for them.
_FREE = {"deal_number", "team", "take_trick", "peek", "turn_up", "turn_down"}
_TAKEN = {*_KEYS.split(), *dir(Position)} - _FREE


def check_spelling(game: Any) -> None:
    """A misspelt part would be passed over, and its absence blamed on something else."""
    said = vars(game)
    for name, value in said.items():
        meant = {"end": "ending", "rules": "rulebook"}.get(name, f"{name}s")
        is_ours = hasattr(game, meant) and callable(value) == callable(getattr(game, meant))
        if hasattr(Rules, name):
            continue
        if is_ours and meant not in said and meant not in ("moves", "parts", "outcomes"):
            raise CardkitError("It has {name}. Did you mean {meant}?", name=name, meant=meant)


def check_extras(game: Any) -> None:
    """Of the attributes that few games need."""

    def each_is(things: Any, kind: type) -> bool:
        return isinstance(things, Mapping) and all(isinstance(x, kind) for x in things.values())

    def is_a_count(number: object) -> bool:
        return type(number) is int and number >= 0

    def are_grids(grids: Any) -> bool:
        sizes = list(grids.values()) if each_is(grids, tuple) else [()]
        return all(len(size) == 2 and all(map(is_a_count, size)) and all(size) for size in sizes)

    places = {*game.seat_places, *game.places}
    listed = isinstance(game.parts, list | tuple) and all(isinstance(x, type) for x in game.parts)
    for name, is_right, example in [
        ("parts", listed and all(issubclass(x, Part) for x in game.parts), "[MyTutor]"),
        ("unshown", isinstance(game.unshown, list | tuple | set), '["led"]'),
        ("at_once", isinstance(game.at_once, list | tuple | set), '["bid"]'),
        ("grids", are_grids(game.grids), '{"grid": (2, 3)}'),
        *((name, is_a_count(getattr(game, name)), "2") for name in _COUNTS),
        ("lowest_wins", isinstance(game.lowest_wins, bool), "True"),
        ("folder", isinstance(game.folder, Path | None), 'Path("my-game")'),
        ("notation", each_is(game.notation, Form), '{"play": Form("play 5H", "c")}'),
        ("outcomes", each_is(game.outcomes, Outcome), '{"out": Outcome("out", winner=0)}'),
    ]:
        if not is_right:
            raise CardkitError("Write {name} like {example}.", name=name, example=example)
    names = {*places, *game.notes, *game.seat_notes}
    for key, known in ("unshown", names), ("at_once", {*forms_of(game)}), ("grids", places):
        for name in (name for name in map(str, getattr(game, key)) if name not in known):
            with at(key):
                raise CardkitError(unknown(Message("name"), name, sorted(known)))
    if taken := sorted(game.grids.keys() & {"hand", "stock", "out", "trick"}):
        raise CardkitError("The {place} cannot be a grid. Give it another name.", place=taken[0])


def title_of(game: Any) -> str:
    return vars(game).get("title") or re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", game.__name__)


def name_of(game: Any) -> str:
    """As in files, codes and links: `crazy-eights`."""
    name = vars(game).get("name") or re.sub(r"[\W_]+", "-", title_of(game).lower()).strip("-")
    if not (
        isinstance(name, str) and re.fullmatch(r"\w[\w-]{0,39}", name) and name == name.lower()
    ):
        raise CardkitError(
            'name must be short and in lower case, like "snap", not {typed}.', typed=quote(name)
        )
    return name


def players_of(game: Any) -> range:
    given = game.players
    counts = [given] if isinstance(given, int) else list(given) if isinstance(given, range) else []
    if not counts or counts != list(range(max(counts[0], 1), min(counts[-1], MOST_PLAYERS) + 1)):
        raise CardkitError(
            "players must be a number from 1 to {most}, or a range such as range(2, 5), "
            "not {typed}.",
            most=MOST_PLAYERS,
            typed=quote(given),
        )
    return range(counts[0], counts[-1] + 1)


def check_ranks(game: Any) -> None:
    if "1" in (ranks := ranks_of(game)):
        raise CardkitError('ranks: An ace is written "A", and not "1".')
    for rank in ranks:
        if rank not in RANKS:
            raise CardkitError("ranks: {problem}", problem=unknown(Message("rank"), rank, RANKS))


def places_of(game: Any) -> tuple[dict[str, str], dict[str, str]]:
    """A seat's places, and those in the middle. Every game has a `stock` and an `out`."""
    own, shared = _mapping(game, "seat_places"), _mapping(game, "places")
    for name, sight in [*own.items(), *shared.items()]:
        if sight not in SIGHTS:
            raise CardkitError(
                "Who may see the {name}? {problem}",
                name=name,
                problem=unknown(Message("choice"), sight, SIGHTS),
            )
    for name in (name for name, sight in shared.items() if sight == "owner"):
        raise CardkitError(
            "The {name} has no owner. Put it in seat_places to give each seat one.", name=name
        )
    if shared.get("stock", "nobody") != "nobody" or shared.get("out", "everyone") != "everyone":
        raise CardkitError('The stock is for "nobody" to see, and out is for "everyone".')
    shared = {"stock": "nobody"} | shared | {"out": "everyone"}
    names = [*own, *shared, *_mapping(game, "notes"), *_mapping(game, "seat_notes")]
    for name in names:
        if name in _TAKEN or names.count(name) > 1:
            raise CardkitError(
                "The name {typed} is taken. Choose another for that.", typed=quote(name)
            )
    return own, shared


def check_notes(game: Any) -> None:
    for name, value in (_mapping(game, "notes") | _mapping(game, "seat_notes")).items():
        check_note(name, value)


def check_note(name: str, value: object) -> None:
    if isinstance(value, list | tuple) and not isinstance(value, Place):
        for each in value:
            check_note(name, each)
    elif not isinstance(value, int | str | Card | None):
        raise CardkitError(
            "The note {name} holds {typed}. A note holds a number, a word, a card, a seat, True, "
            "False or None, or a list of those.",
            name=name,
            typed=quote(value),
        )


def house_rules_of(game: Any) -> Any:
    """Every house rule at its default. The switches in `house_rules` are off unless asked for."""
    usual = _flags(())() if game.usual_rules is None else game.usual_rules
    given = _mapping(game, "house_rules").items()
    added = {key: not isinstance(said, str) and _choice(key, said)[1] for key, said in given}
    return _flags(tuple((usual._asdict() | added).items()))() if added else usual


def _choice(key: str, said: Any) -> tuple[str, Any, tuple[Any, ...]]:
    """Of a house rule that is no switch: its sentence, its usual value, and all that it may be."""
    match said:
        case [str(sentence), usual, range() | list() | tuple() as allowed] if (
            usual in allowed[:_MOST_CHOICES]
            and not allowed[_MOST_CHOICES:]
            and all(type(each) in (int, str) for each in allowed)
            and set(re.findall("{[^}]*}|[{}]", sentence)) <= {"{value}"}
        ):
            return sentence, usual, tuple(allowed)
    raise CardkitError(
        "house_rules: Give {key} a sentence, or else one with its usual value and up to {most} "
        "numbers or words that include it, like {example}.",
        key=key,
        most=_MOST_CHOICES,
        example='("Each player gets {value} cards.", 5, range(3, 9))',
    )


@cache
def _flags(defaults: tuple[tuple[str, Any], ...]) -> Any:
    made = cast(Any, namedtuple)("HouseRules", dict(defaults), defaults=dict(defaults).values())
    made.__reduce__ = lambda rules: (_unpickled, (defaults, tuple(rules)))  # it is in no module
    return made


def _unpickled(defaults: tuple[tuple[str, Any], ...], values: tuple[Any, ...]) -> Any:
    return _flags(defaults)(*values)


def book_of(game: Any, original: Any, changed: Set[str]) -> Rulebook:
    """What the class adds to the book in its folder, or changes in it."""
    own = _own_book(game)
    book = read_rulebook(game.folder) if game.folder else own
    rules = book.rules | own.rules
    for name in sorted(changed):
        for number in getattr(getattr(original, name, None), "cites", ()):
            rules[number] = _rewritten(rules[number], getattr(game, name))
    first = book if "folder" in vars(game) else own
    switches = book.house_rules | own.house_rules
    invented = {**book.invented, **own.invented}
    return Rulebook(first.title, first.about or book.about, rules, switches, invented)


def _own_book(game: Any) -> Rulebook:
    rules = {
        number: Rule(number, "", _clause(tr(text)), tradition=tr(text))
        for number, text in _numbered(game.rulebook).items()
    }
    switches, invented = {}, {}
    for key, said in _mapping(game, "house_rules").items():
        if isinstance(said, str):
            switches[key] = HouseRule(key, tr(label_of(key)), tr(said), [], {})
        else:
            sentence, usual, allowed = _choice(key, said)
            now = tr(sentence, value=Message(str(usual)))
            invented[key] = Invented(key, tr(label_of(key)), now, sentence, choices=allowed)
    return Rulebook(tr(title_of(game)), tr(about(game)), rules, switches, invented)


def about(thing: Any) -> str:
    """The first paragraph of its own docstring."""
    return " ".join(inspect.cleandoc(thing.__doc__ or "").split("\n\n")[0].split())


def _rewritten(rule: Rule, method: Any) -> Rule:
    """A rule as an overriding method has it. It may add to the usual one, so that is shown too."""
    text = about(method) or tr("It has a rule of its own for this.")
    usual = rule.tradition or rule.ruling
    both = tr("In this game: {own} In the usual game: {usual}", own=text, usual=usual)
    return rule._replace(gist=_clause(text), tradition=both, ruling="", plain=text)


def forms_of(game: Any) -> dict[str, Form]:
    kinds = (name[3:] for name in dir(game) if name.startswith("do_"))
    plain = {kind: Form(kind, ANY_PATTERN, ordered=True) for kind in kinds}
    return {**game.notation, **plain, **game.notation}  # in its own order


def tellings_of(game: Any, original: Any, changed: Set[str]) -> dict[str, Telling]:
    """A game with its own `outcomes` words all its events, so only a variant needs plain ones."""
    given = _mapping(original, "sentences") | _mapping(game, "sentences")
    plain = PLAIN_TELLINGS if changed or not game.outcomes else {}
    plain = plain | IN_A_MATCH if game.match_to or game.match_deals else plain
    return plain | {kind: telling_of(text) for kind, text in given.items()}


def telling_of(text: object) -> Telling:
    """A sentence that ends as "… (C3)" cites that rule."""
    if isinstance(text, Telling):
        return text
    cited = re.fullmatch(r"(.*?) *\((\w+)\)\.?", str(text), re.DOTALL)
    return Telling(cited and cited[2], Sentence(cited[1] if cited else str(text)))


def _numbered(rulebook: object) -> dict[str, str]:
    if not isinstance(rulebook, Mapping):
        raise CardkitError('Write rulebook like {"C1": "Match the suit or the rank."}.')
    return {str(number).upper(): str(text) for number, text in rulebook.items()}


def _clause(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:].rstrip(".")


def _mapping(game: Any, attribute: str) -> dict[str, Any]:
    given = getattr(game, attribute)
    if not isinstance(given, Mapping):
        raise CardkitError(
            "{attribute} must be a dict, not {typed}.", attribute=attribute, typed=quote(given)
        )
    for name in given:
        is_reserved = keyword.iskeyword(name) and attribute != "sentences"
        if is_reserved or not (isinstance(name, str) and _NAME.fullmatch(name)):
            raise CardkitError(
                "{attribute}: {typed} must be one word in lower case.",
                attribute=attribute,
                typed=quote(name),
            )
    return dict(given)
