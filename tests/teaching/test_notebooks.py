"""The notebooks match their courses, and nbval really guards the rules."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

import cardkit
from cardkit.app import chapters
from cardkit.app.outputs import WIDGET_VIEW
from cardkit.formats.resources import folder
from cardkit.teaching import course
from tests.notebooks import FOLDER

LESSONS = [lesson for whole in course.featured_courses() for lesson in whole.lessons]
WITH_STEPS = [lesson for lesson in LESSONS if lesson.steps and course.rules_of(lesson.steps[0])]


def cells(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4).cells


@pytest.mark.parametrize("lesson", WITH_STEPS, ids=lambda lesson: lesson.notebook)
def test_each_step_follows_its_numbered_heading(lesson):
    page = chapters.to_play(nbformat.read(FOLDER / f"{lesson.notebook}.ipynb", as_version=4))
    assert page[0].metadata.tags == ["one-step-at-a-time"]
    assert page[-2].source == f'lesson.review("{lesson.notebook}")'
    places = [n for n, cell in enumerate(page) if cell.source.startswith("lesson.step(")]
    assert [page[n].source for n in places] == [f'lesson.step("{id}")' for id in lesson.steps]
    for number, (place, id) in enumerate(zip(places, lesson.steps, strict=True), start=1):
        heading = page[place - 1].source
        assert heading.startswith(f'## <span id="step-{number}"></span>{number}. ')
        assert heading.endswith(course.exercise(id).title)
        if lesson.core:
            assert ("Extra: " in heading) == (id in lesson.extras), id


@pytest.mark.parametrize("whole", course.featured_courses(), ids=lambda whole: whole.game)
def test_lessons_link_to_previous_home_and_next(whole):
    names = [lesson.notebook for lesson in whole.lessons]
    for place, name in enumerate(names[:-1]):
        links = re.findall(r"^\[.*\]\((.*)\.ipynb\)$", cells(name)[-1].source, re.MULTILINE)
        assert links == [*names[:place][-1:], "index", names[place + 1]]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_stored_as_run_with_no_dead_widget_or_link(path):
    for cell in cells(path.stem):
        if cell.cell_type == "code":
            assert cell.execution_count, "nbval compares only cells that have been run"
            assert not any(WIDGET_VIEW in output.get("data", {}) for output in cell.outputs)
        for target in re.findall(r"\]\(([\w-]+\.ipynb)", cell.source):
            assert (FOLDER / target).exists(), target


@pytest.mark.slow
def test_nbval_fails_when_a_rule_of_either_game_is_broken(tmp_path):
    shutil.copytree(cardkit.__path__[0], tmp_path / "cardkit")
    shutil.copytree(folder("seeds"), tmp_path / "seeds")
    breakages = {
        "dwala-2": ("dwala/rules.py", "return int(rules.hand_size - left)", "return 1"),
        "kowah-4": ("kowah/hands.py", "= (1, 2, 3)", "= (5, 2, 3)"),
    }
    for name, (file, right, wrong) in breakages.items():
        source = tmp_path / "cardkit/games" / file
        text = source.read_text(encoding="utf-8")
        assert right in text
        source.write_text(text.replace(right, wrong), encoding="utf-8")
        shutil.copy(FOLDER / f"{name}.ipynb", tmp_path)
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", "--tb=line"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path), "COLUMNS": "200"},
        capture_output=True,
        encoding="utf-8",
    )
    assert set(re.findall(r"FAILED ([\w-]+)\.ipynb", run.stdout)) == set(breakages), run.stdout
