"""`cardkit course`, and a teacher's course beside ours."""

import json

import pytest

import cardkit
from cardkit import lesson
from cardkit.authoring.register import MORE, kit_for
from cardkit.teaching import course, own, progress, runner
from cardkit.teaching.drafting import draft, steps
from cardkit.teaching.exercise import TableExercise
from cardkit.teaching.progress import Record
from cardkit.teaching.report import report
from cardkit.teaching.results import ClassResults, Result
from tests.ui.learners import buttons, opened
from tests.ui.lesson.test_quizzes import answer, links, shown, stored
from tests.ui.pressing import press, text


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.suffix != ".pyc"}


@pytest.fixture(autouse=True)
def _a_short_search(monkeypatch):
    """For the rule that no move shows."""
    monkeypatch.setattr(draft, "_WORK", 0)
    monkeypatch.setattr(steps, "_CANDIDATES", 40)


@pytest.fixture
def drafted(her_game):
    return cardkit.course(her_game)


def test_each_rule_is_taught_once_in_a_small_position_with_a_move_to_tempt(drafted):
    aim, match, draw, alone = drafted.steps
    assert [each.teaches for each in (aim, match, draw)] == [("D1",), ("D2",), ("D3",)]
    assert "five cards" in aim.task and "Match the suit" not in alone.task
    for step in match, draw:
        assert len(step.start.view(0).hand) <= 4 and report(step)
    assert len(match.start.legal) < len(match.start.view(0).hand)
    assert "draw" not in map(str, draw.start.legal)
    assert (match.not_met, draw.not_met) == (("draw",), ())


def test_the_same_file_gives_the_same_draft_and_a_class_writes_nothing(drafted, her_game):
    before = contents(her_game.parent)
    again = cardkit.course(cardkit.register(her_game))
    exercises = [name for name in drafted.files if name.endswith(".toml")]
    assert [again.files[n] for n in exercises] == [drafted.files[n] for n in exercises]
    assert contents(her_game.parent) == before


def test_a_new_rule_adds_a_lesson_and_leaves_her_edits(drafted, her_game):
    folder, listed = her_game.parent, her_game.parent / "wild-ones" / course.LIST
    listed.write_text(listed.read_text("utf-8").replace("Match the", "Pêche"), "utf-16")
    before = contents(folder)
    assert not cardkit.course(her_game).files and contents(folder) == before
    her_game.write_text(
        her_game.read_text("utf-8").replace('"D3": ', '"D4": "Be kind.", "D3": '), "utf-8"
    )
    cardkit.course(her_game)
    changed = {path for path, was in before.items() if path.read_bytes() != was}
    assert changed == {her_game, listed}
    first, second, *_ = course.course("wild-ones").lessons
    assert first.title.startswith("Pêche") and second.core == ("wild-ones/d4",)


def test_a_file_that_is_in_the_way_stops_it_before_anything_is_written(her_game):
    her_game.with_name("wild-ones-1.ipynb").write_text("mine", "utf-8")
    before = contents(her_game.parent)
    with pytest.raises(cardkit.CardkitError, match=r"in the way: wild-ones-1\.ipynb"):
        cardkit.course(her_game)
    assert contents(her_game.parent) == before


def test_a_drafts_chapter_runs_and_keeps_her_words_as_text(drafted, capsys):
    cells = json.loads(drafted.files["wild-ones-1.ipynb"])["cells"]
    code, prose = (
        "\n".join("".join(each["source"]) for each in cells if each["cell_type"] == kind)
        for kind in ("code", "markdown")
    )
    exec(code, {})
    assert capsys.readouterr().out.count("Refused.") == 3
    assert "&lt;wild&gt;" in prose and "<wild>" not in prose


def test_her_steps_lead_on_and_her_rules_are_owed_apart_from_dwalas(drafted):
    url = "http://class/voila/render/wild-ones-1.ipynb"
    press(read := opened("wild-ones/aim", url=url), "answer")
    assert links(read) == ["#step-2"]
    step = opened("wild-ones/d3", url=url)
    assert [each.arg for each in buttons(step, "move")] == ["draw"]
    press(step, "move", "draw")
    assert "Not correct" in text(step) and "rule:wild-ones/D3" in dict(stored(step))
    home = text(shown(lesson.home(), *stored(step)))
    assert home.count("1 rule to try again") == 1 and home.index("Wild Ones") < home.index("Dwala")
    review = shown(lesson.review("wild-ones-1"), *stored(step))
    assert answer(review, right=True).rule == "D3" and not review._tracker.owed
    assert own.lessons() == []


def test_her_steps_travel_in_codes_and_come_last_in_the_spreadsheet(drafted):
    done = {
        "dwala/ten": Record(True),
        "wild-ones/d2": Record(True, 1),
        "hearts/check": Record(True),
    }
    assert progress.from_code(progress.to_code(done)) == done
    (row,) = ClassResults(Result("Sari", 1, done, {}).code()).rows()
    assert (row["wild-ones D2"], row["hearts_check"], row["D2"]) == ("hard", "passed", "")
    assert list(row).index("kowah_check_fails") < list(row).index("hearts_check")


def test_a_mistake_in_her_course_is_named_and_spoils_no_other_step(drafted, her_game):
    (her_game.parent / "wild-ones/exercises/d2.toml").write_text("task = ", "utf-8")
    assert "Step 4" in shown(lesson.progress("wild-ones-1"))._frame["html"]
    (her_game.parent / "wild-ones" / course.LIST).write_text("[[lesson]]", "utf-8")
    assert [each.split(":")[0].split("/")[-1] for each in own.mistakes()] == [
        course.LIST,
        "d2.toml",
    ]
    assert "Wild Ones" in text(shown(lesson.home()))
    with pytest.raises(cardkit.CardkitError, match=r"exercises\.toml"):
        lesson.progress("wild-ones-1")


@pytest.mark.parametrize(
    ("gone", "where"), [("my game.py", ".ipynb"), ("wild-ones-1.ipynb", "toml")]
)
def test_a_file_that_has_gone_is_named(drafted, her_game, gone, where):
    her_game.with_name(gone).rename(her_game.with_name("other" + gone))
    assert own.mistakes()[0].endswith(f"{where} names {gone}, which is not there.")


def test_a_question_is_refused_once_a_change_of_rule_may_have_spoilt_its_answer(drafted, her_game):
    her_game.write_text(her_game.read_text("utf-8").replace("c.suit == top.suit", "True"), "utf-8")
    cardkit.register(her_game)
    with pytest.raises(cardkit.CardkitError, match="assumes: The game has changed"):
        course.exercise("wild-ones/on-your-own-1")


@pytest.mark.parametrize("game", MORE)
def test_each_of_the_five_teaches_all_its_rules_in_steps_that_work(game):
    every = list(map(course.exercise, course.course(game).exercises))
    assert {rule for each in every for rule in each.teaches} == set(kit_for(game).book.rules)
    for each in (each for each in every if isinstance(each, TableExercise)):
        assert runner.verdict(each, runner.solved(each)) == "done"
