import csv
import io
import sys
from pathlib import Path

import pytest

import cardkit
from cardkit.app import cli
from cardkit.authoring.register import GAMES
from tests.test_docs import examples

GOOD = 'import cardkit  # café\n\nbot = cardkit.bot("dwala", "basic")\n'


def run(folder, files, *options, game="dwala"):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    table = folder / "out.csv"
    assert cli.main(["league", game, str(folder), "--csv", str(table), *options]) == 0
    return {row["bot"]: row for row in csv.DictReader(table.read_text("utf-8-sig").splitlines())}


def test_files_as_they_are_saved_play_under_their_names_and_broken_ones_are_named(tmp_path, capfd):
    files = {
        "Zoë B.py": GOOD.replace("\n", "\r\n").encode("utf-16"),
        "random.PY": GOOD.encode("cp1252"),
        "._Zoë B.py": b"\0\5\26\7",
        "notes.txt": "not a bot",
        "typo.py": "def bot(view, rng)\n    return 1\n",
        "nameless.py": "def my_bot(view, rng): ...\n",
        "asks.py": "\nname = input()\n",
        "quits.py": "import os\nos.write(1, b'bye')\nos._exit(0)\n",
    }
    rows = run(tmp_path, files, "--games", "4", "--log", str(tmp_path / "log.csv"))
    assert list(rows)[:2] == ["Zoë B", "random"]
    assert [row["wins"] for row in rows.values()] == ["2", "2", "0", "0", "0", "0"]
    assert "SyntaxError, line 1 of typo.py" in rows["typo"]["problems"]
    assert "no function called bot" in rows["nameless"]["problems"]
    assert "line 2 of asks.py" in rows["asks"]["problems"]
    assert "ended its process" in rows["quits"]["problems"]
    said = capfd.readouterr()
    assert "no sandbox" in said.err
    assert "do not end in .py: notes.txt" in said.err
    assert "typo: It did not load" in said.out
    assert "bye" not in said.out
    games = list(csv.DictReader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines()))
    assert [len(cardkit.loads(game["code"]).moves) for game in games] == [
        int(game["moves"]) for game in games
    ]
    assert len(games) == 4


def test_what_one_file_does_to_its_surroundings_costs_no_other(tmp_path):
    files = {
        "a.py": "import helper, sys\nsys.stdout.reconfigure(errors='strict')\nbot = helper.basic\n",
        "b.py": "def bot(view, rng):\n    exit()\n",
        "c.py": "import helper\ndef bot(view, rng):\n    try:\n        input()\n"
        "    except EOFError:\n        return helper.basic(view, rng)\n",
        "d.py": "def bot(view, rng):\n    raise KeyboardInterrupt\n",
        "helper.py": GOOD.replace("bot =", "basic ="),
    }
    rows = run(tmp_path, files, "--games", "2", "--cores", "1")
    assert (rows["a"]["problems"], rows["c"]["problems"]) == ("", "")
    assert "KeyboardInterrupt" in rows["d"]["problems"]
    assert rows["helper"]["games"] == "0"


def test_a_line_that_will_not_compile_is_quoted_like_anything_typed(tmp_path):
    rows = run(tmp_path, {"a.py": f"def bot(: # \x1b{'x' * 200}\n"}, "--bots", "easy")
    assert f"(def bot(: # \ufffd{'x' * 87}…)" in rows["a"]["problems"]


