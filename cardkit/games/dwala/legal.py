"""Which Dwala moves are allowed, and why the others are not."""

from functools import cache, lru_cache
from itertools import combinations

from ...engine.cards import PACK, RANKS, Card, Cards, a_rank, cards, holds, show, without
from ...engine.errors import IllegalMove
from ...engine.moves import Form, Move
from ...engine.rulebook import rulebook
from .state import HouseRules, State

FORMS = {
    "swap": Form("swap 3H KS, the hand card first", "cc", ordered=True),
    "ready": Form("ready"),
    "play": Form("play 5H 5D", "c+"),
    "flip": Form("flip 2", "n"),
    "pickup": Form("pickup"),
}
READY, PICKUP = Move("ready"), Move("pickup")
HEIGHT = {card: RANKS.index(card.rank) for card in PACK}  # D4
RED_JACKS = frozenset(cards("JH JD"))


@cache
def fitting(top: Card | None, ten_on_anything: bool) -> frozenset[Card]:
    """Every card that may go on this top card (D6, D14, D18)."""
    if top is None or top.rank == "2":
        return frozenset(PACK)
    return frozenset(
        card
        for card in PACK
        if HEIGHT[card] >= HEIGHT[top] or (ten_on_anything and card.rank == "10")
    )


def fits_on(pile: Cards, rules: HouseRules) -> frozenset[Card]:
    return fitting(pile[-1] if pile else None, rules.ten_on_anything)


def passes_hands(played: Cards, rules: HouseRules) -> bool:
    """D17."""
    return rules.red_jack_passes and not RED_JACKS.isdisjoint(played)


def legal_moves(state: State) -> tuple[Move, ...]:
    seat, pile, rules = state.turn, state.pile, state.rules
    hand = state.hands[seat]
    if state.swapping:
        return (*_swaps(hand, state.ups[seat]), READY)
    if in_play := hand or state.ups[seat]:  # D11: the hand first
        moves = _plays(tuple(filter(fits_on(pile, rules).__contains__, in_play)))
    else:  # D12
        moves = tuple(Move("flip", slot=n + 1) for n in range(len(state.downs[seat])))
    if not moves or (rules.voluntary_pickup and pile):  # D9
        return (*moves, PICKUP)
    return moves


def _swaps(hand: Cards, up: Cards) -> list[Move]:
    return [Move("swap", (a, b)) for a in dict.fromkeys(hand) for b in dict.fromkeys(up)]


@lru_cache(maxsize=4096)
def _plays(playable: Cards) -> tuple[Move, ...]:
    """D7: every way to play cards of one rank out of these sorted cards, lowest rank first."""
    if not playable:
        return ()
    height, alike = HEIGHT[playable[0]], 1
    while alike < len(playable) and HEIGHT[playable[alike]] == height:
        alike += 1
    if alike < len(playable):
        return _plays(playable[:alike]) + _plays(playable[alike:])
    ways = (way for size in range(1, alike + 1) for way in combinations(playable, size))
    return tuple(Move("play", way) for way in dict.fromkeys(ways))


def refusal(state: State, move: Move) -> IllegalMove | None:
    """Why the seat to act may not make this move, or None if it may."""
    refuse = rulebook("dwala").refuse
    hand, up, down = state.hands[state.turn], state.ups[state.turn], state.downs[state.turn]
    if missing := without(move.cards, hand + up):
        return IllegalMove(f"You have no {show(missing)} in your hand or face up.")
    if state.swapping != (move.kind in ("swap", "ready")):
        too = "Play has not started yet" if state.swapping else "Play has started"
        return refuse("D3", f"{too}, so {show(move.cards) or 'the cards'} must stay put")
    if move.kind == "swap" and not (move.cards[0] in hand and move.cards[1] in up):
        return refuse("D3", f"{show(move.cards)} is not a hand card and then a face-up card")
    if move.kind == "play":
        return _refuse_play(state, move.cards)
    if move.kind == "flip":
        if hand or up:
            return refuse("D12", f"You still have cards {'in your hand' if hand else 'face up'}")
        if not 1 <= move.slot <= len(down):
            return IllegalMove(f"You have no face-down card {move.slot}: choose 1 to {len(down)}.")
    if move.kind == "pickup" and PICKUP not in (legal := legal_moves(state)):
        if legal[0].kind == "flip":
            return refuse("D12", "You have a face-down card to try")
        return refuse("D9", f"You can play {show(legal[0].cards)}")
    return None


def _refuse_play(state: State, played: Cards) -> IllegalMove | None:
    refuse = rulebook("dwala").refuse
    hand, first = state.hands[state.turn], played[0]
    if hand and not holds(hand, played):
        return refuse("D11", f"{show(without(played, hand))} must wait on the table")
    if first.rank != played[-1].rank:
        return refuse("D7", f"{show(played)} are not all the same rank")
    if first in fits_on(state.pile, state.rules):
        return None
    is_trick = first.rank == "10" or len(played) >= 4 or passes_hands(played, state.rules)
    too_low = f"A{a_rank(first)[1:]} cannot go on {a_rank(state.pile[-1])}"
    return refuse("D18" if is_trick else "D6", too_low)
