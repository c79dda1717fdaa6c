"""A class comes back whole from its export, or else nothing changes."""

import base64
import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from cardkit import CardkitError
from cardkit.classroom import classes, export, pupils, sheet, signing, tables, tournament, votes
from cardkit.teaching import progress
from cardkit.teaching.progress import Record
from cardkit.teaching.results import Count, Result
from cardkit.ui.toolkit.uploads import BigUpload
from tests.classroom.seating import SECRET, arrive, device, like, table_of, visit
from tests.playing import inside, position

pytestmark = pytest.mark.usefixtures("clock")

SAMPLES = Path(__file__).parents[1] / "samples"
TEN = "dwala/ten"


def busy_class(db):
    now = classes.current(db).id
    classes.rename(db, now, "7A")
    classes.set_work(db, now, ["rules"])
    game = position("dwala", "4H 10S", "7C")
    visit(db, table_of(db, game, "Zoë", "Ana"), "Zoë", "Ana")
    ana, zoe, _ = arrive(db, "Ana", "Zoë", "Cy")
    work = Result("", 7, {TEN: Record(True, 1, 4)}, {"dwala": Count(100, 38)})
    pupils.save(db, pupils.find(db, ana).with_work(work)._replace(refusals=Counter({TEN: 8})))
    tournament.begin(db, now, like())
    tournament.next_round(db, tournament.of_class(db, now))
    votes.put_up(db, now, inside(game), "Which?")
    votes.cast(db, votes.of_class(db, now), inside(game), pupils.who(zoe), "", "play 4H")
    return classes.current(db)


def all_about(db, id):
    names = {pupils.who(n): name for n, name in pupils.names(db, id).items()}
    ballots = votes.ballots(db, vote := votes.of_class(db, id))
    return (
        sheet.rows(db, id),
        [each._replace(id=0) for each in pupils.of_class(db, id).values()],
        [each._replace(pupil=0) for each in tournament.standings(db, id)],
        [tables.load(db, code)[1] for code in tournament.unfinished(db, id)],
        {name: len(tables.seating(db, who)) for who, name in names.items()},
        (vote[1:], {names[voter]: move for voter, move in ballots.items()}),
        classes.find(db, id).work,
    )


def test_a_deleted_class_comes_back_whole_and_calls_no_other_in(db):
    whole, other = busy_class(db), classes.add(db, "7B")
    before, text = all_about(db, whole.id), export.as_json(db, whole)
    classes.delete(db, whole.id)
    assert classes.current(db).id != other
    back = export.as_a_new_class(db, export.read(text))
    assert all_about(db, back) == before
    assert before[0][0]["misses"] == 12 and any(row["tournament_points"] for row in before[0])
    assert classes.names(db) == {back: "7A", other: "7B"}
    signing.sign_in(db, id := min(pupils.names(db, back)), device("new"), SECRET)
    assert signing.on_device(db, back, device("new")).id == id


def test_beside_its_original_it_is_a_class_of_its_own(db):
    before = all_about(db, (whole := busy_class(db)).id)
    copy = export.as_a_new_class(db, export.read(export.as_json(db, whole)))
    assert (classes.names(db)[copy], classes.current(db).id) == ("7A 2", whole.id)
    assert all_about(db, copy) == all_about(db, whole.id) == before


def test_a_merge_knows_the_same_pupil_and_never_fuses_two_of_one_name(db):
    text, first = export.as_json(db, whole := busy_class(db)), sheet.rows(db, whole.id)
    export.into_a_class(db, whole.id, export.read(text))
    assert sheet.rows(db, whole.id) == first
    classes.call_in(db, other := classes.add(db, "7B"))
    signing.join(db, other, device("another"), "Ana", SECRET)
    for _ in range(2):
        export.into_a_class(db, other, export.read(text))
    done = {row["name"]: row["done"] for row in sheet.rows(db, other)}
    assert done == {"Ana": 0, "Ana 2": 1, "Cy": 0, "Zoë": 0}