def test_a_screen_that_lacks_a_letter_still_gets_the_report(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", screen := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    run(tmp_path, {"Łukasz.py": GOOD}, "--games", "2", "--bots", "easy")
    screen.seek(0)
    assert "?ukasz" in screen.read()


@pytest.mark.parametrize("flags", [["--csv", "a.py"], ["--csv", "x.csv", "--log", "./x.csv"]])
def test_an_output_never_replaces_a_bot_or_the_other_output(flags, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.py").write_text(GOOD, "utf-8")
    assert cli.main(["league", "dwala", ".", "--bots", "easy", *flags]) == 1
    assert "a name of its own" in capsys.readouterr().err
    assert Path("a.py").read_text("utf-8") == GOOD


def test_the_example_in_the_docs_plays_its_games_out(tmp_path):
    (bot,) = (each for each in examples("docs/what-if.md", "python") if each.startswith("def bot"))
    rows = run(tmp_path, {"a.py": bot}, "--bots", "basic")
    assert (rows["a"]["problems"], int(rows["a"]["undecided"]) < 10) == ("", True)


@pytest.mark.slow
def test_bots_that_cannot_be_stopped_gently_have_their_processes_ended(tmp_path):
    files = {
        "a.py": GOOD,
        "b.py": GOOD,
        "deaf.py": "def bot(view, rng):\n    sum(range(10**15))\n",
        "dies.py": "import os\ndef bot(view, rng):\n    os._exit(1)\n",
    }
    rows = run(tmp_path, files, "--games", "6", "--seconds", "0.3")
    assert [row["wins"] for row in rows.values()] == ["3", "3", "0", "0"]
    assert "had to be ended" in rows["deaf"]["problems"]
    assert "ended its process" in rows["dies"]["problems"]
    assert "seed" in rows["dies"]["problems"]


def test_a_game_may_be_a_file_that_registers_it(tmp_path):
    whist = (Path(__file__).parents[1] / "own_games/whist.py").read_text("utf-8")
    files = {
        "whist.py": f"{whist}\ncardkit.register(SmallWhist)\n",
        "low.py": "def bot(view, rng):\n    return view.legal_moves[0]\n",
    }
    try:
        rows = run(tmp_path, files, "--games", "4", "--bots", "random", game=f"{tmp_path}/whist.py")
    finally:
        GAMES.pop("small-whist", None)
    assert set(rows) == {"low", "random (built in)"}
    assert [row["problems"] for row in rows.values()] == ["", ""]


@pytest.mark.parametrize(("folder", "cause"), [("none", "Cannot open the folder"), ("", "no file")])
def test_a_wrong_folder_is_one_clear_line(folder, cause, tmp_path, capsys):
    assert cli.main(["league", "dwala", str(tmp_path / folder)]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_simulate_takes_invented_rules_and_writes_events(tmp_path, capsys):
    rules = ["--rule", "powers=7:lower", "--rule", "powers=8:skip", "--rule", "hand_size=4"]
    file = tmp_path / "events.csv"
    assert cli.main(["simulate", "dwala", "--games", "3", *rules, "--events", str(file)]) == 0
    assert "(powers=7:lower,8:skip hand_size=4)" in capsys.readouterr().out
    assert "skip" in {
        row["kind"] for row in csv.DictReader(file.read_text("utf-8-sig").splitlines())
    }


def test_a_bot_finds_its_files_and_a_spreadsheet_can_read_its_name(tmp_path):
    source = """# coding: iso-8859-2
import helper
WORD = open("word.txt", encoding="utf-8").read()
def bot(view, rng):
    assert open("word.txt", encoding="utf-8").read() == WORD == "kładzie"
    return helper.basic(view, rng)
"""
    files = {"José.py": source.encode("iso-8859-2"), "word.txt": "kładzie"}
    files |= {"helper.py": GOOD.replace("bot =", "basic =")}
    flags = "--games", "2", "--cores", "1", "--bots", "easy", "--log", str(tmp_path / "log.csv")
    assert run(tmp_path, files, *flags)["José"]["problems"] == ""
    for name in "out.csv", "log.csv":
        assert (tmp_path / name).read_text("utf-8").rfind("\ufeff") == 0


def test_a_bot_that_leaves_python_no_room_is_named_and_ends_no_league(tmp_path):
    files = {f"{n}.py": f"import sys\nsys.setrecursionlimit({n})\n{GOOD}" for n in (16, 25, 9000)}
    rows = run(tmp_path, files | {"a.py": GOOD}, "--games", "2", "--cores", "1")
    assert (rows["a"]["problems"], rows["9000"]["forfeits"]) == ("", "0")
    assert all("ecursion" in rows[name]["problems"] for name in ("16", "25", "9000"))
