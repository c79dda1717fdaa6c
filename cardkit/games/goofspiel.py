"""Goofspiel, in which everybody bids at once, and only the order of the prizes is hidden."""

from random import Random
from typing import Any

from cardkit.parts import Card, Counted, Game, Move, Position, View

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
VALUE = {rank: number for number, rank in enumerate(RANKS, start=1)}
SUITS = "SCH"  # by seat. The diamonds are the prizes


def basic(view: View, rng: Random) -> Move:
    """Bids about what the prize is worth, or a little more."""
    wanted = sum(VALUE[card.rank] for card in view.prize) + 3 * rng.random() - 0.7
    return min(view.legal_moves, key=lambda move: abs(VALUE[move.cards[0].rank] - wanted))


class Goofspiel(Game):
    """Bid one card in secret for each diamond. The highest bid wins it, and the most points win."""

    players = range(2, 4)
    ranks = RANKS
    seat_places = {"hand": "everyone", "trick": "everyone"}
    places = {"stock": "nobody", "prize": "top"}
    at_once = ["bid"]
    bots = {"basic": basic}
    rulebook = {
        "B1": "Each player gets a whole suit. The diamonds are the prizes, and are shuffled.",
        "B2": "An Ace counts 1, a Jack 11, a Queen 12 and a King 13.",
        "B3": "One prize is turned up. Everyone bids one card for it in secret, and then all the "
        "bids are shown. A card can be bid only once.",
        "B4": "The highest bid wins the prize, and scores what it counts.",
        "B5": "If the highest bid is shared, nobody gets that prize.",
        "B6": "After 13 prizes, the most points win.",
    }
    sentences = {
        "bid": "{who} bid{s} {cards}",
        "prize": "{who} win{s} {cards}, for {points} (B4)",
        "shared": "Nobody gets {cards} (B5)",
    }

    def pack(self, players: int) -> list[Card]:
        return [card for card in super().pack(players) if card.suit in "D" + SUITS[:players]]

    def deal(self, table: Position) -> None:
        for hand, suit in zip(table.hand, SUITS, strict=False):
            table.move([card for card in table.stock if card.suit == suit], table.stock, hand)
        table.draw(table.prize)

    def allowed(self, table: Position) -> list[Any]:
        return [("bid", card) for card in table.hand[table.turn]]

    def why_not(self, table: Position, move: Move) -> str:
        return "B3"

    def prompt(self, view: View) -> str:
        return "Choose your bid for the prize."

    def do_bid(self, table: Position, card: Card) -> None:
        table.move(card, table.hand[table.turn], table.trick[table.turn], "bid")
        if not all(table.trick):
            return
        bids = [VALUE[place[0].rank] for place in table.trick]
        best, points = bids.index(max(bids)), sum(VALUE[each.rank] for each in table.prize)
        if bids.count(max(bids)) == 1:
            table.points[best] += points
            table.tell("prize", best, table.prize, points=Counted(points, "point"))
            table.take_trick(best, event=None)
        else:
            table.tell("shared", cards=table.prize)
            table.take_trick(None)
        table.move(table.prize, table.prize, table.out, None)
        table.draw(table.prize, event=None)
        table.turn = (table.dealer + 1) % table.players

    def ending(self, table: Position) -> None:
        if not any(table.hand):
            table.end()
