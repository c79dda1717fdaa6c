"""Seeded games against the figures of a separate, plain implementation of the rules."""

from statistics import median

import pytest

import cardkit


def rows(game, bots, games, **rules):
    return cardkit.simulate(game, bots=bots, games=games, seed=1, rules=rules).rows()


def percent(found, key, value):
    return 100 * sum(row[key] == value for row in found) / len(found)


@pytest.mark.parametrize(
    ("game", "players", "rules", "moves"),
    [
        ("dwala", 2, {}, 83),
        ("dwala", 3, {}, 98),
        ("dwala", 5, {}, 123),
        ("kowah", 3, {}, 60),
        ("kowah", 3, {"exact_pair": False}, 25),
    ],
)
def test_median_length_of_basic_games(game, players, rules, moves):
    found = rows(game, ["basic"] * players, 400, **rules)
    assert median(row["moves"] for row in found) == pytest.approx(moves, rel=0.15)


@pytest.mark.slow
def test_random_dwala_mostly_ends_in_stalemate():
    found = rows("dwala", ["random"] * 2, 100) + rows("dwala", ["random"] * 3, 100)
    assert percent(found, "reason", "stalemate") == pytest.approx(90, abs=6)


@pytest.mark.parametrize(("passes", "loses"), [(True, 57), (False, 96)])
@pytest.mark.slow
def test_the_red_jack_hides_the_gap_between_random_and_basic(passes, loses):
    found = rows("dwala", ["random", "basic"], 600, red_jack_passes=passes)
    assert percent(found, "loser", 0) == pytest.approx(loses, abs=6)


def test_singles_doubles_and_triples_at_three_seats():
    found = rows("kowah", ["basic"] * 3, 600)
    shares = [percent(found, "reason", reason) for reason in ("single", "double", "triple")]
    assert shares == pytest.approx([57, 16, 27], abs=6)
