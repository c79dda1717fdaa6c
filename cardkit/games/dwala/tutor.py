"""What to tell a beginner at Dwala."""

from collections.abc import Iterator

from cardkit.parts import N_, Card, Cards, Event, Message, Move, Remark, Tip, Tutor, View, without

from .moves import HEIGHT, PICKUP, READY
from .reasons import ACE, TEN, Situation


class DwalaTutor(Tutor):
    may_wait = False  # a forced move is usually followed by a choice

    def tips(self, view: View) -> Iterator[Tip]:
        first = view.legal_moves[0]
        if view.swapping:
            yield _swap_or_ready(view)
        elif first == PICKUP:
            yield Tip(first, Message("Pick up the pile, because you cannot play."), view.pile[-1:])
        elif first.kind == "flip":
            yield Tip(first, Message("Turn over a face-down card, because you have no others."))
        elif plays := _whole_ranks(view):
            yield from self._plays(view, plays)

    def _plays(self, view: View, plays: list[Move]) -> Iterator[Tip]:
        for move in plays:
            if words := self._why_now(view, move.cards):
                yield Tip(move, words, move.cards)
        lowest = plays[0].cards
        plain = next((move for move in plays if not self._is_special(view, move.cards)), None)
        if plain and plain.cards != lowest:
            saving = N_("Play {cards}, because then you can save {saved} for later.")
            words = Message(saving, cards=plain.cards, saved=lowest)
            yield Tip(plain, words, (*plain.cards, *lowest))
        if len(plays) == len(lowest) == 1:
            words = Message("Play {card}, because it is the only card you can play.", card=lowest)
        elif len(lowest) == 1:
            words = Message("Play {card}, because it is the lowest card you can play.", card=lowest)
        else:
            together = N_("Play {cards} together, because they are the lowest cards you can play.")
            words = Message(together, cards=lowest)
        yield Tip(plays[0], words, lowest)

    def _why_now(self, view: View, cards: Cards) -> Message | None:
        """A reason that outweighs playing low."""
        situation = Situation(self.kit.bare.rules, view)
        reasons = situation.reasons(cards)
        if reasons["finishes"] and not view.stock_size:
            return Message("Play {cards}, because then you have finished.", cards=cards)
        if reasons.get("blocks a rival who is nearly out") == 1:
            return Message("Play {cards}, because then the next player cannot play.", cards=cards)
        kept = len(view.hand) - len(cards)
        if situation.has_jack(cards) and kept > situation.others[0].hand_size:
            return Message(
                "Play {cards}, because you give away your hand and get a smaller one.", cards=cards
            )
        return None

    def _is_special(self, view: View, cards: Cards) -> bool:
        rules, game = view.rules, self.kit.bare.rules
        return bool(rules.powers.has_one(cards[0]) or game.passes_hands(cards, rules))

    def with_effect(self, events: list[Event]) -> list[Cards]:
        return [each.cards for each in events if each.target == "pile" and each.kind != "miss"]

    def remark(self, view: View, move: Move) -> Remark | None:
        if view.swapping:
            return _on_swapping(view, move)
        if not (plays := _whole_ranks(view)):
            return None
        if move == PICKUP:
            fitted = plays[0].cards
            words = Message("You picked up, but you could have played {cards}.", cards=fitted)
            return Remark("slip", "pickup", words, fitted)
        if move.kind != "play" or self._why_now(view, move.cards):
            return None
        plain = (each.cards for each in plays if not self._is_special(view, each.cards))
        low = [cards for cards in plain if HEIGHT[cards[0]] < TEN]
        return _on_playing(view, move.cards, low)


def _whole_ranks(view: View) -> list[Move]:
    """For each rank that fits, lowest first, the move that plays all of it."""
    plays = (move for move in view.legal_moves if move.kind == "play")
    return list({move.cards[0].rank: move for move in plays}.values())


def _is_strong(view: View, card: Card) -> bool:
    powers = view.rules.powers
    return HEIGHT[card] >= ACE or card in powers.reset | powers.burn | powers.invisible


def _best_swap(view: View) -> Cards:
    """The highest hand card and the lowest face-up card, if they are worth swapping."""
    if not (view.hand and view.up):
        return ()
    high, low = max(view.hand), min(view.up)
    return (high, low) if HEIGHT[high] > HEIGHT[low] else ()


def _swap_or_ready(view: View) -> Tip:
    if not (two := _best_swap(view)):
        words = Message("Press Ready, because no swap puts a higher card on the table.")
        return Tip(READY, words, view.up)
    words = Message(
        "Swap {high} for {low}, because high cards are best on the table.", high=two[0], low=two[1]
    )
    return Tip(Move("swap", two), words, two)


def _on_swapping(view: View, move: Move) -> Remark | None:
    high, low = move.cards or _best_swap(view) or (None, None)
    if high is None or low is None:
        return None
    gain = HEIGHT[high] - HEIGHT[low]
    if move == READY and HEIGHT[low] < TEN < HEIGHT[high]:
        words = N_("You could have swapped {high} for {low}. High cards are best on the table.")
        return Remark("slip", "no swap", Message(words, high=high, low=low), (high, low))
    if move == READY or not gain:
        return None
    if gain > 0:
        words = N_("Good swap. You saved {card} for the end of the game.")
        return Remark("praise", "swap", Message(words, card=high), (high,))
    words = N_("You took {card} off the table. High cards are best on the table.")
    return Remark("slip", "swap", Message(words, card=low), (low,))


def _on_playing(view: View, played: Cards, low: list[Cards]) -> Remark | None:
    """`low` has the low, plain cards that could be played, by rank."""
    if low and _is_strong(view, played[0]):
        words = N_("You used {strong} when you could play {low}. Save strong cards for later.")
        return Remark("slip", "spent", Message(words, strong=played, low=low[0]), played + low[0])
    if not (rank := next((each for each in low if played[0] in each), None)):
        return None
    if kept := without(rank, played):
        words = N_("You played {played} but kept {kept}. You can play them together.")
        return Remark("slip", "split", Message(words, played=played, kept=kept), rank)
    if len(played) > 1:
        words = N_("Good! You played {cards} in one turn.")
        return Remark("praise", "together", Message(words, cards=played), played)
    return None
