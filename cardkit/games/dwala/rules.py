"""The rules of Dwala. seeds/dwala/rules.toml has them in words, under the same numbers."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from cardkit.parts import (
    PACK,
    RANKS,
    SEEDS_FOLDER,
    Card,
    CardkitError,
    Cards,
    Game,
    IllegalMove,
    Move,
    Moves,
    Outcome,
    Position,
    Refusal,
    Rulebook,
    cites,
)

from . import powers, refusals
from .moves import (
    FORMS,
    HEIGHT,
    ONLY_PICKUP,
    PICKUP,
    READY,
    RED_JACKS,
    STALEMATE_AFTER,
    flips,
    plays,
    swaps,
)
from .parts import PARTS
from .powers import to_answer
from .telling import TELLINGS


class Dwala(Game):
    """A game of Dwala for 2 to 10 players, given as a count or names. House rules go by keyword."""

    players = range(2, 11)
    ranks = RANKS  # D4
    seat_places: ClassVar = {"hand": "owner", "up": "everyone", "down": "nobody"}
    places: ClassVar = {"stock": "nobody", "pile": "everyone"}
    notes: ClassVar = {
        "swapping": False,
        "quiet": 0,  # moves in a row without progress
        "direction": 1,  # or -1 while play goes anticlockwise
    }
    outcomes: ClassVar = {
        "dwala_king": Outcome("dwala_king", loser=0),
        "stalemate": Outcome("stalemate"),
    }
    folder, usual_rules = SEEDS_FOLDER / "dwala", powers.HouseRules()
    notation, sentences = FORMS, TELLINGS
    parts = PARTS

    @cites("D2")
    def pack(self, players: int) -> Iterable[Card]:
        """One pack for up to five players, and two for more."""
        return PACK if players <= 5 else PACK * 2

    @cites("D2")
    def deal(self, table: Position) -> None:
        """Three cards face down, three face up and three in hand."""
        table.deal(3, to="down")
        table.deal(3, to="up")
        table.deal(table.rules.hand_size, to="hand")
        table.swapping = True

    # What may be done

    def allowed(self, table: Position) -> Iterable[Move]:
        seat = table.turn
        if table.swapping:  # D3
            return Moves([*swaps(table.hand[seat], table.up[seat]), READY])
        if in_play := table.hand[seat] or table.up[seat]:  # D11: the hand comes first
            moves = plays(self, in_play, table.pile, table.rules)  # D7
        else:  # D12
            moves = flips(len(table.down[seat]))
        if not moves:  # D9
            return ONLY_PICKUP
        return Moves([*moves, PICKUP]) if table.rules.voluntary_pickup and table.pile else moves

    def why_not(self, table: Position, move: Move) -> Refusal | IllegalMove | None:
        return refusals.why_not(self, table, move)

    @cites("D6", "D14", "D18")
    def fits(self, card: Card, top: Card | None, rules: Any) -> bool:
        """Equal or beat the top card. Anything goes on a 2, or on an empty pile."""
        if top is None or top in rules.powers.reset:
            return True
        if card in rules.powers.invisible or (card.rank == "10" and rules.ten_on_anything):
            return True
        if top in rules.powers.lower:  # D20
            return HEIGHT[card] <= HEIGHT[top]
        return HEIGHT[card] >= HEIGHT[top]

    # What each move does

    @cites("D3")
    def do_swap(self, table: Position, given: Card, taken: Card) -> None:
        hand, up = table.hand[table.turn], table.up[table.turn]
        table.move(given, hand, up, None)
        table.move(taken, up, hand, None)
        table.tell("swap", cards=(given, taken), given=given, taken=taken)

    @cites("D3")
    def do_ready(self, table: Position) -> None:
        """Once the dealer is ready, the player on the dealer's left starts (D5)."""
        table.tell("ready")
        order = [seat for seat in table.clockwise(table.dealer) if self.is_in(table, seat)]
        if table.turn == order[-1]:
            table.swapping = False
            table.tell("start", order[0])
        self.next_turn(table)

    def do_play(self, table: Position, *cards: Card) -> None:
        hand = table.hand[table.turn]
        if held := len(hand):
            table.move(cards, hand, table.pile, "play")
            table.quiet += 1
        else:  # D11
            table.move(cards, table.up[table.turn], table.pile, "play_up")
            table.quiet = 0
        self._after_playing(table, cards, held)

    @cites("D12")
    def do_flip(self, table: Position, number: int) -> None:
        down = table.down[table.turn]
        card = down[number - 1]
        it_fits = self.fits(card, to_answer(table.pile, table.rules), table.rules)
        table.move_at(number - 1, down, table.pile, "flip" if it_fits else "miss")
        if it_fits:
            self._after_playing(table, (card,), held=0)
        else:
            self.do_pickup(table)
        table.quiet = 0

    @cites("D9")
    def do_pickup(self, table: Position) -> None:
        table.move(table.pile, table.pile, table.hand[table.turn], "pickup")
        table.quiet += 1
        self.next_turn(table)

    def _after_playing(self, table: Position, cards: Cards, held: int) -> None:
        """Burn, refill, see who has finished, and pass hands, in that order."""
        seat, rules = table.turn, table.rules
        if burnt := self.burns(cards, table.pile, rules):
            table.move(table.pile, table.pile, table.out, _kind_of_burn(table.pile, rules))
            table.quiet = 0
        hand = table.hand[seat]
        if table.stock and (owed := self.cards_owed(held, len(hand), rules)):
            table.draw(hand, owed, "draw")
            table.quiet = 0
        if not (hand or self.is_in(table, seat)):
            table.tell("finish")
        if self.passes_hands(cards, rules):
            self._pass_hands(table, cards)
        if burnt:
            if not (rules.play_again_after_burn and self.is_in(table, seat)):
                self.next_turn(table)
        elif cards[0] in rules.powers.skip:
            self._skip(table)
        elif cards[0] in rules.powers.reverse:
            self._reverse(table)
        else:
            self.next_turn(table)

    @cites("D15", "D16")
    def burns(self, cards: Cards, pile: Sequence[Card], rules: Any) -> bool:
        """A 10 burns the pile, and so do four of a kind. `pile` has these cards on it."""
        if cards[0] in rules.powers.burn or len(cards) >= 4:
            return True
        return _four(pile) if rules.four_across_turns else False

    @cites("D8", "D10")
    def cards_owed(self, held: int, left: int, rules: Any) -> int:
        """Draw back up to three, having played a hand of `held` cards down to `left`."""
        if left < rules.hand_size:
            return int(rules.hand_size - left)
        return 1 if rules.replace_up_to_six and 4 <= held <= 6 else 0

    @cites("D17")
    def passes_hands(self, cards: Cards, rules: Any) -> bool:
        """A red Jack sends every hand to the right."""
        return not RED_JACKS.isdisjoint(cards) and rules.red_jack_passes is True

    def _pass_hands(self, table: Position, cards: Cards) -> None:
        seats = self._still_in(table)
        if len(seats) > 1:
            table.tell("jack", by_a_jack=not RED_JACKS.isdisjoint(cards))
            table.pass_round([table.hand[seat] for seat in seats], "pass")
            for seat in seats:
                if not self.is_in(table, seat):
                    table.tell("finish", seat)

    # Who plays next, and the end

    @cites("D13")
    def is_in(self, table: Position, seat: int) -> bool:
        """You are in the game while you have any card."""
        return bool(table.hand[seat] or table.down[seat] or table.up[seat])

    def _still_in(self, table: Position) -> list[int]:
        seats = []
        for seat in range(table.players):
            if self.is_in(table, seat):
                seats.append(seat)
        return seats

    @cites("D5")
    def next_turn(self, table: Position) -> None:
        """Clockwise, passing over those who have finished."""
        first = table.turn
        table.turn = seat = (first + table.direction) % table.players
        while not self.is_in(table, seat) and seat != first:
            table.turn = seat = (seat + table.direction) % table.players

    @cites("D22")
    def _skip(self, table: Position) -> None:
        self.next_turn(table)
        if len(self._still_in(table)) > 1:
            table.tell("skip", table.turn)
            self.next_turn(table)

    @cites("D23")
    def _reverse(self, table: Position) -> None:
        table.direction = -table.direction
        table.tell("reverse")
        self.next_turn(table)

    @cites("D1")
    def ending(self, table: Position) -> None:
        """The last player with cards is the Dwala King."""
        if not (all(table.hand) or all(table.down)):  # or else nobody can have finished
            still_in = self._still_in(table)
            if len(still_in) == 1:
                table.outcome = Outcome("dwala_king", loser=still_in[0])
                table.tell("king", still_in[0])
                return
        if table.quiet >= STALEMATE_AFTER:  # D19
            table.outcome = Outcome("stalemate")
            table.tell("stalemate")

    @cites("D1")
    def dealer_after(self, table: Position) -> int:
        """The Dwala King deals the next game."""
        assert table.outcome
        return table.dealer if table.outcome.loser is None else table.outcome.loser

    # Under house rules

    def pack_under(self, players: int, rules: Any) -> Iterable[Card]:
        pack, needed = tuple(self.pack(players)), players * (6 + rules.hand_size)
        if needed > len(pack) and rules.hand_size > self.usual_rules.hand_size:
            raise CardkitError(
                "A hand size of {size} is too big for {players} players: the deal takes {needed} "
                "cards, and there are {pack} (D2).",
                size=rules.hand_size,
                players=players,
                needed=needed,
                pack=len(pack),
            )
        return pack

    def book_under(self, book: Rulebook, rules: Any) -> Rulebook:
        book = super().book_under(book, rules)
        return book if rules.powers == powers.USUAL_POWERS else powers.rewritten(book, rules)


def _kind_of_burn(pile: Sequence[Card], rules: Any) -> str:
    if pile[-1] in rules.powers.burn:
        return "burn_ten" if pile[-1].rank == "10" else "burn_power"
    return "burn_four" if _four(pile) else "burn"  # only a subclass has another way


def _four(pile: Sequence[Card]) -> bool:
    return [card.rank for card in pile[-4:]] == [pile[-1].rank] * 4
