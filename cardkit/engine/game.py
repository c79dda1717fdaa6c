"""The class that every game is a subclass of. docs/api.md and docs/own-game.md describe it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, Self

from .cards import JOKER, PACK, Card
from .chance import fresh_seed
from .definition import ranks_of
from .errors import CardkitError, quote
from .events import Event
from .history import History
from .interface import Bot
from .kit import Kit
from .moves import Move
from .position import Outcome, Position
from .scenario import written_out


class _Default(int):
    """Can be told from the same number given on purpose."""


_TWO = _Default(2)  # players, or else the fewest that the game allows


class _NotInARule:
    def __get__(self, game: object, kind: object) -> Any:
        if game is None:
            return self
        raise AttributeError("In a rule, ask the table and not self: table.turn, table.hand.")


class Game:
    """A game in progress. To make a new kind, write a subclass with the rules."""

    # What a game says of itself

    name: ClassVar[str] = ""
    title: ClassVar[str] = ""
    players: ClassVar[int | range] = range(2, 5)
    ranks: ClassVar[str | Sequence[str]] = "2 3 4 5 6 7 8 9 10 J Q K A"
    packs: ClassVar[int] = 1
    jokers: ClassVar[int] = 0
    seat_places: ClassVar[Mapping[str, str]] = {"hand": "owner"}
    places: ClassVar[Mapping[str, str]] = {}
    notes: ClassVar[Mapping[str, Any]] = {}
    rulebook: ClassVar[Mapping[str, str]] = {}
    house_rules: ClassVar[Mapping[str, str]] = {}
    sentences: ClassVar[Mapping[str, str]] = {}
    bots: ClassVar[Mapping[str, Bot]] = {}

    # Its rules. It also has a method `do_KIND(table, ...)` for each kind of move.

    def pack(self, players: int) -> Iterable[Card]:
        ranks = ranks_of(self)
        return [card for card in PACK if card.rank in ranks] * self.packs + [JOKER] * self.jokers

    def height(self, card: Card) -> int:
        """A card's place in `ranks`, from 0. A joker comes after them all."""
        ranks = ranks_of(self)
        return ranks.index(card.rank) if card.rank in ranks else len(ranks)

    def deal(self, table: Position) -> None:
        """The whole pack starts in the stock, shuffled."""
        raise CardkitError("It needs a method deal(self, table).")

    def allowed(self, table: Position) -> Iterable[Any]:
        """Every move that the seat to act may make."""
        raise CardkitError("It needs a method allowed(self, table).")

    def ending(self, table: Position) -> None:
        """Called after every move, to call `table.end` if the game is over."""

    def why_not(self, table: Position, move: Move) -> str | None:
        """Of a move that is not allowed: a number in `rulebook`, or a sentence."""
        return None

    def odds(self, view: Any) -> Mapping[str, Callable[[Card], bool]]:
        """Questions about an unseen card, each with a test of whether a card would do."""
        return {}

    # Playing it

    _kit_class: ClassVar[type[Kit]] = Kit
    _history: History = _NotInARule()  # type: ignore[assignment]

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
        self._history = History(kit, start)

    @classmethod
    def at(cls, hands: Mapping[str, str], /, **rest: Any) -> Self:
        """A game in play, from each player's hand. Other places and house rules go by keyword."""
        kit = kit_of(cls)
        return face(History(kit, written_out(kit, hands, rest)), cls)  # type: ignore[return-value]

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
        """A new game for the same players, with the next dealer and the running scores."""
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


def history_of(game: object) -> History:
    if isinstance(game, type) and issubclass(game, Game):
        raise CardkitError("Give a game and not its class: {game}().", game=game.__name__)
    if not isinstance(game, Game):
        raise CardkitError(
            "Expected a game, such as cardkit.Dwala(), not {typed}.", typed=quote(game)
        )
    history: History = vars(game)["_history"]
    return history


def face(history: History, kind: type[Game] | None = None) -> Game:
    game: Game = object.__new__(kind or history.kit.game)
    vars(game)["_history"] = history
    return game


_KITS: dict[type[Game], Kit] = {}
_MEMBERS = "turn outcome names dealer moves scores legal_moves play undo next_deal"
_PLAYING = {*_MEMBERS.split(), "view", "position", "code"}


def kit_of(kind: type[Game], as_its_own: bool = False) -> Kit:
    """A subclass that changes no rule is its parent's game, unless it is to be `as_its_own`."""
    if kind not in _KITS or (as_its_own and _KITS[kind].game is not kind):
        parent = next((each for each in kind.__mro__[1:] if issubclass(each, Game)), Game)
        if as_its_own or parent is Game or changed_rules(kind, parent):
            if parent is Game and (taken := sorted(_PLAYING & vars(kind).keys())):
                raise CardkitError(
                    "{game}: every game has its own {name}, so give yours another name. "
                    "The legal moves go in allowed, and what a move does in do_KIND.",
                    game=kind.__name__,
                    name=taken[0],
                )
            _KITS[kind] = kind._kit_class(kind)  # noqa: SLF001
        else:
            _KITS[kind] = kit_of(parent)
    return _KITS[kind]


def changed_rules(kind: type[Game], parent: type[Game]) -> set[str]:
    """The names of what a subclass says otherwise than its parent."""
    return {
        name
        for name in set(dir(kind)) - _PLAYING - {"at", "explain"}
        if name.startswith("do_") or (hasattr(parent, name) and not name.startswith("_"))
        if getattr(kind, name) is not getattr(parent, name, None)
    }
