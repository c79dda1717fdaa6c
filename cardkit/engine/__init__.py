"""The rules of any card game, carried out. Read it in this order:

    cards, moves, places    what a game is played with
    grids                   places with fixed slots
    position                the table that a rule reads and changes
    outcomes                who plays together, and who has won
    rules                   what a game says and does; `cardkit.Game` is built on it
    kit                     deals, lists the legal moves, and makes one or refuses it
    history                 the moves so far, each with the state that it left
    events, memory, views   what each seat saw happen, what it remembers, and what it knows now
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
from .errors import CardkitError, IllegalMove, at, with_rule, worded
from .events import (
    LOOK,
    PLAIN_TELLINGS,
    ROUND,
    Event,
    Fact,
    Telling,
    Turn,
    events_in,
    seen_by,
)
from .grids import DOWN, FACES, UP, Grid, Slot, faces_note, slots_of
from .history import MOST_MOVES, History, Step
from .kit import Kit, Part
from .memory import Memory
from .moves import ANY_PATTERN, Form, Move, Moves, among, as_move, in_words, read_move, verb_of
from .outcomes import PLAIN_ENDINGS, Outcome, Series
from .places import EVERYONE, SIGHTS, Place, Zone, noun_of, place_name
from .position import Position, State
from .rulebook import NO_POWER, HouseRule, Invented, Power, Refusal, Rule, Rulebook
from .rules import Rules, ranks_of
from .views import View
