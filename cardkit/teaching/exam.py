"""The check at the end of a course."""

from itertools import cycle
from random import Random

from ..engine import CardkitError, Kit, choose, derive, shuffled
from ..play import Questions
from .questions import Question, find

SIZE, PASS_MARK = 10, 8
_MOST_YES_OR_NO = 3  # with one more, a guesser could pass over 1% of the time


def paper(kit: Kit, seed: int) -> list[Question]:
    """A question on each of the game's topics, under the usual rules."""
    if not Questions.of(kit).topics:
        raise CardkitError("{game} has no check.", game=kit.book.title)
    rng = Random(derive(seed, "check"))

    def ask(topic: str) -> Question:
        return find(kit, kit.house_rules, choose(topic.split(), rng), int(rng.random() * 2**32))

    topics = shuffled(Questions.of(kit).topics, rng)
    questions, places = list(map(ask, topics)), cycle(range(SIZE))
    while sum(len(each.options) == 2 for each in questions) > _MOST_YES_OR_NO:
        place = next(place for place in places if len(questions[place].options) == 2)
        questions[place] = ask(topics[place])
    return questions
