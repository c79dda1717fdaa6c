"""Finds a fresh question on any rule, for practice, the check and worksheets.

A game's askers each lay out a position, have the engine play it, and word one sort of question.
This keeps the answers balanced, and words them for seat 0. See docs/questions.md.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from ..engine.chance import derive, shuffled
from ..engine.errors import CardkitError, quote
from ..engine.history import History
from ..engine.kit import Kit
from ..engine.moves import Move
from ..engine.wording import Message, Seat, shown_name
from ..games.folk import FolkKit

_TRIES = 60  # of one asker, for the answer that is wanted
_LABELS = {True: Message("Yes"), False: Message("No"), None: Message("Nobody")}


class Question(NamedTuple):
    rule: str
    game: History  # to be drawn as seat 0, "You", sees it
    asked: str
    options: tuple[str, ...]
    answer: int
    explanation: str


class Draft(NamedTuple):
    """What an asker gives, not yet worded."""

    game: History
    asked: Message
    right: object  # one of the options, or the move of a "May you ...?"
    options: Sequence[object]  # none for yes or no
    why: object  # a sentence, or several

    @property
    def choices(self) -> Sequence[object]:
        return self.options or (True, False)

    @property
    def answer(self) -> int:
        is_move = isinstance(self.right, Move)
        return self.choices.index(self.right in self.game.legal if is_move else self.right)


def askable(kit: Kit, rules: Any) -> list[str]:
    """The numbers of the rules that there are questions on. A changed game has none."""
    if not isinstance(kit, FolkKit) or kit.changed:
        return []
    return list(kit.book_under(rules).rules)


def find(kit: Kit, rules: Any, rule: str, seed: int) -> Question:
    """The same arguments give the same question."""
    rng = Random(derive(seed, rule))
    # The answer's place is drawn first, so that no wording or option is a better guess.
    place, spare = rng.random(), None
    for asker in shuffled(askers(kit, rules, rule), rng):
        for draft in drafts(kit, rules, asker, rng, _TRIES):
            if draft.answer == int(place * len(draft.choices)):
                return _worded(rule, draft)
            spare = spare or draft
    assert spare  # house rules may leave only one answer, as when every card fits
    return _worded(rule, spare)


def askers(kit: Kit, rules: Any, rule: str) -> Sequence[Callable[..., Any]]:
    if not isinstance(kit, FolkKit) or rule not in askable(kit, rules):
        raise CardkitError("There are no questions on {typed}.", typed=quote(rule))
    return tuple(kit.questions.ASKERS[rule])


def drafts(
    kit: Any, rules: Any, asker: Callable[..., Any], rng: Random, tries: int
) -> Iterator[Draft]:
    """An asker gives nothing when its cards, or the house rules, make no fair question."""
    for _ in range(tries):
        if found := asker(kit.questions.Stage(kit, rules, rng)):
            yield Draft(*found)


def _worded(rule: str, draft: Draft) -> Question:
    game, spell = draft.game, draft.game.readers[0].spell

    def label(option: object) -> str:
        if isinstance(option, Seat):
            return shown_name(game.names[option])
        return spell(_LABELS[option] if option is None or isinstance(option, bool) else option)

    options = tuple(map(label, draft.choices))
    return Question(rule, game, spell(draft.asked), options, draft.answer, spell(draft.why))
