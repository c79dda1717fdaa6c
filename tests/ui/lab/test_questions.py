"""Events, and experiments that ask the reader's own question."""

import csv
from collections import Counter
from statistics import mean

import pytest

import cardkit
from cardkit import CardkitError, lab
from cardkit.authoring.register import kit_for
from cardkit.engine.cards import cards
from cardkit.play.figures import Figures
from tests.ui.pressing import press, reopened, text, tick_until_still, type_in

THREE = {"Usual": {"players": 3}}


def run(experiment):
    press(panel := experiment._results, "run")
    tick_until_still(panel)
    assert not panel._problem
    return panel


def figures(panel):
    comparison = panel._comparison(panel._measure)
    return {key: estimate.value for (_, key), estimate in comparison.estimates.items()}


@pytest.mark.parametrize("name", ["dwala", "kowah"])
def test_events_start_with_the_hands_and_then_follow_the_game(name):
    result = cardkit.simulate(name, games=3, players=3)
    for row in result.rows():
        events = [event for event in result.events() if event["seed"] == row["seed"]]
        game = type(result.game())(3, seed=row["seed"])
        dealt = [cards(event["cards"]) for event in events if event["kind"] == "deal"]
        assert dealt == [game.view(seat).hand for seat in range(3)]
        told = [
            (number, event.seat, event.kind, event.count)
            for number, move in enumerate(result.game(row["seed"]).moves, start=1)
            for event in game.play(move)
        ]
        assert [(e["move"], e["seat"], e["kind"], e["count"]) for e in events if e["move"]] == told
        assert all(len(cards(event["cards"])) == event["count"] for event in events)
    assert len(list(csv.DictReader(result.events_csv().splitlines()))) == len(result.events())


@pytest.mark.parametrize("name", ["dwala", "kowah"])
def test_every_kind_of_event_can_be_measured(name):
    kit = kit_for(name)
    assert set(kit.tellings) <= set(Figures.of(kit).countable)


@pytest.mark.parametrize(
    ("name", "measure", "kinds"),
    [("dwala", "burn", {"burn_ten", "burn_four"}), ("kowah", "call", {"checki", "checki_five"})],
)
def test_an_event_is_measured_for_all_seats_or_for_each(name, measure, kinds):
    experiment = lab.Experiment(name, THREE, measure=measure, games=20)
    panel = run(experiment)
    seats = Counter(e["seat"] for e in experiment.results["Usual"].events() if e["kind"] in kinds)
    assert figures(panel) == {"all": seats.total() / 20}
    panel = run(lab.Experiment(name, THREE, measure=measure, focus=1, games=20))
    assert figures(panel) == {seat: seats[seat] / 20 for seat in range(3)}


def test_the_form_asks_how_many_pick_ups_one_seat_has_by_its_starting_hand():
    experiment = lab.Experiment("dwala", THREE, games=40)
    press(panel := experiment._results, "form")
    type_in(panel, {"form measure": "pickup", "form split": "2 10"})
    type_in(panel, {"form focus Whose": 1})
    press(panel, "apply")
    assert "If Player 2 starts with more 2s and 10s" in text(panel)
    run(experiment)
    events = [event for event in experiment.results["Usual"].events() if event["seat"] == 1]
    pickups, groups = Counter(e["seed"] for e in events if e["kind"] == "pickup"), {}
    for deal in (event for event in events if event["kind"] == "deal"):
        tricks = sum(card.rank in ("2", "10") for card in cards(deal["cards"]))
        groups.setdefault(tricks, []).append(pickups[deal["seed"]])
    assert figures(panel) == pytest.approx({key: mean(each) for key, each in groups.items()})
    again = reopened(panel, lab.Experiment("dwala", THREE, games=40)._results)
    assert text(again) == text(panel)


def test_the_form_offers_invented_rules_and_they_survive_a_refresh():
    experiment = lab.Experiment("dwala", games=10)
    press(panel := experiment._results, "form")
    type_in(panel, {"form B powers 7": "lower", "form B powers 10": "none", "form B hand_size": 4})
    press(panel, "apply")
    again = reopened(run(experiment), lab.Experiment("dwala", games=10)._results)
    assert "A 10 has no power. After a 7, the next card must be equal or lower." in text(again)
    assert again.job.result["Setting B"].rows() == experiment.results["Setting B"].rows()


