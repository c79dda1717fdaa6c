"""The lesson widgets, worked with the messages that a browser would send."""

import base64
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from ipywidgets.widgets.widget import _instances as live_widgets

import cardkit
from cardkit import lesson
from cardkit.engine.resources import folder
from cardkit.teaching import course, progress
from cardkit.teaching.exercise import exercise_code
from cardkit.teaching.progress import Record
from tests.playing import play_on
from tests.ui.pressing import APP, hello, press, sent, text, tick_until_still, type_in

SAMPLE = (folder("seeds") / "sample-exercise.toml").read_text(encoding="utf-8")
PAGE = "http://laptop.test/voila/render/exercise.ipynb"


def shown(panel, stored=(), **page):
    hello(panel, host=APP, stored=dict(progress.entry(*each) for each in stored), **page)
    return panel


def play(step, *moves):
    for move in moves:
        press(step, "move", move)
        tick_until_still(step)


def test_an_illegal_move_gets_its_rule_and_costs_nothing():
    step = shown(lesson.step("dwala/equal-or-beat"))
    press(step, "pick", "hand 4C 0")
    assert "D6 A 4 cannot go on a 7" in text(step)
    assert step._tracker.progress == {}


def test_a_miss_plays_out_is_explained_and_can_be_tried_again():
    step = shown(lesson.step("dwala/several-at-once"))
    play(step, "play 8H")
    assert "Ana plays 9♦" in text(step) and "Not quite. You kept an 8 back" in text(step)
    press(step, "again")
    press(step, "hint")
    play(step, "play 8H 8S 8C")
    assert "Well done!" in text(step) and 'href="#step-5"' in sent(step)
    key, value = progress.entry("dwala/several-at-once", Record(done=True, hints=1, fails=1))
    assert step._frame["once"]["store"] == {key: value}


def test_playing_a_done_step_again_leaves_its_record_alone():
    step = shown(lesson.step("dwala/ten"), [("dwala/ten", Record(done=True))])
    press(step, "hint")
    play(step, "play QD")
    assert step._tracker.progress == {"dwala/ten": Record(done=True)}
    assert "✓ Done" in text(step)


def test_hints_give_the_rule_then_the_cards_then_the_move():
    step = shown(lesson.step("dwala/first-race"))
    for stage in ["Rule D6: equal or beat the top card.", "Keep your high card", "Play 6♥ 6♦."]:
        assert stage not in text(step)
        press(step, "hint")
        assert stage in text(step)
    play(step, "play KS")
    assert "no way from here" in text(step)


@pytest.mark.parametrize("id", course.exercise_ids())
def test_the_last_hint_can_be_followed_to_the_goal(id):
    step, exercise = shown(lesson.step(id)), course.exercise(id)
    press(step, "guess", 0)
    for _ in range(3):
        press(step, "hint")
    tick_until_still(step)
    for move in getattr(exercise, "solution", ()):
        assert step._way_on() == move
        play(step, move)
    for card in getattr(exercise, "answers", [()])[0]:
        free = (
            n for n, each in enumerate(exercise.cards) if n not in step._chosen and each == card
        )
        press(step, "choose", next(free))
    press(step, "check")
    assert "Well done!" in text(step) and step._tracker.progress[id].done


@pytest.mark.parametrize(
    ("guess", "remark", "fails"),
    [(1, "You guessed right", 0), (0, "You guessed “Ana”. The answer was “Ben”.", 1)],
)
def test_a_prediction_comes_first_and_the_table_answers_it(guess, remark, fails):
    step = shown(lesson.step("dwala/red-jack"))
    play(step, "play JH")
    press(step, "guess", 9)
    assert step._match.game.moves == []
    press(step, "guess", guess)
    play(step, "play JH")
    assert remark in text(step) and step._record == Record(True, 0, fails)


@pytest.mark.parametrize("id", course.exercise_ids())
def test_a_refresh_at_any_move_of_a_step_brings_back_the_same_table(id):
    step = shown(lesson.step(id))
    press(step, "guess", 1)
    press(step, "hint")
    tick_until_still(step)
    for move in getattr(course.exercise(id), "solution", ()):
        again = shown(lesson.step(id), kept=step._keep())
        tick_until_still(again)
        assert (text(again), again._guess) == (text(step), step._guess)
        step = again
        play(step, move)
    for card in getattr(course.exercise(id), "answers", [()])[0]:
        places = enumerate(course.exercise(id).cards)
        press(step, "choose", next(n for n, c in places if c == card and n not in step._chosen))
        again = shown(lesson.step(id), kept=step._keep())
        assert text(again) == text(step)
        step = again
    press(step, "check")
    assert step._keep() is None


def test_play_under_a_house_rule_comes_back_after_a_refresh():
    step = shown(lesson.step("dwala/ten"))
    press(step, "house_rule")
    play(step, step._match.game.legal[0])
    again = shown(lesson.step("dwala/ten"), kept=step._keep())
    assert "With the house rule" in text(again) and text(again) == text(step)


