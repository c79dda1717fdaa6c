"""Sueca, from Portugal and Brazil: tricks and trumps for two pairs."""

from random import Random
from typing import Any

from cardkit.parts import Card, Counted, Game, Move, Position, View

RANKS = ["2", "3", "4", "5", "6", "Q", "J", "K", "7", "A"]
WORTH = {"A": 11, "7": 10, "K": 4, "J": 3, "Q": 2}


def worth(card: Card) -> int:
    return WORTH.get(card.rank, 0)


def power(card: Card, table: Position | View) -> tuple[bool, bool, int]:
    is_trump = bool(table.trumps) and card.suit == table.trumps.suit
    return is_trump, card.suit_name == table.led, RANKS.index(card.rank)


def basic(view: View, rng: Random) -> Move:
    """Leads Aces, feeds a partner's trick, and otherwise wins or loses as cheaply as it can."""
    moves = sorted(view.legal_moves, key=lambda move: power(move.cards[0], view))
    plain = [move for move in moves if not power(move.cards[0], view)[0]] or moves
    trick = {n: power(card, view) for n in range(4) for card in view.sees("trick", n)}
    if not trick:
        return plain[-1] if plain[-1].cards[0].rank == "A" else plain[0]
    best = max(trick, key=trick.__getitem__)
    is_safe = len(trick) == 3 or trick[best][0] or trick[best][2] >= RANKS.index("7")
    if best in view.team(view.seat) and is_safe:
        return plain[-1]
    winning = [move for move in moves if power(move.cards[0], view) > trick[best]]
    sure = [move for move in winning if move in plain and (trick.keys() >= {*view.team(best)})]
    aces = [move for move in winning if move in plain and move.cards[0].rank == "A"]
    cheap = [move for move in winning if move.cards[0].rank != "7"]
    return (sure[::-1] or aces or cheap or plain)[0]


class Sueca(Game):
    """With the partner opposite you, take tricks that hold more than 60 of the 120 card points."""

    players, teams, match_to = 4, 2, 4
    ranks = RANKS
    seat_places = {"hand": "owner", "trick": "everyone"}
    notes = {"trumps": None, "led": None}
    seat_notes = {"pair_has": 0, "tricks": 0}
    unshown = ["led", "tricks"]
    bots = {"basic": basic}
    rulebook = {
        "S1": "Partners sit opposite each other. Each player gets 10 cards.",
        "S2": "From high to low, a suit goes Ace, 7, King, Jack, Queen, 6, 5, 4, 3, 2.",
        "S3": "The dealer shows their last card, and its suit is trumps. The player on the "
        "dealer’s left leads first.",
        "S4": "Play the suit that was led. If you have none, play any card.",
        "S5": "The highest trump takes the trick, or else the highest card of the suit led. Its "
        "player leads next.",
        "S6": "An Ace is 11 card points, a 7 is 10, a King 4, a Jack 3 and a Queen 2.",
        "S7": "A pair that takes more than 60 card points scores 1, or 2 for more than 90, or 4 "
        "for every trick. At 60 each, nobody scores.",
        "S8": "The first pair to score 4 wins the match.",
    }
    sentences = {
        "trick": "{who} take{s} the trick (S5)",
        "worth": "The trick holds {taken} card points (S6)",
        "count": "{seats} took {taken} card points, and score {points} (S7)",
    }

    def deal(self, table: Position) -> None:
        table.deal(9)
        for seat in table.clockwise(table.dealer):
            (table.trumps,) = table.draw(table.hand[seat], shown=seat == table.dealer)

    def allowed(self, table: Position) -> list[Any]:
        hand = table.hand[table.turn]
        same = [card for card in hand if card.suit_name == table.led]
        return [("play", card) for card in same or hand]

    def why_not(self, table: Position, move: Move) -> str:
        return "S4"

    def prompt(self, view: View) -> str:
        return "The suit led is {led}." if view.led else "Lead a card."

    def do_play(self, table: Position, card: Card) -> None:
        table.move(card, table.hand[table.turn], table.trick[table.turn])
        table.led = table.led or card.suit_name
        table.next_turn()
        if all(table.trick):
            taker = max(range(4), key=lambda seat: power(table.trick[seat][0], table))
            points = sum(map(worth, table.take_trick(taker)))
            table.tell("worth" if points else None, taken=points)
            for seat in table.team(taker):
                table.pair_has[seat] += points
                table.tricks[seat] += 1
            table.led = None

    def ending(self, table: Position) -> None:
        if any(table.hand):
            return
        for seat, taken in enumerate(table.pair_has[:2]):
            if taken > table.pair_has[1 - seat]:
                table.points[seat] = 4 if table.tricks[seat] == 10 else 2 if taken > 90 else 1
                points = Counted(table.points[seat], "point")
                table.tell("count", seat, seats=table.team(seat), taken=taken, points=points)
        table.end()
