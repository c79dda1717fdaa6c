"""Joining, the teacher's corrections, result codes, and who seems stuck."""

import pytest

from cardkit import CardkitError
from cardkit.classroom import classes, pupils, sheet, signing, watching
from cardkit.classroom.names import tidy_name
from cardkit.classroom.watching import Screen, Trouble
from cardkit.teaching import progress
from cardkit.teaching.progress import Record
from cardkit.teaching.results import ClassResults, Count, Result
from tests.classroom.seating import arrive, device

pytestmark = pytest.mark.usefixtures("clock")

TEN, TWO = "dwala/ten", "dwala/two"


def everyone(db):
    return {each.name: each for each in pupils.of_class(db, classes.current(db).id).values()}


def work(db, name, steps):
    pupils.save(db, everyone(db)[name].with_work(Result("", 0, steps, {})))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ana\tMaria\n", "Ana Maria"),
        ("Zoe\u0308", "Zoë"),
        ("\u202eAna\u200b\0", "Ana"),
        ("<b>Ana</b>", "<b>Ana</b>"),
        ("می\u200cنا", "می\u200cنا"),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert tidy_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "why"), [(" \u200b", "Type a name"), ("a" * 21, "20 letters"), ("YOU", "muddle")]
)
def test_what_is_no_name_is_refused(typed, why):
    with pytest.raises(CardkitError, match=why):
        tidy_name(typed)


def test_a_class_has_a_limit(db, monkeypatch):
    monkeypatch.setattr(pupils, "MOST_PUPILS", 2)
    with pytest.raises(CardkitError, match="limit is 2 pupils"):
        arrive(db, "Ana", "Ben", "Cy")


def test_a_rename_cannot_make_twins_and_a_removed_pupil_is_a_stranger(db):
    (ana, ben), now = arrive(db, "Ana", "Ben"), classes.current(db).id
    with pytest.raises(CardkitError, match="merge them"):
        pupils.rename(db, now, ben, "ANA")
    pupils.rename(db, now, ana, "Ana Lee")
    pupils.remove(db, ben)
    assert list(everyone(db)) == ["Ana Lee"]
    assert signing.on_device(db, now, device("Ben")) is None


def test_each_class_has_its_own_pupils(db):
    arrive(db, "Ana")
    first = classes.current(db).id
    classes.call_in(db, classes.add(db, "7B"))
    assert everyone(db) == {}
    with pytest.raises(CardkitError, match="already have a class"):
        classes.add(db, "7b")
    classes.call_in(db, first)
    assert list(everyone(db)) == ["Ana"]


def test_result_codes_join_the_same_class_and_count_once(db):
    arrive(db, "Ana")
    sent = [
        Result("ana", 1, {TEN: Record(True)}, {"dwala": Count(100, 38)}),
        Result("Ana", 2, {TWO: Record(True)}, {}),
        Result("Ben", 3, {}, {"dwala": Count(50, 20)}),
    ]
    pasted = ClassResults(" and ".join(each.code() for each in sent)).pupils
    now = classes.current(db).id
    assert [pupils.take_codes(db, now, pasted) for _ in range(2)] == [2, 0]
    assert {name: list(each.result.progress) for name, each in everyone(db).items()} == {
        "Ana": [TEN],
        "Ana 2": [TWO],
        "Ben": [],
    }
    assert sheet.results(db, now).pooled("dwala") == (150, 58)


def test_codes_without_a_teachers_steps_stay_readable_by_the_first_release():
    steps = {TEN: Record(True)}
    assert (progress.to_code(steps)[:4], Result("Ana", 1, steps, {}).code()[:4]) == ("ckp1", "ckr1")


def trouble(db):
    pupil = everyone(db)["Ana"]
    return watching.trouble(pupil, watching.whereabouts(db, classes.current(db).id)[pupil.id], TEN)


def test_refused_moves_count_towards_being_stuck_and_towards_the_hardest_rules(db):
    arrive(db, "Ana")
    for expected in (None, None, Trouble(0, 3, 0)):
        watching.show(db, device("Ana"), Screen(TEN, "lesson", "", ""), pressed=True, refused=1)
        assert trouble(db) == expected
    (row,) = sheet.rows(db, classes.current(db).id)
    assert (row["refused"], row["D15"]) == (3, "hard")
    work(db, "Ana", {TEN: Record(True)})
    assert trouble(db) is None


def test_a_pupil_who_only_stares_seems_stuck_but_not_one_who_has_left(db, clock):
    arrive(db, "Ana")
    watching.check_in(db, classes.current(db).id, device("Ana"), "lesson.ipynb", idle=130)
    assert trouble(db) == Trouble(0, 0, 2)
    clock.now += watching.PRESENT_SECONDS + 1
    assert trouble(db) is None
