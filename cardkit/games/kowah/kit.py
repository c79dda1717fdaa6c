"""What Kowah does in a way of its own, beyond its rules."""

from collections.abc import Mapping
from functools import cached_property, partial
from random import Random
from typing import Any, ClassVar

from ...engine.bots import random_bot
from ...engine.cards import Cards
from ...engine.errors import IllegalMove
from ...engine.interface import Aim, Bot, Chance
from ...engine.moves import Move
from ...engine.position import Outcome, Position
from ...engine.reading import Fields
from ...engine.views import Memory
from ...engine.wording import Reader
from ..folk import FolkKit
from . import odds, positions, redeal, refusals, telling
from .bots.simple import basic, easy
from .bots.strong import strong
from .controls import KowahControls
from .hands import HouseRules
from .judge import Points, PointsAsTheyFall
from .moves import ENDINGS, FORMS
from .view import KowahView, blank


class KowahKit(FolkKit):
    own_name, own_rules, own_forms, own_endings = "kowah", HouseRules, FORMS, ENDINGS
    own_tellings, own_controls, view_class = telling.TELLINGS, KowahControls, KowahView
    own_keys: ClassVar = {"quiet": "quiet", "claim_from": "claim_from", "drawn": ""}

    def own_refusal(self, table: Position, move: Move) -> IllegalMove | None:
        return refusals.refusal(self.book.under(table.rules), table, move)

    def own_bots(self) -> dict[str, Bot]:
        return {"random": random_bot, "easy": easy, "basic": basic, "strong": strong}

    def blank_memory(self, players: int) -> Memory:
        return Memory(blank(players))

    def redeal(self, view: KowahView, rng: Random) -> Position:
        return redeal.redeal(self.table_like(view), view, rng)

    def placed(self, view: KowahView) -> list[dict[str, Cards]]:
        return redeal.placed(view)

    @cached_property
    def aim(self) -> Aim:
        judge = partial(PointsAsTheyFall if self.changed else Points, self.apply)
        most = max(self.rules.worth(reason) for reason in ("single", "double", "triple"))
        return Aim("the points you can expect from this deal", judge, "points", most)

    def odds(self, view: KowahView) -> list[Chance]:
        return odds.odds(view) + super().odds(view)

    def deal_odds(self, players: int, rules: Any) -> Chance:
        return odds.deal_odds(tuple(sorted(self.pack(players))), rules)

    def is_lucky(self, view: KowahView) -> bool:
        return odds.is_lucky(view)

    @property
    def score_name(self) -> str:
        return "Points"

    def scored(self, table: Position) -> list[int]:
        assert table.outcome
        return [table.outcome.points * (seat == table.outcome.winner) for seat in table.seats]

    def next_dealer(self, table: Position) -> int:
        """K14."""
        assert table.outcome
        return table.dealer if table.outcome.winner is None else table.outcome.winner

    def ending(self, outcome: Outcome, reader: Reader) -> str:
        if outcome.reason in ENDINGS:
            return telling.ending(outcome, reader)
        return super().ending(outcome, reader)

    def arrange(self, table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
        super().arrange(table, extras, reader, secret)
        if (outcome := table.outcome) and outcome.points and outcome.reason in ENDINGS:
            table.outcome = outcome._replace(points=self.rules.worth(outcome.reason))
        positions.arrange(table, extras, reader, secret)

    def extras(self, table: Position) -> dict[str, Any]:
        claim = {} if table.claim_from is None else {"claim_from": table.claim_from}
        return super().extras(table) | claim

    def drops(self, keys: Mapping[str, Any]) -> dict[str, str]:
        claim = {"claim_from": "Cancel the claim"} if "claim_from" in keys else {}
        return super().drops(keys) | claim

    def held(self, table: Position) -> list[Mapping[str, Cards]]:
        return [
            {**seat, "hand": positions.ninth_card_last(table, seat["hand"], seat["checki"])}
            for seat in super().held(table)
        ]
