"""Kowah's events as sentences."""

from ...engine.cards import how_many, show
from ...engine.events import Event, Telling, Voice
from ...engine.protocol import STALEMATE_AFTER, Outcome
from .state import ENDINGS

_HOW = {
    "single": "from an opponent’s draw",
    "double": "from an opponent’s discard",
    "triple": "with a self-drawn card",
}
_NO_WINNER = {
    "stock_empty": "The stock is empty, so nobody wins this deal",
    "stalemate": f"Stalemate: {STALEMATE_AFTER} moves without a draw, so nobody wins this deal",
}


def _call(event: Event, voice: Voice) -> str:
    laid = show(event.cards) or how_many(event.count)
    return f"{voice.does(event.seat, 'call')} checki, laying {laid} face down"


def _claim_draw(event: Event, voice: Voice) -> str:
    assert event.other is not None
    claims, drawer = voice.does(event.other, "claim"), voice.whom(event.seat)
    return f"{claims} the {show(event.cards)} that {drawer} drew"


def _win(reason: str, seat: int, voice: Voice) -> str:
    points = how_many(ENDINGS[reason].points, "point")
    return f"{voice.does(seat, 'win')} a {reason} game {_HOW[reason]}: {points}"


TELLINGS = {
    "draw": Telling(
        None,
        lambda e, v: f"{v.does(e.seat, 'draw')} {show(e.cards) or 'a card'}",
        "stock",
        "hand",
        secret=True,
    ),
    "open_draw": Telling(
        "K10",
        lambda e, v: f"{v.does(e.seat, 'draw')} {show(e.cards)} for all to see",
        "stock",
        "hand",
    ),
    "take": Telling(
        None, lambda e, v: f"{v.does(e.seat, 'take')} {show(e.cards)} from the pile", "pile", "hand"
    ),
    "discard": Telling(
        None, lambda e, v: f"{v.does(e.seat, 'discard')} {show(e.cards)}", "hand", "pile"
    ),
    "checki": Telling("K7", _call, "hand", "down", secret=True),
    "checki_five": Telling("K8", _call, "hand", "down", secret=True),
    "claim_draw": Telling("K10", _claim_draw, "hand", "hand"),
    "claim_discard": Telling(
        "K11",
        lambda e, v: f"{v.does(e.seat, 'claim')} the discarded {show(e.cards)}",
        "pile",
        "hand",
    ),
    **dict.fromkeys(_HOW, Telling("K12", lambda e, v: _win(e.kind, e.seat, v))),
    "stock_empty": Telling("K13", lambda e, v: _NO_WINNER[e.kind]),
    "stalemate": Telling("K15", lambda e, v: _NO_WINNER[e.kind]),
}


def ending(outcome: Outcome, voice: Voice) -> str:
    if outcome.winner is None:
        return f"{_NO_WINNER[outcome.reason]}."
    return f"{_win(outcome.reason, outcome.winner, voice)}."
