"""Dwala's events as sentences."""

from cardkit.parts import PLAIN_TELLINGS, Event, Sentence, Telling


def _pass(event: Event) -> Sentence:
    if not event.count:
        return Sentence("{who} passes an empty hand to {whom}", "You pass an empty hand to {whom}")
    if event.count > 5:
        return Sentence("{who} passes {count} to {whom}", "You pass {count} to {whom}")
    return Sentence("{who} passes {cards} to {whom}", "You pass {cards} to {whom}")


def _hands_go_round(event: Event) -> Sentence:
    if event.fields["by_a_jack"]:
        return Sentence(
            "{who}’s red Jack sends every hand to the right",
            "Your red Jack sends every hand to the right",
        )
    return Sentence(
        "{who}’s play sends every hand to the right", "Your play sends every hand to the right"
    )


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
    "burn": Telling("D15", Sentence("{who} burns {count}", "You burn {count}")),  # in a variant
    "draw": PLAIN_TELLINGS["draw"]._replace(rule="D8"),
    "jack": Telling("D17", _hands_go_round),
    "pass": Telling(None, _pass),
    "skip": Telling("D22", Sentence("{who} misses a turn", "You miss a turn")),
    "reverse": Telling("D23", Sentence("{who} turns play round", "You turn play round")),
    "finish": Telling("D13", Sentence("{who} has finished", "You have finished")),
    "king": Telling("D1", Sentence("{who} is the Dwala King", "You are the Dwala King")),
    "stalemate": Telling(
        "D19", Sentence("Stalemate: 200 moves without progress, so there is no King")
    ),
}
