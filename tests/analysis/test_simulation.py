import csv
import io
import logging
import os
import subprocess
import sys
from itertools import count
from statistics import median

import pandas
import pytest

import cardkit
from cardkit.analysis.comparison import ComparisonJob
from cardkit.analysis.simulation import plan, simulate
from cardkit.app.cli import main
from cardkit.play.match import Match
from tests.own_games.go_fish import GoFish
from tests.playing import inside, rewound


@pytest.mark.parametrize(("name", "rules"), [("dwala", {"ten_on_anything": True}), ("kowah", {})])
def test_each_row_reopens_as_that_very_game(name, rules):
    result = simulate(name, ["easy", "basic", "easy"], games=5, rules=rules)
    for row in result.rows():
        game = result.game(row["seed"])
        assert len(game.moves) == row["moves"]
        assert game.outcome._asdict().items() <= row.items()
        fresh = type(game)(players=3, seed=row["seed"], **rules)
        assert fresh.position() == rewound(game, 0).position()


def test_results_depend_on_the_seed_but_not_on_slicing_or_length():
    job = ComparisonJob({"A": plan("kowah", games=12)})
    while not job.done:
        job.work(0)
    assert job.result["A"].rows() == simulate("kowah", games=20).rows()[:12]
    assert job.result["A"].rows() != simulate("kowah", games=12, seed=2).rows()


def test_figures_agree_with_a_separate_implementation():
    lengths = [row["moves"] for row in simulate("dwala", games=200).rows()]
    assert median(lengths) == pytest.approx(83, rel=0.15)
    frame = pandas.DataFrame(simulate("kowah", players=3, games=500).rows())
    shares = frame.reason.value_counts(normalize=True)[["single", "double", "triple"]]
    assert list(shares) == pytest.approx([0.57, 0.16, 0.27], abs=0.06)


def swaps_for_ever(view, rng):
    return view.legal_moves[0]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view, rng: 1 / 0, "At move 1, the bot playing Player 1 failed in .*ZeroDivision"),
        (lambda view, rng: "pickup", "At move 1, .*Play has not started"),
        (lambda view, rng: None, "At move 1, .*neither a move"),
        (swaps_for_ever, 'At move 50000, .*Player 1 .*swaps for ever. Make it return "ready"'),
    ],
)
def test_a_failing_bot_is_reported_with_the_seed_and_the_move(bot, cause):
    seed = simulate("dwala", games=1).rows()[0]["seed"]
    with pytest.raises(cardkit.CardkitError, match=f"seed {seed}: {cause}"):
        simulate("dwala", [bot, "basic"])


def test_a_bot_may_swap_for_a_long_time_if_it_stops():
    swaps = count()

    def ditherer(view, rng):
        basic = cardkit.bot("dwala", "basic")
        return view.legal_moves[0] if next(swaps) < 2000 else basic(view, rng)

    assert simulate("dwala", [ditherer, "basic"], games=1).rows()[0]["moves"] > 2000


def pick_one(moves, rng):
    return rng.choice(moves[:0])


def careless(view, rng):
    return pick_one(view.legal_moves, rng)


@pytest.mark.parametrize(
    ("run", "name"),
    [
        (lambda: simulate("dwala", ["basic", careless]), "Player 2"),
        (
            lambda: Match(inside(cardkit.Dwala(["Ana", "Ben"], seed=1)), {0: careless}).bot_move(),
            "Ana",
        ),
        (lambda: cardkit.advise(cardkit.Dwala(["Ana", "Ben"], seed=1), bot=careless), "Ben"),
    ],
    ids=["simulated", "seated", "advising"],
)
def test_a_bots_error_names_the_users_own_line_and_is_logged(run, name, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("cardkit"), "handlers", [caplog.handler])
    with pytest.raises(cardkit.CardkitError) as caught:
        run()
    line = pick_one.__code__.co_firstlineno + 1
    place = f"pick_one, line {line} of test_simulation.py (return rng.choice(moves[:0]))"
    assert f"bot playing {name} failed in {place}: IndexError" in str(caught.value)
    assert "Traceback" in caplog.text and "in careless" in caplog.text


@pytest.mark.slow
def test_a_bots_error_in_a_notebook_names_the_cell(tmp_path):
    cells = ["import cardkit", "def bot(view, rng):\n    1 / 0", "cardkit.simulate('kowah', bot)"]
    script = f"import IPython\nshell = IPython.InteractiveShell.instance()\nfor cell in {cells}:"
    output = subprocess.check_output(
        [sys.executable, "-c", f"{script} shell.run_cell(cell, store_history=True)"],
        env=os.environ | {"IPYTHONDIR": str(tmp_path)},
    )
    assert b"failed in bot, line 2 of cell In[2] (1 / 0): ZeroDivisionError" in output


