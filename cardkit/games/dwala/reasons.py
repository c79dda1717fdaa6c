"""What can be said for and against a Dwala play. The *rival* is whoever plays next."""

from typing import Any, NamedTuple

from cardkit.parts import Card, Cards, View, without

from .moves import HEIGHT, fitting

Seat = Any  # one of `view.seats`
Reasons = dict[str, float]  # how true each is: mostly from 0 to 1, or a count
TEN, ACE, TWO = 7, 11, 12  # heights


def worth(card: Card, rules: Any) -> int:
    """How much a card is worth keeping: its height, unless it goes on anything."""
    return TWO if card in rules.powers.invisible else HEIGHT[card]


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
        self.others = [seat for seat in others if seat.hand_size or _on_table(seat)]  # clockwise
        self.pile = Holding(view.pile, 0).turns
        self.jack_in_pile = self.has_jack(view.pile)

    def has_jack(self, cards: Cards) -> bool:
        return bool(cards and self._game.passes_hands(cards, self._rules))

    def _playable(self, held: Cards, pile: Cards) -> Cards:
        return tuple(filter(fitting(self._game, pile, self._rules).__contains__, held))

    def reasons(self, play: Cards) -> Reasons:
        view, rules, height = self.view, self._rules, worth(play[0], self._rules)
        rest = without(view.hand or self.me.up, play)
        kept = rest if view.hand else ()
        mine = Holding(kept, min(view.stock_size, max(0, rules.hand_size - len(kept))))
        splits = any(card.rank == play[0].rank and not self.has_jack((card,)) for card in rest)
        found: Reasons = {
            "finishes": not rest and not self.me.down_size and not (view.hand and self.me.up),
            "height": height,
            "burns by itself": play[0] in rules.powers.burn,
            "splits low cards" if height < TEN else "splits high cards": splits,
        }
        pile = view.pile + play
        if self._game.burns(play, pile, rules):
            found |= {"ranks burnt": self.pile, "burns a red Jack": self.jack_in_pile}
            pile = ()
        rival = self._next_after(pile)
        if self.has_jack(play):
            return found | self._of_a_red_jack(pile, mine, rival or 0)
        if rival is None:
            return found | {"plays again": bool(self._playable(rest, pile))}
        return found | self._of_a_plain_play(pile, height, rest, mine, self.others[rival])

    def _next_after(self, pile: Cards) -> int | None:
        """Which of the others answers this pile of ours, if any does."""
        top, powers = pile[-1] if pile else None, self._rules.powers
        way = -self.view.direction if top in powers.reverse else self.view.direction
        order = range(len(self.others))[::way][top in powers.skip :]
        return order[0] if order else None

    def _of_a_red_jack(self, top: Cards, mine: Holding, rival: int) -> Reasons:
        answers_with = [*map(_hand, self.others), mine][rival + 1]  # once hands have moved
        giver, heir = self.others[0], self.others[-1]  # whose hand we get, and who gets ours
        theirs = _hand(giver)
        return {
            "finishes by the pass": not theirs.turns and not _on_table(self.me),
            "lets another finish": not mine.turns and not _on_table(heir),
            "passes hands": 1,
            "turns saved by the pass": max(0, mine.turns - theirs.turns),
            "turns lost by the pass": max(0, theirs.turns - mine.turns),
            "gets an empty hand": not giver.hand_size,
            "gives a red Jack away": self.has_jack(mine.known),
            "gets a red Jack": self.has_jack(theirs.known),
            "passes and blocks": self._blocks(top, _in_play(self.others[rival], answers_with)),
            "table cards left at the pass": _on_table(self.me) + _on_table(giver),
        }

    def _of_a_plain_play(
        self, top: Cards, height: int, rest: Cards, mine: Holding, rival: Seat
    ) -> Reasons:
        theirs = _in_play(rival, _hand(rival))
        blocks = self._blocks(top, theirs)
        answers = self._playable(theirs.known, top)
        cheapest = tuple(card for card in answers if HEIGHT[card] == HEIGHT[answers[0]])
        nearly_out = rival.hand_size + _on_table(rival) <= 3
        cornered = 0.0
        stays = cheapest and cheapest[0] not in self._rules.powers.burn
        if stays and rest and not self._playable(rest, top + cheapest):
            cornered = 0.6 ** (mine.hidden + theirs.hidden)  # any hidden card may change that
        return {
            "keeps an Ace or a 2": any(worth(card, self._rules) >= ACE for card in rest),
            "height, with a red Jack in hand": height * self.has_jack(mine.known),
            "height, with a red Jack in the pile": height * self.jack_in_pile,
            "ranks the rival must pick up": blocks * self.pile,
            "the rival must pick up a red Jack": blocks * self.jack_in_pile,
            "blocks, for each turn we are behind": blocks * (mine.turns - _hand(rival).turns),
            "blocks a rival who is nearly out": blocks * nearly_out,
            "draws out a red Jack": self.has_jack(cheapest),
            "we cannot beat the answer": cornered,
            "ranks we may have to pick up": cornered * self.pile,
        }

    def _blocks(self, top: Cards, theirs: Holding) -> float:
        """The chance that none of their cards may go on ours."""
        if self._playable(theirs.known, top):
            return 0.0
        fitting = self._playable(self.unseen, top)
        return (1 - len(fitting) / max(1, len(self.unseen))) ** theirs.hidden


def _in_play(seat: Seat, hand: Holding) -> Holding:
    """D11 and D12: what a seat will play from, given this hand."""
    return hand if hand.known or hand.hidden else Holding(seat.up, 0 if seat.up else 1)


def _hand(seat: Seat) -> Holding:
    return Holding(seat.known, seat.hand_size - len(seat.known))


def _on_table(seat: Seat) -> int:
    return len(seat.up) + int(seat.down_size)
