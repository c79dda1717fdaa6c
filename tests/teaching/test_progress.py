"""Saved progress and progress codes. The frozen values are in pupils' browsers: never edit them."""

import json
from pathlib import Path
from random import Random

import pytest

from cardkit import CardkitError
from cardkit.formats.codes import seal
from cardkit.teaching import course, progress
from cardkit.teaching.progress import Record

FROZEN = json.loads((Path(__file__).parent / "frozen/progress-v1.json").read_text("utf-8"))
STEPS = [step for each in course.featured_courses() for step in each.slots]


def test_version_1_entries_and_codes_still_mean_the_same():
    records = {step: Record(*record) for step, record in FROZEN["records"].items()}
    assert progress.from_code(FROZEN["code"]) == records
    assert records.keys() <= set(STEPS)
    assert progress.read_progress(FROZEN["entries"]) == {
        "dwala/red-jack": Record(done=True, hints=2, fails=7),
        "kowah/pack": Record(done=False, hints=0, fails=1),
    }


def test_no_two_steps_or_courses_share_a_place_in_a_code():
    courses = course.featured_courses()
    assert len({each.letter for each in courses}) == len(courses)
    assert all(len(set(each.slots.values())) == len(each.slots) for each in courses)


@pytest.mark.parametrize("seed", range(5))
def test_a_short_code_carries_everything_but_fails_past_three(seed):
    rng = Random(seed)
    records = {
        step: Record(rng.random() < 0.5, rng.randrange(4), rng.randrange(9))
        for step in rng.sample(STEPS, len(STEPS) * seed // 4)
    }
    code = progress.to_code(records)
    assert len(code) <= len(STEPS) + 16
    assert progress.from_code(f"Mine is\n {code[:9]}\n{code[9:]}.") == {
        step: record._replace(fails=min(record.fails, 3)) for step, record in records.items()
    }


def test_steps_and_courses_from_a_later_release_are_passed_over():
    read = progress.from_code(seal("ckp", 1, "Zaaa" + "Da" + "0" * 200 + "a"))
    assert read == {"dwala/last-card": Record(done=True)}


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("hello", "There is no code here"),
        (FROZEN["code"][:-2], "cut short or altered"),
        (seal("ckp", 4, "Da"), "newer cardkit"),
        (seal("ckp", 1, "9"), "does not hold progress"),
    ],
)
def test_a_bad_code_is_refused_with_the_reason(code, message):
    with pytest.raises(CardkitError, match=message):
        progress.from_code(code)


@pytest.mark.parametrize(
    "value",
    [
        *("", "{", "null", "[1]", '"done"', "[" * 5000, '{"version": 1}'),
        '{"version": 2, "done": true, "hints": 0, "fails": 0}',
        '{"version": 1, "done": "yes", "hints": 0, "fails": 0}',
        '{"version": 1, "done": true, "hints": 4, "fails": 0}',
        '{"version": 1, "done": true, "hints": 0, "fails": -1}',
    ],
    ids=lambda value: value[:60],
)
def test_a_damaged_entry_spoils_only_itself(value):
    entries = FROZEN["entries"] | {"progress:dwala/ten": value}
    assert progress.read_progress(entries) == progress.read_progress(FROZEN["entries"])
    assert progress.is_damaged(entries)
    assert not progress.is_damaged(FROZEN["entries"])
