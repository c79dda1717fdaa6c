"""Dwala's events as sentences."""

from ...engine.events import PLAIN_TELLINGS, Event, Telling
from ...engine.interface import STALEMATE_AFTER, Countable
from ...engine.position import Outcome
from ...engine.wording import Reader, Sentence

_STALEMATE = f"Stalemate: {STALEMATE_AFTER} moves without progress, so there is no King"
_KING = Sentence("{who} is the Dwala King", "You are the Dwala King")


def _pass(event: Event) -> Sentence:
    if not event.count:
        return Sentence("{who} passes an empty hand to {whom}", "You pass an empty hand to {whom}")
    if event.count > 5:
        return Sentence("{who} passes {count} to {whom}", "You pass {count} to {whom}")
    return Sentence("{who} passes {cards} to {whom}", "You pass {cards} to {whom}")


def _told(rule: str | None, theirs: str, yours: str = "") -> Telling:
    return Telling(rule, Sentence(theirs, yours))


TELLINGS = {
    "swap": _told(
        "D3",
        "{who} swaps {given} onto the table for {taken}",
        "You swap {given} onto the table for {taken}",
    ),
    "ready": _told(None, "{who} is ready", "You are ready"),
    "start": _told("D5", "The game begins. {who} leads", "The game begins. You lead"),
    "play": PLAIN_TELLINGS["play"],
    "play_up": _told(
        "D11", "{who} plays {cards} from the table", "You play {cards} from the table"
    ),
    "flip": _told(
        "D12", "{who} turns over {cards}, and it fits", "You turn over {cards}, and it fits"
    ),
    "miss": _told(
        "D12",
        "{who} turns over {cards}, which does not fit",
        "You turn over {cards}, which does not fit",
    ),
    "pickup": _told("D9", "{who} picks up {count}", "You pick up {count}"),
    "burn_ten": _told("D15", "{whose} 10 burns {count}"),
    "burn_power": _told("D15", "{whose} {top_rank} burns {count}"),
    "burn_four": _told("D16", "{whose} four of a kind burns {count}"),
    "draw": PLAIN_TELLINGS["draw"]._replace(rule="D8"),
    "jack": _told("D17", "{whose} red Jack sends every hand to the right"),
    "pass": Telling(None, _pass),
    "skip": _told("D22", "{who} misses a turn", "You miss a turn"),
    "reverse": _told("D23", "{who} turns play round", "You turn play round"),
    "finish": _told("D13", "{who} has finished", "You have finished"),
    "king": Telling("D1", _KING),
    "stalemate": _told("D19", _STALEMATE),
}
# For a subclass, in which other cards may burn or pass hands.
LOOSE_TELLINGS = {
    "burn": _told("D15", "{who} burns {count}", "You burn {count}"),
    "jack": _told("D17", "{whose} play sends every hand to the right"),
}
EVENT_NAMES = {
    "pickup": Countable("Pick-ups", ("pickup",)),
    "burn": Countable("Burns", ("burn_ten", "burn_four", "burn_power", "burn")),
    "burn_ten": Countable("Burns by a 10", ("burn_ten",)),
    "burn_four": Countable("Burns by four of a kind", ("burn_four",)),
    "burn_power": Countable("Burns by another rank", ("burn_power",)),
    "jack": Countable("Red Jack passes", ("jack",)),
    "swap": Countable("Swaps", ("swap",)),
    "play": Countable("Plays from the hand", ("play",)),
    "play_up": Countable("Face-up plays", ("play_up",)),
    "flip": Countable("Face-down cards that fit", ("flip",)),
    "miss": Countable("Face-down cards that miss", ("miss",)),
    "draw": Countable("Refills", ("draw",)),
    "skip": Countable("Missed turns", ("skip",)),
    "reverse": Countable("Changes of direction", ("reverse",)),
    "pass": Countable("Hands passed on", ("pass",)),
    "ready": Countable("Calls of “ready”", ("ready",)),
    "start": Countable("Opening leads", ("start",)),
    "finish": Countable("Finishes", ("finish",)),
    "king": Countable("Crowns", ("king",)),
    "stalemate": Countable("Stalemates", ("stalemate",)),
}


def ending(outcome: Outcome, reader: Reader) -> str:
    if outcome.loser is None:
        return f"{_STALEMATE}."
    escaped = reader.seat not in (None, outcome.loser)
    return f"{'You escaped! ' * escaped}{reader.say(_KING, outcome.loser)}: the last with cards."