def test_an_experiments_csv_names_the_player_and_the_game_as_the_screen_does():
    job = ComparisonJob({"A": plan("dwala", games=6), "B": plan("dwala", games=6, players=3)})
    results = job.finish()
    rows = list(csv.DictReader(io.StringIO(job.csv())))
    released = "setting seed moves reason winner loser points game bots rules"
    assert list(rows[0]) == [
        *released.split(),
        "winner_name",
        "loser_name",
        "winners",
        "game_number",
    ]
    assert [row["setting"] + row["game_number"] for row in rows[5:7]] == ["A6", "B1"]
    for row in rows:
        game = results[row["setting"]].game(int(row["seed"]))
        assert (row["loser_name"], row["winner_name"]) == (game.names[game.outcome.loser], "")


def test_a_bot_that_cannot_be_replayed_is_not_passed_off_as_the_same_game():
    calls = count()

    def moody(view, rng):
        return cardkit.bot("dwala", "basic" if next(calls) > 30 else "random")(view, rng)

    result = simulate("dwala", [moody, "basic"], games=1)
    with pytest.raises(cardkit.CardkitError, match="went differently"):
        result.game(result.rows()[0]["seed"])
    with pytest.raises(cardkit.CardkitError, match="No game"):
        result.game(5)


@pytest.mark.parametrize("name", ["=1+1", " @SUM(A1)", "-2", "\t+3", "x;=1", "a\n=1"])
def test_a_bots_name_stays_text_in_a_spreadsheet(name):
    def bot(view, rng):
        return cardkit.bot("kowah", "basic")(view, rng)

    bot.__name__ = name
    text = simulate("kowah", [bot, "basic"], games=2).csv()
    for delimiter in ",;\t":
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter))
        assert len(rows) == 3
        assert not any(cell.strip().startswith(tuple("=+-@")) for row in rows for cell in row)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "kowa"}, 'Did you mean "kowah"'),
        ({"games": 10**7}, "from 1 to 1000000"),
        ({"games": None}, "games must be"),
        ({"bots": ["basic"]}, "2 to 10 players, not 1"),
        ({"bots": ["basic"] * 2, "players": 3}, "3 players, not 2"),
        ({"bots": "basik"}, 'Did you mean "basic"'),
        ({"bots": [3, 4]}, "A bot is a name or a function"),
        ({"rules": {"red_jack": False}}, "red_jack_passes"),
        ({"seed": 1.5}, "seed must be"),
    ],
)
def test_bad_arguments_are_named(options, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        simulate(**{"game": "dwala"} | options)


def test_the_command_gives_the_same_rows_on_any_number_of_cores(tmp_path, capsys):
    words = ["simulate", "Dwala", "--bots", "easy", "basic", "--games", "60"]
    expected = simulate("dwala", ["easy", "basic"], 60, rules={"red_jack_passes": False})
    for cores in "12":
        path = tmp_path / f"{cores}.csv"
        options = ["--rule", "red_jack_passes=false", "--cores", cores, "--csv", str(path)]
        assert main(words + options) == 0
        assert path.read_bytes().decode() == "\ufeff" + expected.csv()
        assert capsys.readouterr().out == f"{expected}\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--rule", "exact_pairs=false"], "exact_pair"),
        (["--rule", "exact_pair=maybe"], "true or false"),
        (["--cores", "0"], "cores must be"),
        (["--csv", "."], "Cannot write"),
    ],
)
def test_the_command_names_what_is_wrong(words, cause, capsys):
    assert main(["simulate", "kowah", *words]) == 1
    assert cause in capsys.readouterr().err


POSITION = {
    "seats": [{"hand": "10S ?"}, {"hand": "? ?"}],
    "pile": "KS",
    "rules": {"ten_on_anything": True},
}


def test_games_from_a_position_keep_its_named_cards_and_deal_the_others_afresh():
    result = simulate("dwala", games=8, position=POSITION, rules={"red_jack_passes": False})
    assert result.rows()[0]["rules"] == "ten_on_anything=true red_jack_passes=false"
    starts = [rewound(result.game(row["seed"]), 0).position() for row in result.rows()]
    assert all("10S" in start["seats"][0]["hand"] for start in starts)
    assert len({start["seats"][1]["hand"] for start in starts}) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"position": POSITION, "players": 3}, "2 seats, not 3"),
        ({"position": POSITION | {"moves": ["play 10S"]}}, "no moves"),
        ({"position": POSITION | {"game": "kowah"}}, "position: Unknown game"),
        ({"position": "10S"}, "position: Expected keys"),
    ],
)
def test_a_position_that_cannot_be_simulated_is_refused(options, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        simulate("dwala", **options)


def test_an_experiments_columns_line_up_when_its_settings_have_different_seats():
    job = ComparisonJob({n: plan(GoFish, "random", 2, players=int(n)) for n in "23"})
    job.finish()
    rows = list(csv.DictReader(io.StringIO(job.csv())))
    assert [row["game_number"] for row in rows] == ["1", "2", "1", "2"]
    assert [bool(row["points_2"]) for row in rows] == [False, False, True, True]
