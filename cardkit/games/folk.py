"""What Dwala and Kowah share: a rulebook in `seeds/`, short codes, and rules that are trusted."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from ..engine import codes, definition
from ..engine.bots import bound, within_the_rules
from ..engine.controls import Controls
from ..engine.errors import IllegalMove
from ..engine.events import Telling
from ..engine.game import changed_rules
from ..engine.interface import STALEMATE_AFTER, Bot
from ..engine.kit import Kit
from ..engine.moves import Form, Move
from ..engine.position import Outcome, Position
from ..engine.reading import Fields
from ..engine.referee import ALL_ENDINGS
from ..engine.rulebook import Rulebook, rulebook
from ..engine.tutor import Tutor
from ..engine.wording import Reader

STALEMATE = Outcome("stalemate")


class FolkKit(Kit):
    """Of one of our games, or of a subclass, for which whatever might be false falls away."""

    own_name: ClassVar[str]
    own_rules: ClassVar[Any]  # the house rules, as a NamedTuple
    own_forms: ClassVar[Mapping[str, Form]]  # share codes number the kinds: only ever append
    own_tellings: ClassVar[Mapping[str, Telling]]
    own_endings: ClassVar[Mapping[str, Outcome]]
    own_controls: ClassVar[type[Controls]]
    own_tutor: ClassVar[type[Tutor]]
    questions: ClassVar[Any]  # the package that has its ASKERS, TOPICS and Stage
    own_keys: ClassVar[Mapping[str, str]]  # by note: the key that a file gives it under, if any

    def __init__(self, game: Any) -> None:
        self.original = next(each for each in game.__mro__ if "_kit_class" in vars(each))
        self.changed = changed_rules(game, self.original) - {"name", "title", "bots"}
        super().__init__(game)
        if not self.changed:  # our own rules need no checking at every move
            self.table_class = Position
            self.legal_moves = self.rules.allowed  # type: ignore[method-assign]
            self.apply = self._apply_on_trust  # type: ignore[method-assign]

    def _apply_on_trust(self, table: Position, move: Move) -> None:
        table.mover = table.turn
        kind, cards, extras = move.kind, move.cards, move.extras
        if extras or len(cards) > 1:
            self._doers[kind](table, *cards, *extras)
        elif cards:  # Python makes a call with no star several times as fast
            self._doers[kind](table, cards[0])
        else:
            self._doers[kind](table)
        if table.outcome is None:
            self.rules.ending(table)
        if table.outcome is not None:
            table.turn = None

    def usual_rules(self) -> Any:
        return definition.house_rules_of(self.game, self.own_rules)

    def rulebook(self) -> Rulebook:
        book, added = rulebook(self.own_name), super().rulebook()
        if self.game is self.original:
            return book
        rules = book.rules | added.rules
        for name in self.changed:
            for number in getattr(getattr(self.original, name, None), "cites", ()):
                rules[number] = definition.rewritten(rules[number], getattr(self.game, name))
        about = added.about or book.about
        switches = book.house_rules | added.house_rules
        return Rulebook(added.title, about, rules, switches, book.invented)

    def usual_tellings(self) -> dict[str, Telling]:
        return (super().usual_tellings() if self.changed else {}) | dict(self.own_tellings)

    @cached_property
    def forms(self) -> Mapping[str, Form]:
        added = {kind: form for kind, form in super().forms.items() if kind not in self.own_forms}
        return {**self.own_forms, **added}

    def refusal(self, table: Position, move: Move) -> IllegalMove | None:
        if "why_not" in self.changed and (refusal := super().refusal(table, move)):
            return refusal
        return self.own_refusal(table, move) if move.kind in self.own_forms else None

    def own_refusal(self, table: Position, move: Move) -> IllegalMove | None:
        raise NotImplementedError

    def own_bots(self) -> dict[str, Bot]:
        raise NotImplementedError

    def usual_bots(self) -> dict[str, Bot]:
        if not self.changed:
            return self.own_bots()
        return {
            level: bound(within_the_rules, bot, level) for level, bot in self.own_bots().items()
        }

    @cached_property
    def endings(self) -> Mapping[str, Outcome]:
        return super().endings if "ending" in self.changed else self.own_endings

    @cached_property
    def possible_endings(self) -> Mapping[str, Outcome]:
        return {**self.own_endings, **(ALL_ENDINGS if self.changed else {})}

    @property
    def plain_notes(self) -> tuple[str, ...]:
        return tuple(name for name in self.notes if name not in self.own_keys)

    @cached_property
    def extra_keys(self) -> tuple[str, ...]:
        return (
            *filter(None, self.own_keys.values()),
            *(super().extra_keys if self.changed else ()),
        )

    def arrange(self, table: Position, extras: Fields, reader: Reader, secret: set[str]) -> None:
        super().arrange(table, extras, reader, secret)
        table.quiet = extras.number("quiet", range(STALEMATE_AFTER + 1))

    def extras(self, table: Position) -> dict[str, Any]:
        return {"quiet": table.quiet} | super().extras(table)

    def token(self, move: Move) -> str:
        if self.changed:
            return super().token(move)
        return codes.move_token(move, list(self.forms).index(move.kind))

    def spell(self, tokens: list[str]) -> str:
        return super().spell(tokens) if self.changed else "".join(tokens)

    def read_spelt(self, trail: str) -> list[Any]:
        return super().read_spelt(trail) if self.changed else codes.read_tokens(trail, self.forms)

    @cached_property
    def controls(self) -> Controls:
        has_other_moves = "allowed" in self.changed or self.forms.keys() != self.own_forms.keys()
        other_places = self.changed & {"places", "seat_places", "notes"}
        return Controls(self) if has_other_moves or other_places else self.own_controls(self)

    @cached_property
    def tutor(self) -> Tutor:
        return Tutor(self) if self.changed else self.own_tutor(self)
