"""What a Dwala player plays for, and which moves are worth telling apart."""

from collections.abc import Hashable

from ...engine.moves import Move
from ...engine.protocol import Aim, Outcome
from .legal import READY, passes_hands
from .play import step
from .view import View


def gist(view: View, move: Move) -> Hashable:
    """Suits matter only to a red Jack, and one face-down card is as good as another."""
    kinds = [(card.rank, passes_hands((card,), view.rules)) for card in move.cards]
    if move.kind != "swap":
        return move.kind, *sorted(kinds)
    return (READY.kind,) if kinds[0] == kinds[1] else (move.kind, *kinds)


class Escape:
    """A rollout is played as it falls, and is worth 1 to a seat that is not crowned."""

    step = staticmethod(step)

    def __init__(self, seat: int) -> None:
        self._seat = seat

    def worth(self, outcome: Outcome) -> float:
        return outcome.loser != self._seat


AIM = Aim(
    meaning="your chance of escaping the Dwala crown",
    unit="%",
    most=1,
    judge=Escape,
    gist=gist,
    made_final_by={"swap": READY},
)
