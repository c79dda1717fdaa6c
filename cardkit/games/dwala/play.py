"""What each legal Dwala move does."""

from ...engine.cards import Cards, joined, put, without
from ...engine.events import Fact
from ...engine.moves import Move
from ...engine.protocol import STALEMATE_AFTER, Outcome
from ..common import clockwise
from .legal import fits_on, passes_hands
from .state import HAND_SIZE, STALEMATE, HouseRules, State

Hands = tuple[Cards, ...]
Result = tuple[State, list[Fact]]


def step(state: State, move: Move) -> Result:
    """The state after a legal move, and what happened on the way."""
    return _STEPS[move.kind](state, move)


def _swap(state: State, move: Move) -> Result:
    """D3."""
    seat = state.turn
    given, taken = move.cards[:1], move.cards[1:]
    hands = put(state.hands, seat, joined(without(state.hands[seat], given), taken))
    ups = put(state.ups, seat, joined(without(state.ups[seat], taken), given))
    return state._replace(hands=hands, ups=ups), [("swap", seat, move.cards, None)]


def _ready(state: State, move: Move) -> Result:
    """D3 and D5: once the dealer is ready, the player on the dealer's left starts."""
    still_in = _still_in(state, state.hands)
    order = [seat for seat in clockwise(len(state.hands), state.dealer) if seat in still_in]
    facts: list[Fact] = [("ready", state.turn, (), None)]
    if state.turn != order[-1]:
        return state._replace(turn=order[order.index(state.turn) + 1]), facts
    return state._replace(turn=order[0], swapping=False), [*facts, ("start", order[0], (), None)]


def _play(state: State, move: Move) -> Result:
    """D7 from the hand, or D11 from the face-up cards."""
    seat, cards = state.turn, move.cards
    if hand := state.hands[seat]:
        return _lay(state, cards, without(hand, cards), [("play", seat, cards, None)])
    state = state._replace(ups=put(state.ups, seat, without(state.ups[seat], cards)))
    return _lay(state, cards, (), [("play_up", seat, cards, None)], from_table=True)


def _flip(state: State, move: Move) -> Result:
    """D12: a face-down card is played if it fits, and picked up with the pile if not."""
    seat, down = state.turn, state.downs[state.turn]
    turned = down[move.slot - 1 : move.slot]
    state = state._replace(downs=put(state.downs, seat, down[: move.slot - 1] + down[move.slot :]))
    if turned[0] in fits_on(state.pile, state.rules):
        return _lay(state, turned, (), [("flip", seat, turned, None)], from_table=True)
    state, facts = _take_pile(state, state.pile + turned, quiet=0)
    return state, [("miss", seat, turned, None), *facts]


def _pickup(state: State, move: Move) -> Result:
    """D9."""
    return _take_pile(state, state.pile, state.quiet + 1)


def _take_pile(state: State, pile: Cards, quiet: int) -> Result:
    seat = state.turn
    hands = put(state.hands, seat, joined(state.hands[seat], pile))
    facts: list[Fact] = [("pickup", seat, pile, None)]
    return _end_turn(state, hands, state.stock, (), state.gone, quiet, seat + 1, facts)


def _lay(
    state: State, cards: Cards, hand: Cards, facts: list[Fact], from_table: bool = False
) -> Result:
    """Lay the cards, burn, refill, see who has finished, and pass hands, in that order."""
    seat, stock, gone, rules = state.turn, state.stock, state.gone, state.rules
    pile = state.pile + cards
    quiet = 0 if from_table else state.quiet + 1
    leader = seat + 1
    if burn := _burn(cards, pile, rules):
        facts.append((burn, seat, pile, None))
        pile, gone, quiet = (), joined(gone, pile), 0
        if rules.play_again_after_burn:
            leader = seat
    if stock and (owed := _cards_owed(len(state.hands[seat]), len(hand), rules)):
        facts.append(("draw", seat, stock[:owed], None))
        hand, stock, quiet = joined(hand, stock[:owed]), stock[owed:], 0
    hands = put(state.hands, seat, hand)
    if not (hand or state.ups[seat] or state.downs[seat]):
        facts.append(("finish", seat, (), None))
    if passes_hands(cards, rules):
        hands = _pass_hands(state, hands, facts)
    return _end_turn(state, hands, stock, pile, gone, quiet, leader, facts)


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


def _pass_hands(state: State, hands: Hands, facts: list[Fact]) -> Hands:
    """D17: each seat still in gives its hand to the one before it."""
    seats = _still_in(state, hands)
    if len(seats) < 2:
        return hands
    facts.append(("jack", state.turn, (), None))
    passed = list(hands)
    for index, giver in enumerate(seats):
        passed[seats[index - 1]] = hands[giver]
        facts.append(("pass", giver, hands[giver], seats[index - 1]))
    hands = tuple(passed)
    left_in = _still_in(state, hands)
    facts += [("finish", seat, (), None) for seat in seats if seat not in left_in]
    return hands


def _still_in(state: State, hands: Hands) -> list[int]:
    """D13: the seats that have any card left."""
    return [seat for seat, hand in enumerate(hands) if hand or state.ups[seat] or state.downs[seat]]


def _end_turn(
    state: State,
    hands: Hands,
    stock: Cards,
    pile: Cards,
    gone: Cards,
    quiet: int,
    leader: int,
    facts: list[Fact],
) -> Result:
    """D1, D19 and D5: end the game, or give the turn to the first seat still in from `leader`."""
    turn: int | None = leader % len(hands)
    outcome = None
    if not all(hands):  # only a seat with an empty hand can have finished
        seats = _still_in(state, hands)
        turn = next((seat for seat in seats if seat >= leader), seats[0])
        if len(seats) == 1:
            turn, outcome = None, Outcome("dwala_king", loser=seats[0])
            facts.append(("king", seats[0], (), None))
    if quiet >= STALEMATE_AFTER and not outcome:
        turn, outcome = None, STALEMATE
        facts.append(("stalemate", state.turn, (), None))
    ups, downs, dealer, rules = state.ups, state.downs, state.dealer, state.rules
    after = State(hands, ups, downs, stock, pile, gone, turn, dealer, False, quiet, rules, outcome)
    return after, facts


_STEPS = {"swap": _swap, "ready": _ready, "play": _play, "flip": _flip, "pickup": _pickup}
