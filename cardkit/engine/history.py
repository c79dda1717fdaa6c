"""A game in progress: a first state, and the moves made since. `Game` is its public face."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from . import codes, scenario, sketch
from .chance import derive, fresh_seed
from .errors import CardkitError, IllegalMove, quote, with_rule
from .events import Event, Fact, events_in, witness
from .kit import Kit
from .language import ENGLISH, speaking
from .moves import Move
from .places import bit_of
from .position import Outcome, State
from .reading import at
from .scene import Scene, as_text
from .views import Memory, View
from .wording import Counted, Message, Reader, shown_name, tr

CODE_PREFIX, CODE_VERSION = "ck", 1


class Step(NamedTuple):
    move: Move
    facts: list[Fact]
    state: State  # after the move


class History:
    def __init__(self, kit: Kit, start: object) -> None:
        """`start` has the keys of a scenario file."""
        self.kit = kit
        self.setting, table, moves = scenario.read_scenario(kit, start)
        self.first, self.rules = table.frozen(), table.rules
        self._dealing = table.facts
        self.steps: list[Step] = []
        self._memories: dict[int | None, tuple[Memory, list[int]]] = {}  # and its length by step
        self._tokens: list[str] = []  # of the steps that a share code has spelt so far
        self._settle()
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

    def _make_room_for(self, moves: int) -> None:
        """No game grows longer than a file or a code may be."""
        if (count := len(self.steps) + moves) > scenario.MOST_MOVES:
            raise CardkitError(
                "That is {count}: the limit is {limit:,}.",
                count=Counted(count, "move"),
                limit=scenario.MOST_MOVES,
            )

    def replay(self, moves: list[Any]) -> None:
        self._make_room_for(len(moves))
        for number, move in enumerate(moves, start=1):
            try:
                self.play(move)
            except IllegalMove as refusal:
                with at(Message("Move {number}, {move}", number=number, move=quote(move))):
                    raise CardkitError(with_rule(refusal)) from None

    def _settle(self) -> None:
        self.table = self.kit.thaw(self.state, self.setting.seed)  # to read, and for `play` to move
        self.legal = self._legal_moves()

    def _legal_moves(self) -> tuple[Move, ...]:
        return () if self.table.turn is None else self.kit.legal_moves(self.table)

    @property
    def state(self) -> State:
        return self.steps[-1].state if self.steps else self.first

    @property
    def turn(self) -> int | None:
        return self.state.turn

    @property
    def outcome(self) -> Outcome | None:
        return self.table.outcome

    @property
    def names(self) -> list[str]:
        return list(self.setting.names)

    @property
    def dealer(self) -> int:
        return self.table.dealer

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps]

    @property
    def scores(self) -> list[int]:
        before = self.setting.scores
        gains = self.kit.scored(self.table) if self.outcome else [0] * len(before)
        return [score + gain for score, gain in zip(before, gains, strict=True)]

    def play(self, wanted: object) -> list[Event]:
        kit, table, mover = self.kit, self.table, self.turn
        move = kit.legal_move(table, self.legal, wanted)
        self._make_room_for(1)
        try:
            kit.apply(table, move)
            self.legal = self._legal_moves()
        except BaseException:  # somebody's rule has failed half way through
            self._settle()
            raise
        self.steps.append(Step(move, table.facts, table.frozen(self.state)))
        table.facts = []
        return self.events(-1, mover)

    def undo(self) -> None:
        if not self.steps:
            raise CardkitError("There is no move to undo.")
        self.steps.pop()
        self._forget_the_future()
        self._settle()

    def _forget_the_future(self) -> None:
        """In copies, as a view or another game may share what was worked out."""
        steps = len(self.steps)
        self._tokens = self._tokens[:steps]
        self._memories = {
            seat: (memory.cut_to(lengths[: steps + 1][-1]), lengths[: steps + 1])
            for seat, (memory, lengths) in self._memories.items()
        }

    def rewound(self, steps: int) -> Self:
        """A separate game that has got only so many moves into this one."""
        other: Self = object.__new__(type(self))
        vars(other).update(vars(self), steps=self.steps[:steps])
        other._forget_the_future()
        other._settle()
        return other

    def __copy__(self) -> Self:
        return self.rewound(len(self.steps))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "table"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._settle()

    def next_deal(self) -> Self:
        if self.outcome is None:
            raise CardkitError("This deal is not over yet, so nobody knows who deals next.")
        start = {
            "players": self.names,
            "seed": derive(self.setting.seed, "next deal"),
            "dealer": self.kit.next_dealer(self.table),
            "rules": self.rules._asdict(),
            "variant": self.setting.variant,
            "scores": self.scores,
        }
        return type(self)(self.kit, start)

    # What each seat knows. None is an onlooker, who holds no cards.

    def check_seat(self, seat: object) -> int:
        if not isinstance(seat, int) or isinstance(seat, bool) or seat not in self.readers:
            last = len(self.setting.names) - 1
            raise CardkitError(
                "There is no seat {typed}: the seats are 0 to {last}.", typed=quote(seat), last=last
            )
        return int(seat)

    def view(self, seat: int | None) -> View:
        legal = self.legal if seat == self.turn else ()
        return self.kit.view(self.table, seat, self.memory(seat), legal)

    def memory(self, seat: int | None) -> Memory:
        if seat not in self._memories:
            memory = self.kit.blank_memory(self.table.players)
            witness(self._dealing, [(bit_of(seat), memory.seen)])
            self._memories[seat] = memory, [len(memory.seen)]
        memory, lengths = self._memories[seat]
        for step in self.steps[len(lengths) - 1 :]:
            witness(step.facts, [(bit_of(seat), memory.seen)])
            lengths.append(len(memory.seen))
        return memory

    def events(self, step: int, seat: int | None) -> list[Event]:
        """What one seat saw of a past move."""
        seen: list[Fact] = []
        witness(self.steps[step].facts, [(bit_of(seat), seen)])
        return events_in(seen, self.kit.tellings, self.readers[seat])

    def all_events(self, step: int) -> list[Event]:
        """Of a past move, hidden cards and all."""
        return events_in(self.steps[step].facts, self.kit.tellings, self.readers[None])

    def mover(self, step: int) -> int:
        """Who made a past move."""
        return (self.steps[step - 1].state if step else self.first).turn or 0

    @cached_property
    def readers(self) -> Mapping[int | None, Reader]:
        names = self.setting.names
        return {seat: Reader(names, seat) for seat in (None, *range(len(names)))}

    def scene(self, seat: int | None) -> Scene:
        return self.kit.controls.scene(self.view(seat), self.readers[seat])

    def ending(self, seat: int | None) -> str:
        return self.kit.ending(self.outcome, self.readers[seat]) if self.outcome else ""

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
        return {"version": scenario.PLAIN_VERSION, **now}

    def scenario(self) -> dict[str, Any]:
        """The first state and the moves since, as the keys of a scenario file."""
        return self._start() | ({"moves": list(map(str, self.moves))} if self.steps else {})

    def code(self) -> str:
        self._tokens += [self.kit.token(step.move) for step in self.steps[len(self._tokens) :]]
        return codes.seal(CODE_PREFIX, CODE_VERSION, self._squeezed, self.kit.spell(self._tokens))

    def _start(self) -> dict[str, Any]:
        return scenario.write_scenario(self.kit, self.setting, self.kit.thaw(self.first))

    @cached_property
    def _squeezed(self) -> str:
        return codes.squeeze(self._start())