def test_half_played_step_version_1():
    kept = (Path(__file__).parents[1] / "samples" / "step-1.json").read_text("utf-8")
    step = shown(lesson.step("dwala/first-race"), kept=kept)
    assert "Ana plays 9♣" in text(step) and "Rule D6" in text(step)
    play(step, "play KS")
    assert step._record == Record(done=True, hints=1)


def test_a_miss_counts_once_wherever_the_refresh_falls():
    step = shown(lesson.step("dwala/several-at-once"))
    press(step, "move", "play 8H")  # and Ana has yet to answer
    step = shown(lesson.step("dwala/several-at-once"), kept=step._frame["once"]["keep"])
    assert "Not quite." in text(step) and step._record.fails == 1
    assert step._frame["once"]["keep"] is None


@pytest.mark.parametrize(
    "kept",
    [
        "{",
        '{"version": 3}',
        '{"hints": 9}',
        '{"moves": [null]}',
        '{"moves": ["play AH"]}',
        '{"moves": ["play 6H 6D", "play KS", "pickup"]}',
    ],
)
def test_a_damaged_half_played_step_starts_afresh_with_a_message(kept):
    step = shown(lesson.step("dwala/first-race"), kept=kept)
    assert "could not be opened" in text(step)
    play(step, "play 6H 6D", "play KS")
    assert step._record == Record(done=True)


def test_the_others_wait_for_the_guess_and_their_cards_stay_hidden():
    step = shown(lesson.step("dwala/finishing"))
    assert not re.search("QS|Q♠|Queen of spades", sent(step) + repr(step))
    assert shown(lesson.step("kowah/open-draw"))._frame["tick"] is None


def test_the_house_rule_can_be_tried_without_earning_the_step():
    step = shown(lesson.step("dwala/tricks-keep-rank"))
    assert "Other ways to play D18" in text(step)
    press(step, "house_rule")
    press(step, "move", "play 10H")
    assert "Your 10 burns 3 cards" in text(step) and step._tracker.progress == {}
    press(step, "again")
    press(step, "move", "play 10H")
    assert "D18 A 10 cannot go on a Queen" in text(step)


def test_the_next_deal_really_is_dealt():
    step = shown(lesson.step("kowah/next-deal"))
    press(step, "guess", 2)
    play(step, "claim")
    press(step, "next_deal")
    assert "You deal. Points so far: You 3, Ana 3, Ben 0." in text(step)


def test_a_wrong_choice_of_cards_can_be_mended():
    step = shown(lesson.step("kowah/pair"))
    for do, arg in [("choose", 0), ("choose", 1), ("choose", 99), ("choose", "x"), ("check", "")]:
        press(step, do, arg)
    assert "Not quite." in text(step)
    for do, arg in [("choose", 0), ("choose", 6), ("check", "")]:
        press(step, do, arg)
    assert step._record == Record(done=True, fails=1)


def test_home_resumes_at_the_first_step_left_and_a_code_only_ever_adds():
    done = Record(done=True)
    home = shown(lesson.home(), [("dwala/last-card", done), ("kowah/pack", done)])
    assert 'href="dwala-1.ipynb#step-2">Carry on with Dwala' in sent(home)
    brought = {"dwala/last-card": Record(fails=2), "dwala/ten": done}
    press(home, "load", progress.to_code(brought))
    assert home._tracker.progress == {
        "dwala/last-card": Record(True, 0, 2),
        "dwala/ten": done,
        "kowah/pack": done,
    }
    press(home, "load", "ckp1-Da-00000000")
    assert "cut short or altered" in text(home) and len(home._tracker.progress) == 3


def test_a_reset_asks_first():
    home = shown(lesson.home(), [("dwala/ten", Record(done=True))])
    for answer, wiped in [("yes", 0), ("ask", 0), ("no", 0), ("ask", 0), ("yes", 1)]:
        press(home, "reset", answer)
        assert ("forget" in home._frame["once"]) == wiped


@pytest.mark.parametrize("game", ["dwala", "kowah"])
def test_the_coach_explains_each_rule_once_and_the_end_counts_as_done(game):
    table, explained = shown(lesson.coach(game)), []
    while table.game.outcome is None or table._coach.waiting:
        if number := table._coach.waiting:
            rule = table._match.kit.book.rules[number]
            assert rule.tradition in text(table) and table._frame["tick"] is None
            explained.append(number)
            press(table, "got_it", number)
        else:
            move = (
                cardkit.bot(game, "basic")(table.game.view(0), Random(0))
                if table.game.turn == 0
                else ""
            )
            press(table, "move", move)
        tick_until_still(table)
    assert len(explained) == len(set(explained)) >= 10
    assert table._tracker.progress == {f"{game}/whole-game": Record(done=True)}
    refreshed = shown(lesson.coach(game), kept=table._keep())
    assert (refreshed._coach.met, refreshed._coach.waiting) == (explained, None)


