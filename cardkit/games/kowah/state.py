"""Kowah's cards on the table: the state, the deal, and positions from scenario files."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from ...engine.cards import Card, Cards, joined, without, write
from ...engine.chance import shuffled
from ...engine.errors import CardkitError
from ...engine.protocol import STALEMATE_AFTER, Layout, Outcome
from ...engine.reading import Fields
from ..common import clockwise, unplayable
from .hands import COPIES, HAND_SIZE, KINDS, HouseRules, checki_options, waits

ZONES = ("hand", "checki")
ENDINGS = {  # K12, K13, K15
    "single": Outcome("single", winner=0, points=1),
    "double": Outcome("double", winner=0, points=2),
    "triple": Outcome("triple", winner=0, points=3),
    "stock_empty": Outcome("stock_empty"),
    "stalemate": Outcome("stalemate"),
}


class State(NamedTuple):
    hands: tuple[Cards, ...]  # by seat, each sorted
    laid: tuple[Cards, ...]  # by seat: its checki, sorted, or nothing
    stock: Cards  # top first
    pile: Cards  # top last
    gone: Cards  # never in play; sorted
    turn: Any  # a seat, or None once over
    dealer: int
    quiet: int  # moves in a row without a draw (K15)
    rules: HouseRules
    drawn: Card | None = None  # in a hand, yet not its to keep: a caller's draw, or one to claim
    claim_from: int | None = None  # who drew or discarded the card that is to be claimed
    outcome: Outcome | None = None


def pack(players: int) -> Cards:
    """K2."""
    return KINDS * COPIES


def deal(players: int, dealer: int, rules: HouseRules, rng: Random) -> State:
    """K4: eight cards each, two at a time from the dealer's left."""
    cards = shuffled(pack(players), rng)
    order = clockwise(players, dealer)
    hands: list[Cards] = [()] * players
    for batch in range(HAND_SIZE // 2 * players):
        seat = order[batch % players]
        hands[seat] = joined(hands[seat], cards[2 * batch : 2 * batch + 2])
    stock = cards[HAND_SIZE * players :]
    return State(tuple(hands), ((),) * players, stock, (), (), order[0], dealer, 0, rules)


def claimant(
    laid: tuple[Cards, ...], rules: HouseRules, card: Card, source: int, drawn: bool
) -> int | None:
    """K10 and K11: who claims a card that `source` has just drawn or discarded, if anyone."""
    for step in range(0 if drawn else 1, len(laid)):
        seat = (source + step) % len(laid)
        if laid[seat] and card in waits(laid[seat], rules):
            return seat
    return None


def arrange(layout: Layout, extras: Fields) -> State:
    """The state a scenario describes, if it can be played."""
    hands = tuple(tuple(sorted(seat["hand"])) for seat in layout.seats)
    laid = tuple(tuple(sorted(seat["checki"])) for seat in layout.seats)
    _, stock, pile, gone, turn, dealer, rules, quiet, outcome = layout
    state = State(hands, laid, stock, pile, gone, turn, dealer, quiet, rules, outcome=outcome)
    claiming = "claim_from" in extras and outcome is None
    actor = extras.number("claim_from", range(len(hands))) if claiming else turn
    for number, seat in enumerate(layout.seats):
        _check_seat(number, seat, rules, may_hold_nine=actor in (number, None))
    if actor is None:
        return state
    has_nine = len(hands[actor] + laid[actor]) > HAND_SIZE
    if has_nine and (claiming or laid[actor]):
        state = state._replace(drawn=layout.seats[actor]["hand"][-1])
    offered = state.drawn or (pile[-1] if claiming and pile else None)
    winner = claimant(laid, rules, offered, actor, drawn=has_nine) if offered else None
    if claiming and (winner is None or ("turn" in extras and winner != turn)):
        raise CardkitError("claim_from: The seat to act has no winning card to claim (K11).")
    if winner is not None:
        return state._replace(turn=winner, claim_from=actor)
    if quiet >= STALEMATE_AFTER:
        return state._replace(turn=None, drawn=None, outcome=ENDINGS["stalemate"])
    if not stock and not has_nine:
        raise CardkitError(f"stock: Seat {actor} is due to draw, but the stock is empty (K13).")
    return state


def _check_seat(
    number: int, seat: dict[str, Cards], rules: HouseRules, may_hold_nine: bool
) -> None:
    hand, laid = seat["hand"], tuple(sorted(seat["checki"]))
    size = len(hand + laid)
    if size != HAND_SIZE and not (may_hold_nine and size == HAND_SIZE + 1):
        nine = ", or 9 when about to discard" if may_hold_nine else ""
        raise unplayable(number, f"It holds {size} cards, but needs 8{nine} (K4).")
    kept = hand[: HAND_SIZE - len(laid)]  # a caller's drawn card is the last
    if laid and laid not in checki_options(joined(kept, laid), rules):
        problem = f'"{write(seat["checki"])}" with the hand "{write(kept)}" is no checki (K7, K8).'
        raise unplayable(number, problem)


def drops(keys: Mapping[str, Any]) -> dict[str, str]:
    return {"claim_from": "Cancel the claim"} if "claim_from" in keys else {}


def describe(state: State) -> tuple[list[dict[str, Cards]], dict[str, Any]]:
    """The seats and extra keys from which `arrange` gives this state back."""
    seats = []
    for hand, laid in zip(state.hands, state.laid, strict=True):
        if len(hand + laid) > HAND_SIZE:
            # With no drawn card on record, a caller's ninth card is the one that won the deal.
            ninth = (state.drawn,) if state.drawn else _outside_the_sets(hand, laid, state.rules)
            hand = without(hand, ninth) + ninth
        seats.append({"hand": hand, "checki": laid})
    return seats, {} if state.claim_from is None else {"claim_from": state.claim_from}


def _outside_the_sets(hand: Cards, laid: Cards, rules: HouseRules) -> Cards:
    for card in hand if laid else ():
        if laid in checki_options(joined(without(hand, [card]), laid), rules):
            return (card,)
    return ()
