"""Kowah's built-in bots, weakest first."""

from ....engine.protocol import Bot
from ...common import random_bot
from .simple import basic, easy
from .strong import strong

BOTS: dict[str, Bot] = {"random": random_bot, "easy": easy, "basic": basic, "strong": strong}
