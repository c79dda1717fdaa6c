"""Kowah's built-in bots, weakest first."""

from ....engine.protocol import Bot
from ...common import random_bot
from .simple import basic, easy

BOTS: dict[str, Bot] = {"random": random_bot, "easy": easy, "basic": basic}
