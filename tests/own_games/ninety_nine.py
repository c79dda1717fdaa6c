"""A game of sums, with a move that is allowed only when no card is."""

import cardkit


class NinetyNine(cardkit.Game):
    """Add your card to the total. Do not take it over the limit."""

    players, ranks = range(2, 5), "A 2 3 4 5 6 7 8 9 10 J Q K"
    places = {"stock": "nobody", "pile": "top"}
    notes = {"total": 0}
    house_rules = {"limit": ("The total may not go over {value}.", 99, range(50, 121))}
    rulebook = {
        "N1": "Play one card and add its value to the total, then draw one. An Ace is 1, and a "
        "Jack or Queen is 10.",
        "N2": "You may not take the total over the limit, which is usually 99.",
        "N3": "A King takes the total straight to the limit.",
        "N4": "If you cannot play, you must give up, and you lose.",
    }
    sentences = {
        "add": "{who} bring{s} the total to {total} (N1)",
        "king": "{who} jump{s} to {total} (N3)",
        "bust": "{who} give{s} up (N4)",
    }

    def deal(self, table):
        table.deal(3)

    def after(self, table, card):
        if card.rank == "K":
            return table.rules.limit
        return table.total + min(10, self.height(card) + 1)

    def allowed(self, table):
        hand, limit = table.hand[table.turn], table.rules.limit
        return [("play", card) for card in hand if self.after(table, card) <= limit] or ["give_up"]

    def why_not(self, table, move):
        return "N2" if move.kind == "play" else "N4"

    def do_play(self, table, card):
        table.total = self.after(table, card)
        table.move(card, table.hand[table.turn], table.pile)
        table.tell("king" if card.rank == "K" else "add", total=table.total)
        table.draw(table.hand[table.turn])
        table.next_turn()

    def do_give_up(self, table):
        table.tell("bust")
        table.end(loser=table.turn)
