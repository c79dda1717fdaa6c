"""Which Kowah moves are allowed, and why the others are not."""

from ...engine.cards import Cards, show, without
from ...engine.errors import IllegalMove
from ...engine.moves import Form, Move
from ...engine.rulebook import rulebook
from .hands import HAND_SIZE, KINDS, HouseRules, by_rank, checki_options, pairs, ranks
from .nearness import outline, useful
from .state import State

FORMS = {
    "draw": Form("draw", phrase="draw from the stock"),
    "take": Form("take", phrase="take from the pile"),
    "discard": Form("discard 5H, or discard 5H checki QC QC", "c(kc+)?"),
    "claim": Form("claim", phrase="claim the win"),
}
DRAW, TAKE, CLAIM = Move("draw"), Move("take"), Move("claim")
DISCARD = {card: Move("discard", (card,)) for card in KINDS}


def legal_moves(state: State) -> tuple[Move, ...]:
    seat = state.turn
    if state.claim_from is not None:  # K11
        return (CLAIM,)
    if state.laid[seat]:  # K9
        return (DISCARD[state.drawn],) if state.drawn else (DRAW,)
    if len(hand := state.hands[seat]) == HAND_SIZE:  # K5
        return (DRAW, TAKE) if state.pile else (DRAW,)
    return _discards(hand, state.rules)


def _discards(nine: Cards, rules: HouseRules) -> tuple[Move, ...]:
    """A discard for each different card, and then every way to call."""
    rank, moves = ranks(rules), [DISCARD[nine[0]]]
    before, ranks_held = nine[0], 1
    for card in nine:
        if card != before:
            moves.append(DISCARD[card])
            if rank[card] != rank[before]:
                ranks_held += 1
            before = card
    # Two sets, a pair and a discard come to four ranks at most, which rules out most hands.
    if ranks_held <= 4 and useful(outline(nine, rules)) == HAND_SIZE:
        moves += _calls(nine, rules)
    return tuple(moves)


def _calls(nine: Cards, rules: HouseRules) -> list[Move]:
    return [
        Move("discard", (card,), laid)
        for card in dict.fromkeys(nine)
        for laid in checki_options(without(nine, [card]), rules)
    ]


def refusal(state: State, move: Move) -> IllegalMove | None:
    """Why the seat to act may not make this move, or None if it may."""
    refuse = rulebook("kowah").under(state.rules).refuse
    hand, laid = state.hands[state.turn], state.laid[state.turn]
    if missing := without(move.cards + move.checki, hand + laid):
        return IllegalMove(f"You have no {show(missing)} to spare.")
    if state.claim_from is not None:
        winning = show([state.drawn or state.pile[-1]])
        return None if move == CLAIM else refuse("K11", f"{winning} wins you the deal")
    if move == CLAIM:
        if laid:
            return refuse("K11", "No card that completes your hand has just appeared")
        return refuse("K7", "You cannot claim before you have called")
    if laid:
        if move == (DISCARD[state.drawn] if state.drawn else DRAW):
            return None
        due = f"you must discard {show([state.drawn])}" if state.drawn else "you must draw"
        return refuse("K9", f"You have called checki, so {due}")
    if move.kind == "discard":
        if len(hand) == HAND_SIZE:
            return refuse("K5", f"It is too soon to discard {show(move.cards)}")
        return _refuse_call(without(hand, move.cards), move.checki, state.rules)
    if len(hand) > HAND_SIZE:
        return refuse("K5", "You have already taken a card")
    if move == TAKE and not state.pile:
        return IllegalMove("The pile is empty, so you must draw from the stock.", "K4")
    return None


def _refuse_call(eight: Cards, laid: Cards, rules: HouseRules) -> IllegalMove | None:
    refuse = rulebook("kowah").under(rules).refuse
    if not laid or laid in checki_options(eight, rules):
        return None
    if len(laid) == 5:
        kept = without(eight, laid)
        if laid in checki_options(laid, rules) and len(by_rank(kept, rules)) > 1:
            return refuse("K8", f"{show(kept)} is not a set")
        why = "" if rules.exact_pair else " while any two cards of a rank make a pair"
        return refuse("K8", f"{show(laid)} is no five-card checki{why}")
    if len(laid) != 2:
        return refuse("K7", f"{show(laid)} is neither two cards nor five")
    if len(by_rank(laid, rules)) > 1 or not pairs(laid, rules):
        return refuse("K6", f"{show(laid)} is not a pair")
    return refuse("K7", f"{show(without(eight, laid))} is not two sets")