def test_the_largest_class_comes_back_through_an_upload(db):
    rng, now = Random(1), classes.current(db)
    steps = [
        f"own/week {n // 20}/an exercise with a long name {n}" for n in range(pupils.MOST_STEPS)
    ]
    for number in range(pupils.MOST_PUPILS):
        done = (
            {s: Record(rng.random() < 0.5, 1, rng.randrange(9)) for s in steps}
            if number < 20
            else {}
        )
        pupil = pupils.add(db, now.id, f"Pupil {number}", number)
        pupils.save(db, pupil.with_work(Result("", 0, done, {})))
    file, upload, piece = export.as_json(db, now).encode(), BigUpload(export.MOST_BYTES), 1_000_001
    assert piece < len(file) and 10 * len(file) < export.MOST_BYTES  # a tenth have every step
    *earlier, text = (
        upload.take(f"{n} {len(file)} {base64.b64encode(file[n : n + piece]).decode()}")
        for n in range(0, len(file), piece)
    )
    back = export.as_a_new_class(db, export.read(text))
    assert not any(earlier) and sheet.rows(db, back) == sheet.rows(db, now.id)


@pytest.mark.parametrize(("arg", "why"), [("0 101 YQ==", "too big"), ("5 9 YQ==", "arrive whole")])
def test_an_upload_that_is_too_big_or_lacks_a_piece_is_refused(arg, why):
    with pytest.raises(CardkitError, match=why):
        BigUpload(100).take(arg)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    "save",
    [
        str,
        "Here {{it}} is:\n{}\nThanks!".format,
        "```json\n{}\n```".format,
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True),
    ],
    ids=["clean", "in a chat", "in a fence", "laid out"],
)
def test_each_version_opens(db, version, save):
    text = (SAMPLES / f"class-export-{version}.json").read_text("utf-8")
    back = export.as_a_new_class(db, export.read(save(text)))
    ana = next(iter(pupils.of_class(db, back).values()))
    assert (ana.name, ana.result.seed, ana.refusals) == ("Ana", 7, {TEN: 8})
    assert ana.result.progress[TEN] == Record(True, 1, {1: 2, 2: 4}[version])
    assert ana.result.count_in("dwala") == (100, 38)
    points = {each["name"]: each["tournament_points"] for each in json.loads(text)["pupils"]}
    assert {row["name"]: row["tournament_points"] for row in sheet.rows(db, back)} == points


def test_a_progress_code_of_version_2():
    steps = progress.from_code((SAMPLES / "progress-2.txt").read_text("utf-8"))
    assert steps == {TEN: Record(True, 1, 2), "own/a": Record()}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text[:300], "cut short"),
        (lambda text: text.replace('"done": true', '"done": false', 1), "damaged"),
        (lambda text: text.replace('"refusals"', '"refusal"'), "damaged"),
        (lambda text: text.replace('"pupils": [', '"pupils": [,'), "damaged"),
        (lambda text: text.replace('"version": ', '"version": 9'), "newer cardkit"),
        (lambda text: "name,done\nAna,3", "not a class’s export"),
    ],
)
def test_a_damaged_export_changes_nothing_and_says_why(db, version, spoil, why):
    before = list(db._connection.iterdump())
    text = spoil((SAMPLES / f"class-export-{version}.json").read_text("utf-8"))
    with pytest.raises(CardkitError, match=why):
        export.as_a_new_class(db, export.read(text))
    assert list(db._connection.iterdump()) == before


def test_a_sound_export_that_finds_no_room_is_not_called_damaged(db, monkeypatch):
    data = export.read((SAMPLES / "class-export-2.json").read_text("utf-8"))
    export.as_a_new_class(db, data)
    monkeypatch.setattr(classes, "MOST_CLASSES", 1)
    with pytest.raises(CardkitError, match="The limit is 1 class"):
        export.as_a_new_class(db, data)
