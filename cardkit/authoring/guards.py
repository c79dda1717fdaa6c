"""Guards that stop a beginner's slip at the line where it is made.

A kit has them on. Its `bare` twin, for simulations and search, runs the same `step` without them.
"""

import inspect
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from ..engine import (
    Card,
    CardkitError,
    Cards,
    Fact,
    IllegalMove,
    Kit,
    Move,
    Moves,
    Place,
    Position,
    Refusal,
    Rules,
    as_move,
    events_in,
)
from ..play import failed, where_defined
from ..text import Message, Reader, Seat, quote, unknown
from .definition import MOST_PLAYERS, check_note


class Guards:
    """Stands in for a game's rules: calls each, and checks what it does."""

    def __init__(self, bare: Kit) -> None:
        self._kit = bare
        self._rules: Rules = bare.rules
        self._sound: set[tuple[object, ...]] = set()  # kinds of event, with their fields
        self.deal = partial(run, bare, bare.rules.deal)  # the log starts at the first move
        for name in "ending", *(f"do_{kind}" for kind in bare.forms):
            setattr(self, name, partial(self._change, getattr(bare.rules, name)))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)

    def pack_under(self, players: int, rules: Any) -> Iterable[Card]:
        run(self._kit, self._check_pack, players)
        return self._rules.pack_under(players, rules)

    def _check_pack(self, players: int) -> None:
        pack = tuple(self._rules.pack(players))
        if not pack or not all(isinstance(each, Card) for each in pack):
            raise CardkitError("pack must give cards, such as some of super().pack(players).")

    def allowed(self, table: Position) -> Iterable[Move]:
        given = run(self._kit, lambda: _listed(self._rules.allowed(table)))
        if not given:
            raise fault(
                self._kit,
                self._rules.allowed,
                "gives no move, though the game is not over. "
                'Allow one, such as "skip", or have ending call table.end()',
            )
        moves = given if type(given) is Moves else list(map(self._offered, given))
        at_once = {move.kind in self._kit.game.at_once for move in moves}
        if False in at_once and (table.sealed_moves or True in at_once):
            raise fault(
                self._kit,
                self._rules.allowed,
                "gives a move that is not in at_once, while everyone is choosing at once",
            )
        return moves

    def _offered(self, given: object) -> Move:
        kit, move = self._kit, None
        with suppress(IllegalMove):
            move = as_move(given)
        if move is None or not all(isinstance(each, int | str) for each in move.extras):
            raise fault(
                kit,
                self._rules.allowed,
                'gives {typed}. Write a move as "draw" or ("play", card): one word, '
                "and then each card, word or number on its own",
                typed=quote(given),
            )
        if move.kind not in kit.forms:
            raise fault(
                kit,
                self._rules.allowed,
                "gives the move {move}, but there is no method do_{kind}",
                move=quote(move),
                kind=move.kind,
            )
        if not self._fits_its_method(move):
            raise fault(
                kit,
                getattr(self._rules, f"do_{move.kind}"),
                "cannot take the move {move}. Each card or word comes on its own, "
                "so write *cards for any number of them",
                move=quote(move),
            )
        return move

    def _fits_its_method(self, move: Move) -> bool:
        return _takes(self._rules, move.kind, len(move.cards) + len(move.extras))

    def why_not(self, table: Position, move: Move) -> object:
        if not self._fits_its_method(move):
            return None  # `why_not` may count on a move having the parts that its method takes
        kit, why_not = self._kit, self._rules.why_not
        reason = run(kit, why_not, table, move)
        rule = reason.rule if isinstance(reason, Refusal) else str(reason)
        if re.fullmatch(r"[A-Z]\d+", rule) and rule not in kit.book_under(table.rules).rules:
            raise fault(kit, why_not, "gives {rule}, which is not in rulebook", rule=rule)
        return reason

    def odds(self, view: Any) -> dict[str, Callable[[Card], bool]]:
        found = run(self._kit, lambda: dict(self._rules.odds(view) or {}))
        if not all(map(callable, found.values())):
            raise fault(self._kit, self._rules.odds, "must give each question a function of a card")
        return {question: partial(run, self._kit, test) for question, test in found.items()}

    def prompt(self, view: Any) -> object:
        return run(self._kit, self._rules.prompt, view)

    def _change(self, rule: Callable[..., None], table: Position, *parts: object) -> None:
        facts_before = len(table.facts)
        run(self._kit, rule, table, *parts)
        run(self._kit, _check_notes, self._kit, table)
        for fact in table.facts[facts_before:]:
            if fact.kind and (key := (fact.kind, *fact.fields)) not in self._sound:
                self._check_sentence(rule, fact)
                self._sound.add(key)

    def _check_sentence(self, rule: object, fact: Fact) -> None:
        """A sentence is worded only when it is shown, which is too late to find a slip in it."""
        kit, kind = self._kit, quote(fact.kind)
        if fact.kind not in kit.tellings:
            raise fault(kit, rule, "tells of {kind}, which is not in sentences", kind=kind)
        try:
            str(events_in([fact], kit.tellings, Reader(("Ana",) * MOST_PLAYERS, None))[0])
        except (LookupError, ValueError, AttributeError) as error:
            raise fault(
                kit,
                rule,
                "tells of {kind}, whose sentence lacks a value for {field}",
                kind=kind,
                field=str(error),
            ) from None


