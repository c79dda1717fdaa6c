"""Checking what callers ask of an analysis."""

from ..engine.errors import CardkitError, quote
from ..engine.interface import Bot
from ..engine.kit import Kit
from ..engine.reading import whole_number


def whole(name: str, value: object, allowed: range) -> int:
    if value is None:
        raise CardkitError(
            "{name} must be a whole number, not {typed}.", name=name, typed=quote(value)
        )
    return whole_number(name, value, allowed)


def a_bot(kit: Kit, bot: object) -> Bot:
    if isinstance(bot, str):
        return kit.bot(bot)
    if not callable(bot):
        raise CardkitError(
            "A bot is a name or a function of (view, rng), not {typed}.", typed=quote(bot)
        )
    return bot


def bot_name(kit: Kit, bot: Bot) -> str:
    names = [name for name, each in kit.bots.items() if each is bot]
    return names[0] if names else str(getattr(bot, "__name__", type(bot).__name__))
