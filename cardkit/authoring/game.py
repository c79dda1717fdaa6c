"""The class that every game is a subclass of. docs/api.md and docs/own-game.md describe it."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Self, cast

from ..engine import CardkitError, Event, Move, Outcome, Rules, fresh_seed
from ..formats.scenario import written_out
from ..play import Deal
from ..text import quote
from .register import kit_of


class _Default(int):
    """Can be told from the same number given on purpose."""


_TWO = _Default(2)  # players, or else the fewest that the game allows


class _NotInARule:
    def __get__(self, game: object, kind: object) -> Any:
        if game is None:
            return self
        raise AttributeError("In a rule, ask the table and not self: table.turn, table.hand.")


class Game(Rules):
    """A game in progress. To make a new kind, write a subclass with the rules."""

    _history: Deal = _NotInARule()  # type: ignore[assignment]

    def __init__(
        self,
        players: int | Sequence[str] = _TWO,
        *,
        seed: int | None = None,
        dealer: int | None = None,
        **house_rules: Any,
    ) -> None:
        """Deal a game. With no seed the deal is a new one; with no dealer the last seat deals."""
        kit, seed = kit_of(type(self)), fresh_seed() if seed is None else seed
        if players is _TWO and 2 not in kit.players:
            players = kit.players[0]
        start = {"players": players, "seed": seed, "dealer": dealer, "rules": house_rules}
        self._history = Deal(kit, start)

    @classmethod
    def at(cls, hands: Mapping[str, str], /, **rest: Any) -> Self:
        """A game in play, from each player's hand. Other places and house rules go by keyword."""
        kit = kit_of(cls)
        return face(Deal(kit, written_out(kit, hands, rest)), cls)  # type: ignore[return-value]

    @property
    def turn(self) -> int | None:
        """The seat to act, or None once the game is over."""
        return self._history.turn

    @property
    def outcome(self) -> Outcome | None:
        return self._history.outcome

    @property
    def names(self) -> list[str]:
        return self._history.names

    @property
    def dealer(self) -> int:
        return self._history.dealer

    @property
    def moves(self) -> list[Move]:
        """The moves made so far."""
        return self._history.moves

    @property
    def scores(self) -> list[int]:
        """Each seat's running total over the series, this deal included once it is over."""
        return self._history.scores

    @property
    def match_winners(self) -> tuple[int, ...]:
        """The seats that won the match, if this deal has ended it."""
        return self._history.match_winners

    def legal_moves(self) -> list[Move]:
        return list(self._history.legal)

    def play(self, move: Move | str) -> list[Event]:
        """Make a move, and return what happened as the mover saw it."""
        return self._history.play(move)

    def explain(self, *moves: Move | str) -> None:
        """Try each move in turn, and print what happened or why it was refused."""
        for move in moves:
            print(*self._history.explain(move), sep="\n")

    def undo(self) -> None:
        """Take back the last move."""
        self._history.undo()

    def next_deal(self) -> Self:
        """A new game for the same players, with the next dealer and the match so far."""
        return face(self._history.next_deal(), type(self))  # type: ignore[return-value]

    def view(self, seat: int) -> Any:
        """What one seat knows, memory included."""
        return self._history.view(self._history.check_seat(seat))

    def position(self) -> dict[str, Any]:
        """A snapshot of now, hidden cards and all, that `from_position` reads back."""
        return self._history.position()

    def code(self) -> str:
        """A share code, from which `loads` rebuilds this game and its history."""
        return self._history.code()

    def __repr__(self) -> str:
        return self._history.text(self.turn)

    def _repr_html_(self) -> str:
        return self._history.picture(self.turn)

    def __copy__(self) -> Self:
        other = face(copy(self._history), type(self))
        vars(other).update(vars(self) | vars(other))
        return other  # type: ignore[return-value]


# The rest of cardkit works with what is behind the face.


def history_of(game: object) -> Deal:
    if isinstance(game, type) and issubclass(game, Game):
        raise CardkitError("Give a game and not its class: {game}().", game=game.__name__)
    if not isinstance(game, Game):
        raise CardkitError(
            "Expected a game, such as cardkit.Dwala(), not {typed}.", typed=quote(game)
        )
    history: Deal = vars(game)["_history"]
    return history


def face(history: Deal, kind: type[Game] | None = None) -> Game:
    game = cast(Game, object.__new__(kind or history.kit.game))
    vars(game)["_history"] = history
    return game
