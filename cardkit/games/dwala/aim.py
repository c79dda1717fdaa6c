"""What a Dwala player plays for, and which moves are worth telling apart."""

from collections.abc import Hashable

from ...engine.moves import Move
from ...engine.protocol import Aim
from .legal import READY, passes_hands
from .view import View


def gist(view: View, move: Move) -> Hashable:
    """Suits matter only to a red Jack, and one face-down card is as good as another."""
    kinds = [(card.rank, passes_hands((card,), view.rules)) for card in move.cards]
    if move.kind != "swap":
        return move.kind, *sorted(kinds)
    return (READY.kind,) if kinds[0] == kinds[1] else (move.kind, *kinds)


AIM = Aim(
    meaning="your chance of escaping the Dwala crown",
    unit="%",
    most=1,
    worth=lambda outcome, seat: int(outcome.loser != seat),
    gist=gist,
    made_final_by={"swap": READY},
)
