"""What it takes to play any game: a deal with its players, a table to press, and bots."""

from .blame import failed, going_round, misspelt, users_line, where_defined
from .bots import Bots
from .controls import Controls
from .deal import Deal
from .figures import Chance, Figures
from .knowledge import Knowledge
from .match import HUMAN, MOVED_ON, Match
from .playout import Bot, play_out, quickly
from .questions import Asker, Draft, Questions
from .scene import Offer, Pick, Scene, Sign, Spot, as_text
from .scoring import Aim, Scoring
from .timeline import MOST_BRANCHES, Timeline, shared_moves
from .tutor import Remark, Tip, Tutor
