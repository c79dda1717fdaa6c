"""What a player of Dwala plays for: not to be crowned."""

from collections.abc import Hashable
from functools import cached_property, partial
from typing import ClassVar

from cardkit.parts import N_, Aim, Judge, Move, Outcome, Reader, Scoring, Sense, Sentence, View, tr

from .moves import READY

_LAST = Sentence(
    "{who} is the Dwala King: the last with cards.", "You are the Dwala King: the last with cards."
)


class DwalaScoring(Scoring):
    names: ClassVar = {"dwala_king": Sense("Dwala king", "how a game ends")}

    @cached_property
    def aim(self) -> Aim:
        if "ending" in self.kit.changed:
            return super().aim
        aim = Aim(N_("your chance of not being the Dwala King"), partial(Judge, tie=1))
        return aim if self.kit.changed else aim._replace(gist=self._gist)

    def _gist(self, view: View, move: Move) -> Hashable:
        """Suits matter only to a red Jack, and one face-down card is as good as another."""
        passes_hands = self.kit.bare.rules.passes_hands
        kinds = [(card.rank, passes_hands((card,), view.rules)) for card in move.cards]
        if move.kind != "swap":
            return move.kind, *sorted(kinds)
        return (READY.kind,) if kinds[0] == kinds[1] else (move.kind, *kinds)

    @property
    def score_name(self) -> str:
        return super().score_name if "ending" in self.kit.changed else tr("Crowns")

    def verdict(self, outcome: Outcome, reader: Reader) -> str:
        if outcome.reason != "dwala_king":
            return super().verdict(outcome, reader)
        crowned = reader.say(_LAST, outcome.loser)
        escaped = reader.seat not in (None, outcome.loser)
        return f"{tr('You escaped!')} {crowned}" if escaped else crowned
