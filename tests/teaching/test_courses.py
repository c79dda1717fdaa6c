"""The built-in exercises are sound, and together they teach every rule."""

from copy import copy
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import cardkit
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import without, write
from cardkit.formats.resources import folder
from cardkit.games.dwala.moves import HEIGHT
from cardkit.games.kowah import hands
from cardkit.teaching import course, runner
from cardkit.teaching.exercise import TableExercise
from cardkit.teaching.goals import LEARNER
from tests.playing import inside

COURSES = pytest.mark.parametrize("whole", course.featured_courses(), ids=lambda each: each.game)
ON_A_TABLE = [id for id in course.exercise_ids() if isinstance(course.exercise(id), TableExercise)]
PUZZLES = [
    id for each in course.featured_courses() for id in course.lesson(f"{each.game}-puzzles").steps
]


def lessons_of(whole):
    return [lesson for lesson in whole.lessons if lesson.notebook[-1].isdigit()]


@COURSES
def test_every_rule_has_a_guided_task_and_every_house_rule_can_be_tried(whole):
    book = kit_for(whole.game).book
    steps = [course.exercise(id) for lesson in lessons_of(whole) for id in lesson.steps]
    assert {step.teaches[0] for step in steps if len(step.teaches) == 1} == set(book.rules)
    assert {getattr(step, "house_rule", "") for step in steps} == {"", *book.house_rules}


@COURSES
def test_each_lesson_has_a_step_that_mixes_rules_and_so_do_six_puzzles(whole):
    puzzles = course.lesson(f"{whole.game}-puzzles").steps
    assert len(puzzles) >= 6
    for steps in [*([id] for id in puzzles), *(lesson.core for lesson in lessons_of(whole))]:
        assert max(len(course.rules_of(id)) for id in steps) > 1, steps


def test_the_steps_that_the_first_release_linked_to_have_kept_their_numbers():
    for whole in course.featured_courses():
        released = [id for lesson in whole.lessons for id in lesson.steps if id != whole.check]
        assert [whole.slots[id] for id in released] == list(range(len(released)))
        sizes = [len(lesson.steps) for lesson in lessons_of(whole)]
        assert sizes == {"dwala": [6, 6, 7, 6], "kowah": [6, 6, 5, 5]}[whole.game]


def test_no_two_kowah_steps_have_the_same_hand():
    hands = [course.exercise(id).start.view(LEARNER).hand for id in ON_A_TABLE if "kowah" in id]
    assert len(set(hands)) == len(hands)


def test_every_file_is_in_a_course():
    files = folder("seeds").glob("*/exercises/*.toml")
    assert {f"{path.parts[-3]}/{path.stem}" for path in files} == set(
        course.exercise_ids(course.written())
    )


@pytest.mark.parametrize("id", ON_A_TABLE)
def test_the_solution_works_and_some_line_fails_unless_all_is_forced(id):
    exercise = course.exercise(id)
    game = runner.solved(exercise)
    own_turns = [n for n in runner._steps(exercise, game) if game.mover(n) == LEARNER]
    forced = all(len(game.rewound(n).legal) == 1 for n in own_turns) or id == "dwala/turn-order"
    verdicts = {runner.verdict(exercise, ending) for ending in runner.some_endings(exercise)}
    assert ("missed" in verdicts) == bool(exercise.if_missed) == (not forced)
    assert set(exercise.replies) <= set(game.moves)
    assert exercise.hint and exercise.if_done


# Swaps have half a million lines, so test_format.py searches them by position.
@pytest.mark.parametrize("id", [id for id in ON_A_TABLE if id != "dwala/swap"])
def test_a_try_is_called_lost_just_when_no_line_can_win_and_a_hint_leads_on(id):
    exercise = course.exercise(id)
    endings = list(runner.endings(exercise, exercise.start))
    won = [game.moves for game in endings if runner.verdict(exercise, game) == "done"]
    turns = {
        tuple(game.moves[:step]): game.rewound(step)
        for game in endings
        for step in runner._steps(exercise, game)
        if game.mover(step) == LEARNER
    }
    for made, game in turns.items():
        onward = {line[len(made)] for line in won if tuple(line[: len(made)]) == made}
        move, is_lost = runner.outlook(exercise, game)
        assert is_lost == (not onward) and move in (onward or {None}), made


