"""Dwala's events as sentences."""

from ...engine.cards import how_many, show
from ...engine.events import Event, Telling, Voice
from ...engine.protocol import STALEMATE_AFTER, Outcome

_STALEMATE = f"Stalemate: {STALEMATE_AFTER} moves without progress, so there is no King"


def _swap(event: Event, voice: Voice) -> str:
    given, taken = show(event.cards[:1]), show(event.cards[1:])
    return f"{voice.does(event.seat, 'swap')} {given} onto the table for {taken}"


def _pass(event: Event, voice: Voice) -> str:
    assert event.other is not None
    hand = show(event.cards) if 0 < len(event.cards) <= 5 else how_many(event.count)
    hand = hand if event.count else "an empty hand"
    return f"{voice.does(event.seat, 'pass')} {hand} to {voice.whom(event.other)}"


def _king(seat: int, voice: Voice) -> str:
    return f"{voice.does(seat, 'are')} the Dwala King"


TELLINGS = {
    "swap": Telling("D3", _swap),
    "ready": Telling(None, lambda e, v: v.does(e.seat, "are ready")),
    "start": Telling("D5", lambda e, v: f"The game begins. {v.does(e.seat, 'lead')}"),
    "play": Telling(None, lambda e, v: f"{v.does(e.seat, 'play')} {show(e.cards)}", "hand", "pile"),
    "play_up": Telling(
        "D11", lambda e, v: f"{v.does(e.seat, 'play')} {show(e.cards)} from the table", "up", "pile"
    ),
    "flip": Telling(
        "D12",
        lambda e, v: f"{v.does(e.seat, 'turn over')} {show(e.cards)}, and it fits",
        "down",
        "pile",
    ),
    "miss": Telling(
        "D12",
        lambda e, v: f"{v.does(e.seat, 'turn over')} {show(e.cards)}, which is too low",
        "down",
        "pile",
    ),
    "pickup": Telling(
        "D9", lambda e, v: f"{v.does(e.seat, 'pick up')} {how_many(e.count)}", "pile", "hand"
    ),
    "burn_ten": Telling(
        "D15", lambda e, v: f"{v.whose(e.seat)} 10 burns {how_many(e.count)}", "pile", "fire"
    ),
    "burn_four": Telling(
        "D16",
        lambda e, v: f"{v.whose(e.seat)} four of a kind burns {how_many(e.count)}",
        "pile",
        "fire",
    ),
    "draw": Telling(
        "D8",
        lambda e, v: f"{v.does(e.seat, 'draw')} {show(e.cards) or how_many(e.count)}",
        "stock",
        "hand",
        secret=True,
    ),
    "jack": Telling(
        "D17", lambda e, v: f"{v.whose(e.seat)} red Jack sends every hand to the right"
    ),
    "pass": Telling(None, _pass, "hand", "hand", secret=True),
    "finish": Telling("D13", lambda e, v: f"{v.does(e.seat, 'have')} finished"),
    "king": Telling("D1", lambda e, v: _king(e.seat, v)),
    "stalemate": Telling("D19", lambda e, v: _STALEMATE),
}


def ending(outcome: Outcome, voice: Voice) -> str:
    if outcome.loser is None:
        return f"{_STALEMATE}."
    escaped = voice.reader is not None and not voice.is_you(outcome.loser)
    return (
        f"{'You escaped! ' if escaped else ''}{_king(outcome.loser, voice)}: the last with cards."
    )
