"""What can be said for and against a Dwala play. The *rival* is whoever plays next."""

from typing import Any, NamedTuple

from ....engine.cards import Cards, without
from ....engine.views import View
from ..moves import HAND_SIZE, HEIGHT, fitting

Seat = Any  # one of `view.seats`
Reasons = dict[str, float]  # how true each is: mostly from 0 to 1, or a count
TEN, ACE = 7, 11  # heights


class Holding(NamedTuple):
    """Some cards, as far as we know them."""

    known: Cards
    hidden: int

    @property
    def turns(self) -> int:
        """How many turns it would take to play them all."""
        return len({HEIGHT[card] for card in self.known}) + self.hidden


class Situation:
    """What is the same whichever play we make, worked out once."""

    def __init__(self, game: Any, view: View) -> None:
        self._game, self._rules, seats = game, view.rules, view.seats
        self.view, self.me, self.unseen = view, seats[view.seat], view.unseen
        others = seats[view.seat + 1 :] + seats[: view.seat]
        self.rival, *self.later = (seat for seat in others if seat.hand_size or _on_table(seat))
        self.theirs = _hand(self.rival)
        self.pile = Holding(view.pile, 0).turns
        self.jack_in_pile = self.has_jack(view.pile)

    def has_jack(self, cards: Cards) -> bool:
        return bool(cards and self._game.passes_hands(cards, self._rules))

    def _playable(self, held: Cards, pile: Cards) -> Cards:
        return tuple(filter(fitting(self._game, pile, self._rules).__contains__, held))

    def reasons(self, play: Cards) -> Reasons:
        view, height = self.view, HEIGHT[play[0]]
        rest = without(view.hand or self.me.up, play)
        kept = rest if view.hand else ()
        mine = Holding(kept, min(view.stock_size, max(0, HAND_SIZE - len(kept))))
        splits = any(HEIGHT[card] == height and not self.has_jack((card,)) for card in rest)
        found: Reasons = {
            "finishes": not rest and not self.me.down_size and not (view.hand and self.me.up),
            "height": height,
            "is a 10": height == TEN,
            "splits low cards" if height < TEN else "splits high cards": splits,
        }
        top = play
        if self._game.burns(play, view.pile + play, self._rules):
            found |= {"ranks burnt": self.pile, "burns a red Jack": self.jack_in_pile}
            top = ()
        if self.has_jack(play):
            return found | self._of_a_red_jack(top, mine)
        return found | self._of_a_plain_play(top, height, rest, mine)

    def _of_a_red_jack(self, top: Cards, mine: Holding) -> Reasons:
        answers_with = _hand(self.later[0]) if self.later else mine  # once hands have moved
        heir = (self.later or [self.rival])[-1]  # who gets our hand
        return {
            "finishes by the pass": not self.theirs.turns and not _on_table(self.me),
            "lets another finish": not mine.turns and not _on_table(heir),
            "passes hands": 1,
            "turns saved by the pass": max(0, mine.turns - self.theirs.turns),
            "turns lost by the pass": max(0, self.theirs.turns - mine.turns),
            "gets an empty hand": not self.rival.hand_size,
            "gives a red Jack away": self.has_jack(mine.known),
            "gets a red Jack": self.has_jack(self.theirs.known),
            "passes and blocks": self._blocks(top, self._in_play(answers_with)),
            "table cards left at the pass": _on_table(self.me) + _on_table(self.rival),
        }

    def _of_a_plain_play(self, top: Cards, height: int, rest: Cards, mine: Holding) -> Reasons:
        theirs = self._in_play(self.theirs)
        blocks = self._blocks(top, theirs)
        answers = self._playable(theirs.known, top)
        cheapest = tuple(card for card in answers if HEIGHT[card] == HEIGHT[answers[0]])
        nearly_out = self.rival.hand_size + _on_table(self.rival) <= 3
        cornered = 0.0
        if cheapest and rest and HEIGHT[cheapest[0]] != TEN and not self._playable(rest, cheapest):
            cornered = 0.6 ** (mine.hidden + theirs.hidden)  # any hidden card may change that
        return {
            "keeps an Ace or a 2": bool(rest) and HEIGHT[rest[-1]] >= ACE,
            "height, with a red Jack in hand": height * self.has_jack(mine.known),
            "height, with a red Jack in the pile": height * self.jack_in_pile,
            "ranks the rival must pick up": blocks * self.pile,
            "the rival must pick up a red Jack": blocks * self.jack_in_pile,
            "blocks, for each turn we are behind": blocks * (mine.turns - self.theirs.turns),
            "blocks a rival who is nearly out": blocks * nearly_out,
            "draws out a red Jack": self.has_jack(cheapest),
            "we cannot beat the answer": cornered,
            "ranks we may have to pick up": cornered * self.pile,
        }

    def _in_play(self, hand: Holding) -> Holding:
        """D11 and D12: what the rival will play from, given this hand."""
        if hand.known or hand.hidden:
            return hand
        return Holding(self.rival.up, 0 if self.rival.up else 1)

    def _blocks(self, top: Cards, theirs: Holding) -> float:
        """The chance that none of their cards may go on ours."""
        if self._playable(theirs.known, top):
            return 0.0
        fitting = self._playable(self.unseen, top)
        return (1 - len(fitting) / max(1, len(self.unseen))) ** theirs.hidden


def _hand(seat: Seat) -> Holding:
    return Holding(seat.known, seat.hand_size - len(seat.known))


def _on_table(seat: Seat) -> int:
    return len(seat.up) + int(seat.down_size)
