"""What the app's own notebooks display. This module is `cardkit.pages`."""

from .play import Play
from .rulebook import Rules

__all__ = ["Play", "Rules"]
