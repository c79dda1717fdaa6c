"""The games, and the functions that open one by its name."""

import re
from collections.abc import Mapping
from os import PathLike
from typing import Any

from ..engine import codes
from ..engine.errors import CardkitError, quote
from ..engine.game import CODE_PREFIX, CODE_VERSION, Game
from ..engine.protocol import Bot, Kit
from ..engine.reading import Fields, at, check_size, check_version, peek, read_file, read_toml
from ..engine.scenario import VERSION
from .dwala import Dwala
from .kowah import Kowah

__all__ = ["GAMES", "Dwala", "Kowah", "bot", "from_position", "kit_for", "load", "loads"]

GAMES: dict[str, type[Game]] = {game._kit.name: game for game in (Dwala, Kowah)}


def kit_for(game: object) -> Kit:
    return GAMES[Fields({"game": game}, ["game"]).choice("game", GAMES)]._kit


def bot(game: str, level: str) -> Bot:
    """A built-in bot: `random`, `easy`, `basic` or `strong`."""
    bots = kit_for(game).bots
    return bots[Fields({"bot": level}, ["bot"]).choice("bot", bots)]


def from_position(position: Mapping[str, Any]) -> Game:
    """The game that a mapping with a scenario file's keys describes."""
    check_version(position, VERSION)
    return GAMES[peek(position, "game").choice("game", GAMES)]._from_scenario(position)


def load(path: str | PathLike[str]) -> Game:
    """The game in a scenario file."""
    text = read_file(path)
    with at(str(path)):
        return loads(text)


def loads(text: str) -> Game:
    """The game in a scenario's text, a share code or a share link. Never opens a file."""
    if not isinstance(text, str):
        raise CardkitError(f"Expected a scenario's text or a share code, not {quote(text)}.")
    check_size(text)
    if not text.strip("\ufeff \t\r\n"):
        raise CardkitError("This is empty: expected a scenario or a share code.")
    if not _is_code(text):
        return from_position(read_toml(text))
    _, (start, trail) = codes.unseal(text, CODE_PREFIX, CODE_VERSION, parts=2)
    game = from_position(codes.unsqueeze(start))
    game._replay(codes.read_tokens(trail, game._kit.forms))
    return game


def _is_code(text: str) -> bool:
    # A scenario may mention a code in its title, but only a scenario names a game in quotes.
    if re.search(r"""(?i)\bgame["']?\s*=\s*["'“”„‘’]""", text):
        return False
    tight = "".join(codes.tidy(text).split())
    return "=" not in text or bool(re.search(rf"(?i){CODE_PREFIX}\d+-|://", tight))
