"""What it takes to play any game: a deal with its players, a table to press, and bots."""

from .blame import failed, going_round, misspelt, users_line, where_defined
from .bots import Bots
from .controls import Controls
from .deal import Deal
from .figures import Chance, Figures
from .knowledge import Knowledge
from .match import HUMAN, MOVED_ON, Match
from .playout import Bot, Effort, play_out, quickly, random_bot
from .questions import Asker, Draft, Questions, Stage
from .scene import Cell, Offer, Pick, Scene, Sign, Spot, Trick, as_text
from .scenery import grid_of
from .scoring import IN_A_MATCH, Aim, Scoring
from .search import SHORTLIST, Search
from .timeline import MOST_BRANCHES, Timeline, shared_moves
from .tutor import Remark, Tip, Tutor
