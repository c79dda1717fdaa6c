"""Questions for paper, found in real games and answered by the engine."""

from collections import Counter
from collections.abc import Iterator
from copy import copy
from random import Random
from typing import Any, NamedTuple

from ..engine.chance import choose, derive, shuffled
from ..engine.errors import IllegalMove, with_rule
from ..engine.history import History
from ..engine.kit import Kit
from ..engine.moves import Move, in_words

QUESTIONS = 6
_GAMES_SEARCHED = 12
_MOST_IN_HAND = 9  # so that a picture fits its corner of the page


class Question(NamedTuple):
    game: History  # seat 0, "You", is to act
    move: Move
    asked: str
    allowed: bool
    rule: str
    explanation: str

    @property
    def sort(self) -> tuple[str, int]:
        """What a pupil can tell from the wording alone."""
        return self.move.kind, len(self.move.checki)


def worksheet(kit: Kit, rules: Any, number: int) -> list[Question]:
    """Different moves to judge, about half of them allowed. A number repeats them."""
    rng = Random(derive(number, "worksheet"))
    pool = [
        question
        for game in _positions(kit, rules, rng)
        for move in _moves_to_try(game, rng)
        if (question := _ask(game, move))
    ]
    sorts = _fair_sorts(pool)
    pool = [each for each in pool if each.sort in sorts]
    chosen = []
    for allowed in shuffled([True, False] * (QUESTIONS // 2), rng):
        fitting = [each for each in pool if each.allowed == allowed] or pool
        on_offer = {each.sort for each in fitting}
        picked = _pick(fitting, choose([sort for sort in sorts if sort in on_offer], rng), rng)
        chosen.append(picked)
        pool = [each for each in pool if not _alike(each, picked)]
    return list(shuffled(chosen, rng))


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
    """Do they share a picture, a wording (whichever face-down card it names) or a point?"""
    return (
        one.game is other.game
        or (*one.move[:2], one.move.checki) == (*other.move[:2], other.move.checki)
        or (one.allowed, one.rule) == (other.allowed, other.rule)
    )


def _positions(kit: Kit, rules: Any, rng: Random) -> Iterator[History]:
    bot = kit.bots["basic"]
    for _ in range(_GAMES_SEARCHED):
        game = History.dealt(kit, ["You", "Tiger"], rules, int(rng.random() * 2**32))
        while game.turn is not None:
            # With an empty pile a picture cannot show whether play has begun.
            view = game.view(0)
            if game.turn == 0 and view.top and len(view.hand) <= _MOST_IN_HAND:
                yield copy(game)
            game.play(bot(game.view(game.turn), rng))


def _moves_to_try(game: History, rng: Random) -> Iterator[Move]:
    """Every legal move, and near misses: one card changed, or a move at the wrong time."""
    view = game.view(0)
    mine = view.hand + sum((spot.cards for spot in game.scene(0).seats[0].spots), ())
    for move in game.legal:
        yield move
        if move.checki:
            yield move._replace(extras=(move.extras[0], *move.checki[1:], choose(mine, rng)))
        if move.cards:
            yield move._replace(cards=(*move.cards[1:], choose(mine, rng)))
    for move in game.moves[-4:]:
        yield move._replace(cards=(choose(mine, rng),)) if move.cards and mine else move
    yield from (Move(kind) for kind, form in game.kit.forms.items() if not form.pattern)


def _ask(game: History, move: Move) -> Question | None:
    """A question, if the move turns on a rule and the picture is enough to answer it."""
    after, asked = copy(game), f"May you {in_words(move, game.kit.forms)}?"
    try:
        after.play(str(move))
    except IllegalMove as refusal:
        explanation = str(with_rule(refusal))
        rule = refusal.rule
        return Question(game, move, asked, False, rule, explanation) if rule else None
    events = after.events(len(game.steps), None)  # an onlooker is told of no hidden card
    cited = [event.rule for event in events if event.rule]
    by_chance = any(e.cards and e.source in ("stock", "down") for e in events)
    if cited and not by_chance:
        return Question(game, move, asked, True, cited[0], " ".join(map(str, events)))
    return _plainly_allowed(game, move, asked, cited)


def _plainly_allowed(game: History, move: Move, asked: str, cited: list[str]) -> Question | None:
    """A question whose answer is just the rule for its kind of move, if that is the whole story."""
    for rule in game.kit.book_under(game.rules).rules.values():
        # A move that is forced has some other rule behind it.
        applies = cited[0] == rule.number if cited else len(game.legal) > 1
        if move.kind in rule.allows and applies:
            explanation = f"The rule says: {rule.gist}. ({rule.number})"
            return Question(game, move, asked, True, rule.number, explanation)
    return None
