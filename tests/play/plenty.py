"""A game with 4,845 moves at its first turn."""

from itertools import combinations

import cardkit


class Plenty(cardkit.Game):
    """Lay four cards at a time, three times. Each heart scores."""

    players = 2

    def deal(self, table):
        table.deal(20)

    def allowed(self, table):
        return [("lay", four) for four in combinations(table.hand[table.turn], 4)]

    def do_lay(self, table, *four):
        table.move(four, table.hand[table.turn], table.out)
        worth = len(table.hand[table.turn]) // 4  # more, the sooner they are laid
        table.points[table.turn] += worth * sum(card.suit == "H" for card in four)
        table.next_turn()

    def ending(self, table):
        if all(len(hand) == 8 for hand in table.hand):
            table.end()
