import csv
import io
from itertools import count
from statistics import median

import pandas
import pytest

import cardkit
from cardkit.analysis.simulation import SimulationJob, plan, simulate
from cardkit.app.cli import main


@pytest.mark.parametrize(("name", "rules"), [("dwala", {"ten_on_anything": True}), ("kowah", {})])
def test_each_row_reopens_as_that_very_game(name, rules):
    result = simulate(name, ["easy", "basic", "easy"], games=5, rules=rules)
    for row in result.rows():
        game = result.game(row["seed"])
        assert len(game.moves) == row["moves"]
        assert game.outcome._asdict().items() <= row.items()
        fresh = type(game)(players=3, seed=row["seed"], **rules)
        assert fresh.position() == game._rewound(0).position()


def test_results_depend_on_the_seed_but_not_on_slicing_or_length():
    job = SimulationJob(plan("kowah", games=12))
    while not job.done:
        job.work(0)
    assert job.result.rows() == simulate("kowah", games=20).rows()[:12]
    assert job.result.rows() != simulate("kowah", games=12, seed=2).rows()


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
        (lambda view, rng: 1 / 0, "At move 1, the bot in seat 0 failed: ZeroDivisionError"),
        (lambda view, rng: "pickup", "At move 1, .*Play has not started"),
        (lambda view, rng: None, "At move 1, .*neither a move"),
        (swaps_for_ever, "At move 50000"),
    ],
)
def test_a_failing_bot_is_reported_with_the_seed_and_the_move(bot, cause):
    seed = simulate("dwala", games=1).rows()[0]["seed"]
    with pytest.raises(cardkit.CardkitError, match=f"seed {seed}: {cause}"):
        simulate("dwala", [bot, "basic"])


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
        assert path.read_bytes().decode() == expected.csv()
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
    starts = [result.game(row["seed"])._rewound(0).position() for row in result.rows()]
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
