"""What a game must provide. Everything outside `games/` knows a game only as a `Kit`."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Protocol

from .cards import Cards
from .errors import IllegalMove
from .events import Event, Fact, Telling, Voice
from .moves import Form, Move
from .rulebook import Rulebook, rulebook
from .scene import Offer, Pick, Scene

# Each game has its own types for these. A state is immutable, and has at least `turn`, `dealer`,
# `rules`, `quiet`, `hands`, `stock`, `pile` and `outcome`. A memory is what one seat keeps in mind.
State = Any
View = Any
Memory = Any
Bot = Callable[[View, Random], Move | str]

STALEMATE_AFTER = 200  # moves in a row without progress


class Outcome(NamedTuple):
    """How a game ended."""

    reason: str
    winner: int | None = None
    loser: int | None = None
    points: int = 0


class Layout(NamedTuple):
    """A position as a scenario gives it, every card resolved, for a game to check and adopt."""

    seats: list[dict[str, Cards]]
    stock: Cards
    pile: Cards
    gone: Cards  # out of play, and seen by all
    turn: int | None  # None once over
    dealer: int
    rules: Any
    quiet: int
    outcome: Outcome | None
    voice: Voice  # for saying whose cards are wrong
    secret: list[set[str]]  # by seat: the zones that hold a `?`, which no error may quote


class Chance(NamedTuple):
    """An exact probability: so many of the equally likely cases, and how they were counted."""

    question: str
    ways: int
    out_of: int
    counting: str
    cards: Cards = ()  # the unseen copies that would do


class Judge(Protocol):
    """Makes the moves of one rollout, and then says what it was worth to one seat."""

    def step(self, state: State, move: Move) -> tuple[State, list[Fact]]: ...

    def worth(self, outcome: Outcome) -> float: ...


class Aim(NamedTuple):
    """What a seat plays for, and so what advice measures."""

    meaning: str  # completes "Each number is ..."
    unit: str  # "%" if a rollout is only ever worth 0 or 1
    most: int  # a rollout is worth from 0 to this
    judge: Callable[[int], Judge]  # a new one for each rollout, given the seat
    gist: Callable[[View, Move], Hashable]  # equal for moves that differ in nothing that matters
    # Kinds of move that can be taken back, and the move that makes each final.
    made_final_by: Mapping[str, Move]


@dataclass(frozen=True, kw_only=True)
class Kit:
    """One game, as plain data and pure functions."""

    name: str
    players: range
    house_rules: Any  # the defaults, as a NamedTuple of flags
    forms: Mapping[str, Form]  # share codes number the kinds in this order: only ever append
    tellings: Mapping[str, Telling]
    bots: Mapping[str, Bot]

    # Playing
    pack: Callable[[int], Cards]  # for so many players
    deal: Callable[[int, int, Any, Random], State]  # players, dealer, house rules
    legal_moves: Callable[[State], tuple[Move, ...]]
    refusal: Callable[[State, Move], IllegalMove | None]
    step: Callable[[State, Move], tuple[State, list[Fact]]]  # the move must be legal

    # Knowing
    blank_memory: Callable[[int], Memory]
    remember: Callable[[Memory, int | None, list[Event]], Memory]
    view: Callable[[State, int | None, Memory, tuple[Move, ...]], View]

    # Analysis
    aim: Aim
    redeal: Callable[[View, Random], State]  # of a game not yet over: one that looks the same
    placed: Callable[[View], list[dict[str, Cards]]]  # by seat and zone, the cards surely there
    odds: Callable[[View], list[Chance]]
    deal_odds: Callable[[int, Any], Chance]  # of a lucky hand, given players and house rules
    is_lucky: Callable[[View], bool]  # was this hand, just dealt, such a one?

    # A series of deals
    score_name: str
    scored: Callable[[Outcome], tuple[int, int] | None]  # who scores, and how much; they deal next

    # Scenario files
    zones: tuple[str, ...]  # of a seat
    zone_names: Mapping[str, str]  # what a sentence calls a zone, where its key will not do
    extra_keys: tuple[str, ...]
    drops: Callable[[Mapping[str, Any]], dict[str, str]]  # by extra key: what dropping it does
    endings: Mapping[str, Outcome]  # by reason; a winner or loser of 0 stands for "some seat"
    arrange: Callable[[Layout, Any], State]  # the second argument reads the extra keys
    describe: Callable[[State], tuple[list[dict[str, Cards]], dict[str, Any]]]

    # The table
    scene: Callable[[View], Scene]
    prompt: Callable[[View, tuple[Pick, ...]], str]
    tap: Callable[[View, tuple[Pick, ...], Pick], tuple[Pick, ...] | Move]
    offers: Callable[[View, tuple[Pick, ...]], list[Offer]]
    ending: Callable[[Outcome, Voice], str]

    @property
    def book(self) -> Rulebook:
        return rulebook(self.name)
