"""What each legal Kowah move does."""

from ...engine.cards import joined, put, without
from ...engine.events import Fact
from ...engine.moves import Move
from ...engine.protocol import STALEMATE_AFTER
from ...engine.quick import quick
from .state import ENDINGS, State, claimant

Result = tuple[State, list[Fact]]

_new_state = quick(State)


def step(state: State, move: Move) -> Result:
    """The state after a legal move, and what happened on the way."""
    return _STEPS[move.kind](state, move)


def _draw(state: State, move: Move) -> Result:
    """K5, and from the first checki on K9 and K10."""
    hands, laid, stock, pile, gone, seat, dealer, _, rules, _, _, _ = state
    drawn = stock[:1]
    hands = put(hands, seat, joined(hands[seat], drawn))
    after = _new_state(
        (hands, laid, stock[1:], pile, gone, seat, dealer, 0, rules, None, None, None)
    )
    if not any(laid):
        return after, [("draw", seat, drawn, None)]
    winner = claimant(laid, rules, drawn[0], seat, drawn=True)
    if winner is not None:
        after = after._replace(turn=winner, drawn=drawn[0], claim_from=seat)
    elif laid[seat]:
        after = after._replace(drawn=drawn[0])
    return after, [("open_draw", seat, drawn, None)]


def _take(state: State, move: Move) -> Result:
    """K5."""
    hands, laid, stock, pile, gone, seat, dealer, quiet, rules, _, _, _ = state
    taken, pile, quiet = pile[-1:], pile[:-1], quiet + 1
    hands = put(hands, seat, joined(hands[seat], taken))
    after = _new_state(
        (hands, laid, stock, pile, gone, seat, dealer, quiet, rules, None, None, None)
    )
    facts: list[Fact] = [("take", seat, taken, None)]
    if quiet >= STALEMATE_AFTER:
        return _no_winner(after, "stalemate", facts)
    return after, facts


def _discard(state: State, move: Move) -> Result:
    """K5, perhaps with a call (K7, K8). Then a claim (K11), an end (K13, K15) or the next turn."""
    hands, laid, stock, pile, gone, seat, dealer, quiet, rules, _, _, _ = state
    cards, checki = move.cards, move.checki
    hands = put(hands, seat, without(hands[seat], cards + checki))
    facts: list[Fact] = [("discard", seat, cards, None)]
    if checki:
        laid = put(laid, seat, checki)
        facts.append(("checki" if len(checki) == 2 else "checki_five", seat, checki, None))
    pile, left, quiet = pile + cards, (seat + 1) % len(hands), quiet + 1
    after = _new_state(
        (hands, laid, stock, pile, gone, left, dealer, quiet, rules, None, None, None)
    )
    if any(laid) and (winner := claimant(laid, rules, cards[0], seat, drawn=False)) is not None:
        return after._replace(turn=winner, claim_from=seat), facts
    if not stock:
        return _no_winner(after, "stock_empty", facts)
    if quiet >= STALEMATE_AFTER:
        return _no_winner(after, "stalemate", facts)
    return after, facts


def _claim(state: State, move: Move) -> Result:
    """K12: the score depends on where the winning card came from."""
    seat, source, hands, pile = state.turn, state.claim_from, state.hands, state.pile
    assert source is not None
    facts: list[Fact] = []
    if state.drawn is None:
        reason, card, pile = "double", pile[-1:], pile[:-1]
        facts.append(("claim_discard", seat, card, None))
    else:
        reason, card = draw_ending(source, seat), (state.drawn,)
        hands = put(hands, source, without(hands[source], card))
        if source != seat:
            facts.append(("claim_draw", source, card, seat))
    hands = put(hands, seat, joined(hands[seat], card))
    facts.append((reason, seat, joined(hands[seat], state.laid[seat]), None))
    outcome = ENDINGS[reason]._replace(winner=seat)
    over = state._replace(turn=None, drawn=None, claim_from=None, outcome=outcome)
    return over._replace(hands=hands, pile=pile), facts


def draw_ending(drawer: int, winner: int) -> str:
    """K12: the game that a card from the stock wins."""
    return "triple" if drawer == winner else "single"


def _no_winner(state: State, reason: str, facts: list[Fact]) -> Result:
    facts.append((reason, state.turn, (), None))
    return state._replace(turn=None, outcome=ENDINGS[reason]), facts


_STEPS = {"draw": _draw, "take": _take, "discard": _discard, "claim": _claim}
