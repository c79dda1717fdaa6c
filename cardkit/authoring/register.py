"""From a game's class to its kit, and the games that are known by name."""

import copyreg
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, overload

from ..engine import CardkitError, Kit, Rules, View, at
from ..formats.reading import Fields
from ..play import Knowledge, failed
from ..text import Listed, cache_by_language, quote, tr
from . import definition, material
from .guards import GuardedPosition, Guards
from .loading import run_file

G = TypeVar("G", bound=type[Rules])
GAMES: dict[str, Kit] = {}
MORE: dict[str, "Unopened"] = {}  # known by name, and read only once they are asked for
HOMES: dict[str, Path] = {}  # by name, the folder of a game that came from a file
_SLIPS: dict[Path, list[str]] = {}  # in the games of each folder that has been read
_KITS: dict[type[Rules], Kit] = {}
# What a game in progress has, which is no rule.
_MEMBERS = "turn outcome names dealer moves scores match_winners legal_moves play undo next_deal"
_PLAYING = {*_MEMBERS.split(), "view", "position", "code"}
_NO_RULES = {"name", "title", "bots", "parts"}


class Unopened(NamedTuple):
    title: str
    about: str
    load: Callable[[], type[Rules]]


@overload
def register(game: G) -> G: ...
@overload
def register(game: str | PathLike[str]) -> Any: ...
def register(game: Any) -> Any:
    """From now on the game can be asked for by its name. Give its class, or its .py file."""
    if isinstance(game, str | PathLike) and is_python(game):
        return game_in(Path(game)).game
    if not (isinstance(game, type) and issubclass(game, Rules)):
        raise CardkitError(
            "Give a subclass of cardkit.Game, with no brackets, not {typed}.", typed=quote(game)
        )
    kit = kit_of(game, as_its_own=True)
    if kit.name in featured() and GAMES[kit.name] is not kit:
        raise CardkitError("{game} is taken. Give your class another name.", game=kit.name)
    GAMES[kit.name] = kit
    return game


def is_python(name: object) -> bool:
    return str(name).lower().endswith(".py")


def game_in(path: Path) -> Kit:
    """The last that the file registers."""
    if added := _games_in(path):
        return added[-1]
    raise CardkitError("{file} does not call cardkit.register.", file=path.name)


def _games_in(path: Path) -> list[Kit]:
    before = dict(GAMES)
    try:
        if path.suffix != ".ipynb":
            run_file(path)
        elif code := material.until_registered(path):
            run_file(path, code)
    except (Exception, SystemExit) as error:
        raise failed(path.name, error) from error
    added = [kit for name, kit in GAMES.items() if before.get(name) is not kit]
    HOMES.update(dict.fromkeys((kit.name for kit in added), path.absolute().parent))
    return added


def read_the_folder() -> list[str]:
    """Make the teacher's games known in this kernel, once. Returns what went wrong."""
    if (base := material.root()) is None or base in _SLIPS:
        return _SLIPS[base] if base else []
    known, slips = dict(GAMES), _SLIPS.setdefault(base, [])  # now, as her code may ask for a game
    notebooks = (path for path in material.notebooks() if not material.is_a_copy(path))
    for path in *notebooks, *material.game_files():
        try:
            with redirect_stdout(None):
                _games_in(path)
        except CardkitError as error:
            slips.append(str(error))
    GAMES.update(known)  # a notebook's own page has the game as its cells left it
    return slips


def is_ours(kit: Kit) -> bool:
    return kit.game.__module__.startswith("cardkit.")


def is_on_every_page(kit: Kit) -> bool:
    """Or is it known only to the notebook that defines it?"""
    if not is_ours(kit):
        read_the_folder()
    return is_ours(kit) or kit.name in HOMES


def titles() -> dict[str, str]:
    """Of every game, by name."""
    return {n: GAMES[n].book.title if n in GAMES else tr(MORE[n].title) for n in _names()}


def _names() -> list[str]:
    read_the_folder()
    return list(dict.fromkeys([*featured(), *MORE, *GAMES]))


def featured() -> list[str]:
    """The games that the app opens with, and whose steps and rules have short names in codes."""
    return [name for name, kit in GAMES.items() if is_ours(kit) and kit.game.folder]


def kit_for(game: object) -> Kit:
    """Of a game's name, or its class."""
    if isinstance(game, type) and issubclass(game, Rules):
        return kit_of(game)
    if isinstance(game, str) and game in GAMES:
        return GAMES[game]
    given = Fields({"game": game}, ["game"])
    try:
        name = given.choice("game", _names())
    except CardkitError:
        from difflib import get_close_matches

        is_name = isinstance(game, str) and game.strip()
        if not is_name or get_close_matches(str(game).lower()[:60], _names(), cutoff=0.7):
            raise
        raise CardkitError(
            "Unknown game {typed}: it is not registered here. Choose from: {games}.",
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
