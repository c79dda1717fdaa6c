"""What a game with parts of its own is written with. docs/own-game.md describes each name."""

from .authoring.game import Game
from .engine.cards import (
    JOKER,
    PACK,
    RANKS,
    AnyOf,
    Card,
    Cards,
    OfRank,
    cards,
    holds,
    joined,
    rank_name,
    show,
    without,
)
from .engine.chance import choose, shuffled
from .engine.errors import CardkitError, IllegalMove
from .engine.events import PLAIN_TELLINGS, Event, Fact, Telling
from .engine.grids import Slot
from .engine.kit import Kit, Part
from .engine.moves import Form, Move, Moves, as_move
from .engine.outcomes import Outcome
from .engine.position import Position, State
from .engine.rulebook import NO_POWER, Refusal, Rule, Rulebook, about_ranks, cites, refuse
from .engine.views import View
from .formats.house_rules import Powers
from .formats.layout import Layout
from .formats.reading import Fields
from .formats.resources import SEEDS_FOLDER
from .play.bots import Bots, bound
from .play.controls import Controls, chosen
from .play.deal import Deal
from .play.figures import Chance, Countable, Figures, HandCount
from .play.knowledge import Knowledge
from .play.playout import Bot, Glance, forgetful, play_out, quickly, random_bot
from .play.questions import ANA, BEN, SEATS, YOU, Asker, Draft, Questions, Stage
from .play.scene import Cell, Group, Holdings, Offer, Pick, Picked, Scene, Spot
from .play.scoring import Aim, Judge, Scoring
from .play.tutor import Remark, Tip, Tutor
from .text.language import N_, Sense
from .text.wording import HIDDEN, Counted, Listed, Message, Reader, Seat, Sentence, either, tr
