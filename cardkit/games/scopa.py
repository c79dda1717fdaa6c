"""Scopa, from Italy, to 11. Diamonds stand for its coins."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from cardkit.parts import Card, Cards, Game, Move, Position, View, cards

RANKS = ["A", "2", "3", "4", "5", "6", "7", "J", "Q", "K"]
VALUE = {rank: number for number, rank in enumerate(RANKS, start=1)}
PRIME = dict(zip(RANKS, [16, 12, 13, 14, 15, 18, 21, 10, 10, 10], strict=True))
(SEVEN,) = cards("7D")


def sums(row: Sequence[Card], total: int) -> Iterator[Cards]:
    """Every group of these cards that adds up to the total."""
    for number, card in enumerate(row):
        if (left := total - VALUE[card.rank]) == 0:
            yield (card,)
        elif left > 0:
            yield from ((card, *rest) for rest in sums(row[number + 1 :], left))


def counts(won: Sequence[Card]) -> dict[str, int]:
    best = {card.suit: PRIME[card.rank] for card in sorted(won, key=lambda c: PRIME[c.rank])}
    prime, diamonds = sum(best.values()) * (len(best) == 4), sum(c.suit == "D" for c in won)
    return {"cards": len(won), "diamonds": diamonds, "seven": SEVEN in won, "prime": prime}


def basic(view: View, rng: Random) -> Move:
    """Captures sevens and diamonds first, sweeps when it can, and tries to leave no sweep."""
    gains = {}
    for move in view.legal_moves:
        prize = sum(4 ** (card.rank == "7") * 2 ** (card.suit == "D") for card in move.cards)
        left = sum(VALUE[card.rank] for card in {*view.row} ^ {*(move.cards[1:] or move.cards)})
        gains[move] = (prize if move.cards[1:] else -prize / 2) + 9 * (not left) - 3 * (left < 11)
    return max(gains, key=gains.__getitem__)


class Scopa(Game):
    """Capture cards from the row with one that matches them, or that they add up to."""

    ranks, teams, match_to = RANKS, 2, 11
    seat_places = {"hand": "owner", "won": "nobody"}
    places = {"stock": "nobody", "row": "everyone"}
    notes = {"last_to_capture": None}
    unshown = ["last_to_capture"]
    bots = {"basic": basic}
    rulebook = {
        "C1": "An Ace counts 1, a Jack 8, a Queen 9 and a King 10. Four players make two teams.",
        "C2": "Four cards make the row, and are dealt again if three are Kings. Each player gets "
        "three cards, and three more whenever all have run out.",
        "C3": "Your card captures one of the same rank, or several that add up to it.",
        "C4": "If the row has a card of the same rank, you cannot capture several instead.",
        "C5": "A card that can capture must do so. Any other joins the row.",
        "C6": "Emptying the row is a scopa, worth 1 point, except with the last card of the deal.",
        "C7": "At the end, whoever captured last takes what is left in the row.",
        "C8": "Score 1 point each for the most cards, the most diamonds, the 7 of diamonds and the "
        "best prime. A tie scores nothing.",
        "C9": "Your prime adds up your best card in each of the four suits: a 7 is 21, a 6 is 18, "
        "an Ace 16, a 5 is 15, a 4 is 14, a 3 is 13, a 2 is 12, and a picture 10.",
        "C10": "When somebody reaches 11, the highest score wins. If it is shared, play on.",
    }
    sentences = {
        "capture": "{who} capture{s} {cards} (C3)",
        "scopa": "Scopa! {who} score{s} 1 point (C6)",
        "rest": "{who} take{s} the rest of the row (C7)",
        "cards": "{seats}: 1 point for the most cards (C8)",
        "diamonds": "{seats}: 1 point for the most diamonds (C8)",
        "seven": "{seats}: 1 point for the 7 of diamonds (C8)",
        "prime": "{seats}: 1 point for the best prime (C9)",
    }

    def deal(self, table: Position) -> None:
        while sum(card.rank == "K" for card in table.stock[:4]) > 2:
            table.shuffle(table.stock)
        table.draw(table.row, 4)
        table.deal(3)

    def allowed(self, table: Position) -> list[Any]:
        moves: list[Any] = []
        for card in table.hand[table.turn]:
            same = [(each,) for each in table.row if each.rank == card.rank]
            groups = same or sums(table.row, VALUE[card.rank])
            moves += [Move("capture", (card, *group)) for group in groups] or [("play", card)]
        return moves

    def why_not(self, table: Position, move: Move) -> str:
        card, *taken = sorted(move.cards, key=table.row.__contains__)
        adds_up = sum(VALUE[each.rank] for each in taken) == VALUE[card.rank]
        return "C5" if move.kind == "play" else "C4" if adds_up else "C3"

    def prompt(self, view: View) -> str:
        return "Choose a card, and any that it captures. J is 8, Q is 9, K is 10."

    def do_play(self, table: Position, card: Card) -> None:
        table.move(card, table.hand[table.turn], table.row)
        table.next_turn()

    def do_capture(self, table: Position, card: Card, *taken: Card) -> None:
        table.move(card, table.hand[table.turn], table.row)
        table.move((card, *taken), table.row, table.won[table.turn], "capture")
        if not table.row and (table.stock or any(table.hand)):
            table.points[table.turn] += 1
            table.tell("scopa")
        table.last_to_capture = table.turn
        table.next_turn()

    def ending(self, table: Position) -> None:
        if table.stock and not any(table.hand):
            table.deal(3)
        elif not any(table.hand):
            table.move(table.row, table.row, table.won[table.last_to_capture or 0], "rest")
            sides = list(dict.fromkeys(map(table.team, table.seats)))
            found = {side: counts([c for n in side for c in table.won[n]]) for side in sides}
            for name in counts([]):
                best, second, *_ = sorted(sides, key=lambda side: -found[side][name])
                if found[best][name] > found[second][name]:
                    table.points[best[0]] += 1
                    table.tell(name, best[0], seats=best)
            table.end()
