"""Kowah's built-in bots."""

from cardkit.parts import Bot, Bots, random_bot

from .simple import basic, easy
from .strong import strong


class KowahBots(Bots):
    def usual(self) -> dict[str, Bot]:
        return {"random": random_bot, "easy": easy, "basic": basic, "strong": strong}
