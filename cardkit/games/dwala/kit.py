"""What Dwala does in a way of its own, beyond its rules."""

from collections.abc import Hashable, Mapping
from functools import cached_property, partial
from typing import Any, ClassVar

from ...engine.bots import bound, random_bot
from ...engine.errors import CardkitError, IllegalMove
from ...engine.events import Telling
from ...engine.interface import Aim, Bot, Chance, HandCount, OnTop
from ...engine.language import N_
from ...engine.moves import Move
from ...engine.position import Outcome, Position
from ...engine.reading import Fields
from ...engine.rulebook import Rulebook
from ...engine.views import View
from ...engine.wording import Reader, Seat, Sentence, tr
from ..folk import STALEMATE, FolkKit
from . import odds, powers, questions, refusals, telling
from .bots.simple import basic, easy
from .bots.strong import strong
from .controls import DwalaControls
from .moves import DIRECTIONS, FORMS, READY, RED_JACKS
from .tutor import DwalaTutor

_EMPTY_HAND = Sentence(
    "{who}’s hand cannot be empty while there are cards in the stock (D8).",
    "Your hand cannot be empty while there are cards in the stock (D8).",
)
_OUT_OF_TURN = Sentence(
    "{who} has no cards, and so cannot have the turn (D13).",
    "You have no cards, and so cannot have the turn (D13).",
)


class DwalaKit(FolkKit):
    own_name, own_rules, own_forms = "dwala", powers.HouseRules, FORMS
    own_tellings, own_controls = telling.TELLINGS, DwalaControls
    own_endings: ClassVar = {"dwala_king": Outcome("dwala_king", loser=0), "stalemate": STALEMATE}
    zone_names: ClassVar = {"up": N_("face-up cards"), "down": N_("face-down cards")}
    own_keys: ClassVar = {"quiet": "quiet", "swapping": "phase", "direction": "direction"}
    own_tutor = DwalaTutor
    event_names = telling.EVENT_NAMES
    questions: ClassVar = questions
    hand_counts: ClassVar = {
        "2 10": HandCount(
            N_("2s and 10s"), lambda hand, _: sum(c.rank in ("2", "10") for c in hand)
        ),
        "powers": HandCount(
            N_("cards with a power"), lambda hand, rules: sum(map(rules.powers.has_one, hand))
        ),
        "red_jacks": HandCount(N_("red Jacks"), lambda hand, _: sum(c in RED_JACKS for c in hand)),
    }

    def check_rules(self, players: int, rules: Any) -> None:
        needed, pack = players * (6 + rules.hand_size), len(self.pack(players, rules))
        if needed > pack and rules.hand_size > self.house_rules.hand_size:
            raise CardkitError(
                "A hand size of {size} is too big for {players} players: the deal takes {needed} "
                "cards, and there are {pack} (D2).",
                size=rules.hand_size,
                players=players,
                needed=needed,
                pack=pack,
            )

    def book_under(self, rules: Any) -> Rulebook:
        book = super().book_under(rules)
        return book if rules.powers == powers.USUAL_POWERS else powers.rewritten(book, rules)

    def changes(self, rules: Any) -> list[str]:
        return powers.changes(self.book, rules) + super().changes(rules)

    def usual_tellings(self) -> dict[str, Telling]:
        return super().usual_tellings() | (telling.LOOSE_TELLINGS if self.changed else {})

    def own_refusal(self, table: Position, move: Move) -> IllegalMove | None:
        return refusals.refusal(self, table, move)

    def own_bots(self) -> dict[str, Bot]:
        return {
            "random": random_bot,
            "easy": easy,
            "basic": basic,
            "strong": bound(strong, self, "strong"),
        }

    @cached_property
    def aim(self) -> Aim:
        if "ending" in self.changed:
            return super().aim._replace(made_final_by={"swap": READY})
        escape = partial(OnTop, self.apply, tie=1)
        meaning = N_("your chance of not being the Dwala King")
        aim = Aim(meaning, escape, made_final_by={"swap": READY})
        return aim if self.changed else aim._replace(gist=self._gist)

    def _gist(self, view: View, move: Move) -> Hashable:
        """Suits matter only to a red Jack, and one face-down card is as good as another."""
        kinds = [(card.rank, self.rules.passes_hands((card,), view.rules)) for card in move.cards]
        if move.kind != "swap":
            return move.kind, *sorted(kinds)
        return (READY.kind,) if kinds[0] == kinds[1] else (move.kind, *kinds)

    def odds(self, view: View) -> list[Chance]:
        return odds.odds(self.rules, view) + super().odds(view)

    def deal_odds(self, players: int, rules: Any) -> Chance:
        return odds.deal_odds(self.pack(players, rules), rules)

    def is_lucky(self, view: View) -> bool:
        return odds.is_lucky(view)

    @property
    def score_name(self) -> str:
        return super().score_name if "ending" in self.changed else tr("Crowns")

    def next_dealer(self, table: Position) -> int:
        """D1."""
        assert table.outcome
        return table.dealer if table.outcome.loser is None else table.outcome.loser

    def ending(self, outcome: Outcome, reader: Reader) -> str:
        if outcome.reason in self.own_endings:
            return telling.ending(outcome, reader)
        return super().ending(outcome, reader)

    def arrange(self, table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
        super().arrange(table, extras, reader, secret)
        still_in = [seat for seat in range(table.players) if self.rules.is_in(table, seat)]
        for seat, hand in enumerate(table.hand):
            if table.stock and not hand and "cards_owed" not in self.changed:
                raise CardkitError(_EMPTY_HAND, who=Seat(seat), names=reader.names)
        if table.outcome is None and table.turn not in still_in:
            raise CardkitError(_OUT_OF_TURN, who=Seat(table.turn), names=reader.names)
        if (
            table.outcome
            and table.outcome.reason == "dwala_king"
            and still_in != [table.outcome.loser]
        ):
            raise CardkitError("outcome: The Dwala King is the only seat left with cards (D1).")
        if len(still_in) == 1 and not self.changed:
            table.outcome = None  # the cards say how it ended
        table.swapping = extras.choice("phase", ("swap", "play"), default="play") == "swap"
        table.direction = DIRECTIONS[extras.choice("direction", DIRECTIONS, default="clockwise")]
        if table.swapping and table.direction != 1:
            raise CardkitError("Play cannot go anticlockwise during the swap (D5).")

    def extras(self, table: Position) -> dict[str, Any]:
        turned = {} if table.direction == 1 else {"direction": "anticlockwise"}
        return super().extras(table) | {"phase": "swap" if table.swapping else "play"} | turned

    def drops(self, keys: Mapping[str, Any]) -> dict[str, str]:
        unusual = {
            ("phase", "swap"): tr("Skip the swap"),
            ("direction", "anticlockwise"): tr("Play clockwise"),
        }
        return super().drops(keys) | {
            key: label
            for (key, value), label in unusual.items()
            if str(keys.get(key)).strip().lower() == value
        }
