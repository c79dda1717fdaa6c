"""Six-card Golf, over nine deals."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Any

from cardkit.parts import Card, Counted, Game, Move, Position, Slot, View

COST = {str(n): n for n in range(3, 11)} | {"A": 1, "2": -2, "J": 10, "Q": 10, "K": 0}
UNKNOWN = 5  # about what a card costs, on average


def column(top: Card | None, bottom: Card | None) -> int:
    if top and bottom and top.rank == bottom.rank:
        return 0
    return (COST[top.rank] if top else UNKNOWN) + (COST[bottom.rank] if bottom else UNKNOWN)


def savings(grid: Sequence[Card | None], card: Card) -> list[int]:
    """By slot, how much putting the card there would save."""
    return [column(grid[n], grid[n - 3]) - column(card, grid[n - 3]) for n in range(6)]


def basic(view: View, rng: Random) -> Move:
    """Puts a card where it saves most, and takes from the pile only what saves a lot."""
    moves, card = view.legal_moves, view.hand[0] if view.hand else view.top
    if view.is_starting or not card:
        return moves[0]
    saved = savings(view.by_slot("grid", view.seat), card)
    if not view.hand:
        return moves[-1] if max(saved) > 2 else moves[0]
    if moves[-1].kind == "discard" and max(saved) < rng.random() * 1.1:
        return moves[-1]
    return max((move for move in moves if move.extras), key=lambda move: saved[move.extras[0]])


class Golf(Game):
    """Collect low cards, and pairs in a column. After nine deals, the lowest score wins."""

    lowest_wins, match_deals = True, 9
    seat_places = {"hand": "owner", "grid": "nobody"}
    places = {"stock": "nobody", "pile": "top"}
    grids = {"grid": (2, 3)}
    notes = {"is_starting": False, "must_keep": False}
    unshown = ["is_starting", "must_keep"]
    at_once = ["see"]
    bots = {"basic": basic}
    house_rules = {"secret_start": "You only peek at your first two cards, and must remember them."}
    rulebook = {
        "G1": "Each player gets six cards face down, in two rows. One card starts the pile.",
        "G2": "First, everyone turns up two of their cards.",
        "G3": "On your turn, draw from the stock or take the top card of the pile.",
        "G4": "Put that card face up in place of any of your six, which goes on the pile. You "
        "may not look at a face-down card first.",
        "G5": "You may discard a card from the stock, but you must keep one from the pile.",
        "G6": "When the stock runs out, all but the top card of the pile are shuffled into it.",
        "G7": "The deal ends as soon as somebody has six cards face up.",
        "G8": "An Ace costs 1, a 2 takes off 2, and a King costs nothing. A Jack or a Queen costs "
        "10, and any other card costs its number.",
        "G9": "Two cards of the same rank in one column cost nothing.",
        "G10": "After nine deals, the lowest score wins. If it is shared, play on.",
    }
    sentences = {
        "keep": "{who} keep{s} {cards} (G4)",
        "discard": "{who} discard{s} {cards}",
        "last": "{who} end{s} the deal (G7)",
        "cost": "{who} get{s} {points} (G8)",
        "paired": "{who} get{s} {points}, helped by a pair (G9)",
    }

    def deal(self, table: Position) -> None:
        table.deal(6, to="grid")
        table.draw(table.pile)
        table.is_starting = True

    def allowed(self, table: Position) -> list[Any]:
        grid, hand = table.grid[table.turn], table.hand[table.turn]
        if table.is_starting:
            return [("see", two) for two in combinations(grid.face_down, 2)]
        if not hand:
            return ["draw", "take"] if table.pile else ["draw"]
        return [("swap", slot) for slot in grid.slots] + ["discard"] * (not table.must_keep)

    def why_not(self, table: Position, move: Move) -> str:
        if table.is_starting or move.kind == "see":
            return "G2"
        return "G3" if not table.hand[table.turn] else "G5" if move.kind == "discard" else "G4"

    def prompt(self, view: View) -> str:
        if view.is_starting:
            return "Choose two of your cards to see."
        return "Choose a card to swap it for." if view.hand else "Draw, or take from the pile."

    def do_see(self, table: Position, *two: Slot) -> None:
        (table.peek if table.rules.secret_start else table.turn_up)(table.grid[table.turn], *two)
        table.is_starting = False
        table.next_turn()

    def do_draw(self, table: Position) -> None:
        if not table.stock:
            table.move(table.pile[:-1], table.pile, table.stock)
            table.shuffle(table.stock)
        table.draw(table.hand[table.turn])

    def do_take(self, table: Position) -> None:
        table.move_at(-1, table.pile, table.hand[table.turn])
        table.must_keep = True

    def do_swap(self, table: Position, slot: Slot) -> None:
        grid, hand = table.grid[table.turn], table.hand[table.turn]
        table.move(slot, grid, table.pile, "discard")
        table.move(hand, hand, grid, "keep", shown=True, slot=slot)
        table.must_keep = False
        table.next_turn()

    def do_discard(self, table: Position) -> None:
        table.move(table.hand[table.turn], table.hand[table.turn], table.pile, "discard")
        table.next_turn()

    def ending(self, table: Position) -> None:
        if not all(grid.face_down for grid in table.grid):
            table.tell("last")
            for seat, grid in enumerate(table.grid):
                table.turn_up(grid, event=None)
                table.points[seat] = sum(column(grid[n], grid[n + 3]) for n in range(3))
                has_pair = any(grid[n].rank == grid[n + 3].rank for n in range(3))
                points = Counted(table.points[seat], "point")
                table.tell("paired" if has_pair else "cost", seat, points=points)
            table.end()
