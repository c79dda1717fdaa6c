"""Dwala's events as sentences."""

from ...engine.events import PLAIN_TELLINGS, Event, Telling
from ...engine.interface import Countable
from ...engine.language import N_
from ...engine.position import Outcome
from ...engine.wording import Reader, Sentence, tr

_STALEMATE = N_("Stalemate: 200 moves without progress, so there is no King")
_LAST = Sentence(
    "{who} is the Dwala King: the last with cards.", "You are the Dwala King: the last with cards."
)


def _pass(event: Event) -> Sentence:
    if not event.count:
        return Sentence("{who} passes an empty hand to {whom}", "You pass an empty hand to {whom}")
    if event.count > 5:
        return Sentence("{who} passes {count} to {whom}", "You pass {count} to {whom}")
    return Sentence("{who} passes {cards} to {whom}", "You pass {cards} to {whom}")


TELLINGS = {
    "swap": Telling(
        "D3",
        Sentence(
            "{who} swaps {given} onto the table for {taken}",
            "You swap {given} onto the table for {taken}",
        ),
    ),
    "ready": Telling(None, Sentence("{who} is ready", "You are ready")),
    "start": Telling("D5", Sentence("The game begins. {who} leads", "The game begins. You lead")),
    "play": PLAIN_TELLINGS["play"],
    "play_up": Telling(
        "D11", Sentence("{who} plays {cards} from the table", "You play {cards} from the table")
    ),
    "flip": Telling(
        "D12",
        Sentence("{who} turns over {cards}, and it fits", "You turn over {cards}, and it fits"),
    ),
    "miss": Telling(
        "D12",
        Sentence(
            "{who} turns over {cards}, which does not fit",
            "You turn over {cards}, which does not fit",
        ),
    ),
    "pickup": Telling("D9", Sentence("{who} picks up {count}", "You pick up {count}")),
    "burn_ten": Telling("D15", Sentence("{who}’s 10 burns {count}", "Your 10 burns {count}")),
    "burn_power": Telling(
        "D15", Sentence("{who}’s {top_rank} burns {count}", "Your {top_rank} burns {count}")
    ),
    "burn_four": Telling(
        "D16", Sentence("{who}’s four of a kind burns {count}", "Your four of a kind burns {count}")
    ),
    "draw": PLAIN_TELLINGS["draw"]._replace(rule="D8"),
    "jack": Telling(
        "D17",
        Sentence(
            "{who}’s red Jack sends every hand to the right",
            "Your red Jack sends every hand to the right",
        ),
    ),
    "pass": Telling(None, _pass),
    "skip": Telling("D22", Sentence("{who} misses a turn", "You miss a turn")),
    "reverse": Telling("D23", Sentence("{who} turns play round", "You turn play round")),
    "finish": Telling("D13", Sentence("{who} has finished", "You have finished")),
    "king": Telling("D1", Sentence("{who} is the Dwala King", "You are the Dwala King")),
    "stalemate": Telling("D19", Sentence(_STALEMATE)),
}
# For a subclass, in which other cards may burn or pass hands.
LOOSE_TELLINGS = {
    "burn": Telling("D15", Sentence("{who} burns {count}", "You burn {count}")),
    "jack": Telling(
        "D17",
        Sentence(
            "{who}’s play sends every hand to the right", "Your play sends every hand to the right"
        ),
    ),
}
EVENT_NAMES = {
    "pickup": Countable(N_("Pick-ups"), ("pickup",)),
    "burn": Countable(N_("Burns"), ("burn_ten", "burn_four", "burn_power", "burn")),
    "burn_ten": Countable(N_("Burns by a 10"), ("burn_ten",)),
    "burn_four": Countable(N_("Burns by four of a kind"), ("burn_four",)),
    "burn_power": Countable(N_("Burns by another rank"), ("burn_power",)),
    "jack": Countable(N_("Red Jack passes"), ("jack",)),
    "swap": Countable(N_("Swaps"), ("swap",)),
    "play": Countable(N_("Plays from the hand"), ("play",)),
    "play_up": Countable(N_("Face-up plays"), ("play_up",)),
    "flip": Countable(N_("Face-down cards that fit"), ("flip",)),
    "miss": Countable(N_("Face-down cards that miss"), ("miss",)),
    "draw": Countable(N_("Refills"), ("draw",)),
    "skip": Countable(N_("Missed turns"), ("skip",)),
    "reverse": Countable(N_("Changes of direction"), ("reverse",)),
    "pass": Countable(N_("Hands passed on"), ("pass",)),
    "ready": Countable(N_("Calls of “ready”"), ("ready",)),
    "start": Countable(N_("Opening leads"), ("start",)),
    "finish": Countable(N_("Finishes"), ("finish",)),
    "king": Countable(N_("Crowns"), ("king",)),
    "stalemate": Countable(N_("Stalemates"), ("stalemate",)),
}


def ending(outcome: Outcome, reader: Reader) -> str:
    if outcome.loser is None:
        return f"{tr(_STALEMATE)}."
    crowned = reader.say(_LAST, outcome.loser)
    return crowned if reader.seat in (None, outcome.loser) else f"{tr('You escaped!')} {crowned}"
