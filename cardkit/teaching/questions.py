"""Finds a fresh question on any rule, for practice, the check and worksheets.

A game's askers each lay out a position, have the engine play it, and word one sort of question.
Others are found by self-play. This keeps the answers balanced, and words them for seat 0.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from ..authoring.register import kit_of
from ..engine import CardkitError, Kit, derive, shuffled
from ..play import Asker, Deal, Draft, Questions, Stage
from ..text import N_, Message, Seat, quote, shown_name, tr
from .moments import UNCITED, survey
from .puzzling import Puzzler, fair_puzzle, puzzlers

_TRIES = 60  # of one asker, for the answer that is wanted
_LABELS = {True: Message("Yes"), False: Message("No"), None: Message("Nobody")}


class Question(NamedTuple):
    rule: str
    game: Deal  # to be drawn as seat 0, "You", sees it
    asked: str
    options: tuple[str, ...]
    answer: int
    explanation: str


@dataclass
class _Found:
    """An asker for any game."""

    puzzler: Puzzler
    rule: str

    def __call__(self, stage: Stage) -> Draft | None:
        found = fair_puzzle(survey(stage.kit, stage.rules), self.rule, self.puzzler, stage.rng)
        return found and Draft(found.moment.game(), *found[1:5])


def has_its_own(kit: Kit) -> bool:
    """A game that lists the topics of its check has written all its questions."""
    return bool(Questions.of(kit).topics)


@lru_cache(maxsize=16)
def _askers(kit: Kit, rules: Any) -> dict[str, list[Asker]]:
    """By rule, in the book's order. Self-play or a variant may leave a rule no fair question."""
    own, found = Questions.of(kit).askers, dict[str, list[Asker]]()
    for rule in *kit.book_under(rules).rules, UNCITED:
        written = list(own.get(rule, ()))
        written = written if not kit.changed or _any_draft(kit, rules, rule, written) else []
        others = () if has_its_own(kit) else puzzlers(survey(kit, rules), rule)
        tried = (_Found(each, rule) for each in others)
        found[rule] = written + [each for each in tried if _any_draft(kit, rules, rule, [each])]
    return {rule: each for rule, each in found.items() if each}


def askable(kit: Kit, rules: Any) -> list[str]:
    """The numbers of the rules that there are questions on."""
    return list(_askers(kit, rules))


def unasked(kit: Kit) -> list[str]:
    """For a game's author: each rule that there is no question on, and what would give it one."""
    asked, rules = askable(kit, kit.house_rules), kit.book.rules
    if not rules:
        return [tr("It has no rulebook, so no question cites a rule. Add one, such as “R1”.")]
    left = [number for number in rules if number not in asked]
    cited = [number for number in left if survey(kit, kit.house_rules).meets(number)]
    advice = {
        N_(
            "Practice has no question on {rules}, which its games never cited. If a move can show "
            "it, have why_not return its number, or end a sentence with that in brackets. "
            "A rule of the deal or the match needs none."
        ): [number for number in left if number not in cited],
        N_(
            "Practice has no question on {rules}: the answer is plain, or turns on hidden cards. "
            "Give its sentence a number to work out, or turn the cards up."
        ): cited,
    }
    return [tr(said, rules=", ".join(numbers)) for said, numbers in advice.items() if numbers]


def _any_draft(kit: Kit, rules: Any, rule: str, among: Sequence[Asker]) -> Draft | None:
    """Always the same one."""
    return next((d for each in among for d in drafts(kit, rules, rule, each, Random(0), 10)), None)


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
    spare = spare or _any_draft(kit, rules, rule, askers(kit, rules, rule))
    assert spare  # house rules may leave only one answer, as when every card fits
    return _worded(rule, spare)


def askers(kit: Kit, rules: Any, rule: str) -> Sequence[Asker]:
    if rule not in askable(kit, rules):
        raise CardkitError("There are no questions on {typed}.", typed=quote(rule))
    return _askers(kit, rules)[rule]


def drafts(
    kit: Kit, rules: Any, rule: str, asker: Asker, rng: Random, tries: int
) -> Iterator[Draft]:
    """An asker gives nothing when its cards, or the house rules, make no fair question."""
    stage = Questions.of(kit).stage
    for _ in range(tries):
        if kit.changed and not isinstance(asker, _Found):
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
