"""What a Kowah player plays for, and which moves are worth telling apart."""

from ...engine.protocol import Aim
from .judge import Points
from .state import ENDINGS

AIM = Aim(
    meaning="the points you can expect from this deal",
    unit="points",
    most=max(ending.points for ending in ENDINGS.values()),
    judge=Points,
    gist=lambda view, move: move,  # a pair needs the very same card, so every suit matters
    made_final_by={},
)
