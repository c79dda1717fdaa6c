"""A step, worked with the messages that a browser would send."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from cardkit import lesson, pages
from cardkit.teaching import course, owed, progress, runner
from cardkit.teaching.exercise import TableExercise, read_exercise
from cardkit.teaching.progress import Record
from cardkit.text.language import speaking
from cardkit.ui.lesson.opener import widget_for
from tests import pseudo as made_up
from tests.ui.learners import answering, buttons, opened, press_whatever_is_lit, ticks
from tests.ui.pressing import APP, hello, press, sent, text, tick_until_still, without_word_buttons

SAMPLES = Path(__file__).parents[2] / "samples"
STEPS = course.exercise_ids()
ON_A_TABLE = [id for id in STEPS if isinstance(course.exercise(id), TableExercise)]
PREDICTIONS = [id for id in ON_A_TABLE if course.exercise(id).options]
QUESTION = read_exercise('game = "dwala"\ntask = "How likely?"\nanswer = "5/13"')
FIRST_STEPS = {"dwala/last-card", "kowah/last-card"}  # which only show how a table is worked


def play(step, *moves):
    for move in moves:
        press(step, "move", move)
        tick_until_still(step)


def guess(step, right=True):
    exercise = step._exercise
    options = getattr(exercise, "options", ())
    fitting = [n for n, o in enumerate(options) if (o == runner.right_option(exercise)) == right]
    for number in fitting[:1]:
        press(step, "guess", number)
    return step


def stored(*entries):
    return dict(progress.entry(*each) for each in entries)


@pytest.mark.parametrize("id", STEPS)
def test_a_step_opens_on_thirty_words_at_most_and_waits(id):
    step = opened(id)
    frame = without_word_buttons(step._frame["html"])
    words = " ".join(re.findall('<div class="ck-(?:task|dock)".*?</div>', frame))
    assert 5 < len(re.sub("<.*?>", " ", words).split()) <= 30
    assert not re.search(r"\b[DK]\d", text(step))
    assert step._frame["tick"] is None  # it may be on a screen that is not on show


@pytest.mark.slow
def test_each_rule_has_a_step_that_mostly_fails_whoever_presses_what_is_lit():
    passes = {
        id: sum(press_whatever_is_lit(opened(id), Random(seed)) == "done" for seed in range(8))
        for id in STEPS
    }
    assert {id for id in STEPS if passes[id] == 8} == FIRST_STEPS
    for whole in course.featured_courses():
        for rule in course.exercise(whole.core[0]).kit.book.rules:
            assert min(passes[id] for id in STEPS if rule in course.rules_of(id)) <= 4, rule


def test_no_one_place_holds_most_right_answers():
    exercises = list(map(course.exercise, PREDICTIONS))
    for place in 0, 1, -1:
        right = [each.options[place] == runner.right_option(each) for each in exercises]
        assert sum(right) <= len(exercises) / 2


@pytest.mark.parametrize("id", PREDICTIONS)
def test_a_wrong_answer_is_wrong_at_once_is_played_out_and_comes_back(id):
    step, exercise = guess(opened(id), right=False), course.exercise(id)
    assert "Not correct. Watch" in text(step) and not buttons(step, "move", "guess", "hint")
    assert "Well done" not in "".join(ticks(step))
    assert f"Not correct. The answer is “{runner.right_option(exercise).say}”." in text(step)
    assert f"The rule: {exercise.kit.book.rules[exercise.teaches[0]].plain}" in text(step)
    assert (step._record, step._tracker.owed) == (Record(fails=1), [exercise.teaches[0]])
    again = opened(id, kept=step._keep(), stored=step._browser.page.stored)
    assert (text(again), again._record) == (text(step), step._record)


def test_a_right_answer_is_followed_by_the_move():
    step = opened("dwala/red-jack")
    play(step, "play JH")
    press(step, "guess", 9)
    assert step._match.game.moves == []
    assert "Correct." in text(guess(step))
    play(step, "play JH")
    assert "Well done!" in text(step) and 'href="#step-5"' in sent(step)
    assert (step._record, step._tracker.owed) == (Record(done=True), [])


def test_the_table_does_not_show_whose_turn_it_is_while_that_is_asked():
    step = opened("dwala/turn-order")
    assert "aria-current" not in sent(step) and "aria-current" in sent(guess(step))


@pytest.mark.parametrize(
    "id", [id for id in ON_A_TABLE if course.exercise(id).title == "On your own"]
)
def test_on_your_own_nothing_is_lit_starred_or_labelled(id):
    step = opened(id)
    for move in course.exercise(id).solution:
        for card in ["", *(b.arg for b in buttons(step, "pick") if "data-card" in b.markup)]:
            press(step, "pick", card)
            assert not re.search(r'ck-can|"star"|>(Set|Pair)<|ck-primary|playable', sent(step))
        play(step, move)
    assert "Well done!" in text(step)


@pytest.mark.parametrize(
    ("id", "before", "presses", "why"),
    [
        ("dwala/equal-or-beat", [], [("pick", "hand 4C 0"), ("move", "play 4C")], "A 4 cannot go"),
        ("dwala/pick-up", [], [("move", "pickup")], "You can play Q♠"),
        (
            "dwala/face-up",
            ["play 5C"],
            [("pick", "up QD 0"), ("move", "play QD")],
            "A Queen cannot go on a King",
        ),
        ("kowah/after-call", ["draw"], [("move", "claim")], "7♠ does not complete your hand"),
        (
            "kowah/checki",
            [],
            [("pick", "hand 2S 0"), ("move", "discard 2S checki 9H 9H")],
            "not two",
        ),
    ],
)
def test_without_aids_a_wrong_move_is_on_offer_and_is_a_miss(id, before, presses, why):
    step = opened(id)
    play(step, *before)
    for pressed in presses:
        assert step._record.fails == 0
        assert pressed[1] in [each.arg for each in buttons(step, pressed[0])]
        press(step, *pressed)
    assert re.search(f"Not correct.*{why}", text(step)) and step._record.fails == 1


def test_with_aids_an_illegal_move_is_refused_and_costs_nothing():
    step = guess(opened("dwala/red-jack"))
    press(step, "pick", "hand 3C 0")
    assert "A 3 cannot go on a 9" in text(step) and step._record.fails == 0


@pytest.mark.parametrize(
    ("id", "move", "why"),
    [
        ("dwala/first-race", "play KS", "After your King"),
        ("kowah/call-and-win", "draw", "You drew 2♦"),
        ("kowah/turn", "draw", "You drew 3♦"),
    ],
)
def test_a_lost_line_is_noticed_at_the_move_that_lost_it(id, move, why):
    step = opened(id)
    play(step, move)
    assert f"Not correct. {why}" in text(step)
    assert step._tracker.owed == [course.rules_of(id)[0]]
    press(step, "again")
    play(step, *course.exercise(id).solution)
    assert step._record == Record(done=True, fails=1)


def test_playing_a_done_step_again_leaves_its_record_alone():
    step = opened("dwala/two", stored=stored(("dwala/two", Record(done=True))))
    press(step, "hint")
    play(step, "play 4C")
    assert "Not correct" in text(step) and "comes back" not in text(step)
    assert (step._tracker.progress, step._tracker.owed) == ({"dwala/two": Record(done=True)}, [])


def test_an_earlier_hint_can_be_read_again():
    step, first, second = opened("dwala/first-race"), "You may play cards of the same", "Ana will"
    assert [each.do for each in buttons(step, "hint", "show")] == ["hint"]
    for stage, on_show in [(1, first), (2, second), (1, first), (1, None)]:
        press(step, "hint", stage)
        assert [each for each in (first, second) if each in text(step)] == [on_show] * bool(on_show)
    assert step._record.hints == 2


@pytest.mark.parametrize("id", STEPS)
def test_show_me_plays_it_and_the_learner_must_then_do_it(id):
    step, exercise = opened(id), course.exercise(id)
    press(step, "show")
    assert step._record == Record()
    for pressed in ("hint", 1), ("hint", 2):
        press(step, *pressed)
    for _ in getattr(exercise, "solution", [None]):
        press(step, "show")
        tick_until_still(step)
    assert "That is how it goes." in text(step)
    assert (step._record, step._tracker.owed) == (Record(hints=3), [exercise.teaches[0]])
    press(step, "again")
    tick_until_still(guess(step))
    play(step, *getattr(exercise, "solution", ()))
    for pressed in [] if id in ON_A_TABLE else [*answering(exercise), ("check",)]:
        press(step, *pressed)
    assert "Well done!" in text(step) and step._record == Record(done=True, hints=3)


def test_a_word_explains_itself_and_gives_the_buttons_back():
    step = opened("dwala/refill")
    press(step, "word", "stock")
    assert "that you draw from" in text(step) and not buttons(step, "guess")
    press(step, "word", "")
    assert len(buttons(step, "guess")) == 3


@pytest.mark.parametrize("id", STEPS)
def test_a_refresh_at_any_move_of_a_step_brings_back_the_same_table(id):
    step, exercise = guess(opened(id)), course.exercise(id)
    tick_until_still(step)
    on_table = [("move", move) for move in getattr(exercise, "solution", ())]
    for pressed in on_table or [*answering(exercise), ("check",)]:
        again = opened(id, kept=step._keep())
        tick_until_still(again)
        assert text(again) == text(step)
        step = again
        press(step, *pressed)
        tick_until_still(step)
    assert step._record.done


def screen_after_a_refresh(step, make):
    """It is the same screen, and nothing is counted again."""
    hello(again := make(), host=APP, kept=step._keep(), stored=step._browser.page.stored)
    assert again._frame["html"] == step._frame["html"]
    assert again._browser.page.stored == step._browser.page.stored and not again._browser.refusals
    return again


@pytest.mark.parametrize("id", STEPS)
def test_a_refresh_at_any_press_brings_back_the_screen_and_counts_nothing_twice(id):
    step, rng = opened(id), Random(id)
    tick_until_still(step)
    for _ in range(16):
        press(step, *rng.choice([each for each in buttons(step) if each.do != "word"])[:2])
        tick_until_still(step)
        if "Answer the question first" not in text(step):
            step = screen_after_a_refresh(step, lambda: lesson.step(id))


@pytest.mark.parametrize("given", ["5/13", "1/2", None])
def test_a_refresh_brings_back_the_verdict_on_a_question(given):
    hello(step := widget_for(QUESTION, "own/q"), host=APP)
    for pressed in [("answer", given)] if given else [("hint", 1), ("hint", 2), ("show",)]:
        press(step, *pressed)
    assert screen_after_a_refresh(step, lambda: widget_for(QUESTION, "own/q"))._verdict


@pytest.mark.parametrize(
    ("id", "presses"),
    [
        ("dwala/last-card", [("hint", 1), ("move", "play 7H")]),
        ("dwala/equal-or-beat", [("move", "play 4C")]),
        ("dwala/red-jack", [("guess", 1)]),
        ("kowah/pair", [("choose", 1), ("choose", 6), ("check",)]),
    ],
)
def test_a_try_that_is_over_comes_back_in_any_language_but_not_on_a_later_visit(id, presses):
    def worked():
        step = opened(id)
        for pressed in presses:
            press(step, *pressed)
            tick_until_still(step)
        return step

    step = worked()
    page = {"kept": step._keep(), "stored": step._browser.page.stored}
    with speaking(made_up.language()):
        assert text(opened(id, **page)) == text(worked()) != text(step)
    later = opened(id, **page, newVisit=True)
    assert step._verdict and (text(later), later._record) == (text(opened(id)), step._record)


def test_a_miss_does_not_promise_a_rule_that_has_come_back_already():
    tick_until_still(step := guess(opened("dwala/red-jack"), right=False))
    assert "comes back" in text(step)
    step._tracker.settle("D17")
    press(step, "dismiss")
    assert "comes back" not in text(step)


def test_steps_of_version_4_and_the_panels_that_came_with_them():
    samples = json.loads((SAMPLES / "steps-4.json").read_text("utf-8"))
    for id, words in [("dwala/equal-or-beat", "A 4 cannot go"), ("kowah/pair", "Well done!")]:
        assert words in text(opened(id, kept=json.dumps(samples[id])))
    others = {
        "question": (widget_for(QUESTION), "“1/2” is not the answer"),
        "coach 1": (lesson.coach("kowah"), "Show numbers"),
        "invent 2": (pages.Invent()._panel, "Play"),
    }
    for name, (panel, words) in others.items():
        hello(panel, kept=json.dumps(samples[name]))
        tick_until_still(panel)
        assert words in text(panel) and not panel._problem


def test_half_played_step_version_1():
    step = opened("dwala/first-race", kept=(SAMPLES / "step-1.json").read_text("utf-8"))
    assert "Ana plays 9♣" in text(step) and "Hint 2" in text(step)
    play(step, "play KS")
    assert step._record == Record(done=True, hints=1)


def test_half_played_step_version_3_and_a_missed_rule_version_1():
    samples = json.loads((SAMPLES / "steps-3.json").read_text("utf-8"))
    step = opened("dwala/big-hand", kept=json.dumps(samples["step 3"]))
    play(step, "play 7D 7C")
    assert "That is how it goes." in text(step)
    assert owed.read_standings(samples["rule 1"]) == {"D17": owed.Standing(owed=True, misses=2)}


@pytest.mark.parametrize("id", ON_A_TABLE)
def test_a_try_begun_in_the_first_release_goes_on_with_the_cards_that_it_had(id):
    old = course.as_first_released(id)
    right = runner.right_option(old)
    *made, last = map(str, old.solution)
    kept = {"version": 1, "moves": made, "guess": right and old.options.index(right), "hints": 1}
    step = opened(id, kept=json.dumps(kept))
    step = opened(id, kept=step._keep())
    tick_until_still(step)
    if made or right:
        play(step, last)
        assert step._record == Record(done=True, hints=1)
        press(step, "again")
    assert step._match.game.code() == course.exercise(id).start.code()


def test_a_miss_counts_once_wherever_the_refresh_falls():
    step = opened("dwala/several-at-once")
    press(step, "move", "play 8H")  # and Ana has yet to answer
    step = opened("dwala/several-at-once", kept=step._frame["once"]["keep"])
    assert "Not correct." in text(step) and step._record.fails == 1
    step = opened("dwala/several-at-once", kept=step._keep(), stored=step._browser.page.stored)
    assert "Not correct." in text(step) and step._record.fails == 1


@pytest.mark.parametrize(
    "kept",
    [
        "{",
        '{"version": 5}',
        '{"hints": 9}',
        '{"verdict": "won"}',
        '{"picked": 3}',
        '{"moves": [null]}',
        '{"moves": ["play AH"]}',
        '{"moves": ["play 6H 6D", "play KS", "pickup"]}',
    ],
)
def test_a_damaged_half_played_step_starts_afresh_with_a_message(kept):
    step = opened("dwala/first-race", kept=kept)
    assert "could not be opened" in text(step)
    play(step, "play 6H 6D", "play KS")
    assert step._record == Record(done=True)


def test_cards_that_the_learner_cannot_see_stay_hidden():
    step = opened("dwala/finishing")
    assert not re.search("QS|Q♠|Queen of spades", sent(step) + repr(step))


def test_the_house_rule_can_be_tried_without_earning_the_step_and_outlives_a_refresh():
    step = opened("dwala/tricks-keep-rank")
    press(step, "read")
    assert "D18" in text(step) and "With the house rule" in text(step)
    press(step, "house_rule")
    play(step, "play 10H")
    assert "Your 10 burns 3 cards" in text(step) and step._tracker.progress == {}
    assert text(opened("dwala/tricks-keep-rank", kept=step._keep())) == text(step)
    press(step, "again")
    press(step, "move", "play 10H")
    assert "A 10 cannot go on a Queen" in text(step)


def test_the_next_deal_really_is_dealt():
    step = guess(opened("kowah/next-deal"))
    play(step, "discard 4S")
    press(step, "read")
    press(step, *buttons(step, "next_deal")[0][:2])
    assert "Ana deals. Points so far: You 1, Ana 0, Ben 3." in text(step)


@pytest.mark.parametrize(
    ("id", "places", "why"),
    [
        ("kowah/pair", [0, 1], "Look again at 4♥."),
        ("kowah/ones", [0, 2, 4], "You need 2 more cards."),
        ("kowah/set", [0, 2, 5, 7], "You chose too many cards."),
        ("dwala/card-order", [4, 1, 3, 5, 6, 0, 2], "3♥ comes before 2♠."),
    ],
)
def test_a_wrong_choice_of_cards_is_explained_from_them_and_can_be_mended(id, places, why):
    step = opened(id)
    for place in [*places, 99, "x"]:
        press(step, "choose", place)
    press(step, "check")
    assert f"Not correct. {why}" in text(step)
    for pressed in [*(("choose", n) for n in places), *answering(course.exercise(id)), ("check",)]:
        press(step, *pressed)
    assert step._record == Record(done=True, fails=1)


def test_a_new_card_after_a_wrong_choice_starts_again_but_adds_to_one_that_was_short():
    for id, places, next_place, kept in [
        ("kowah/pair", [0, 3], 1, []),
        ("kowah/pair", [1], 6, [1]),
    ]:
        step = opened(id)
        for pressed in [*(("choose", n) for n in places), ("check",), ("choose", next_place)]:
            press(step, *pressed)
        assert step._chosen == [*kept, next_place]


def test_the_trail_marks_a_step_whose_rule_is_to_come_back():
    step, trail = guess(opened("dwala/red-jack"), right=False), lesson.progress("dwala-3")
    trail._receive(trail, {"do": "hello", "page": {"stored": step._browser.page.stored}}, [])
    assert re.findall(r"Step \d, to repeat", sent(trail)) == ["Step 4, to repeat"]


def test_picking_up_is_not_on_offer_before_it_is_taught():
    assert "Pick up" not in text(opened("dwala/equal-or-beat"))
    assert "Pick up" in text(opened("dwala/tricks-keep-rank"))
