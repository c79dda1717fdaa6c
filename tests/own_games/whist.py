"""A trick-taking game, from public names alone: a short pack with a joker, trumps and points."""

import cardkit


class SmallWhist(cardkit.Game):
    """Win the most tricks. The first player names the trumps."""

    players = range(2, 5)
    ranks = "7 8 9 10 J Q K A"
    jokers = 1
    seat_places = {"hand": "owner", "played": "everyone", "won": "top"}
    notes = {"trumps": None, "leader": None}
    house_rules = {"must_trump": "If you cannot follow suit, you must play a trump if you can."}
    rulebook = {
        "W1": "Follow the suit that was led if you can. The joker is the highest trump.",
        "W2": "The highest trump wins the trick, or else the highest card of the suit led.",
        "W3": "Trumps are named before the first card is played.",
    }
    sentences = {"trick": "{who} take{s} the trick (W2)"}

    def deal(self, table):
        table.deal(7)

    def suit_of(self, table, card):
        return card.suit_name or table.trumps

    def allowed(self, table):
        if table.trumps is None:
            return [("name", suit) for suit in ["spades", "hearts", "diamonds", "clubs"]]
        hand = table.hand[table.turn]
        wanted = [] if table.leader is None else [self.suit_led(table)]
        if wanted and table.rules.must_trump:
            wanted.append(table.trumps)
        for suit in wanted:
            if cards := [card for card in hand if self.suit_of(table, card) == suit]:
                return [("play", card) for card in cards]
        return [("play", card) for card in hand]

    def why_not(self, table, move):
        return "W3" if table.trumps is None or move.kind == "name" else "W1"

    def suit_led(self, table):
        return self.suit_of(table, table.played[table.leader].top)

    def do_name(self, table, suit):
        table.trumps = suit

    def do_play(self, table, card):
        table.move(card, table.hand[table.turn], table.played[table.turn])
        if table.leader is None:
            table.leader = table.seats[table.turn]
        table.next_turn()
        if all(table.played):
            winner = max(table.seats, key=lambda seat: self.strength(table, table.played[seat].top))
            table.tell("trick", winner)
            for played in table.played:
                table.move(played, played, table.won[winner], None)
            table.points[winner] += 1
            table.turn, table.leader = winner, None

    def strength(self, table, card):
        suit = self.suit_of(table, card)
        return suit == table.trumps, suit == self.suit_led(table), self.height(card)

    def ending(self, table):
        if not any(table.hand) and not any(table.played):
            table.end()
