"""An asking game, from public names alone: moves that name a seat and a rank."""

import cardkit


class GoFish(cardkit.Game):
    """Collect the most books, which are four cards of a rank."""

    players = range(2, 5)
    ranks = "A 2 3 4 5 6 7"
    seat_places = {"hand": "owner", "books": "top"}
    places = {"stock": "nobody"}
    rulebook = {"G1": "Ask for a rank that you hold.", "G2": "Four of a rank make a book."}
    sentences = {
        "ask": "{who} ask{s} {other} for {rank}s",
        "book": "{who} make{s} a book of {cards} (G2)",
    }

    def deal(self, table):
        table.deal(5)

    def allowed(self, table):
        hand = table.hand[table.turn]
        asks = [("ask", other, card.rank) for card in hand for other in table.others]
        return asks or ["draw" if table.stock else "skip"]

    def why_not(self, table, move):
        return "G1" if move.kind == "ask" else None

    def do_ask(self, table, other, rank):
        table.tell("ask", other=other, rank=rank)
        hand = table.hand[table.turn]
        caught = [card for card in table.hand[other] if card.rank == rank]
        table.move(caught, table.hand[other], hand, shown=True)
        if not caught:
            table.draw(hand)
        self.lay_books(table, hand)
        if not caught:
            table.next_turn()

    def do_draw(self, table):
        table.draw(table.hand[table.turn])

    def do_skip(self, table):
        table.next_turn()

    def lay_books(self, table, hand):
        for rank in self.ranks.split():
            book = [card for card in hand if card.rank == rank]
            if len(book) == 4:
                table.move(book, hand, table.books[table.turn], "book")
                table.points[table.turn] += 1

    def ending(self, table):
        if not table.stock and not any(table.hand):
            table.end()

    def odds(self, view):
        ranks = {card.rank for card in view.hand}
        return {"Will a draw match a rank in your hand?": lambda card: card.rank in ranks}