def _check_notes(kit: Kit, table: Position) -> None:
    """A list may have been changed in place."""
    for name in kit.notes:
        check_note(name, value := getattr(table, name))
        if name in kit.seat_notes and not (isinstance(value, list) and len(value) == table.players):
            raise CardkitError("The note {name} goes by seat, as in table.{name}[seat].", name=name)


def _listed(given: Any) -> Any:
    return given if type(given) is Moves else list(given or ())


@cache
def _takes(rules: Rules, kind: str, parts: int) -> bool:
    try:
        inspect.signature(getattr(rules, f"do_{kind}")).bind(None, *range(parts))
    except TypeError:
        return False
    return True


def run(kit: Kit, rule: Callable[..., Any], *arguments: object) -> Any:
    """Call somebody's code, and if it fails say where."""
    try:
        return rule(*arguments)
    except Exception as error:
        raise failed(kit.book.title, error) from error


def fault(kit: Kit, method: object, problem: str, /, **fields: object) -> CardkitError:
    return CardkitError(
        "{game}: {method}, {problem}.",
        game=kit.book.title,
        method=where_defined(method),
        problem=Message(problem, **fields),
    )


class GuardedPosition(Position):
    def __setattr__(self, name: str, value: Any) -> None:
        if "facts" in vars(self):  # the last thing that a new table is given
            self._check(name, value)
        is_seat = name in ("turn", "mover") and value is not None
        vars(self)[name] = Seat(value) if is_seat else value  # so that a note of it shows a name

    def deal(self, count: int, to: str = "hand", at_a_time: int = 1) -> None:
        if not isinstance(vars(self).get(to) if isinstance(to, str) else None, tuple):
            raise CardkitError(
                'deal goes to one of seat_places, by its name, as in to="hand". '
                "For a place in the middle, use table.draw(place, count)."
            )
        super().deal(count, to, at_a_time)

    def draw(
        self, target: Place, count: int = 1, event: str | None = "", shown: bool = False
    ) -> Cards:
        if not isinstance(count, int):
            raise CardkitError("The place comes first: table.draw(place, count).")
        return super().draw(target, count, event, shown)

    def take_trick(
        self, seat: int | None, to: Place | None = None, event: str | None = ""
    ) -> Cards:
        if not isinstance(vars(self).get("trick"), tuple):
            raise CardkitError('take_trick needs "trick": "everyone" in seat_places.')
        if isinstance(seat, Card) or seat not in (None, *range(self.players)):
            raise CardkitError(
                "{typed} is not a seat, so it cannot take a trick.", typed=quote(seat)
            )
        return super().take_trick(seat, to, event)

    def _check(self, name: str, value: Any) -> None:
        if name in ("turn", "dealer"):
            if value not in range(self.players) and not (value is None and self.outcome):
                raise CardkitError(
                    "{typed} is not a seat. Try table.next_turn().", typed=quote(value)
                )
        elif name in self._notes:
            check_note(name, value)
        elif name == "points":
            if not isinstance(value, list) or len(value) != self.players:
                raise CardkitError("Points go by seat, as in table.points[seat] += 1.")
        elif name not in vars(self):
            raise CardkitError(
                'To keep table.{name}, list it first: notes = {{"{name}": None}}.', name=name
            )
        elif name not in ("mover", "outcome", "facts", "is_watched", "sealed_moves"):
            raise CardkitError(
                "Replacing table.{name} could lose cards. Use table.move(cards, source, target).",
                name=name,
            )

    def __getattr__(self, name: str) -> Any:
        known = [each for each in dir(self) if not each.startswith("_")]
        raise AttributeError(str(unknown(Message("part of the table"), name, known)))
