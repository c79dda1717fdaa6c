"""The games that come with cardkit, and the functions that open any game by its name."""

import re
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from os import PathLike
from typing import Any

from ..authoring.game import Game, face
from ..authoring.register import MORE, Unopened, kit_for, register
from ..engine import CardkitError, Kit, at
from ..formats import codes
from ..formats.reading import check_size, check_version, peek, read_file, read_toml
from ..formats.scenario import VERSION
from ..formats.trails import CODE_PREFIX, CODE_VERSION, read_trail
from ..play import Bot, Bots, Deal
from ..text import N_, quote
from .dwala.rules import Dwala
from .kowah.rules import Kowah

__all__ = ["Dwala", "Kowah"]

register(Dwala)
register(Kowah)


def _class_of(name: str) -> type[Game]:
    game: type[Game] = getattr(import_module(f"{__name__}.{name}"), name.title())
    return game


MORE |= {
    title.lower(): Unopened(title, about, partial(_class_of, title.lower()))
    for title, about in [
        (N_("Hearts"), N_("Tricks to avoid, for four")),
        (N_("Sueca"), N_("Tricks and trumps, with a partner")),
        (N_("Golf"), N_("Six cards, and the lowest score")),
        (N_("Scopa"), N_("Add cards up to capture them")),
        (N_("Goofspiel"), N_("Bid in secret for each prize")),
    ]
}


def bot(game: str, level: str) -> Bot:
    """A built-in bot: `random`, `easy`, `basic` or `strong`."""
    return Bots.of(kit_for(game)).named(level)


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


def open_position(position: Mapping[str, Any]) -> Deal:
    check_version(position, VERSION)
    return Deal(kit_named_in(position), position)


def open_text(text: str) -> Deal:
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
    game.replay(read_trail(game.kit, trail))
    return game


def _is_code(text: str) -> bool:
    # A scenario may mention a code in its title, but only a scenario names a game in quotes.
    if re.search(r"""(?i)\bgame["']?\s*=\s*["'“”„‘’]""", text):
        return False
    tight = "".join(codes.tidy(text).split())
    return "=" not in text or bool(re.search(rf"(?i){CODE_PREFIX}\d+-|://", tight))
