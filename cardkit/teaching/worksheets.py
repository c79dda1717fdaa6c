"""Questions for paper, from the finder's "May you ...?" positions, with the engine's own key."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from random import Random
from typing import Any, NamedTuple

from ..engine import (
    CardkitError,
    IllegalMove,
    Kit,
    Move,
    Rule,
    choose,
    derive,
    in_words,
    shuffled,
    with_rule,
)
from ..play import Deal
from ..text import tr
from .moments import UNCITED, Moment, survey
from .questions import askable, askers, drafts, has_its_own

QUESTIONS = 6
_PER_ASKER = 16


class Question(NamedTuple):
    game: Deal  # seat 0, "You", is to act
    move: Move
    asked: str
    allowed: bool
    rule: str
    explanation: str

    @property
    def sort(self) -> tuple[str, int]:
        """What a pupil can tell from the wording alone."""
        return self.move.kind, len(self.move.named) - len(self.move.cards)

    @property
    def point(self) -> tuple[bool, str]:
        return self.allowed, self.rule


def worksheet(kit: Kit, rules: Any, number: int) -> list[Question]:
    """Different moves to judge, about half of them allowed. A number repeats them."""
    rng = Random(derive(number, "worksheet"))
    pool = [question for each in _moves_to_judge(kit, rules, rng) if (question := _ask(*each))]
    sorts = _fair_sorts(pool)
    pool = [each for each in pool if each.sort in sorts]
    chosen: list[Question] = []
    for allowed in shuffled([True, False] * (QUESTIONS // 2), rng):
        if not pool:
            raise CardkitError("{game} has too few questions for a worksheet.", game=kit.book.title)
        # A game with few rules must make the same point twice.
        fresh = [each for each in pool if each.point not in [one.point for one in chosen]] or pool
        repeats = [] if has_its_own(kit) else [each for each in pool if each.allowed == allowed]
        fitting = [each for each in fresh if each.allowed == allowed] or repeats or fresh
        on_offer = {each.sort for each in fitting}
        picked = _pick(fitting, choose([sort for sort in sorts if sort in on_offer], rng), rng)
        chosen.append(picked)
        pool = [each for each in pool if not _alike(each, picked)]
    return [each if has_its_own(kit) else _with_news(each) for each in shuffled(chosen, rng)]


def _with_news(question: Question) -> Question:
    """What an allowed move brings, as far as that follows from the picture."""
    game, move = question.game, question.move
    if not question.allowed:
        return question
    moment, found = Moment.of(game), survey(game.kit, game.rules)

    def is_sure(words: str) -> bool:
        return moment.shows(lambda other: words in map(str, other.events(move)), found)

    news = filter(is_sure, (str(event) for event in moment.events(move) if event.rule))
    return question._replace(explanation=" ".join([*news, question.explanation]).strip())


def _fair_sorts(pool: list[Question]) -> list[tuple[str, int]]:
    """The sorts that go both ways, so that no wording gives its answer away.

    Each is listed once for every rule that it has on its rarer side.
    """
    topics = {(each.sort, each.allowed, each.rule) for each in pool}
    yes = Counter(sort for sort, allowed, _ in topics if allowed)
    no = Counter(sort for sort, allowed, _ in topics if not allowed)
    return sorted((yes & no).elements())


def _pick(pool: list[Question], sort: tuple[str, int], rng: Random) -> Question:
    """A question of this sort, with a rare rule as likely as a common one."""
    of_sort = [each for each in pool if each.sort == sort]
    rule = choose(sorted({each.rule for each in of_sort}), rng)
    return choose([each for each in of_sort if each.rule == rule], rng)


def _alike(one: Question, other: Question) -> bool:
    """Do they share a picture, or a wording, whichever face-down card it names?"""
    wordings = {(each.move.kind, each.move.named) for each in (one, other)}
    return one.game.state == other.game.state or len(wordings) == 1


def _moves_to_judge(kit: Kit, rules: Any, rng: Random) -> Iterator[tuple[Deal, Move, str]]:
    for rule in askable(kit, rules):
        for asker in askers(kit, rules, rule):
            for draft in drafts(kit, rules, rule, asker, rng, _PER_ASKER):
                if not isinstance(draft.right, Move):
                    break
                # With an empty pile a picture cannot show whether play has begun.
                if not has_its_own(kit) or getattr(draft.game.table, "pile", True):
                    yield draft.game, draft.right, rule


def _ask(game: Deal, move: Move, about: str) -> Question | None:
    """A question, if the move turns on a rule and the picture is enough to answer it."""
    after, asked = copy(game), tr("May you {move}?", move=in_words(move, game.kit.forms))
    try:
        after.play(str(move))
    except IllegalMove as refusal:
        explanation = str(with_rule(refusal))
        rule = refusal.rule or (about == UNCITED and about)
        return Question(game, move, asked, False, rule, explanation) if rule else None
    if not has_its_own(game.kit):  # what follows may turn on cards that are not in the picture
        stated = game.kit.book_under(game.rules).rules.get(about)
        return Question(game, move, asked, True, about, _says(stated) if stated else "")
    events = after.events(len(game.steps), None)  # an onlooker is told of no hidden card
    cited = [event.rule for event in events if event.rule]
    by_chance = any(e.cards and game.kit.sight.get(e.source or "") == "nobody" for e in events)
    if cited and not by_chance:
        return Question(game, move, asked, True, cited[0], " ".join(map(str, events)))
    return _plainly_allowed(game, move, asked, cited)


def _plainly_allowed(game: Deal, move: Move, asked: str, cited: list[str]) -> Question | None:
    """A question whose answer is just the rule for its kind of move, if that is the whole story."""
    for rule in game.kit.book_under(game.rules).rules.values():
        # A move that is forced has some other rule behind it.
        applies = cited[0] == rule.number if cited else len(game.legal) > 1
        if move.kind in rule.allows and applies:
            return Question(game, move, asked, True, rule.number, _says(rule))
    return None


def _says(rule: Rule) -> str:
    return tr("The rule says: {gist}. ({rule})", gist=rule.gist, rule=rule.number)
