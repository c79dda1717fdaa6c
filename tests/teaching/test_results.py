import csv
import io
import textwrap
from pathlib import Path

import pytest

import cardkit
from cardkit.analysis.sheets import to_csv
from cardkit.engine.codes import seal, squeeze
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
        "Line 2: This is not a result c",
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
