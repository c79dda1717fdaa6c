"""Checking what callers ask of an analysis."""

from ..engine import CardkitError, Kit
from ..play import Bot, Bots
from ..text import quote


def a_bot(kit: Kit, bot: object) -> Bot:
    if isinstance(bot, str):
        return Bots.of(kit).named(bot)
    if not callable(bot):
        raise CardkitError(
            "A bot is a name or a function of (view, rng), not {typed}.", typed=quote(bot)
        )
    return bot


def rollout_bot(kit: Kit, bot: object) -> Bot:
    return Bots.of(kit).in_imagination(a_bot(kit, bot))


def bot_name(kit: Kit, bot: Bot) -> str:
    names = [name for name, each in Bots.of(kit).levels.items() if each is bot]
    return names[0] if names else str(getattr(bot, "__name__", type(bot).__name__))
