"""Kowah's cards on the table: the state, the deal, and positions from scenario files."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from ...engine.cards import Card, Cards, how_many, joined, show, without
from ...engine.chance import shuffled
from ...engine.errors import CardkitError
from ...engine.protocol import STALEMATE_AFTER, Layout, Outcome
from ...engine.reading import Fields
from ..common import clockwise
from .hands import COPIES, HAND_SIZE, KINDS, HouseRules, by_rank, checki_options, pairs, waits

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
    _, stock, pile, gone, turn, dealer, rules, quiet, outcome, voice, _ = layout
    state = State(hands, laid, stock, pile, gone, turn, dealer, quiet, rules, outcome=outcome)
    claiming = "claim_from" in extras and outcome is None
    actor = extras.number("claim_from", range(len(hands))) if claiming else turn
    for seat in range(len(hands)):
        _check_laid(layout, seat)
    for seat in range(len(hands)):
        _check_hand(layout, seat, may_hold_nine=actor in (seat, None))
    if actor is None:
        return state
    has_nine = len(hands[actor] + laid[actor]) > HAND_SIZE
    if has_nine and (claiming or laid[actor]):
        state = state._replace(drawn=layout.seats[actor]["hand"][-1])
    offered = state.drawn or (pile[-1] if claiming and pile else None)
    winner = claimant(laid, rules, offered, actor, drawn=has_nine) if offered else None
    if claiming and winner is None:
        raise CardkitError("A card is waiting to be claimed, but it wins for nobody (K11).")
    if claiming and winner is not None and "turn" in extras and winner != turn:
        has = voice.does(winner, "have")
        raise CardkitError(f"{has} a winning card to claim, and so must have the turn (K11).")
    if winner is not None:
        return state._replace(turn=winner, claim_from=actor)
    if quiet >= STALEMATE_AFTER:
        return state._replace(turn=None, drawn=None, outcome=ENDINGS["stalemate"])
    if not stock and not has_nine:
        raise CardkitError(f"{voice.does(actor, 'are')} due to draw, but the stock is empty (K13).")
    return state


def _check_laid(layout: Layout, seat: int) -> None:
    """K7 and K8: a checki is a pair, or five cards of one rank that hold two pairs."""
    laid, rules = layout.seats[seat]["checki"], layout.rules
    whose, ranks = layout.voice.whose(seat), by_rank(tuple(sorted(laid)), rules)
    if len(laid) not in ((0, 2, 5) if rules.exact_pair else (0, 2)):
        sizes = "2 or 5 (K7, K8)" if rules.exact_pair else "2 with these house rules (K6)"
        raise CardkitError(f"{whose} checki has {how_many(len(laid))}, but needs {sizes}.")
    these = f"{whose} checki: {_listed(layout, seat, 'checki', laid)}"
    if len(laid) == 2 and not (len(ranks) == 1 and pairs(laid, rules)):
        alike = "rank and suit" if rules.exact_pair else "rank"
        raise CardkitError(f"{these} are not a pair. They must have the same {alike} (K6).")
    if len(laid) == 5 and len(ranks) > 1:
        raise CardkitError(f"{these} are not all of one rank (K8).")
    if len(laid) == 5 and len(pairs(ranks[0], rules)) != 2:
        raise CardkitError(f"{these} do not hold two different pairs (K8).")


def _check_hand(layout: Layout, seat: int, may_hold_nine: bool) -> None:
    hand, laid = layout.seats[seat]["hand"], tuple(sorted(layout.seats[seat]["checki"]))
    voice, size = layout.voice, len(hand + laid)
    if size != HAND_SIZE and not (may_hold_nine and size == HAND_SIZE + 1):
        has = f"{voice.does(seat, 'have')} {how_many(size)}{', counting the checki' * bool(laid)}"
        nine = ", or 9 just before a discard" if may_hold_nine else ""
        raise CardkitError(f"{has}. There must be 8{nine} (K4).")
    kept = hand[: HAND_SIZE - len(laid)]  # a caller's drawn card is the last
    if not laid or laid in checki_options(joined(kept, laid), layout.rules):
        return
    these = f"{voice.whose(seat)} hand: {_listed(layout, seat, 'hand', kept)}"
    if len(laid) == 2:
        raise CardkitError(f"{these} are not two sets, which a checki of a pair needs (K7).")
    raise CardkitError(f"{these} are not a set of another rank, which a checki of five needs (K8).")


def _listed(layout: Layout, seat: int, zone: str, cards: Cards) -> str:
    """`Q♣ and 7♥`, unless that would give a hidden card away."""
    if zone in layout.secret[seat]:
        return "its cards, counting the hidden ones,"
    return f"{show(cards[:-1])} and {show(cards[-1:])}"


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
