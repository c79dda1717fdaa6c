"""Dwala's positions in scenario files: the keys for its notes, and what cannot be played."""

from collections.abc import Mapping
from typing import Any, ClassVar

from cardkit.parts import N_, CardkitError, Fields, Layout, Position, Reader, Seat, Sentence, tr

from .moves import DIRECTIONS, STALEMATE_AFTER

_EMPTY_HAND = Sentence(
    "{who}’s hand cannot be empty while there are cards in the stock (D8).",
    "Your hand cannot be empty while there are cards in the stock (D8).",
)
_OUT_OF_TURN = Sentence(
    "{who} has no cards, and so cannot have the turn (D13).",
    "You have no cards, and so cannot have the turn (D13).",
)


class DwalaLayout(Layout):
    called: ClassVar = {"up": N_("face-up cards"), "down": N_("face-down cards")}
    labels: ClassVar = {"up": N_("Face up"), "down": N_("Face down")}
    own_keys: ClassVar = {"quiet": "quiet", "swapping": "phase", "direction": "direction"}
    counters = ("quiet",)

    def arrange(self, table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
        super().arrange(table, extras, reader, secret)
        table.quiet = extras.number("quiet", range(STALEMATE_AFTER + 1))
        still_in = [seat for seat in range(table.players) if self.kit.rules.is_in(table, seat)]
        for seat, hand in enumerate(table.hand):
            if table.stock and not hand and "cards_owed" not in self.kit.changed:
                raise CardkitError(_EMPTY_HAND, who=Seat(seat), names=reader.names)
        if table.outcome is None and table.turn not in still_in:
            raise CardkitError(_OUT_OF_TURN, who=Seat(table.turn), names=reader.names)
        outcome = table.outcome
        if outcome and outcome.reason == "dwala_king" and still_in != [outcome.loser]:
            raise CardkitError("outcome: The Dwala King is the only seat left with cards (D1).")
        if len(still_in) == 1 and not self.kit.changed:
            table.outcome = None  # the cards say how it ended
        table.swapping = extras.choice("phase", ("swap", "play"), default="play") == "swap"
        table.direction = DIRECTIONS[extras.choice("direction", DIRECTIONS, default="clockwise")]
        if table.swapping and table.direction != 1:
            raise CardkitError("Play cannot go anticlockwise during the swap (D5).")

    def extras(self, table: Position) -> dict[str, Any]:
        turned = {} if table.direction == 1 else {"direction": "anticlockwise"}
        phase = "swap" if table.swapping else "play"
        return {"quiet": table.quiet, **super().extras(table), "phase": phase, **turned}

    def drops(self, keys: Mapping[str, Any]) -> dict[str, str]:
        unusual = {
            ("phase", "swap"): tr("Skip the swap"),
            ("direction", "anticlockwise"): tr("Play clockwise"),
        }
        return super().drops(keys) | {
            key: label
            for (key, value), label in unusual.items()
            if str(keys.get(key)).strip().lower() == value
        }
