"""What a drafted course, and work in it, have stored."""

import json
import shutil

from cardkit import lab
from cardkit.teaching import course, progress, results
from cardkit.teaching.progress import Record
from cardkit.teaching.report import played_out
from tests.released.test_formats import SAMPLES
from tests.ui.pressing import hello

STORED = json.loads((SAMPLES / "course-1/stored.json").read_text("utf-8"))
DONE = {"dwala/ten": Record(True), "hearts/h4": Record(True, 1, 2), "own/mine": Record(False)}


def test_a_course_of_version_1_with_exercises_of_version_3(her_game):
    shutil.copytree(SAMPLES / "course-1/wild-ones", her_game.parent / "wild-ones")
    steps = course.course("wild-ones").exercises
    assert [played_out(course.exercise(step)) for step in steps] == STORED["played out"]


def test_codes_of_version_3():
    assert progress.from_code(STORED["progress"]) == DONE
    assert results.read_result(STORED["result"]) == ("Sari", 7, DONE, {})


def test_an_experiment_of_version_3():
    hello(panel := (experiment := lab.Experiment("kowah"))._panel, kept=STORED["experiment"])
    assert not panel._problem
    assert {label: len(each) for label, each in experiment.results.items()} == {"2": 3, "4": 3}
