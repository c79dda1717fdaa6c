"""Which Dwala moves are allowed, and why the others are not."""

from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from itertools import combinations, product

from ...engine.cards import PACK, RANKS, Card, Cards, a_rank, cards, holds, show, without
from ...engine.errors import IllegalMove
from ...engine.moves import Form, Move, in_words
from ...engine.quick import quick
from ...engine.rulebook import rulebook
from .state import HouseRules, State

FORMS = {
    "swap": Form("swap 3H KS, the hand card first", "cc", ordered=True),
    "ready": Form("ready", phrase="say “ready”"),
    "play": Form("play 5H 5D", "c+"),
    "flip": Form("flip 2", "n", phrase="turn over face-down card"),
    "pickup": Form("pickup", phrase="pick up the pile"),
}
READY, PICKUP = Move("ready"), Move("pickup")
HEIGHT = {card: RANKS.index(card.rank) for card in PACK}  # D4
RED_JACKS = frozenset(cards("JH JD"))
# Cards sort by rank, so these mark where a card's rank starts and ends in any sorted hand.
_FIRST_OF_RANK = {card: PACK[4 * HEIGHT[card]] for card in PACK}
_LAST_OF_RANK = {card: PACK[4 * HEIGHT[card] + 3] for card in PACK}
_new_move = quick(Move)


def playable(held: Cards, pile: Cards, rules: HouseRules) -> Cards:
    """Those of these sorted cards that may go on the pile (D6, D14, D18)."""
    if not pile or (top := pile[-1]).rank == "2":
        return held
    cut = bisect_left(held, _FIRST_OF_RANK[top])
    if rules.ten_on_anything:
        return (*(card for card in held[:cut] if card.rank == "10"), *held[cut:])
    return held[cut:]


def fits_on(pile: Cards, rules: HouseRules) -> frozenset[Card]:
    return frozenset(playable(PACK, pile, rules))


def passes_hands(played: Cards, rules: HouseRules) -> bool:
    """D17."""
    return rules.red_jack_passes and not RED_JACKS.isdisjoint(played)


def legal_moves(state: State) -> tuple[Move, ...]:
    seat, pile, rules = state.turn, state.pile, state.rules
    if state.swapping:
        return (*_swaps(state.hands[seat], state.ups[seat]), READY)
    if in_play := state.hands[seat] or state.ups[seat]:  # D11: the hand first
        moves = _plays(playable(in_play, pile, rules))
    else:  # D12
        moves = _flips(len(state.downs[seat]))
    if not moves or (rules.voluntary_pickup and pile):  # D9
        return (*moves, PICKUP)
    return moves


def _swaps(hand: Cards, up: Cards) -> list[Move]:
    return [_new_move(("swap", two, (), 0)) for two in dict.fromkeys(product(hand, up))]


@cache
def _flips(count: int) -> tuple[Move, ...]:
    return tuple(Move("flip", slot=n + 1) for n in range(count))


@lru_cache(maxsize=4096)
def _plays(cards: Cards) -> tuple[Move, ...]:
    """D7: every way to play cards of one rank out of these sorted cards, lowest rank first."""
    if not cards:
        return ()
    cut = bisect_right(cards, _LAST_OF_RANK[cards[0]])
    return _plays_of_one_rank(cards[:cut]) + _plays(cards[cut:])


@lru_cache(maxsize=1024)
def _plays_of_one_rank(alike: Cards) -> tuple[Move, ...]:
    ways = (way for size in range(1, len(alike) + 1) for way in combinations(alike, size))
    return tuple(Move("play", way) for way in dict.fromkeys(ways))


def refusal(state: State, move: Move) -> IllegalMove | None:
    """Why the seat to act may not make this move, or None if it may."""
    refuse = rulebook("dwala").under(state.rules).refuse
    hand, up, down = state.hands[state.turn], state.ups[state.turn], state.downs[state.turn]
    if missing := without(move.cards, hand + up):
        other = "other " if missing[0] in hand + up else ""
        return IllegalMove(f"You have no {other}{show(missing[:1])} in your hand or face up.")
    if state.swapping != (move.kind in ("swap", "ready")):
        too = "Play has not started yet" if state.swapping else "Play has started"
        return refuse("D3", f"{too}, so you cannot {in_words(move, FORMS)}")
    if move.kind == "swap" and not (move.cards[0] in hand and move.cards[1] in up):
        return refuse("D3", f"{show(move.cards)} is not a hand card and then a face-up card")
    if move.kind == "play":
        return _refuse_play(state, move.cards)
    if move.kind == "flip":
        if hand or up:
            return refuse("D12", f"You still have cards {'in your hand' if hand else 'face up'}")
        if not 1 <= move.slot <= len(down):
            choice = f"1 to {len(down)}" if len(down) > 1 else "1"
            return IllegalMove(f"You have no face-down card {move.slot}: choose {choice}.")
    if move.kind == "pickup" and PICKUP not in (legal := legal_moves(state)):
        if state.rules.voluntary_pickup:
            return refuse("D9", "The pile is empty")
        if legal[0].kind == "flip":
            return refuse("D12", "You have a face-down card to try")
        return refuse("D9", f"You can play {show(legal[0].cards)}")
    return None


def _refuse_play(state: State, played: Cards) -> IllegalMove | None:
    refuse = rulebook("dwala").under(state.rules).refuse
    hand, first = state.hands[state.turn], played[0]
    if hand and not holds(hand, played):
        return refuse("D11", f"{show(without(played, hand))} must wait on the table")
    if first.rank != played[-1].rank:
        return refuse("D7", f"{show(played)} are not all the same rank")
    if playable(played, state.pile, state.rules):
        return None
    is_trick = first.rank == "10" or len(played) >= 4 or passes_hands(played, state.rules)
    too_low = f"A{a_rank(first)[1:]} cannot go on {a_rank(state.pile[-1])}"
    return refuse("D18" if is_trick else "D6", too_low)
