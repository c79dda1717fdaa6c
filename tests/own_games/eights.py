"""The manual's game with house rules of each sort, as a teacher would save it."""

import cardkit


@cardkit.register
class WildOnes(cardkit.Game):
    """Be the first to play all your cards."""

    players = range(2, 5)
    places = {"stock": "nobody", "pile": "top"}
    house_rules = {
        "hand_size": ("Each player gets {value} cards.", 5, range(2, 9)),
        "wild": ("{value}s are wild.", "8", ["2", "8", "J"]),
    }
    rulebook = {
        "D1": "Each player gets five cards.",
        "D2": "Match the suit or the rank, or play a <wild> card.",
        "D3": "Draw only when you cannot play.",
    }

    def deal(self, table):
        table.deal(table.rules.hand_size)
        table.draw(table.pile)

    def allowed(self, table):
        top, hand = table.pile.top, table.hand[table.turn]
        fits = [c for c in hand if c.suit == top.suit or c.rank in (top.rank, table.rules.wild)]
        return [("play", card) for card in fits] or ["draw"]

    def why_not(self, table, move):
        return "D2" if move.kind == "play" else "D3"

    def do_play(self, table, card):
        table.move(card, table.hand[table.turn], table.pile)
        table.next_turn()

    def do_draw(self, table):
        if not table.stock:
            table.move(table.pile[:-1], table.pile, table.stock)
            table.shuffle(table.stock)
        table.draw(table.hand[table.turn])
        table.next_turn()

    def ending(self, table):
        for seat in table.seats:
            if not table.hand[seat]:
                table.end(winner=seat)
