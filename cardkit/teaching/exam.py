"""The check at the end of a course."""

from itertools import cycle, islice
from random import Random

from ..engine import CardkitError, Kit, choose, derive, shuffled
from ..play import Questions
from .questions import Question, askable, find, has_its_own

SIZE, PASS_MARK = 10, 8
_MOST_YES_OR_NO = 3  # with one more, a guesser could pass over 1% of the time
_REDRAWS = 200


def paper(kit: Kit, seed: int) -> list[Question]:
    """A question on each of the game's topics, or else on its rules in turn. No two are alike."""
    rng = Random(derive(seed, "check"))
    topics = shuffled(Questions.of(kit).topics or askable(kit, kit.house_rules), rng)

    def ask(topic: str) -> Question:
        return find(kit, kit.house_rules, choose(topic.split(), rng), int(rng.random() * 2**32))

    wanted, places = list(islice(cycle(topics), SIZE)), cycle(range(SIZE))
    questions = list(map(ask, wanted))
    for redraws in range(_REDRAWS if questions else 0):
        if not (weak := _weak(questions)):
            return questions
        place = next(place for place in places if place in weak)
        # A rule with few positions, or with only two answers, at last gives way to another.
        stays = has_its_own(kit) or redraws < 2 * SIZE
        questions[place] = ask(wanted[place] if stays else choose(topics, rng))
    raise CardkitError("{game} has too few questions for a check.", game=kit.book.title)


def _weak(questions: list[Question]) -> list[int]:
    """The places of those that are repeated, or that make the paper too easy to guess."""
    seen = [(each.game.state, each.asked, sorted(each.options)) for each in questions]
    repeated = [place for place, each in enumerate(seen) if each in seen[:place]]
    either_or = [place for place, each in enumerate(questions) if len(each.options) == 2]
    return repeated + either_or * (len(either_or) > _MOST_YES_OR_NO)
