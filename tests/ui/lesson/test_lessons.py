"""The home page and the workshop, worked with the messages that a browser would send."""

import base64
import re
import subprocess
import sys
from random import Random

import pytest
from ipywidgets.widgets.widget import _instances as live_widgets

import cardkit
from cardkit import lesson
from cardkit.formats.resources import folder
from cardkit.teaching import progress
from cardkit.teaching.exercise import exercise_code
from cardkit.teaching.progress import Record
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
    for answer, wiped in [("holder", 0), ("ask", 0), ("no", 0), ("ask", 0), ("holder", 1)]:
        press(home, "reset", answer)
        assert ("wipes" in home._frame["once"]) == wiped


def test_a_teachers_file_is_played_shared_by_link_and_its_text_stays_text():
    workshop = lesson.workshop()
    editor = shown(workshop.children[0], url=PAGE)
    mine = SAMPLE.replace("Stop Ana", "<img src=x> Go!").replace("Make Ana", "<img src=y> Make Ana")
    press(editor, "upload", base64.b64encode(mine.encode("utf-16")).decode())
    assert "<img" not in "".join(each._frame["html"] for each in workshop.children)
    pupils = lesson.workshop()
    shown(pupils.children[0], url=re.search(r'value="(http[^"]*)"', sent(editor))[1])
    assert text(pupils.children[0]) == "<img src=x> Go!"
    step = shown(pupils.children[1])
    play(step, "play KH")
    assert "<img src=y> Make Ana" in text(step) and "Well done!" in text(step)
    assert "store" not in step._frame["once"]


def test_a_pupils_link_is_pasted_to_get_its_text_back():
    editor = shown(lesson.workshop().children[0], url=PAGE)
    press(editor, "try", SAMPLE.replace("Stop Ana", "Mine"))
    link = re.search(r'value="(http[^"]*)"', sent(editor))[1]
    press(later := shown(lesson.workshop().children[0], url=PAGE), "try", f" {link}\n")
    assert later._draft == later._text == SAMPLE.replace("Stop Ana", "Mine")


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
print(course._loaded.cache_info().currsize, {"cardkit.analysis", "matplotlib"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], encoding="utf-8") == "1 set()\n"


def test_any_moment_of_a_step_opens_in_the_editor():
    step = shown(lesson.step("dwala/several-at-once"))
    for moves in ([], ["play 8H"]):
        play(step, *moves)
        press(step, "read")
        code = re.search(r"what-if.ipynb\?game=([\w-]+)&amp;seat=0", sent(step))[1]
        assert cardkit.loads(code).position() == step._match.game.position()