def test_any_function_of_a_finished_game_is_a_measure():
    def below_par(game):
        return 100 - len(game.moves)

    experiment = lab.Experiment("dwala", measure=below_par, games=30)
    panel = run(experiment)
    estimates = panel._comparison("own").estimates
    for label, result in experiment.results.items():
        value, low, high = estimates[label, "all"]
        assert low < value == pytest.approx(mean(100 - row["moves"] for row in result.rows()))
        assert value < high
    assert "The average of “below par” is" in text(panel)
    panel = run(lab.Experiment("dwala", THREE, measure=lambda g: len(g.moves) > 98, games=30))
    assert "The share of games with “your measure” is" in text(panel)


def test_a_split_finds_a_real_effect_and_not_an_empty_one():
    def holds_an_ace(hand):
        return any(card.rank == "A" for card in hand)

    def dealt_aces(game):
        return sum(
            card.rank == "A" for card in cardkit.Dwala(3, seed=game.position()["seed"]).view(0).hand
        )

    experiment = lab.Experiment("dwala", THREE, measure=dealt_aces, split=holds_an_ace, games=60)
    press(experiment._results, "guess", "It goes up")
    assert "The run agrees." in text(run(experiment))
    coin = lab.Experiment(
        "dwala", THREE, measure=lambda g: g.position()["seed"] % 2, split="A", games=60
    )
    assert "could be luck" in text(run(coin))


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"measure": lambda game: game.movs}, "test_lab_questions.py"),
        ({"measure": lambda game: "long"}, "must give a number"),
        ({"measure": lambda game: float("nan")}, "must give a number"),
        ({"split": lambda hand: 99}, "from 0 to 13"),
    ],
)
def test_a_function_that_fails_is_named_with_the_seed(asked, cause):
    press(panel := lab.Experiment("dwala", THREE, games=5, **asked)._results, "run")
    assert cause in panel._problem
    assert "seed" in panel._problem


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"measure": "pick-ups"}, 'Did you mean "pickup"'),
        ({"measure": "pickup", "focus": 3}, "focus must be"),
        ({"split": "2 11"}, 'Cannot split by "11"'),
    ],
)
def test_a_bad_question_is_named(asked, cause):
    with pytest.raises(CardkitError, match=cause):
        lab.Experiment("dwala", THREE, **asked)


def test_opening_the_form_and_changing_nothing_keeps_the_question():
    panel = run(lab.Experiment("dwala", THREE, measure="pickup", split="2 10", games=20))
    before = text(panel)
    press(panel, "form")
    press(panel, "apply")
    assert text(panel) == before


@pytest.mark.parametrize("split", ["2 10", "powers"])
def test_a_split_by_what_the_game_lacks_is_refused_with_those_that_it_has(split):
    with pytest.raises(CardkitError, match="choose from: useful, 3"):
        lab.Experiment("kowah", split=split)


def test_the_csv_has_what_was_measured_and_the_group_of_each_game():
    experiment = lab.Experiment("dwala", THREE, games=12, measure="pickup", focus=1, split="2 10")
    job = run(experiment).job
    rows, events = list(csv.DictReader(job.csv().splitlines())), job.result["Usual"].events()
    added = "game_number measure measured split group measured_0 measured_1 measured_2"
    assert list(rows[0])[-8:] == added.split()
    for row in rows:
        mine = [each for each in events if (each["seed"], each["seat"]) == (int(row["seed"]), 1)]
        hand = cards(next(each["cards"] for each in mine if each["kind"] == "deal"))
        assert int(row["group"]) == sum(card.rank in ("2", "10") for card in hand)
        assert int(row["measured"]) == sum(each["kind"] == "pickup" for each in mine)
        assert (row["measure"], row["split"]) == ("pickup", "2 10")


def test_the_csv_has_what_the_readers_own_function_found():
    def is_long(game):
        return len(game.moves) > 90

    job = run(lab.Experiment("dwala", THREE, games=6, measure=is_long)).job
    for row in csv.DictReader(job.csv().splitlines()):
        assert (row["measure"], row["measured"]) == ("is long", str(int(int(row["moves"]) > 90)))
