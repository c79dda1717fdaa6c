"""One deal of a game: its history, with its players' names and scores, its picture and its code."""

from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import Any, Self

from ..engine import (
    LOOK,
    CardkitError,
    History,
    IllegalMove,
    Kit,
    Move,
    at,
    derive,
    fresh_seed,
    with_rule,
)
from ..formats import codes, scenario
from ..formats.trails import BLOCK, CODE_PREFIX, CODE_VERSION, Trail
from ..text import ENGLISH, Message, quote, shown_name, speaking, tr
from . import sketch
from .controls import Controls
from .scene import Scene, as_text
from .scoring import Scoring

_OF_ONE_DEAL = "hidden", "sealed", "scores", "score_sheet"


class Deal(History):
    """What the rest of cardkit works with. `Game` is its public face."""

    def __init__(self, kit: Kit, start: object) -> None:
        """`start` has the keys of a scenario file."""
        self.setting, table, moves = scenario.read_scenario(kit, start)
        super().__init__(kit, table, self.setting.names, self.setting.seed)
        self._trail = Trail()
        self.replay(moves)

    @classmethod
    def dealt(
        cls, kit: Kit, players: object, rules: Any, seed: int | None = None, variant: str = ""
    ) -> Self:
        start = {"players": players, "seed": fresh_seed() if seed is None else seed}
        return cls(kit, start | {"rules": rules._asdict(), "variant": variant})

    def altered(self, **keys: object) -> Self:
        """This game again, with some of its scenario's keys changed."""
        return type(self)(self.kit, self.scenario() | keys)

    def replay(self, moves: list[Any]) -> None:
        self._make_room_for(len(moves))
        for number, move in enumerate(moves, start=1):
            try:
                self.play(move)
            except IllegalMove as refusal:
                with at(Message("Move {number}, {move}", number=number, move=quote(move))):
                    raise CardkitError(with_rule(refusal)) from None

    # Choosing at once

    @property
    def choosing(self) -> list[int]:
        """While all choose at once, those who have yet to, in turn."""
        sealed, turn = self.state.sealed, self.turn
        if turn is None or not (sealed or self.kit.are_at_once(self.legal)):
            return []
        return [int(n) for n in (turn, *self.table.others) if not (sealed and sealed[n])]

    def with_turn(self, seat: int) -> Self:
        """A separate game in which this seat, one of those `choosing`, need not wait."""
        other = self.rewound(len(self.steps))
        state = self.state._replace(turn=seat)
        if other.steps:
            other.steps[-1] = other.steps[-1]._replace(state=state)
        else:
            other.first = state
        return copy(other)  # which sets its table

    # The match

    @property
    def sheet(self) -> list[list[int]]:
        """What each deal scored, this one too once it is over."""
        this = [Scoring.of(self.kit).scored(self.table)] if self.outcome else []
        return [*map(list, self.setting.sheet), *map(list, this)]

    @property
    def scores(self) -> list[int]:
        before = self.setting.scores
        gains = Scoring.of(self.kit).scored(self.table) if self.outcome else [0] * len(before)
        return [score + gain for score, gain in zip(before, gains, strict=True)]

    @property
    def match_winners(self) -> tuple[int, ...]:
        """Nobody until the match is over. While sides are level at the top, it goes on."""
        contest, scores = self.kit.contest, self.scores
        is_due = 0 < contest.match_to <= max(scores) or 0 < contest.match_deals <= len(self.sheet)
        leaders = tuple(contest.leaders(scores))
        is_clear = len(leaders) == len(contest.side_of(0, len(scores)))
        return leaders if self.outcome and is_due and is_clear else ()

    @property
    def match_so_far(self) -> dict[str, Any]:
        """The keys that the next deal takes over. After a match, another begins."""
        if self.outcome is None:
            raise CardkitError("This deal is not over yet, so nobody knows who deals next.")
        kept = {"scores": self.scores, "score_sheet": self.sheet[-scenario.MOST_DEALS :]}
        dealer = int(self.kit.rules.dealer_after(self.table))
        return {"dealer": dealer} | ({} if self.match_winners else kept)

    def next_deal(self) -> Self:
        carried = self.match_so_far | {"seed": derive(self.setting.seed, "next deal")}
        if not self.setting.pattern:
            same = {"players": self.names, "variant": self.setting.variant}
            return type(self)(self.kit, same | {"rules": self.rules._asdict()} | carried)
        start = {**self._start(), **dict.fromkeys(_OF_ONE_DEAL), **carried}
        if self.first.turn == (self.first.dealer + 1) % len(self.names):
            with suppress(CardkitError):  # its cards may be playable only if that seat starts
                return type(self)(self.kit, start | {"turn": None})
        return type(self)(self.kit, start | {"dealer": self.first.dealer})

    def check_seat(self, seat: object) -> int:
        if not isinstance(seat, int) or isinstance(seat, bool) or seat not in self.readers:
            last = len(self.setting.names) - 1
            raise CardkitError(
                "There is no seat {typed}: the seats are 0 to {last}.", typed=quote(seat), last=last
            )
        return int(seat)

    @property
    def needs_a_look(self) -> bool:
        """A trick just taken, or a card just turned down, is in sight only until the next move."""
        facts = self.steps[-1].facts if self.steps else ()
        return any(
            "taker" in fact.fields or (fact.fields == LOOK and not fact.kind) for fact in facts
        )

    # In words and pictures

    def scene(self, seat: int | None) -> Scene:
        return Controls.of(self.kit).scene(self.view(seat), self.readers[seat])

    def ending(self, seat: int | None) -> str:
        scoring, reader = Scoring.of(self.kit), self.readers[seat]
        if winners := self.match_winners:
            return scoring.match_verdict(winners, reader)
        return scoring.verdict(self.outcome, reader) if self.outcome else ""

    @property
    def title(self) -> str:
        parts = self.kit.book.title, self.setting.variant, self.setting.title
        return ": ".join(filter(None, parts))

    @speaking(ENGLISH)
    def text(self, seat: int | None) -> str:
        """In notation, which is the same in every language."""
        lines = [self.title, as_text(self.scene(seat), self.names, self.dealer), self.ending(seat)]
        return "\n".join(filter(None, lines))

    def picture(self, seat: int | None) -> str:
        rows = sketch.of_scene(self.scene(seat), self.names, self.dealer)
        return sketch.figure([*rows, sketch.Row(self.ending(seat), [])], self.text(seat))

    def explain(self, wanted: object) -> list[str]:
        """Try a move. Says who did, and what an onlooker saw happen or why it was refused."""
        tried = (
            str(wanted) if self.turn is None else f"{shown_name(self.names[self.turn])}: {wanted}"
        )
        try:
            self.play(wanted)
            lines = list(map(str, self.events(-1, None)))
        except IllegalMove as refusal:
            said = tr("Refused. {reason}", reason=with_rule(refusal))
            lines = said.replace(": ", ":\n", 1).split("\n")  # a notebook would break it mid-word
        return [tried, *(f"  {line}" for line in lines)]

    # As data

    def position(self) -> dict[str, Any]:
        setting = self.setting._replace(dealt=False, pattern=None)
        now = scenario.write_scenario(self.kit, setting, self.table)
        return {"version": scenario.VERSION, **now}

    def scenario(self) -> dict[str, Any]:
        """The first state and the moves since, as the keys of a scenario file."""
        return self._start() | ({"moves": list(map(str, self.moves))} if self.steps else {})

    def code(self) -> str:
        while len(moves := self._moves_after(self._trail)) == BLOCK:
            self._trail = self._trail.plus(self.kit, moves)
        spelt = self._trail.plus(self.kit, moves, is_last=True).spelt
        return codes.seal(CODE_PREFIX, CODE_VERSION, self._squeezed, spelt)

    def _moves_after(self, trail: Trail) -> list[Move]:
        return [step.move for step in self.steps[trail.moves : trail.moves + BLOCK]]

    def _forget_the_future(self) -> None:
        super()._forget_the_future()
        if self._trail.moves > len(self.steps):
            self._trail = Trail()

    def _start(self) -> dict[str, Any]:
        return scenario.write_scenario(self.kit, self.setting, self.kit.thaw(self.first))

    @cached_property
    def _squeezed(self) -> str:
        return codes.squeeze(self._start())
