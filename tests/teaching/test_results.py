import csv
import io
import textwrap
from pathlib import Path

import pytest

import cardkit
from cardkit.analysis.sheets import to_csv
from cardkit.formats.codes import seal, squeeze
from cardkit.teaching.course import exercise_ids
from cardkit.teaching.progress import Record, to_code
from cardkit.teaching.results import ClassResults, Count, Result, read_result

EASILY, WITH_A_HINT = Record(done=True), Record(done=True, hints=2, fails=1)


def pupil(number, **changes):
    steps = {"dwala/ten": EASILY, "dwala/red-jack": WITH_A_HINT if number % 3 else EASILY}
    return Result(f"Pupil {number}", number, steps, {"dwala": Count(100, 40)})._replace(**changes)


def test_result_code_version_1():
    code = (Path(__file__).parents[1] / "samples" / "result-1.txt").read_text("utf-8")
    assert read_result(code) == pupil(1, name="Zoë")


def test_thirty_codes_amid_mess_and_duplicates():
    dress = [
        lambda code: f"[9:41] here u go miss {code} thanks",
        lambda code: textwrap.indent(textwrap.fill(code, 25), "> "),
        lambda code: f'"{code.capitalize()}",{code}',
        lambda code: code.upper().replace("-", "–"),
        lambda code: f"{code}{code}",
    ]
    lines = [dress[number % 5](pupil(number).code()) for number in range(30)]
    found = ClassResults("\r\n".join([pupil(99).code()[:-9], to_code({}), *lines]))
    assert (len(found.pupils), found.duplicates) == (30, 12)
    assert [problem[:30] for problem in found.problems] == [
        "Line 1: This code is cut short",
        "Line 2: This is another kind o",
    ]
    assert found.difficulties()[0][1:] == ("D17", 20, 30)
    assert found.pooled("dwala") == Count(3000, 1200)
    assert found.pooled("kowah") == Count(0, 0)


def test_a_later_code_adds_to_an_earlier_one():
    later = pupil(1, progress={"dwala/two": EASILY}, counts={"dwala": Count(200, 90)})
    (row,) = ClassResults(f"{later.code()} {pupil(1).code()}").rows()
    assert (row["done"], row["dwala_hands"], row["D17"], row["D14"], row["K1"]) == (
        3,
        200,
        "hard",
        "fine",
        "",
    )


def test_a_repeated_seed_is_flagged_and_counted_once():
    codes = [pupil(1), pupil(2), pupil(3, seed=1, counts={"dwala": Count(110, 45)})]
    found = ClassResults(" ".join(each.code() for each in codes))
    assert found.repeated_seeds() == [["Pupil 1", "Pupil 3"]]
    assert found.pooled("dwala") == Count(210, 85)


def test_a_name_is_no_formula_in_the_csv():
    rows = ClassResults(pupil(1, name="=1+1").code()).rows()
    assert next(csv.DictReader(io.StringIO(to_csv(rows))))["name"] == "'=1+1"


@pytest.mark.parametrize(
    "contents",
    [{}, [1, 1, "", {}], ["A", "x", "", {}], ["A", 1, "?", {}], ["A", 1, "", {"dwala": [1, 2]}]],
)
def test_a_made_up_code_is_refused(contents):
    with pytest.raises(cardkit.CardkitError):
        read_result(seal("ckr", 1, squeeze(contents)))


@pytest.mark.parametrize("slipped_in", ["\n> ", "\u200b", "\xad", "\u2060", " > "])
def test_a_code_broken_anywhere_is_still_read(slipped_in):
    first, code, last = (pupil(number).code() for number in range(3))
    for at in range(len(code)):
        found = ClassResults(f"{first}\n{code[:at]}{slipped_in}{code[at:]}\n{last}")
        assert (len(found.pupils), found.problems) == (3, [])


def test_a_code_that_has_lost_its_start_is_reported():
    first, code, last = (pupil(number).code() for number in range(3))
    for at in range(1, len(code) - 20):
        found = ClassResults(f"{first}\nhere: {textwrap.fill(code[at:], 90)}\n{last}")
        assert len(found.pupils) == 2
        assert [problem[:36] for problem in found.problems] == [
            "Line 2: This code has lost its start"
        ]


def test_chat_is_not_taken_for_a_damaged_code():
    chat = "Ana - 10 Dec 2024\nIMG-20241225-WA0001.jpg, a quick 1-0, 0812-34567890"
    assert ClassResults(f"{chat} 550e8400-e29b-41d4-a716-446655440000").problems == []


def test_twenty_of_twenty_five_is_harder_than_one_of_one():
    kowah = {step: WITH_A_HINT for step in exercise_ids() if step.startswith("kowah")}
    red_jack = [{"dwala/red-jack": WITH_A_HINT if n < 20 else EASILY} for n in range(25)]
    codes = [pupil(n, progress=steps).code() for n, steps in enumerate([*red_jack, kowah])]
    assert ClassResults(" ".join(codes)).difficulties()[0][1:] == ("D17", 20, 25)


def test_a_corrected_name_counts_once_and_the_old_one_is_kept():
    found = ClassResults(f"{pupil(1, name='Aan').code()} {pupil(1, name='Ana').code()}")
    (row,) = found.rows()
    assert (row["name"], row["other_names"], row["seed_repeated"]) == ("Ana", "Aan", True)
    assert found.repeated_seeds() == [["Ana", "Aan"]]
    assert found.difficulties()[0][1:] == ("D17", 1, 1)


def test_two_pupils_on_one_device_keep_a_row_each_and_a_miss_counts_once():
    ana = pupil(1, name="Ana")
    ben = pupil(1, name="Ben", progress=ana.progress | {"dwala/two": EASILY})
    found = ClassResults(f"{ana.code()} {ben.code()}")
    assert [(row["name"], row["done"]) for row in found.rows()] == [("Ana", 2), ("Ben", 3)]
    assert found.difficulties()[0][1:] == ("D17", 1, 1)


def test_the_csv_names_each_rule_and_keeps_its_first_columns_in_place():
    (row,) = ClassResults(pupil(1).code()).rows()
    first = "name done hints misses seed seed_repeated"
    first += " dwala_hands dwala_lucky kowah_hands kowah_lucky"
    numbers = [f"D{n}" for n in range(1, 20)] + [f"K{n}" for n in range(1, 16)]
    assert list(row)[:44] == first.split() + numbers
    assert (row["D17 Red Jack"], row["D15 The 10"], row["K1 Goal"]) == ("hard", "fine", "")


def test_a_check_reaches_the_last_columns_and_a_shared_device_counts_once():
    passed, failed = {"dwala/check": Record(True, 0, 2)}, {"dwala/check": Record(fails=1)}
    codes = [pupil(1, progress=passed), pupil(2, progress=failed), pupil(3)]
    codes.append(pupil(4, seed=1, progress=passed | {"dwala/two": EASILY}))
    found = ClassResults(" ".join(each.code() for each in codes))
    columns = ["dwala_check", "dwala_check_fails", "kowah_check", "kowah_check_fails"]
    assert list(found.rows()[0])[-5:] == ["K15 Stalemate", *columns]
    assert [[row[key] for key in columns] for row in found.rows()[:3]] == [
        ["passed", 2, "", ""],
        ["not yet", 1, "", ""],
        ["", "", "", ""],
    ]
    assert [record.done for record in found.checks("dwala")] == [True, False]
