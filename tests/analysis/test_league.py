import builtins
import csv
import gc
import os
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

import cardkit
from cardkit import CardkitError
from cardkit.analysis.leagues import season
from cardkit.analysis.leagues.schedule import schedule
from cardkit.analysis.leagues.umpire import Umpire, on_cores
from tests.own_games.whist import SmallWhist

BASIC = cardkit.bot("dwala", "basic")


def by_bot(result):
    return {row["bot"]: row for row in result.rows()}


def line_of(function, below):
    return f"line {function.__code__.co_firstlineno + below} of test_league.py"


def test_every_pair_meets_on_the_same_deals_from_both_seats():
    result = cardkit.league("kowah", {"a": "basic", "b": "easy", "c": "random"}, games=6)
    games = result.games()
    seeds = {game["seed"] for game in games}
    assert len(seeds) == 3
    assert Counter((game["first"], game["second"], game["seed"]) for game in games) == Counter(
        (a, b, seed) for a in "abc" for b in "abc" if a != b for seed in seeds
    )
    wins = Counter(game["winner"] for game in games)
    for row in result.rows():
        assert row["wins"] == wins[row["bot"]] == sum(result.grid()[row["bot"]].values())
        assert row["low"] <= row["score"] == row["wins"] / 12 <= row["high"]
        assert row["wins"] + row["losses"] + row["undecided"] == row["games"] == 12


def test_any_game_replays_even_of_a_bot_that_would_not_repeat_itself():
    def fickle(view, rng):
        return view.legal_moves[os.urandom(1)[0] % len(view.legal_moves)]

    result = cardkit.league("dwala", {"a": "basic", "b": fickle}, 4, rules={"powers": "7:skip"})
    for row in result.games():
        game = result.game(row["first"], row["second"], row["deal"])
        assert cardkit.loads(row["code"]).position() == game.position()
        assert (len(game.moves), game.view(0).rules.powers["7"]) == (row["moves"], "skip")
        loser = game.outcome.loser
        assert row["winner"] == (None if loser is None else game.names[1 - loser])


def test_twins_cannot_be_told_apart_but_both_are_ahead_of_a_poor_bot():
    result = cardkit.league("kowah", {"poor": "random", "a": "basic", "b": "basic"}, games=60)
    rows = by_bot(result)
    assert (rows["a"]["close_to"], rows["b"]["close_to"], rows["poor"]["close_to"]) == (
        "b",
        "a",
        "",
    )
    assert rows["poor"]["place"] == 3
    assert "There is no clear winner" in repr(result)


def test_stalling_does_not_pay():
    bots = {"staller": lambda v, r: v.legal_moves[-1], "basic": "basic", "strong": "strong"}
    result = cardkit.league("dwala", bots, games=30)
    rows = by_bot(result)
    assert rows["staller"]["undecided"] > 15
    assert result.rows()[0]["bot"] == "strong"
    assert rows["staller"]["high"] < rows["strong"]["low"]


def raises(view, rng):
    return view.legal_moves[99]


def exits(view, rng):
    sys.exit(3)


def cheats(view, rng):
    view.legal_moves = ("flip 3",)
    if view.hand:
        return "flip 3"
    return "ready"


def forgets(view, rng):
    view.legal_moves[0]


def swaps(view, rng):
    return view.legal_moves[0]


def loops(view, rng):
    while view: pass  # fmt: skip  # noqa: E701


def sleeps(view, rng):
    time.sleep(600)


@pytest.mark.parametrize(
    ("bot", "said", "below"),
    [
        (raises, "IndexError", 1),
        (exits, "tried to exit", 1),
        (cheats, 'chose "flip 3"', 3),
        (forgets, "Is a return missing?", 1),
        (swaps, "swaps for ever", 0),
        (loops, "ran out of time", 1),
        (sleeps, "ran out of time", 1),
    ],
)
def test_a_bad_bot_costs_only_its_own_games(bot, said, below):
    good = {"a": "basic", "b": "easy"}
    seconds = 0.1 if "time" in said else 60
    result = cardkit.league("dwala", {"bad": bot} | good, games=4, seconds=seconds)
    bad, clean = by_bot(result)["bad"], cardkit.league("dwala", good, games=4)
    is_out = "time" in said
    assert (bad["wins"], bad["forfeits"], bad["place"]) == (0, 3 if is_out else 8, 3)
    for words in said, line_of(bot, below), f"seed {result.games()[0]['seed']}":
        assert words in bad["problems"]
    for name in "ab":
        assert result.grid()[name] == clean.grid()[name] | ({} if is_out else {"bad": 4})
        assert by_bot(result)[name]["problems"] == ""


def test_a_dawdler_is_out_after_three_games_and_loses_even_those_it_won():
    games = []

    def dawdles(view, rng):
        games.extend([view] if view.swapping and BASIC(view, rng).kind == "ready" else [])
        time.sleep(0.05 if len(games) > 6 else 0)
        return BASIC(view, rng)

    result = cardkit.league("dwala", {"slow": dawdles, "a": "basic"}, games=40, seconds=0.25)
    assert len(result.games()) < 15
    assert (by_bot(result)["slow"]["wins"], by_bot(result)["a"]["wins"]) == (0, 0)
    assert "Fewer than two bots are still in" in repr(result)