def test_a_teachers_file_is_played_shared_by_link_and_its_text_stays_text():
    workshop = lesson.workshop()
    editor = shown(workshop.children[0], url=PAGE)
    mine = SAMPLE.replace("Stop Ana", "<img src=x> Go!").replace("Make Ana", "<img src=y> Make Ana")
    press(editor, "upload", base64.b64encode(mine.encode("utf-16")).decode())
    assert "<img" not in "".join(each._frame["html"] for each in workshop.children)
    pupils = lesson.workshop()
    shown(pupils.children[0], url=re.search(r'value="(http[^"]*)"', sent(editor))[1])
    assert text(pupils.children[0]).startswith("<img src=x> Go! Open or change")
    step = shown(pupils.children[1])
    play(step, "play KH")
    assert "<img src=y> Make Ana" in text(step) and "Well done!" in text(step)
    assert "store" not in step._frame["once"]


def test_a_faulty_exercise_leaves_the_table_alone_and_is_never_taken_for_a_path():
    workshop = lesson.workshop()
    before = editor, _ = workshop.children
    path = str(folder("seeds") / "sample-exercise.toml")
    for typed, fault in [(SAMPLE.replace("play KH", "play 9H"), "no 9♥"), (path, "Cannot read")]:
        press(shown(editor), "try", typed)
        assert fault in text(editor) and "The solution works" not in text(editor)
        assert workshop.children == before
    cut = f"{PAGE}?exercise={exercise_code(SAMPLE)[:-9]}"
    assert "cut short" in text(shown(lesson.workshop().children[0], url=cut))


def test_an_exercise_loses_its_verdict_and_its_link_when_its_text_changes():
    editor = shown(lesson.workshop().children[0], url=PAGE)
    assert "Link for your pupils" in text(editor)
    type_in(editor, {"text": SAMPLE.replace("Stop Ana", "Halt Ana")})
    assert "The text has changed" in text(editor)
    assert not re.search("Link for your pupils|The solution works", text(editor))


def test_an_exercise_too_long_for_a_link_is_offered_as_a_file():
    noise = base64.b64encode(Random(1).randbytes(9000)).decode()
    editor = shown(lesson.workshop().children[0], url=PAGE)
    type_in(editor, {"text": f"{SAMPLE}# {noise}"})
    press(editor, "try", f"{SAMPLE}# {noise}")
    assert "too long for a link" in text(editor) and "exercise=" not in sent(editor)


@pytest.mark.parametrize("kept", [SAMPLE.replace("Stop", "Halt"), SAMPLE.replace('"4D"', '"4D')])
def test_an_exercise_kept_by_version_1_is_back_in_its_box(kept):
    editor = shown(lesson.workshop().children[0], url=PAGE, kept=kept)
    assert editor._frame["once"]["fill"] == {"text": kept}


def test_trying_many_exercises_leaves_no_widgets_behind():
    editor = shown(lesson.workshop().children[0])
    before = len(live_widgets)
    for _ in range(3):
        press(editor, "try", SAMPLE)
    assert len(live_widgets) == before


def test_rules_that_wait_to_be_read_still_wait_after_a_refresh():
    table = shown(lesson.coach("dwala"))
    press(table, "got_it", table._coach.waiting)
    again = shown(lesson.coach("dwala"), kept=table._keep())
    assert again._coach.waiting == table._coach.waiting is not None
    assert "Rules met so far: 1 of" in text(again)


def test_showing_a_finished_coached_game_ticks_nothing():
    table = lesson.coach("kowah")
    table.game = play_on(table.game)
    again = shown(lesson.coach("kowah"), kept=table._keep())
    assert again.game.outcome and again._tracker.progress == {}


def test_safari_is_warned_once_there_is_progress_to_lose():
    stored = [("dwala/ten", Record(done=True))]
    cases = [(True, stored), (True, []), (False, stored)]
    homes = [shown(lesson.home(), forgetful=each, stored=kept) for each, kept in cases]
    assert ["away for a week" in text(home) for home in homes] == [True, False, False]


def test_a_step_opens_from_a_file_and_a_wrong_name_gets_the_nearest():
    assert repr(lesson.step(folder("seeds") / "sample-exercise.toml")).startswith("Stop Ana.")
    with pytest.raises(cardkit.CardkitError, match='Did you mean "dwala/red-jack"'):
        lesson.step("dwala/redjack")


def test_a_step_loads_neither_the_analysis_nor_other_exercises():
    script = """
import sys
from cardkit import lesson
from cardkit.teaching import course
lesson.step("dwala/ten")
print(course.exercise.cache_info().currsize, {"cardkit.analysis", "matplotlib"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1 set()\n"


def test_any_moment_of_a_step_opens_in_the_editor():
    step = shown(lesson.step("dwala/several-at-once"))
    for moves in ([], ["play 8H"]):
        play(step, *moves)
        code = re.search(r"what-if.ipynb\?game=([\w-]+)&amp;seat=0", sent(step))[1]
        assert cardkit.loads(code).position() == step._match.game.position()
