"""The class file is never overwritten, and each version of it goes on opening."""

import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from cardkit.app.class_line import open_the_class_file
from cardkit.classroom import classes, database, pupils, signing, tables, tally, tournament, votes
from cardkit.classroom.database import Database
from cardkit.classroom.shared_match import SharedMatch
from cardkit.games import open_text
from cardkit.teaching.progress import Record
from tests.classroom.seating import SECRET, arrive, device

SAMPLES = Path(__file__).parents[1] / "samples"


def run_on(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"C:\Users\Zoë #1\class?.sqlite", "file:///C:/Users/Zo%C3%AB%20%231/class%3F.sqlite"),
        (r"\\server\share\100%.sqlite", "file:////server/share/100%25.sqlite"),
    ],
)
def test_sqlite_is_never_given_a_windows_share_as_a_host(path, uri):
    assert database.uri_of(PureWindowsPath(path)) == uri


def scribbled_on(path):
    database.prepare(path)
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\x07" * 8192 + whole[12288:])


def cut_short(path):
    database.prepare(path)
    path.write_bytes(path.read_bytes()[:10_000])


def newer(path):
    database.prepare(path)
    run_on(path, f"PRAGMA user_version = {database.VERSION + 1}")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_text("Dear diary, " * 100, "utf-8"), "it is damaged"),
        (scribbled_on, "it is damaged"),
        (cut_short, "it is damaged"),
        (newer, "a newer cardkit made it"),
        (lambda path: run_on(path, "CREATE TABLE marks (x)"), "another program made it"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_was(tmp_path, spoil, reason):
    spoil(path := tmp_path / "class.sqlite")
    before = path.read_bytes()
    settings, said = open_the_class_file(path)
    assert reason in settings[database.PROBLEM]
    assert reason in said
    assert str(path) in said
    assert path.read_bytes() == before


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "folder").write_text("", "utf-8")
    settings, said = open_the_class_file(tmp_path / "folder/class.sqlite")
    assert list(settings) == [database.PROBLEM]
    assert "File exists" in said


def test_a_restart_keeps_the_class_and_ends_a_pause(db, tmp_path):
    arrive(db, "Ana")
    classes.pause(db, classes.current(db).id, True)
    assert open_the_class_file(tmp_path / "class.sqlite")[1] == ""
    now = classes.current(db)
    assert (now.paused, signing.on_device(db, now.id, device("Ana")).name) == (False, "Ana")


def test_a_deleted_class_leaves_no_name_in_any_file(db, tmp_path):
    arrive(db, "Zebedee")
    tournament.begin(db, classes.current(db).id, open_text('game = "dwala"\nplayers = 2\nseed = 1'))

    def is_on_disk():
        return any(b"Zebedee" in path.read_bytes() for path in tmp_path.iterdir())

    assert is_on_disk()
    classes.delete(db, classes.current(db).id)
    assert not is_on_disk()
    assert classes.current(db).name == classes.FIRST_NAME


def test_a_file_that_is_locked_for_a_moment_is_not_given_up(db, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0)
    with db.writing():
        settings, said = open_the_class_file(path := tmp_path / "class.sqlite")
    assert settings == {database.PATH: str(path)}
    assert "as soon as it is free" in said and "move it" not in said


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_opens(tmp_path, clock, version):
    sample = (SAMPLES / f"class-{version}.sql").read_text("utf-8")
    run_on(path := tmp_path / "class.sqlite", sample)
    assert open_the_class_file(path)[1] == ""
    with closing(Database(path)) as db:
        now = classes.current(db)
        assert (now.name, now.work) == ("7B", ["dwala-1", "practice"])
        if version == 1:  # she has no secret yet
            signing.knock(db, 1, device("new"), SECRET)
            signing.answer(db, *signing.knocks(db, now.id), is_welcome=True)
        else:
            signing.sign_in(db, 1, device("new"), SECRET)
        ana = signing.on_device(db, now.id, device("new"))
        assert device("Ana") in signing.devices_of(db, ana.id)
        assert ana.result.progress == {"dwala/ten": Record(True, 1, 2), "own/a": Record()}
        assert (ana.result.count_in("dwala"), ana.refusals) == ((100, 38), {"dwala/ten": 8})
        (code,) = tables.seating(db, pupils.who(ana.id))
        match = SharedMatch(db, code, pupils.who(ana.id))
        assert (match.seat, match.record.request.kind) == (0, "undo")
        assert list(map(str, match.game.moves)) == ["play 4H", "play 7C"]
        vote = votes.of_class(db, now.id)
        tallies = tally.tallies(db, vote, open_text(vote.position))
        assert [str(each.move) for each in tallies if each.voters] == ["play 5H"]
        standings = tournament.standings(db, now.id)
        assert [(each.points, each.is_playing) for each in standings] == [(2, True), (0, True)]
