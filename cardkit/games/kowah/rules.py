"""The rules of Kowah. seeds/kowah/rules.toml has them in words, under the same numbers.

Which cards make a set, a pair or a checki (K3, K6 to K8) is in hands.py.
"""

from collections.abc import Iterable
from typing import Any, ClassVar

from cardkit.parts import (
    RANKS,
    SEEDS_FOLDER,
    Card,
    Counted,
    Game,
    IllegalMove,
    Move,
    Moves,
    Outcome,
    Position,
    Refusal,
    cites,
)

from . import refusals
from .hands import COPIES, HAND_SIZE, KINDS, HouseRules, claimant
from .moves import (
    CLAIM,
    DISCARD,
    DRAW_OR_TAKE,
    ENDINGS,
    FORMS,
    ONLY_DRAW,
    STALEMATE_AFTER,
    discards,
    draw_ending,
    points_for,
)
from .parts import PARTS
from .telling import TELLINGS


class Kowah(Game):
    """A deal of Kowah for 2 to 4 players, given as a count or names. House rules go by keyword."""

    players = range(2, 5)
    ranks = RANKS
    seat_places: ClassVar = {"hand": "owner", "checki": "owner"}
    places: ClassVar = {"stock": "nobody", "pile": "top"}
    notes: ClassVar = {
        "quiet": 0,  # moves in a row without a draw
        "drawn": None,  # in a hand, yet not its to keep: a caller's draw, or one to claim
        "claim_from": None,  # who drew or discarded the card that is to be claimed
    }
    folder, usual_rules = SEEDS_FOLDER / "kowah", HouseRules()
    notation, sentences, outcomes = FORMS, TELLINGS, ENDINGS
    parts = PARTS

    @cites("K2")
    def pack(self, players: int) -> Iterable[Card]:
        """Four copies each of thirty cards."""
        return KINDS * COPIES

    def pack_under(self, players: int, rules: Any) -> Iterable[Card]:
        pack = tuple(self.pack(players))
        return pack if rules.copies == COPIES else tuple(dict.fromkeys(pack)) * rules.copies

    @cites("K4")
    def deal(self, table: Position) -> None:
        """Eight cards each, two at a time."""
        table.deal(HAND_SIZE, at_a_time=2)

    # What may be done

    def allowed(self, table: Position) -> Iterable[Move]:
        seat = table.turn
        if table.claim_from is not None:  # K11
            return (CLAIM,)
        if table.checki[seat]:  # K9
            return Moves([DISCARD[table.drawn]]) if table.drawn else ONLY_DRAW
        if len(hand := table.hand[seat]) == HAND_SIZE:
            return DRAW_OR_TAKE if self.may_take(table) else ONLY_DRAW
        return discards(hand, table.rules)  # K5, with any call (K7, K8)

    def why_not(self, table: Position, move: Move) -> Refusal | IllegalMove | None:
        return refusals.why_not(table, move)

    @cites("K5")
    def may_take(self, table: Position) -> bool:
        """Instead of drawing, you may take the top card of the pile."""
        return bool(table.pile)

    # What each move does

    @cites("K10")
    def do_draw(self, table: Position) -> None:
        """From the first checki on, every draw is shown, and any caller may claim it."""
        seat, table.quiet = table.turn, 0
        if not any(table.checki):
            table.draw(table.hand[seat], 1, "draw")
            return
        (card,) = table.draw(table.hand[seat], 1, "open_draw", shown=True)
        is_claimed = self._offer(table, card, drawn=True)
        if is_claimed or table.checki[seat]:
            table.drawn = card

    def do_take(self, table: Position) -> None:
        table.move_at(-1, table.pile, table.hand[table.turn], "take")
        table.quiet += 1

    def do_discard(self, table: Position, card: Card, _word: str = "", *laid: Card) -> None:
        """`discard 5H`, or `discard 5H checki QC QC`, which also lays a pair face down."""
        seat = table.turn
        table.move((card,), table.hand[seat], table.pile, "discard")
        if laid:  # K7, K8
            call = "checki" if len(laid) == 2 else "checki_five"
            table.move(laid, table.hand[seat], table.checki[seat], call)
        table.drawn = None
        table.quiet += 1
        if not (any(table.checki) and self._offer(table, card, drawn=False)):
            table.next_turn()

    def _offer(self, table: Position, card: Card, drawn: bool) -> bool:
        """K10 and K11: the turn goes to a caller whom this card completes, if there is one."""
        winner = claimant(table.checki, table.rules, card, table.turn, drawn)
        if winner is not None:
            table.claim_from, table.turn = table.turn, winner
        return winner is not None

    def do_claim(self, table: Position) -> None:
        seat, source, hand = table.turn, table.claim_from, table.hand[table.turn]
        reason = "double" if table.drawn is None else draw_ending(source, seat)
        if table.drawn is None:
            table.move_at(-1, table.pile, hand, "claim_discard")
        elif source != seat:
            table.move(table.drawn, table.hand[source], hand, "claim_draw", shown=True)
        table.drawn = table.claim_from = None
        table.outcome = Outcome(reason, winner=seat, points=self.worth(reason, table.rules))
        points = Counted(table.outcome.points, "point")
        table.tell(reason, cards=sorted(hand + table.checki[seat]), points=points)

    @cites("K12")
    def worth(self, reason: str, rules: Any) -> int:
        """A "single" game scores 1, a "double" 2 and a "triple" 3."""
        return points_for(reason, rules)

    @cites("K13", "K15")
    def ending(self, table: Position) -> None:
        """Nobody wins if a draw is due from an empty stock, or after too long without a draw."""
        if table.claim_from is not None or (table.stock and table.quiet < STALEMATE_AFTER):
            return
        is_due_to_draw = len(table.hand[table.turn] + table.checki[table.turn]) == HAND_SIZE
        if is_due_to_draw and not table.stock:
            table.outcome = ENDINGS["stock_empty"]
        elif table.quiet >= STALEMATE_AFTER:
            table.outcome, table.drawn = ENDINGS["stalemate"], None
        if table.outcome:
            table.tell(table.outcome.reason, table.turn)

    @cites("K14")
    def dealer_after(self, table: Position) -> int:
        """The winner deals next. If nobody won, the same dealer deals again."""
        assert table.outcome
        return table.dealer if table.outcome.winner is None else table.outcome.winner
