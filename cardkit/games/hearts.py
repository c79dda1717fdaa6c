"""Hearts for four, with passing, to 100."""

from itertools import combinations
from random import Random
from typing import Any

from cardkit.parts import Card, Counted, Game, Move, Position, View, cards

QUEEN, TWO = cards("QS 2C")
PASS_TO = 1, -1, 2, 0  # by deal: to the left, to the right, across, and not at all
HEIGHT = {rank: n for n, rank in enumerate(str(Game.ranks).split())}


def penalty(card: Card) -> int:
    return 13 if card == QUEEN else int(card.suit == "H")


def danger(card: Card) -> int:
    return HEIGHT[card.rank] + 2 * penalty(card) + 9 * (card.suit == "S" and card.rank in "KA")


def basic(view: View, rng: Random) -> Move:
    """Passes and throws away its most dangerous cards, and stays under the trick if it can."""
    if view.legal_moves[0].kind == "pass":
        return Move("pass", tuple(sorted(sorted(view.hand, key=danger)[-3:])))
    moves = sorted(view.legal_moves, key=lambda move: danger(move.cards[0]))
    if moves[0].cards[0].suit_name != view.led:
        return moves[-1 if view.led else 0]
    trick = [card for seat in range(4) for card in view.sees("trick", seat)]
    top = max(HEIGHT[card.rank] for card in trick if card.suit_name == view.led)
    under = [move for move in moves if HEIGHT[move.cards[0].rank] < top]
    others = [move for move in moves if move.cards[0] != QUEEN] or moves
    return under[-1] if under else others[-1 if len(trick) == 3 else 0]


class Hearts(Game):
    """Avoid winning hearts and the Queen of spades. The lowest score wins."""

    players, match_to, lowest_wins = 4, 100, True
    seat_places = {"hand": "owner", "passed": "owner", "trick": "everyone"}
    notes = {"led": None, "hearts_broken": False}
    seat_notes = {"passes_to": None}
    unshown = ["passed", "passes_to", "led"]
    at_once = ["pass"]
    bots = {"basic": basic}
    house_rules = {"no_passing": "Nobody passes any cards."}
    rulebook = {
        "H1": "Each player gets 13 cards. In each suit, the 2 is lowest and the Ace is highest.",
        "H2": "First, everyone passes three cards: to the left in the first deal, to the right "
        "in the second, and across in the third. In the fourth nobody passes, and so on.",
        "H3": "The 2 of clubs starts the first trick.",
        "H4": "Play the suit that was led. If you have none, play any card.",
        "H5": "No heart or Queen of spades goes on the first trick, unless you have nothing else.",
        "H6": "Lead a heart only after a heart or the Queen of spades has been played, or if you "
        "have only hearts.",
        "H7": "The highest card of the suit led takes the trick, and its player leads next.",
        "H8": "Each heart that you take is 1 point, and the Queen of spades is 13.",
        "H9": "Take all 26 points and you shoot the moon: you get none, and the others get 26.",
        "H10": "When somebody reaches 100, the lowest score wins. If it is shared, play on.",
    }
    sentences = {
        "pass": "{who} pass{es} {cards} to {whom} (H2)",
        "trick": "{who} take{s} the trick (H7)",
        "penalty": "{who} get{s} {points} (H8)",
        "moon": "{who} shoot{s} the moon! (H9)",
    }

    def deal(self, table: Position) -> None:
        table.deal(13)
        if not table.rules.no_passing and (step := PASS_TO[(table.deal_number - 1) % 4]):
            table.passes_to = table.seats[step:] + table.seats[:step]
        else:
            table.turn = next(seat for seat in table.seats if TWO in table.hand[seat])

    def limit(self, table: Position) -> tuple[str, list[Card]]:
        """The rule that decides what may be played, and the cards that it allows."""
        hand = table.hand[table.turn]
        if table.led and (same := [card for card in hand if card.suit_name == table.led]):
            return "H4", same
        if table.led:
            return "H5", [card for card in hand if table.out or not penalty(card)] or hand
        if not table.out and TWO in hand:
            return "H3", [TWO]
        return "H6", [card for card in hand if table.hearts_broken or card.suit != "H"] or hand

    def allowed(self, table: Position) -> list[Any]:
        if table.passes_to[table.turn] is not None:
            return [Move("pass", three) for three in combinations(table.hand[table.turn], 3)]
        return [("play", card) for card in self.limit(table)[1]]

    def why_not(self, table: Position, move: Move) -> str:
        is_passing = move.kind == "pass" or table.passes_to[table.turn] is not None
        return "H2" if is_passing else self.limit(table)[0]

    def prompt(self, view: View) -> str:
        if view.passes_to[view.seat] is not None:
            return "Pass three cards to {passes_to}."
        return "The suit led is {led}." if view.led else "Lead a card."

    def do_pass(self, table: Position, *three: Card) -> None:
        table.move(three, table.hand[table.turn], table.passed[table.turn], None)
        if all(table.passed):
            for passed, seat in zip(table.passed, table.passes_to, strict=True):
                table.move(passed, passed, table.hand[seat], "pass")
            table.passes_to = [None] * 4
            table.turn = next(seat for seat in table.seats if TWO in table.hand[seat])

    def do_play(self, table: Position, card: Card) -> None:
        table.move(card, table.hand[table.turn], table.trick[table.turn])
        table.led = table.led or card.suit_name
        table.hearts_broken |= penalty(card) > 0
        table.next_turn()
        if all(table.trick):
            heights = [HEIGHT[c.rank] if c.suit_name == table.led else -1 for (c,) in table.trick]
            taker = heights.index(max(heights))
            if points := sum(map(penalty, table.take_trick(taker))):
                table.points[taker] += points
                table.tell("penalty", taker, points=Counted(points, "point"))
            table.led = None

    def ending(self, table: Position) -> None:
        if not any(table.hand):
            if 26 in table.points:
                table.tell("moon", table.points.index(26))
                table.points = [26 - points for points in table.points]
            table.end()
