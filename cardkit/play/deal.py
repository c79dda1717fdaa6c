"""One deal of a game: its history, with its players' names and scores, its picture and its code."""

from functools import cached_property
from typing import Any, Self

from ..engine import (
    CardkitError,
    History,
    IllegalMove,
    Kit,
    Move,
    at,
    derive,
    fresh_seed,
    quote,
    with_rule,
)
from ..formats import codes, scenario
from ..formats.trails import BLOCK, CODE_PREFIX, CODE_VERSION, Trail
from ..text import ENGLISH, Message, shown_name, speaking, tr
from . import sketch
from .controls import Controls
from .scene import Scene, as_text
from .scoring import Scoring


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

    @property
    def scores(self) -> list[int]:
        before = self.setting.scores
        gains = Scoring.of(self.kit).scored(self.table) if self.outcome else [0] * len(before)
        return [score + gain for score, gain in zip(before, gains, strict=True)]

    def next_deal(self) -> Self:
        if self.outcome is None:
            raise CardkitError("This deal is not over yet, so nobody knows who deals next.")
        start = {
            "players": self.names,
            "seed": derive(self.setting.seed, "next deal"),
            "dealer": self.kit.rules.dealer_after(self.table),
            "rules": self.rules._asdict(),
            "variant": self.setting.variant,
            "scores": self.scores,
        }
        return type(self)(self.kit, start)

    def check_seat(self, seat: object) -> int:
        if not isinstance(seat, int) or isinstance(seat, bool) or seat not in self.readers:
            last = len(self.setting.names) - 1
            raise CardkitError(
                "There is no seat {typed}: the seats are 0 to {last}.", typed=quote(seat), last=last
            )
        return int(seat)

    # In words and pictures

    def scene(self, seat: int | None) -> Scene:
        return Controls.of(self.kit).scene(self.view(seat), self.readers[seat])

    def ending(self, seat: int | None) -> str:
        return (
            Scoring.of(self.kit).verdict(self.outcome, self.readers[seat]) if self.outcome else ""
        )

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
        now = scenario.write_scenario(self.kit, self.setting._replace(dealt=False), self.table)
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
