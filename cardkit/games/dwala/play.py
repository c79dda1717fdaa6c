"""What each legal Dwala move does."""

from bisect import bisect_left

from ...engine.cards import Cards, joined, put, without
from ...engine.events import Fact
from ...engine.moves import Move
from ...engine.protocol import STALEMATE_AFTER, Outcome
from ...engine.quick import quick
from ..common import clockwise
from .legal import passes_hands, playable
from .state import HAND_SIZE, STALEMATE, HouseRules, State

Zone = tuple[Cards, ...]  # by seat
Result = tuple[State, list[Fact]]

_new_state = quick(State)


def step(state: State, move: Move) -> Result:
    """The state after a legal move, and what happened on the way."""
    if state.swapping:
        return _swap(state, move) if move.cards else _ready(state)
    hands, ups, downs, stock, pile, gone, seat, dealer, _, quiet, rules, _ = state
    kind, cards = move.kind, move.cards
    hand, leader, quiet = hands[seat], seat + 1, quiet + 1

    # Where do the cards come from?
    facts: list[Fact] = []
    if kind == "play" and hand:  # D7
        hand = without(hand, cards)
        facts.append(("play", seat, cards, None))
    elif kind == "play":  # D11
        ups, quiet = put(ups, seat, without(ups[seat], cards)), 0
        facts.append(("play_up", seat, cards, None))
    elif kind == "flip":  # D12
        down, slot = downs[seat], move.slot
        cards, quiet = (down[slot - 1],), 0
        downs = put(downs, seat, down[: slot - 1] + down[slot:])
        kind = "flip" if playable(cards, pile, rules) else "miss"
        facts.append((kind, seat, cards, None))
    pile += cards

    if kind in ("pickup", "miss"):  # D9
        facts.append(("pickup", seat, pile, None))
        hands, pile = put(hands, seat, joined(hand, pile)), ()
    else:  # burn, refill, see who has finished, and pass hands, in that order
        if burn := _burn(cards, pile, rules):
            facts.append((burn, seat, pile, None))
            pile, gone, quiet = (), joined(gone, pile), 0
            leader = seat if rules.play_again_after_burn else leader
        if stock and (owed := _cards_owed(len(hands[seat]), len(hand), rules)):
            facts.append(("draw", seat, stock[:owed], None))
            hand, stock, quiet = joined(hand, stock[:owed]), stock[owed:], 0
        hands = put(hands, seat, hand)
        if not (hand or ups[seat] or downs[seat]):
            facts.append(("finish", seat, (), None))
        if passes_hands(cards, rules):
            hands = _pass_hands(seat, hands, ups, downs, facts)

    turn: int | None = leader % len(hands)
    outcome = None
    if not (all(downs) or all(hands)):  # or else nobody can have finished
        turn, outcome = _next_seat(leader, _still_in(hands, ups, downs), facts)
    if quiet >= STALEMATE_AFTER and not outcome:  # D19
        turn, outcome = None, STALEMATE
        facts.append(("stalemate", seat, (), None))
    after = hands, ups, downs, stock, pile, gone, turn, dealer, False, quiet, rules, outcome
    return _new_state(after), facts


def _swap(state: State, move: Move) -> Result:
    """D3."""
    seat = state.turn
    given, taken = move.cards[:1], move.cards[1:]
    hands = put(state.hands, seat, joined(without(state.hands[seat], given), taken))
    ups = put(state.ups, seat, joined(without(state.ups[seat], taken), given))
    return _new_state((hands, ups, *state[2:])), [("swap", seat, move.cards, None)]


def _ready(state: State) -> Result:
    """D3 and D5: once the dealer is ready, the player on the dealer's left starts."""
    still_in = _still_in(state.hands, state.ups, state.downs)
    order = [seat for seat in clockwise(len(state.hands), state.dealer) if seat in still_in]
    facts: list[Fact] = [("ready", state.turn, (), None)]
    if state.turn != order[-1]:
        return state._replace(turn=order[order.index(state.turn) + 1]), facts
    return state._replace(turn=order[0], swapping=False), [*facts, ("start", order[0], (), None)]


def _burn(cards: Cards, pile: Cards, rules: HouseRules) -> str | None:
    """D15 and D16: the kind of burn that these cards, now on the pile, set off."""
    rank = cards[0].rank
    if rank == "10":
        return "burn_ten"
    if len(cards) >= 4:
        return "burn_four"
    if rules.four_across_turns and [card.rank for card in pile[-4:]] == [rank] * 4:
        return "burn_four"
    return None


def _cards_owed(held: int, left: int, rules: HouseRules) -> int:
    """D8 and D10: how many cards to draw, having played a hand of `held` down to `left`."""
    if left < HAND_SIZE:
        return HAND_SIZE - left
    return 1 if rules.replace_up_to_six and held <= 6 else 0


def _pass_hands(player: int, hands: Zone, ups: Zone, downs: Zone, facts: list[Fact]) -> Zone:
    """D17: each seat still in gives its hand to the one before it."""
    seats = _still_in(hands, ups, downs)
    if len(seats) < 2:
        return hands
    facts.append(("jack", player, (), None))
    passed = list(hands)
    for index, giver in enumerate(seats):
        passed[seats[index - 1]] = hands[giver]
        facts.append(("pass", giver, hands[giver], seats[index - 1]))
    for seat in seats:
        if not (passed[seat] or ups[seat] or downs[seat]):
            facts.append(("finish", seat, (), None))
    return tuple(passed)


def _still_in(hands: Zone, ups: Zone, downs: Zone) -> list[int]:
    """D13: the seats that have any card left."""
    seats = []
    for seat, down in enumerate(downs):
        if down or hands[seat] or ups[seat]:
            seats.append(seat)
    return seats


def _next_seat(
    leader: int, seats: list[int], facts: list[Fact]
) -> tuple[int | None, Outcome | None]:
    """D5 and D1: the first of these seats from `leader` on, unless only the King is left."""
    if len(seats) == 1:
        facts.append(("king", seats[0], (), None))
        return None, Outcome("dwala_king", loser=seats[0])
    return seats[bisect_left(seats, leader) % len(seats)], None
