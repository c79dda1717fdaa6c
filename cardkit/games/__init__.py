"""The games that are registered, and the functions that open one by its name."""

import re
from collections.abc import Mapping
from os import PathLike
from typing import Any, TypeVar

from ..engine import codes
from ..engine.errors import CardkitError, quote
from ..engine.game import Game, face, kit_of
from ..engine.history import CODE_PREFIX, CODE_VERSION, History
from ..engine.interface import Bot
from ..engine.kit import Kit
from ..engine.reading import Fields, at, check_size, check_version, peek, read_file, read_toml
from ..engine.scenario import VERSION
from ..engine.wording import Listed
from .dwala import Dwala
from .kowah import Kowah

__all__ = ["Dwala", "Kowah"]

G = TypeVar("G", bound=type[Game])
GAMES: dict[str, Kit] = {}


def register(game: G) -> G:
    """From now on the game's name works wherever "dwala" does. It replaces any of that name."""
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise CardkitError(
            "Give a subclass of cardkit.Game, with no brackets, not {typed}.", typed=quote(game)
        )
    kit = kit_of(game, as_its_own=True)
    if kit.name in TAUGHT and GAMES.get(kit.name, kit) is not kit:
        raise CardkitError("{game} is taken. Give your class another name.", game=kit.name)
    GAMES[kit.name] = kit
    return game


TAUGHT = ("dwala", "kowah")  # those with lessons, printouts and a place on the home page
register(Dwala)
register(Kowah)


def kit_for(game: object) -> Kit:
    """Of a game's name, or its class."""
    if isinstance(game, type) and issubclass(game, Game):
        return kit_of(game)
    given = Fields({"game": game}, ["game"])
    try:
        return GAMES[given.choice("game", GAMES)]
    except CardkitError:
        from difflib import get_close_matches

        is_name = isinstance(game, str) and game.strip()
        if not is_name or get_close_matches(str(game).lower()[:60], GAMES, cutoff=0.7):
            raise
        raise CardkitError(
            "Unknown game {typed}: it is not registered here. Run the cell that defines it and "
            "calls cardkit.register, or choose from: {games}.",
            typed=quote(game),
            games=Listed(tuple(GAMES)),
        ) from None


def bot(game: str, level: str) -> Bot:
    """A built-in bot: `random`, `easy`, `basic` or `strong`."""
    return kit_for(game).bot(level)


def from_position(position: Mapping[str, Any]) -> Game:
    """The game that a mapping with a scenario file's keys describes."""
    return face(open_position(position))


def load(path: str | PathLike[str]) -> Game:
    """The game in a scenario file."""
    text = read_file(path)
    with at(str(path)):
        return loads(text)


def loads(text: str) -> Game:
    """The game in a scenario's text, a share code or a share link. Never opens a file."""
    return face(open_text(text))


def kit_named_in(table: object) -> Kit:
    return kit_for(peek(table, "game").text("game"))


def open_position(position: Mapping[str, Any]) -> History:
    check_version(position, VERSION)
    return History(kit_named_in(position), position)


def open_text(text: str) -> History:
    if not isinstance(text, str):
        raise CardkitError(
            "Expected a scenario's text or a share code, not {typed}.", typed=quote(text)
        )
    check_size(text)
    if not text.strip("\ufeff \t\r\n"):
        raise CardkitError("This is empty: expected a scenario or a share code.")
    if not _is_code(text):
        return open_position(read_toml(text))
    _, (start, trail) = codes.unseal(text, CODE_PREFIX, CODE_VERSION, parts=2)
    game = open_position(codes.unsqueeze(start))
    game.replay(game.kit.read_spelt(trail))
    return game


def _is_code(text: str) -> bool:
    # A scenario may mention a code in its title, but only a scenario names a game in quotes.
    if re.search(r"""(?i)\bgame["']?\s*=\s*["'“”„‘’]""", text):
        return False
    tight = "".join(codes.tidy(text).split())
    return "=" not in text or bool(re.search(rf"(?i){CODE_PREFIX}\d+-|://", tight))
