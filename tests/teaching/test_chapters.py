"""Each lesson's notebook explains its rules, and reads well with no kernel."""

import re

import nbformat
import pytest

from cardkit import lesson
from cardkit.app import chapters
from cardkit.authoring.register import kit_for
from cardkit.teaching import course
from tests.notebooks import FOLDER
from tests.playing import drawn

CHAPTERS = [f"{game}-{number}" for game in ("dwala", "kowah") for number in (1, 2, 3, 4)]
RULES = {n: rule for game in ("dwala", "kowah") for n, rule in kit_for(game).book.rules.items()}


def read(name):
    return nbformat.read(FOLDER / f"{name}.ipynb", as_version=4)


CELLS = [cell for name in CHAPTERS for cell in read(name).cells]


@pytest.mark.parametrize("rule", RULES.values(), ids=list(RULES))
def test_a_rule_is_set_up_played_stated_as_the_rulebook_has_it_and_run(rule):
    [place] = [n for n, cell in enumerate(CELLS) if cell.source.startswith(f"### {rule.number}. ")]
    scene, step, passage, code, after = CELLS[place - 2 : place + 3]
    tags = [chapters.tags(each) for each in (scene, step, passage, code, after)]
    assert tags == [["reading"], [], ["why"], ["reading"], ["reading"]]
    assert course.rules_of(step.source.split('"')[1]) == (rule.number,)
    assert passage.source.startswith(f"### {rule.number}. {rule.name}\n")
    stated, *chosen = re.findall(r"(?m)^> (.*)", passage.source)
    assert stated == rule.plain
    assert ("folk account" in passage.source) == bool(rule.ruling)
    assert chosen == [rule.ruling] * bool(rule.ruling) or rule.number == "D4"  # it repeats the rule
    assert code.outputs and len(code.source.splitlines()) <= 4
    assert not re.search(r"print\(.*[\"']", code.source), "a label would stay in English"
    assert "**Try it:**" in after.source


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_page_to_play_has_only_the_steps_and_a_passage_for_each(name):
    played, steps = chapters.to_play(read(name)), course.lesson(name).steps
    code = [cell.source.splitlines()[-1] for cell in played if cell.cell_type == "code"]
    calls = [f'lesson.step("{step}")' for step in steps]
    assert code == [f'lesson.progress("{name}")', *calls, f'lesson.review("{name}")']
    assert sum(chapters.tags(cell) == ["why"] for cell in played) == len(steps)


def test_the_page_to_read_has_no_live_table_and_leads_to_the_next_chapter():
    notebook = read("dwala-3")
    view = chapters.to_read(notebook, "dwala-3")
    called = re.findall(r"lesson\.(\w+)\(", "".join(cell.source for cell in view.cells))
    assert called == ["picture"] * 7 and notebook == read("dwala-3")
    assert [course.chapter_after(name) for name in ("dwala-3", "dwala-4")] == ["dwala-4", None]


def test_each_stored_step_has_a_small_picture_its_text_and_a_folded_answer():
    outputs = [cell.outputs[0].data for cell in CELLS if cell.source.startswith("lesson.step(")]
    assert len(outputs) == 47
    for data in outputs:
        html = data["text/html"]
        assert drawn(html)[1] < 6000 and "<pre>" in html and not re.search("<style|<script", html)
        assert re.search(r"<details><summary>The answer</summary><p>.+</details></div>$", html)


def test_a_picture_marks_the_dealer_and_the_turn_unless_that_is_the_question():
    asks_who, other = (lesson.picture(f"dwala/{step}") for step in ("turn-order", "red-jack"))
    assert {"You", "Ana · dealer", "Ben"} <= set(drawn(asks_who.html())[0])
    assert ">" not in repr(asks_who) and "Ana   hand: ? ? ?   dealer" in repr(asks_who)
    assert {"► You · to play", "Ben · dealer"} <= set(drawn(other.html())[0])
    assert "A" not in drawn(other.html())[0]  # Ana's Aces are in her hand