def test_printing_is_hidden_and_reported_but_costs_nothing(capsys):
    def chatty(view, rng):
        print("my hand is", view.hand)
        return BASIC(view, rng)

    rows = by_bot(cardkit.league("dwala", {"chatty": chatty, "a": "basic"}, games=4))
    assert capsys.readouterr().out == ""
    assert rows["chatty"]["wins"] == rows["a"]["wins"] > 0
    assert line_of(chatty, 1) in rows["chatty"]["problems"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_other_cores_change_nothing(monkeypatch):
    bots = {"a": "easy", "b": lambda view, rng: BASIC(view, rng), "c": raises}
    alone = cardkit.league("dwala", bots, games=10)
    monkeypatch.setattr(season, "WORTH_MORE_CORES", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    shared = cardkit.league("dwala", bots, games=10)
    assert (shared.rows(), shared.games()) == (alone.rows(), alone.games())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize(
    ("text", "games", "said"),
    [
        ("name = input()", 4, "It did not load"),
        ("import os\nos._exit(0)", 4, "It did not load"),
        ("import os\nbot = lambda view, rng: os._exit(0)", 4 + 3, "That lost it 3 games"),
        ("import cardkit\nprint('hi')\nbot = cardkit.bot('dwala', 'easy')", 12, "line 2 of a.py"),
    ],
    ids=["will not load", "dies loading", "dies playing", "prints loading"],
)
def test_games_that_other_cores_began_too_soon_change_nothing(text, games, said, tmp_path):
    (file := tmp_path / "a.py").write_text(text, "utf-8")
    asked = schedule("dwala", {"a": file, "b": "basic", "c": "easy"}, 4, 1, None, 60)

    def played_on(cores):
        playing = season.Season(asked, print)
        playing.record(on_cores(asked, playing.fixtures(), cores, "fork"))
        return playing.result()

    alone, at_once = played_on(1), played_on(3 + 12)  # every load and game, before any result
    assert (at_once.rows(), at_once.games()) == (alone.rows(), alone.games())
    assert len(at_once.games()) == games
    assert said in by_bot(at_once)["a"]["problems"]


def test_a_league_that_is_stopped_counts_only_deals_that_every_pair_has_played():
    asked = schedule("dwala", dict.fromkeys("abc", "basic"), 20, 1, None, 1)
    stopped, umpire = season.Season(asked, print), Umpire(asked)
    fixtures = zip(range(3 + 6 + 6 + 4), stopped.fixtures(), strict=False)
    stopped.record((fixture, umpire.play(fixture)) for _, fixture in fixtures)
    assert (
        stopped.result().rows() == cardkit.league("dwala", dict.fromkeys("abc", "basic"), 4).rows()
    )


def test_a_game_of_one_s_own_has_a_league_too():
    bots = {"low": lambda view, rng: view.legal_moves[0], "any": "random"}
    result = cardkit.league(SmallWhist, bots, games=6)
    assert sum(row["wins"] for row in result.rows()) == 6 - result.rows()[0]["undecided"]
    assert result.game("any", "low", 3).outcome


def test_names_stay_text():
    result = cardkit.league("dwala", {"=1+1": "basic", "\x1b[2J" + "x" * 99: "basic"}, games=2)
    assert "\x1b" not in repr(result)
    assert "'=1+1" in [row["bot"] for row in csv.DictReader(result.csv().splitlines())]


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        ({"a": "basic"}, {}, "needs 2 to 100 bots"),
        (["basic", "easy"], {}, "by name"),
        ({"a": "basic", "b": "strnog"}, {}, 'Did you mean "strong"'),
        ({"a": "basic", "b": 5}, {}, "A bot is a name or a function"),
        ({"a": "basic", "b": "easy"}, {"games": 0}, "games must be"),
        ({"a": "basic", "b": "easy"}, {"seconds": float("nan")}, "seconds must be"),
    ],
)
def test_a_bad_request_is_named(bots, options, cause):
    with pytest.raises(CardkitError, match=cause):
        cardkit.league("dwala", bots, **options)


@pytest.mark.parametrize(
    ("named", "meddling"),
    [
        ("sys.setrecursionlimit", "sys.setrecursionlimit(5000)"),
        ("os.chdir", "os.chdir(os.sep)"),
        ("builtins", "builtins.sum = builtins.mine = None"),
        ("gc.disable", "gc.disable()"),
    ],
)
def test_what_a_bot_changes_in_python_is_its_own_and_is_named(named, meddling):
    def now():
        return sys.getrecursionlimit(), Path.cwd(), sum, hasattr(builtins, "mine"), gc.isenabled()

    def meddles(view, rng):
        exec(meddling)
        return view.legal_moves[-1]

    def rival(view, rng):
        assert now() == usual
        return BASIC(view, rng)

    usual = now()
    rows = by_bot(cardkit.league("dwala", {"meddles": meddles, "rival": rival}, 2, seconds=60))
    assert (rows["rival"]["problems"], rows["meddles"]["forfeits"], now()) == ("", 0, usual)
    assert named in rows["meddles"]["problems"]
