"""Dwala's cards on the table: the state, the deal, and positions from scenario files."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from ...engine.cards import PACK, Cards
from ...engine.chance import shuffled
from ...engine.errors import CardkitError
from ...engine.protocol import STALEMATE_AFTER, Layout, Outcome
from ...engine.reading import Fields
from ..common import clockwise

ZONES = ("hand", "up", "down")
HAND_SIZE = 3
STALEMATE = Outcome("stalemate")


class HouseRules(NamedTuple):
    ten_on_anything: bool = False
    play_again_after_burn: bool = False
    four_across_turns: bool = False
    voluntary_pickup: bool = False
    replace_up_to_six: bool = False
    red_jack_passes: bool = True


class State(NamedTuple):
    hands: tuple[Cards, ...]  # by seat, each sorted
    ups: tuple[Cards, ...]  # by seat, each sorted
    downs: tuple[Cards, ...]
    stock: Cards  # top first
    pile: Cards  # top last
    gone: Cards  # burnt, or never in play; sorted
    turn: Any  # a seat, or None once over
    dealer: int
    swapping: bool
    quiet: int  # moves in a row without progress (D19)
    rules: HouseRules
    outcome: Outcome | None = None


def pack(players: int) -> Cards:
    """D2: one pack for up to five players, two for more."""
    return PACK if players <= 5 else PACK * 2


def deal(players: int, dealer: int, rules: HouseRules, rng: Random) -> State:
    """D2: singly from the dealer's left, three down, three up and three in hand."""
    cards = shuffled(pack(players), rng)
    order = clockwise(players, dealer)
    dealt = [cards[order.index(seat) : 9 * players : players] for seat in range(players)]
    return State(
        hands=tuple(tuple(sorted(nine[6:])) for nine in dealt),
        ups=tuple(tuple(sorted(nine[3:6])) for nine in dealt),
        downs=tuple(nine[:3] for nine in dealt),
        stock=cards[9 * players :],
        pile=(),
        gone=(),
        turn=order[0],
        dealer=dealer,
        swapping=True,
        quiet=0,
        rules=rules,
    )


def arrange(layout: Layout, extras: Fields) -> State:
    """The state a scenario describes, if it can be played."""
    still_in = [number for number, seat in enumerate(layout.seats) if any(seat.values())]
    outcome, voice = layout.outcome, layout.voice
    for number, seat in enumerate(layout.seats):
        if layout.stock and not seat["hand"]:
            problem = "hand cannot be empty while there are cards in the stock (D8)."
            raise CardkitError(f"{voice.whose(number)} {problem}")
    if layout.turn is not None and layout.turn not in still_in:
        has = voice.does(layout.turn, "have")
        raise CardkitError(f"{has} no cards, and so cannot have the turn (D13).")
    if outcome and outcome.loser is not None and still_in != [outcome.loser]:
        raise CardkitError("outcome: The Dwala King is the only seat left with cards (D1).")
    if len(still_in) == 1:
        outcome = Outcome("dwala_king", loser=still_in[0])
    elif layout.quiet >= STALEMATE_AFTER:
        outcome = STALEMATE
    return State(
        hands=tuple(tuple(sorted(seat["hand"])) for seat in layout.seats),
        ups=tuple(tuple(sorted(seat["up"])) for seat in layout.seats),
        downs=tuple(seat["down"] for seat in layout.seats),
        stock=layout.stock,
        pile=layout.pile,
        gone=layout.gone,
        turn=None if outcome else layout.turn,
        dealer=layout.dealer,
        swapping=extras.choice("phase", ("swap", "play"), default="play") == "swap",
        quiet=layout.quiet,
        rules=layout.rules,
        outcome=outcome,
    )


def drops(keys: Mapping[str, Any]) -> dict[str, str]:
    swapping = str(keys.get("phase")).strip().lower() == "swap"
    return {"phase": "Skip the swap"} if swapping else {}


def describe(state: State) -> tuple[list[dict[str, Cards]], dict[str, Any]]:
    """The seats and extra keys from which `arrange` gives this state back."""
    zones = zip(state.hands, state.ups, state.downs, strict=True)
    seats = [dict(zip(ZONES, seat, strict=True)) for seat in zones]
    return seats, {"phase": "swap" if state.swapping else "play"}
