"""The built-in exercises are sound, and together they teach every rule."""

import re
from copy import copy
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import cardkit
from cardkit.engine.cards import cards, without, write
from cardkit.engine.resources import folder
from cardkit.games import kit_for
from cardkit.games.dwala.moves import HEIGHT
from cardkit.games.kowah import hands
from cardkit.teaching import course, runner, wording
from cardkit.teaching.coach import Coach
from cardkit.teaching.exercise import TableExercise
from cardkit.teaching.goals import LEARNER
from tests.playing import inside

COURSES = pytest.mark.parametrize("whole", course.courses(), ids=lambda each: each.game)
ON_A_TABLE = [id for id in course.exercise_ids() if isinstance(course.exercise(id), TableExercise)]
PUZZLES = [id for each in course.courses() for id in course.lesson(f"{each.game}-puzzles").steps]


def lessons_of(whole):
    return [lesson for lesson in whole.lessons if lesson.notebook[-1].isdigit()]


@COURSES
def test_every_rule_has_a_guided_task_and_every_house_rule_can_be_tried(whole):
    book = kit_for(whole.game).book
    steps = [course.exercise(id) for lesson in lessons_of(whole) for id in lesson.steps]
    assert {step.teaches[0] for step in steps if len(step.teaches) == 1} == set(book.rules)
    assert {getattr(step, "house_rule", "") for step in steps} == {"", *book.house_rules}


@COURSES
def test_lessons_end_by_mixing_rules_and_so_do_six_puzzles(whole):
    puzzles = course.lesson(f"{whole.game}-puzzles").steps
    assert len(puzzles) >= 6
    for id in [*puzzles, *(lesson.core[-1] for lesson in lessons_of(whole))]:
        assert len(course.rules_of(id)) > 1, id


def test_every_file_is_in_a_course():
    files = folder("seeds").glob("*/exercises/*.toml")
    assert {f"{path.parts[-3]}/{path.stem}" for path in files} == set(course.exercise_ids())


@pytest.mark.parametrize("id", ON_A_TABLE)
def test_the_solution_works_and_some_line_fails_unless_all_is_forced(id):
    exercise = course.exercise(id)
    game = runner.solved(exercise)
    own_turns = [n for n in runner._steps(exercise, game) if game.mover(n) == LEARNER]
    forced = all(len(game.rewound(n).legal) == 1 for n in own_turns)
    verdicts = {runner.verdict(exercise, ending) for ending in runner.some_endings(exercise)}
    assert ("missed" in verdicts) == bool(exercise.if_missed) == (not forced)
    assert set(exercise.replies) <= set(game.moves)
    assert exercise.hint and exercise.if_done


def moments(exercise):
    """Each table that a try can show, with the authored words that go with it."""
    for ending in runner.some_endings(exercise):
        for step in runner._steps(exercise, ending):
            game = ending.rewound(step)
            yield game, f"{exercise.task} {wording.authored_hint(exercise, game)}"
        done = runner.verdict(exercise, ending) == "done"
        said = wording.authored_praise(exercise, ending) if done else exercise.if_missed
        assert said, "every built-in verdict is written to fit all of its lines"
        yield ending, f"{exercise.task} {said}"


CARD = r"\w+[♠♥♦]|[JQK]♣"
HELD = {"two": 2, "three": 3, "all four": 4, "every": 4}
CLAIMS = {  # about the table as it stands, given the view now and when the learner began
    r"on the pile": lambda now, first: now.pile == first.pile,
    r"[Yy]ou hold (two|three|all four|every) (\d)": lambda now, first, many, rank: (
        sum(card.rank == rank for card in now.hand) >= HELD[many]
    ),
    r"One card is left|one card is left": lambda now, first: now.stock_size == 1,
    r"Ana has one card left": lambda now, first: now.seats[1] == first.seats[1],
    r"You have just drawn|Nothing of yours|You can see three|Two in your hand": (
        lambda now, first: now.hand == first.hand
    ),
}


@pytest.mark.parametrize("id", ON_A_TABLE)
def test_on_every_line_of_play_the_words_fit_the_table(id):
    exercise = course.exercise(id)
    opening = runner.answered(exercise, exercise.start)
    first = opening.view(LEARNER)
    for game, words in moments(exercise):
        if len(game.moves) < len(opening.moves):
            continue
        now, events = game.view(LEARNER), runner.story(exercise, game).events
        seen = {*first.hand, *first.pile, *getattr(first, "checki", ())}
        seen |= {card for event in events for card in event.cards}
        assert set(cards(" ".join(re.findall(CARD, words)))) <= seen, (words, game.moves)
        for claim, holds in CLAIMS.items():
            for found in re.finditer(claim, words):
                assert holds(now, first, *found.groups()), (found[0], words, game.moves)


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


@COURSES
def test_the_coach_can_bring_up_every_rule(whole):
    kit, coach = kit_for(whole.game), Coach(whole.game)
    cited = {telling.rule for telling in kit.tellings.values()} - {None}
    invented = {power.rule for power in kit.book.powers.values()} - set(kit.book.rules)
    assert (cited - invented) | set(coach.met) | set(coach._cues) == set(kit.book.rules)
