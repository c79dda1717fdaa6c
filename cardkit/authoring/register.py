"""From a game's class to its kit, and the games that are known by name."""

import copyreg
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..engine import CardkitError, Kit, Rules, View, at
from ..formats.reading import Fields
from ..play import Knowledge
from ..text import Listed, cache_by_language, quote, tr
from . import definition
from .guards import GuardedPosition, Guards

G = TypeVar("G", bound=type[Rules])
GAMES: dict[str, Kit] = {}
MORE: dict[str, "Unopened"] = {}  # known by name, and read only once they are asked for
_KITS: dict[type[Rules], Kit] = {}
# What a game in progress has, which is no rule.
_MEMBERS = "turn outcome names dealer moves scores match_winners legal_moves play undo next_deal"
_PLAYING = {*_MEMBERS.split(), "view", "position", "code"}
_NO_RULES = {"name", "title", "bots", "parts"}


class Unopened(NamedTuple):
    title: str
    about: str
    emblem: str  # cards
    load: Callable[[], type[Rules]]


def register(game: G) -> G:
    """From now on the game can be asked for by its name. It replaces any that has no course."""
    if not (isinstance(game, type) and issubclass(game, Rules)):
        raise CardkitError(
            "Give a subclass of cardkit.Game, with no brackets, not {typed}.", typed=quote(game)
        )
    kit = kit_of(game, as_its_own=True)
    if kit.name in taught() and is_ours(GAMES[kit.name]) and GAMES[kit.name] is not kit:
        raise CardkitError("{game} is taken. Give your class another name.", game=kit.name)
    GAMES[kit.name] = kit
    return game


def is_ours(kit: Kit) -> bool:
    """Does it come with cardkit, so that every page knows it?"""
    return kit.game.__module__.startswith("cardkit.")


def titles() -> dict[str, str]:
    """Of every game, by name."""
    known = {name: kit.book.title for name, kit in GAMES.items()}
    return {name: known.get(name) or tr(MORE[name].title) for name in _names()}


def _names() -> list[str]:
    return list(dict.fromkeys([*taught(), *MORE, *GAMES]))


def taught() -> list[str]:
    """The games that have a course in a folder of their own, and so a place in the app."""
    return [name for name, kit in GAMES.items() if _has_a_course(vars(kit.game).get("folder"))]


@cache
def _has_a_course(folder: Path | None) -> bool:
    return folder is not None and (folder / "exercises.toml").exists()


def folder_of(game: str) -> Path:
    """Of a game that is taught, or a variant of one."""
    folder = kit_for(game).game.folder
    assert folder
    return folder


def kit_for(game: object) -> Kit:
    """Of a game's name, or its class."""
    if isinstance(game, type) and issubclass(game, Rules):
        return kit_of(game)
    given = Fields({"game": game}, ["game"])
    try:
        name = given.choice("game", _names())
    except CardkitError:
        from difflib import get_close_matches

        is_name = isinstance(game, str) and game.strip()
        if not is_name or get_close_matches(str(game).lower()[:60], _names(), cutoff=0.7):
            raise
        raise CardkitError(
            "Unknown game {typed}: it is not registered here. Run the cell that defines it and "
            "calls cardkit.register, or choose from: {games}.",
            typed=quote(game),
            games=Listed(tuple(_names())),
        ) from None
    return GAMES.get(name) or kit_of(MORE[name].load())


def kit_of(game: type[Rules], as_its_own: bool = False) -> Kit:
    """A subclass that changes no rule is its parent's game, unless it is to be `as_its_own`."""
    if game not in _KITS or (as_its_own and _KITS[game].game is not game):
        parent, *above = (each for each in game.__mro__[1:] if issubclass(each, Rules))
        is_new = above in ([], [Rules])
        if is_new and (taken := sorted(_PLAYING & vars(game).keys())):
            raise CardkitError(
                "{game}: every game has its own {name}, so give yours another name. "
                "The legal moves go in allowed, and what a move does in do_KIND.",
                game=game.__name__,
                name=taken[0],
            )
        is_its_own = as_its_own or is_new or _overridden(game, parent)
        _KITS[game] = _read(game) if is_its_own else kit_of(parent)
    return _KITS[game]


def _overridden(game: type, parent: type) -> set[str]:
    return {
        name
        for name in set(dir(game)) - _PLAYING - {"at", "explain"}
        if name.startswith("do_") or (hasattr(parent, name) and not name.startswith("_"))
        if getattr(game, name) is not getattr(parent, name, None)
    }


def _read(game: type[Rules]) -> Kit:
    """Its kit, with the guards on."""
    family: list[Any] = [each for each in game.__mro__[:-1] if each is not Rules]
    original = [game, *(each for each in family if {"parts", "folder"} & vars(each).keys())][-1]
    changed = _overridden(game, original) - _NO_RULES
    with at(game.__name__):
        name, players = definition.name_of(game), definition.players_of(game)
        definition.check_spelling(game)
        seat_places, places = definition.places_of(game)
        definition.check_extras(game)
        parts = [
            part
            for owner in family
            for part in vars(owner).get("parts", ())
            if not part.relies_on & _overridden(game, owner)
        ]
        definition.check_notes(game)
        definition.check_ranks(game)
        read_book = cache_by_language(partial(definition.book_of, game, original, changed))
        read_book()
        bare = Kit(
            game=game,
            rules=object.__new__(game),
            name=name,
            players=players,
            seat_places=seat_places,
            places=places,
            house_rules=definition.house_rules_of(game),
            forms=definition.forms_of(game),
            tellings=definition.tellings_of(game, original, changed),
            read_book=read_book,
            parts=parts,
            original=original,
            changed=changed,
            view_class=next((p.view for p in parts if issubclass(p, Knowledge)), View),
        )
    guards: Any = Guards(bare)
    kit = replace(bare, rules=guards, table_class=GuardedPosition)
    kit.bare = bare
    return kit


copyreg.pickle(Kit, lambda kit: (kit_of, (kit.game, True)))  # a copy of a game shares its kit