def test_the_engine_agrees_with_every_answer_about_cards():
    rules = hands.HouseRules()
    rank = hands.ranks(rules)

    def check(id, size, is_right):
        exercise = course.exercise(id)
        for chosen in combinations(sorted(exercise.cards), size):
            assert exercise.accepts(chosen) == bool(is_right(chosen)), (id, chosen)

    check("kowah/pack", 5, lambda five: set(five) <= set(hands.KINDS))
    check("kowah/ones", 5, lambda five: {rank[card] for card in five} == {"1"})
    check("kowah/set", 3, lambda three: len(hands.by_rank(three, rules)) == 1)
    check("kowah/pair", 2, lambda two: hands.pairs(two, rules))
    check("kowah/eight-cards", 8, lambda eight: hands.checki_options(eight, rules))
    order = course.exercise("dwala/card-order")
    assert order.answers == (tuple(sorted(order.cards, key=HEIGHT.get)),)
    assert len(course.exercise_ids()) - len(ON_A_TABLE) == 6


def redealt(exercise, rng):
    """The position with other cards wherever the learner cannot see, taken from the whole pack."""
    start = exercise.start
    table, view = start.scenario(), start.rewound(0).view(LEARNER)
    shown = [event for n in range(len(start.moves)) for event in start.events(n, LEARNER)]
    face_up = [card for seat in view.seats for card in getattr(seat, "up", ())]
    known = [*view.hand, *view.pile, *face_up, *(card for event in shown for card in event.cards)]
    pool = list(without(exercise.kit.pack(len(start.names), start.rules), known))
    rng.shuffle(pool)

    def take(count, alike=lambda card: True):
        """So many cards that are alike in some way."""
        groups = ([card for card in pool if alike(card) == alike(first)] for first in pool)
        taken = next(group for group in groups if len(group) >= count)[:count]
        pool[:] = without(pool, taken)
        return write(taken)

    def refill(holder, zone, seat=None):
        """Cards that earlier moves brought into view stay where they came from."""
        events = [e for e in shown if e.source == zone and seat in (None, e.seat)]
        kept = [card for event in events for card in event.cards]
        if missing := len(holder.get(zone, "").split()) - len(kept):
            holder[zone] = f"{write(kept)} {take(missing)}"

    for number, seat in enumerate(table["seats"]):
        if number != LEARNER and seat.get("checki"):
            seat["checki"] = take(2, alike=str)
            seat["hand"] = " ".join(take(3, alike=lambda card: card.rank) for _ in range(2))
        elif number != LEARNER:
            refill(seat, "hand", number)
        refill(seat, "down", number)
    refill(table, "stock")
    return inside(cardkit.from_position(table))


def always_works(exercise, game, plan):
    """Does the plan reach the goal, whatever the others choose to do?"""
    if verdict := runner.verdict(exercise, game):
        return verdict == "done"
    own = game.turn == LEARNER
    if own and plan[0] not in game.legal:
        return False
    for move in plan[:1] if own else game.legal:
        after = copy(game)
        after.play(move)
        if not always_works(exercise, after, plan[own:]):
            return False
    return True


@pytest.mark.parametrize("id", PUZZLES)
def test_a_puzzle_can_be_solved_from_what_the_learner_sees(id):
    exercise, tried = course.exercise(id), 0
    for seed in range(60):
        try:
            start = redealt(exercise, Random(seed))
        except cardkit.CardkitError as error:
            assert str(error).startswith("Move ")  # then the earlier moves could not have been made
            continue
        if start.turn == LEARNER:
            tried += 1
            assert always_works(replace(exercise, start=start), start, exercise.solution), seed
            if exercise.solution[0].kind == "discard":  # and what is called safe really is
                start.play(exercise.solution[0])
                assert "claim" not in map(str, start.legal), seed
    assert tried > 40


def test_a_task_that_needs_luck_would_not_pass_as_a_puzzle():
    exercise = course.exercise("dwala/first-race")
    starts = (redealt(exercise, Random(seed)) for seed in range(20))
    assert not all(always_works(replace(exercise, start=s), s, exercise.solution) for s in starts)
