"""`pytest -m slow -s` on this file prints the figures that docs/development.md gives."""

from collections import defaultdict
from fractions import Fraction
from statistics import fmean

import pytest

from cardkit.authoring.register import kit_for
from cardkit.teaching.exam import PASS_MARK, SIZE, paper
from cardkit.teaching.questions import askable
from tests.playing import CLASSES


def chance_of_passing(chances):
    """Exactly, from the chance of each answer being right."""
    by_score = [1]
    for p in chances:
        by_score = [
            a * (1 - p) + b * p for a, b in zip([*by_score, 0], [0, *by_score], strict=True)
        ]
    return sum(by_score[PASS_MARK:])


def test_the_sum_agrees_with_counting_tosses_of_a_coin():
    passes = sum(tosses.bit_count() >= PASS_MARK for tosses in range(2**SIZE))
    assert chance_of_passing([Fraction(1, 2)] * SIZE) == Fraction(passes, 2**SIZE)


@pytest.mark.parametrize(("name", "left_out"), [("dwala", "D2 D19"), ("kowah", "K2 K15")])
def test_papers_cover_the_rules_of_play_and_no_guesser_has_one_chance_in_100(name, left_out):
    kit, asked = kit_for(name), set()
    for seed in range(25):
        questions = paper(kit, seed)
        assert len({each.rule for each in questions}) == len(questions) == SIZE
        assert chance_of_passing(Fraction(1, len(each.options)) for each in questions) < 0.01
        asked |= {each.rule for each in questions}
    assert set(askable(kit, kit.house_rules)) - asked == set(left_out.split())


def test_a_seed_gives_the_same_paper_again():
    first, again, other = ([q.asked for q in paper(kit_for("kowah"), seed)] for seed in (1, 1, 2))
    assert first == again != other


def habits(labels):
    """Each gives the options that it would choose among."""
    yield "at random", lambda options: options
    for place in range(4):
        yield f"place {place + 1}", lambda options, n=place: options[n : n + 1] or options[-1:]
    yield "last", lambda options: options[-1:]
    for name, end in ("longest", max), ("shortest", min):
        yield (
            name,
            lambda options, end=end: [o for o in options if len(o) == end(map(len, options))],
        )
    for label in labels:
        yield f"“{label}”", lambda options, label=label: [label] if label in options else options


@pytest.mark.slow
@pytest.mark.parametrize("name", CLASSES)
def test_no_habit_passes_one_time_in_100(name):
    papers = [paper(kit_for(name), seed) for seed in range(600)]
    alike = defaultdict(list)
    for question in (each for questions in papers for each in questions):
        alike[question.rule, len(question.options)].append(question)
    labels = {label for group in alike.values() for each in group for label in each.options}
    passing = {}
    for habit, pick in habits(sorted(labels)):
        right = {
            key: fmean(
                (q.options[q.answer] in pick(q.options)) / len(pick(q.options)) for q in group
            )
            for key, group in alike.items()
        }
        passing[habit] = fmean(
            chance_of_passing(right[q.rule, len(q.options)] for q in questions)
            for questions in papers
        )
    best = max(passing, key=passing.get)
    shown = [*list(passing)[:8], "“Yes”", "“No”", best]
    print(name, {habit: f"{passing[habit]:.2%}" for habit in shown})
    assert passing[best] < 0.01, best
