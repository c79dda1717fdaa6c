"""Finds a fresh question on any rule, for practice, the check and worksheets.

A game's askers each lay out a position, have the engine play it, and word one sort of question.
This keeps the answers balanced, and words them for seat 0. See docs/development.md.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from ..authoring.register import kit_of
from ..engine import CardkitError, Kit, derive, shuffled
from ..play import Asker, Deal, Draft, Questions
from ..text import Message, Seat, quote, shown_name

_TRIES = 60  # of one asker, for the answer that is wanted
_LABELS = {True: Message("Yes"), False: Message("No"), None: Message("Nobody")}


class Question(NamedTuple):
    rule: str
    game: Deal  # to be drawn as seat 0, "You", sees it
    asked: str
    options: tuple[str, ...]
    answer: int
    explanation: str


@lru_cache(maxsize=16)
def askable(kit: Kit, rules: Any) -> list[str]:
    """The numbers of the rules that there are questions on."""
    own = Questions.of(kit).askers
    numbers = [number for number in kit.book_under(rules).rules if number in own]
    return [number for number in numbers if not kit.changed or _any_draft(kit, rules, number)]


def _any_draft(kit: Kit, rules: Any, rule: str) -> Draft | None:
    """Always the same one. A variant may leave a rule few fair questions, or none."""
    own = Questions.of(kit).askers[rule]
    return next((d for each in own for d in drafts(kit, rules, rule, each, Random(0), 10)), None)


def find(kit: Kit, rules: Any, rule: str, seed: int) -> Question:
    """The same arguments give the same question."""
    rng = Random(derive(seed, rule))
    # The answer's place is drawn first, so that no wording or option is a better guess.
    place, spare = rng.random(), None
    for asker in shuffled(askers(kit, rules, rule), rng):
        for draft in drafts(kit, rules, rule, asker, rng, _TRIES):
            if draft.answer == int(place * len(draft.choices)):
                return _worded(rule, draft)
            spare = spare or draft
    spare = spare or _any_draft(kit, rules, rule)
    assert spare  # house rules may leave only one answer, as when every card fits
    return _worded(rule, spare)


def askers(kit: Kit, rules: Any, rule: str) -> Sequence[Asker]:
    if rule not in askable(kit, rules):
        raise CardkitError("There are no questions on {typed}.", typed=quote(rule))
    return Questions.of(kit).askers[rule]


def drafts(
    kit: Kit, rules: Any, rule: str, asker: Asker, rng: Random, tries: int
) -> Iterator[Draft]:
    """An asker gives nothing when its cards, or the house rules, make no fair question."""
    stage = Questions.of(kit).stage
    for _ in range(tries):
        if kit.changed:
            found = _in_a_variant(kit, rules, rule, asker, int(rng.random() * 2**32))
        else:
            found = asker(stage(kit, rules, rng))
        if found:
            yield found


def _in_a_variant(kit: Kit, rules: Any, rule: str, asker: Asker, seed: int) -> Draft | None:
    """The engine gives the answer, but an asker's reason was written for the usual game.

    So it stands only where both games agree. Where a rewritten rule decides, that is the reason.
    """
    stage, original = Questions.of(kit).stage, kit_of(kit.original)
    usual_rules = original.house_rules._make(rules[: len(original.house_rules)])
    try:
        found = asker(stage(kit, rules, Random(seed)))
        usual = asker(stage(original, usual_rules, Random(seed)))
        if not (found and usual):
            return None
        ours, theirs = _worded(rule, found), _worded(rule, usual)
    except (LookupError, ValueError, AssertionError):  # its position cannot be played like that
        return None
    if ours[2:] == theirs[2:]:  # all but the game itself
        return found
    now, before = kit.book_under(rules).rules[rule], original.book_under(usual_rules).rules[rule]
    decides = now != before and ours.options[ours.answer] != theirs.options[theirs.answer]
    return found._replace(why=Message(now.in_plain_words)) if decides else None


def _worded(rule: str, draft: Draft) -> Question:
    game, spell = draft.game, draft.game.readers[0].spell

    def label(option: object) -> str:
        if isinstance(option, Seat):
            return shown_name(game.names[option])
        return spell(_LABELS[option] if option is None or isinstance(option, bool) else option)

    options = tuple(map(label, draft.choices))
    return Question(rule, game, spell(draft.asked), options, draft.answer, spell(draft.why))
