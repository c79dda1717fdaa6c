import csv
from pathlib import Path

import pytest

import cardkit
from cardkit.app import cli

GOOD = 'import cardkit  # café\n\nbot = cardkit.bot("dwala", "basic")\n'


def run(folder, files, *options, game="dwala"):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    table = folder / "out.csv"
    assert cli.main(["league", game, str(folder), "--csv", str(table), *options]) == 0
    return {row["bot"]: row for row in csv.DictReader(table.read_text("utf-8").splitlines())}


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
    assert [row["wins"] for row in rows.values()] == ["18", "18", "0", "0", "0", "0"]
    assert "SyntaxError, line 1 of typo.py" in rows["typo"]["problems"]
    assert "no function called bot" in rows["nameless"]["problems"]
    assert "line 2 of asks.py" in rows["asks"]["problems"]
    assert "ended its process" in rows["quits"]["problems"]
    said = capfd.readouterr()
    assert "no sandbox" in said.err
    assert "typo: It did not load" in said.out
    assert "bye" not in said.out
    games = list(csv.DictReader((tmp_path / "log.csv").read_text("utf-8").splitlines()))
    assert [len(cardkit.loads(game["code"]).moves) for game in games] == [
        int(game["moves"]) for game in games
    ]
    assert len(games) == 4


@pytest.mark.slow
def test_bots_that_cannot_be_stopped_gently_have_their_processes_ended(tmp_path):
    files = {
        "a.py": GOOD,
        "b.py": GOOD,
        "deaf.py": "def bot(view, rng):\n    sum(range(10**15))\n",
        "dies.py": "import os\ndef bot(view, rng):\n    os._exit(1)\n",
    }
    rows = run(tmp_path, files, "--games", "6", "--seconds", "0.3")
    assert [row["wins"] for row in rows.values()] == ["15", "15", "0", "0"]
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
        cardkit.games.GAMES.pop("small-whist", None)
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
    assert "skip" in {row["kind"] for row in csv.DictReader(file.read_text("utf-8").splitlines())}
