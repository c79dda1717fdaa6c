"""What Kowah does in a way of its own, beyond its rules."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, partial
from random import Random
from typing import Any, ClassVar

from ...engine.bots import random_bot
from ...engine.cards import Cards
from ...engine.errors import IllegalMove
from ...engine.interface import Aim, Bot, Chance, HandCount
from ...engine.language import N_
from ...engine.moves import Move
from ...engine.position import Outcome, Position
from ...engine.reading import Fields
from ...engine.views import Memory, Shape
from ...engine.wording import Reader, tr
from ..folk import FolkKit
from . import odds, positions, questions, redeal, refusals, telling
from .bots.simple import basic, easy
from .bots.strong import strong
from .controls import KowahControls
from .hands import COPIES, HouseRules
from .judge import Points, PointsAsTheyFall
from .moves import ENDINGS, FORMS, WINS
from .nearness import outline, useful
from .tutor import KowahTutor
from .view import KowahView, blank


class KowahKit(FolkKit):
    own_name, own_rules, own_forms, own_endings = "kowah", HouseRules, FORMS, ENDINGS
    own_tellings, own_controls, view_class = telling.TELLINGS, KowahControls, KowahView
    own_keys: ClassVar = {"quiet": "quiet", "claim_from": "claim_from", "drawn": ""}
    own_tutor = KowahTutor
    event_names = telling.EVENT_NAMES
    questions: ClassVar = questions
    hand_counts: ClassVar = {
        "useful": HandCount(
            N_("cards towards a checki"), lambda hand, rules: useful(outline(hand, rules))
        )
    }

    def shape_under(self, players: int, rules: Any) -> Shape:
        if (key := (players, rules.copies)) not in self._shapes_by_copies:
            shape = self.shape(players)
            pack = tuple(dict.fromkeys(shape.pack)) * rules.copies  # K2
            self._shapes_by_copies[key] = shape if key[1] == COPIES else replace(shape, pack=pack)
        return self._shapes_by_copies[key]

    @cached_property
    def _shapes_by_copies(self) -> dict[tuple[int, int], Shape]:
        return {}

    def own_refusal(self, table: Position, move: Move) -> IllegalMove | None:
        return refusals.refusal(self.book_under(table.rules), table, move)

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
        return Aim(N_("the points you can expect from this deal"), judge, "points")

    def aim_under(self, rules: Any) -> Aim:
        return self.aim._replace(most=max(1, *(self.rules.worth(each, rules) for each in WINS)))

    def odds(self, view: KowahView) -> list[Chance]:
        return odds.odds(view) + super().odds(view)

    def deal_odds(self, players: int, rules: Any) -> Chance:
        return odds.deal_odds(tuple(sorted(self.pack(players, rules))), rules)

    def is_lucky(self, view: KowahView) -> bool:
        return odds.is_lucky(view)

    @property
    def score_name(self) -> str:
        return tr("Points")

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
            table.outcome = outcome._replace(points=self.rules.worth(outcome.reason, table.rules))
        positions.arrange(table, extras, reader, secret)

    def extras(self, table: Position) -> dict[str, Any]:
        claim = {} if table.claim_from is None else {"claim_from": table.claim_from}
        return super().extras(table) | claim

    def drops(self, keys: Mapping[str, Any]) -> dict[str, str]:
        claim = {"claim_from": tr("Cancel the claim")} if "claim_from" in keys else {}
        return super().drops(keys) | claim

    def held(self, table: Position) -> list[Mapping[str, Cards]]:
        return [
            {**seat, "hand": positions.ninth_card_last(table, seat["hand"], seat["checki"])}
            for seat in super().held(table)
        ]
