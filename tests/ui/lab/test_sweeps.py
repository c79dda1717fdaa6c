"""An experiment that sweeps one number."""

import pytest

import cardkit
from cardkit import lab
from cardkit.analysis.sweeps import spread
from tests.own_games.ninety_nine import NinetyNine
from tests.ui.pressing import hello, press, reopened, text, tick_until_still, type_in


def run(experiment):
    press(experiment._panel, "run")
    tick_until_still(experiment._panel)
    return experiment.results


def test_each_value_is_the_simulation_with_that_value():
    results = run(lab.Experiment("dwala", sweep="hand_size", over=[5, 2, 3], games=10))
    assert list(results) == ["2", "3", "5"]
    alone = cardkit.simulate("dwala", games=10, rules={"hand_size": 5})
    assert results["5"].rows() == alone.rows()
    parts = run(lab.Experiment("kowah", sweep="points.triple", over=[3, 9], games=1))
    assert parts["9"].game().view(0).rules.points == (1, 2, 9)


def test_a_handicap_gives_the_first_seat_more_cards_of_the_same_deal():
    results = run(lab.Experiment("dwala", sweep="handicap", over=[0, 4], games=2))
    even, uneven = (cardkit.loads(each.game().code()) for each in results.values())
    for game in even, uneven:
        while game.moves:
            game.undo()
    assert len(uneven.view(0).hand) == 7 and {*even.view(0).hand} < {*uneven.view(0).hand}
    assert even.view(1).hand == uneven.view(1).hand


def test_the_form_sweeps_and_the_curve_comes_back_after_a_refresh():
    experiment = lab.Experiment("dwala", games=60)
    hello(panel := experiment._panel)
    press(panel, "form")
    type_in(panel, {"form sweep": "players", "form sweep players -1": 6})
    press(panel, "apply")
    assert list(run(experiment)) == ["2", "3", "4", "5", "6"]
    assert "is highest at" in text(panel) and "more than luck" in text(panel)
    assert panel._frame["html"].count("ck-whisker") == 5
    assert text(reopened(panel, lab.Experiment("dwala", games=60)._panel)) == text(panel)


@pytest.mark.parametrize(
    ("game", "asked", "said"),
    [
        ("hearts", {"sweep": "handicap"}, "handicap"),
        ("dwala", {"sweep": "players", "over": [2, 11]}, "from 2 to 10"),
        ("dwala", {"sweep": "players", "over": range(10**9)}, "2 to 12 numbers"),
        ("dwala", {"sweep": "players", "split": "2"}, "not both"),
    ],
)
def test_a_sweep_that_cannot_be_is_refused(game, asked, said):
    with pytest.raises(cardkit.CardkitError, match=said):
        lab.Experiment(game, **asked)


def test_a_sweep_of_the_players_names_no_one_number_of_them():
    assert "Players: 2, 3. Basic bots." in repr(
        lab.Experiment("dwala", sweep="players", over=[2, 3])
    )


def test_the_form_spreads_a_wide_number_and_offers_only_what_can_happen(registered):
    hello(panel := lab.Experiment(registered(NinetyNine))._panel)
    press(panel, "form")
    assert "“king” events" in text(panel) and "“trick” events" not in text(panel)
    assert spread(range(50, 121), 6) == (50, 64, 78, 92, 106, 120)
    assert spread(range(50, 121)) == tuple(range(50, 121, 7))
    assert spread([2, 3]) == (2, 3)
