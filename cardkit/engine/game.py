"""A game in progress: a first state, and the moves made since."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

from . import codes, scenario
from .chance import derive, fresh_seed
from .errors import CardkitError, IllegalMove, quote
from .events import Event, Fact, Voice, witness
from .moves import Move, read_move
from .protocol import Kit, Memory, Outcome, State, View
from .quick import quick
from .reading import at
from .scene import as_text

CODE_PREFIX, CODE_VERSION = "ck", 1


def legal_move(kit: Kit, state: State, legal: tuple[Move, ...], wanted: object) -> Move:
    """The legal move that `wanted` is or spells. Otherwise raises the reason why not."""
    if isinstance(wanted, Move) and wanted in legal:
        return wanted
    if state.turn is None:
        raise IllegalMove("The game is over.")
    if not isinstance(wanted, str | Move):
        raise IllegalMove(f"{quote(wanted)} is neither a move nor a move's notation.")
    move = read_move(str(wanted), kit.forms)
    if refusal := kit.refusal(state, move):
        raise refusal
    return move


class Step(NamedTuple):
    move: Move
    facts: list[Fact]
    state: State  # after the move


_new_step = quick(Step)


class Game:
    """What Dwala and Kowah have in common. docs/api.md lists the public part."""

    _kit: ClassVar[Kit]
    _draw: ClassVar[Callable[["Game"], str]]  # lent by the package, as drawing lives above us

    def __init__(
        self,
        players: int | Sequence[str] = 2,
        *,
        seed: int | None = None,
        dealer: int | None = None,
        **house_rules: bool,
    ) -> None:
        """Deal a game. With no seed the deal is a new one; with no dealer the last seat deals."""
        seed = fresh_seed() if seed is None else seed
        self._begin({"players": players, "seed": seed, "dealer": dealer, "rules": house_rules})

    @classmethod
    def _from_scenario(cls, table: object) -> Self:
        game = cls.__new__(cls)
        game._begin(table)
        return game

    def _begin(self, table: object) -> None:
        self._setting, self._first, moves = scenario.read_scenario(self._kit, table)
        self._steps: list[Step] = []
        self._tokens: list[str] = []  # of the steps that a share code has spelt so far
        self._memories: dict[int | None, list[Memory]] = {}  # by seat, then by step
        self._settle()
        self._replay(moves)

    def _replay(self, moves: list[Any]) -> None:
        if (count := len(self._steps) + len(moves)) > scenario.MOST_MOVES:
            raise CardkitError(f"That is {count:,} moves: the limit is {scenario.MOST_MOVES:,}.")
        for number, move in enumerate(moves, start=1):
            try:
                self.play(move)
            except IllegalMove as refusal:
                with at(f"Move {number}, {quote(move)}"):
                    rule = f" ({refusal.rule})" if refusal.rule else ""
                    raise CardkitError(f"{refusal}{rule}") from None

    def _settle(self) -> None:
        self._arrive(self._steps[-1].state if self._steps else self._first)

    def _arrive(self, state: State) -> None:
        self._state = state
        self._legal = () if state.turn is None else self._kit.legal_moves(state)

    @property
    def turn(self) -> int | None:
        """The seat to act, or None once the game is over."""
        turn: int | None = self._state.turn
        return turn

    @property
    def outcome(self) -> Outcome | None:
        outcome: Outcome | None = self._state.outcome
        return outcome

    @property
    def names(self) -> list[str]:
        return list(self._setting.names)

    @property
    def dealer(self) -> int:
        return int(self._state.dealer)

    @property
    def moves(self) -> list[Move]:
        """The moves made so far."""
        return [step.move for step in self._steps]

    @property
    def scores(self) -> list[int]:
        """Each seat's running total over the series, this deal included once it is over."""
        scores = list(self._setting.scores)
        if scored := self.outcome and self._kit.scored(self.outcome):
            scores[scored[0]] += scored[1]
        return scores

    def legal_moves(self) -> list[Move]:
        return list(self._legal)

    def play(self, move: Move | str) -> list[Event]:
        """Make a move, and return what happened as the mover saw it."""
        kit, before = self._kit, self._state
        move = legal_move(kit, before, self._legal, move)
        state, facts = kit.step(before, move)
        self._steps.append(_new_step((move, facts, state)))
        self._arrive(state)
        return witness(facts, kit.tellings, self._voices[before.turn])

    def undo(self) -> None:
        """Take back the last move."""
        if not self._steps:
            raise CardkitError("There is no move to undo.")
        self._steps.pop()
        del self._tokens[len(self._steps) :]
        for memories in self._memories.values():
            del memories[len(self._steps) + 1 :]
        self._settle()

    def next_deal(self) -> Self:
        """A new game for the same players, with the next dealer and the running scores."""
        if self.outcome is None:
            raise CardkitError("This deal is not over yet, so nobody knows who deals next.")
        scored = self._kit.scored(self.outcome)
        return self._from_scenario(
            {
                "players": self.names,
                "seed": derive(self._setting.seed, "next deal"),
                "dealer": scored[0] if scored else self.dealer,
                "rules": self._state.rules._asdict(),
                "scores": self.scores,
            }
        )

    def view(self, seat: int) -> View:
        """What one seat knows, memory included."""
        if type(seat) is not int or not 0 <= seat < len(self._setting.names):
            last = len(self._setting.names) - 1
            raise CardkitError(f"There is no seat {quote(seat)}: the seats are 0 to {last}.")
        return self._view(seat)

    def position(self) -> dict[str, Any]:
        """A snapshot of now, hidden cards and all, that `from_position` reads back."""
        now = scenario.write_scenario(self._kit, self._setting._replace(dealt=False), self._state)
        return {"version": scenario.PLAIN_VERSION, **now}

    def code(self) -> str:
        """A share code, from which `loads` rebuilds this game and its history."""
        return codes.seal(CODE_PREFIX, CODE_VERSION, self._squeezed_start, self._trail)

    def __repr__(self) -> str:
        return self._text(self.turn)

    def _repr_html_(self) -> str:
        return type(self)._draw(self)

    def __copy__(self) -> Self:
        return self._rewound(len(self._steps))

    # What follows serves the rest of cardkit, and is no promise to other programs.

    def _view(self, seat: int | None) -> View:
        """As `view`, where None is an onlooker who holds no cards."""
        legal = self._legal if seat == self._state.turn else ()
        return self._kit.view(self._state, seat, self._memory(seat), legal)

    def _memory(self, seat: int | None) -> Memory:
        kit = self._kit
        memories = self._memories.setdefault(seat, [kit.blank_memory(len(self._setting.names))])
        for step in range(len(memories) - 1, len(self._steps)):
            memories.append(kit.remember(memories[-1], seat, self._events(step, seat)))
        return memories[-1]

    def _events(self, step: int, seat: int | None) -> list[Event]:
        """What one seat saw of a past move."""
        return witness(self._steps[step].facts, self._kit.tellings, self._voices[seat])

    def _mover(self, step: int) -> int:
        """Who made a past move."""
        return int((self._steps[step - 1].state if step else self._first).turn)

    def _rewound(self, steps: int) -> Self:
        """A separate game that has got only so many moves into this one."""
        game = object.__new__(type(self))
        vars(game).update(vars(self))
        game._steps = self._steps[:steps]
        game._tokens = self._tokens[:steps]
        game._memories = {seat: kept[: steps + 1] for seat, kept in self._memories.items()}
        game._settle()
        return game

    def _scenario(self) -> dict[str, Any]:
        """The first state and the moves since, as the keys of a scenario file."""
        start = scenario.write_scenario(self._kit, self._setting, self._first)
        return start | ({"moves": list(map(str, self.moves))} if self._steps else {})

    def _text(self, seat: int | None) -> str:
        kit, names = self._kit, self._setting.names
        title = ": ".join(filter(None, [kit.book.title, self._setting.title]))
        lines = [title, as_text(kit.scene(self._view(seat)), names)]
        if self.outcome:
            lines.append(kit.ending(self.outcome, self._voices[seat]))
        return "\n".join(lines)

    @property
    def _trail(self) -> str:
        """The moves as a share code spells them."""
        for move, _, _ in self._steps[len(self._tokens) :]:
            self._tokens.append(codes.move_token(move, self._kinds[move.kind]))
        return "".join(self._tokens)

    @cached_property
    def _kinds(self) -> Mapping[str, int]:
        return {kind: number for number, kind in enumerate(self._kit.forms)}

    @cached_property
    def _voices(self) -> Mapping[int | None, Voice]:
        names = self._setting.names
        return {seat: Voice(names, seat) for seat in (None, *range(len(names)))}

    @cached_property
    def _squeezed_start(self) -> str:
        return codes.squeeze(scenario.write_scenario(self._kit, self._setting, self._first))
