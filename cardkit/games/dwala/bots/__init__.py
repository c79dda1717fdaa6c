"""Dwala's built-in bots."""

from cardkit.parts import Bot, Bots, bound, random_bot

from .simple import basic, easy
from .strong import strong


class DwalaBots(Bots):
    def usual(self) -> dict[str, Bot]:
        strongest = bound(strong, self.kit, "strong")
        return {"random": random_bot, "easy": easy, "basic": basic, "strong": strongest}
