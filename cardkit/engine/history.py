"""A game in progress: a first state, and the moves made since. Nothing in the past ever changes."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from ..text import Counted, Reader
from .errors import CardkitError
from .events import Event, Fact, events_in, seen_by
from .kit import Kit
from .memory import Memory
from .moves import Move
from .outcomes import Outcome
from .position import Position, State
from .views import View

MOST_MOVES = 50_000  # in a file or a code, and so in a game


class Step(NamedTuple):
    move: Move
    facts: list[Fact]  # secrets and all
    state: State  # after the move


class History:
    def __init__(self, kit: Kit, table: Position, names: tuple[str, ...], seed: int) -> None:
        self.kit, self._names, self._seed = kit, names, seed
        self.first, self.rules, self._dealing = table.frozen(), table.rules, table.facts
        self.steps: list[Step] = []
        self.legal: tuple[Move, ...] = ()
        self._memories: dict[int | None, tuple[Memory, list[int]]] = {}  # and its length by step
        self._set_the_table()

    def play(self, wanted: object) -> list[Event]:
        """Returns what happened, as the mover saw it. A refusal or a failure changes nothing."""
        table, mover = self.table, self.turn
        move = self.kit.legal_move(table, self.legal, wanted)
        self._make_room_for(1)
        try:
            self.kit.step(table, move)
            self.legal = self._legal_moves()
        except BaseException:  # somebody's rule has failed half way through
            self._set_the_table()
            raise
        self.steps.append(Step(move, table.facts, table.frozen(self.state)))
        table.facts = []
        return self.events(-1, mover)

    def undo(self) -> None:
        if not self.steps:
            raise CardkitError("There is no move to undo.")
        self.steps.pop()
        self._forget_the_future()

    def rewound(self, steps: int) -> Self:
        """A separate game that has got only so many moves into this one."""
        other: Self = object.__new__(type(self))
        vars(other).update(vars(self), steps=self.steps[:steps])
        other._forget_the_future()
        return other

    def _forget_the_future(self) -> None:
        """In copies, as a view or another game may share what was worked out."""
        steps = len(self.steps)
        self._memories = {
            seat: (memory.cut_to(lengths[: steps + 1][-1]), lengths[: steps + 1])
            for seat, (memory, lengths) in self._memories.items()
        }
        self._set_the_table()

    def _set_the_table(self) -> None:
        self.table = self.kit.thaw(self.state, self._seed)  # to read, and for `play` to change
        self.legal = self._legal_moves()

    def _legal_moves(self) -> tuple[Move, ...]:
        return () if self.table.turn is None else self.kit.legal_moves(self.table)

    def _make_room_for(self, moves: int) -> None:
        if (count := len(self.steps) + moves) > MOST_MOVES:
            raise CardkitError(
                "That is {count}: the limit is {limit:,}.",
                count=Counted(count, "move"),
                limit=MOST_MOVES,
            )

    # How it stands

    @property
    def state(self) -> State:
        return self.steps[-1].state if self.steps else self.first

    @property
    def turn(self) -> int | None:
        return self.state.turn

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    @property
    def dealer(self) -> int:
        return self.state.dealer

    @property
    def names(self) -> list[str]:
        return list(self._names)

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps]

    def mover(self, step: int) -> int:
        """Who made a past move."""
        return (self.steps[step - 1].state if step else self.first).turn or 0

    # What each seat knows. None is an onlooker, who holds no cards.

    def view(self, seat: int | None) -> View:
        legal = self.legal if seat == self.turn else ()
        return self.kit.view(self.table, seat, self.memory(seat), legal)

    def memory(self, seat: int | None) -> Memory:
        if seat not in self._memories:
            memory = Memory(seen_by(seat, self._dealing))
            self._memories[seat] = memory, [len(memory.seen)]
        memory, lengths = self._memories[seat]
        for step in self.steps[len(lengths) - 1 :]:
            memory.seen += seen_by(seat, step.facts)
            lengths.append(len(memory.seen))
        return memory

    def events(self, step: int, seat: int | None) -> list[Event]:
        """What one seat saw of a past move."""
        seen = seen_by(seat, self.steps[step].facts)
        return events_in(seen, self.kit.tellings, self.readers[seat])

    def all_events(self, step: int) -> list[Event]:
        """Of a past move, hidden cards and all: for a study of finished games, never a table."""
        return events_in(self.steps[step].facts, self.kit.tellings, self.readers[None])

    @cached_property
    def readers(self) -> Mapping[int | None, Reader]:
        return {seat: Reader(self._names, seat) for seat in (None, *range(len(self._names)))}

    # Copies

    def __copy__(self) -> Self:
        return self.rewound(len(self.steps))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "table"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._set_the_table()
