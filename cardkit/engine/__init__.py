"""The rules of any card game, carried out. Read it in this order:

    cards, moves, places    what a game is played with
    position                the table that a rule reads and changes
    rules                   what a game says and does; `cardkit.Game` is built on it
    kit                     deals, lists the legal moves, and makes one or refuses it
    history                 the moves so far, each with the state that it left
    events, views           what each seat saw happen, and what it knows now
    rulebook, chance, errors

`Game.play` hands a move to `History.play`, which has `Kit.legal_move` look for it among those that
`allowed` gave. `Kit.step` then calls the game's `do_KIND` and `ending`, and the position is frozen.
"""

from .cards import (
    JOKER,
    PACK,
    RANKS,
    SUITS,
    SYMBOLS,
    AnyOf,
    Card,
    Cards,
    card,
    holds,
    rank_name,
    show,
    spoken,
    without,
    words,
    write,
)
from .chance import choose, derive, fresh_seed, secret_seed, shuffled
from .errors import CardkitError, IllegalMove, at, quote, unknown, with_rule, worded
from .events import PLAIN_TELLINGS, Event, Fact, Telling, events_in, seen_by
from .history import MOST_MOVES, History, Step
from .kit import Kit, Part
from .moves import ANY_PATTERN, Form, Move, Moves, among, as_move, in_words, read_move
from .places import SIGHTS, Place, Zone, place_name
from .position import PLAIN_ENDINGS, Outcome, Position, State
from .rulebook import NO_POWER, HouseRule, Invented, Power, Refusal, Rule, Rulebook
from .rules import Rules, ranks_of
from .views import Memory, View
