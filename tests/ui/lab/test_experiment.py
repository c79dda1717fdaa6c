import csv
import io
import re

import pytest

import cardkit
from cardkit import lab
from cardkit.analysis.job import Job
from cardkit.ui.lab.plot import Plot, labelled, round_numbers
from tests.analysis.samples import played
from tests.ui.lab.test_editor import fill_in
from tests.ui.pressing import hello, press, text, tick_until_still, type_in

BOTS = ["random", "basic"]
JACK = {"With": {"bots": BOTS}, "Without": {"bots": BOTS, "rules": {"red_jack_passes": False}}}


@pytest.fixture
def one_step_a_tick(monkeypatch):
    work = Job.work
    monkeypatch.setattr(Job, "work", lambda job, seconds=0: work(job, seconds))


def run(experiment, guess=""):
    panel = experiment.children[0]
    press(panel, "guess", guess)
    press(panel, "run")
    tick_until_still(panel)
    return panel


def test_a_run_reports_the_figures_of_simulate_and_judges_the_prediction():
    experiment = lab.Experiment("dwala", JACK, games=50)
    panel = run(experiment, "With")
    for label, setting in JACK.items():
        rows = cardkit.simulate("dwala", games=50, **setting).rows()
        assert experiment.results[label].rows() == rows
        assert f"{sum(row['loser'] == 0 for row in rows) / 50:.1%} for “{label}”" in text(panel)
    assert "more than luck would explain" in repr(experiment)
    assert "You predicted “With”. The run disagrees." in text(panel)


def test_equal_settings_are_not_told_apart():
    panel = run(lab.Experiment("dwala", {"One": {}, "Two": {}}, games=20), "About the same")
    assert "could be luck" in text(panel)
    assert "no clear difference either" in text(panel)


def test_every_measure_has_a_labelled_chart_with_a_text_alternative():
    panel = run(lab.Experiment("kowah", {"Two": {}, "Three": {"players": 3}}, games=4))
    for key, measure in panel._measures.items():
        press(panel, "measure", key)
        chart = panel._frame["html"].partition('class="ck-chart"')[2].partition("</svg>")[0]
        assert 'role="img" aria-label="Chart. ' in chart
        assert f">{measure.axis}</text>" in chart
        assert "<style" not in chart
    assert len(panel._measures) == 4


def test_a_bar_ends_where_the_axis_says_that_its_value_is():
    plot = Plot((0, 0.8), (0, 1), 100, {})
    plot.rule(labelled(round_numbers(0, 0.7), "%"))
    plot.draw("solid", [(0, 0), (0.6, 0)], 0)
    svg = plot.svg("Across", "<Up>", "")
    marks = {words: x for x, words in re.findall(r'<text x="([\d.]+)"[^>]*>(\d+%)', svg)}
    assert list(marks) == ["0%", "20%", "40%", "60%"]
    assert f'"ck-solid ck-of-a" d="M{marks["0%"]},108.0 {marks["60%"]},108.0"' in svg
    assert "&lt;Up&gt;" in svg


def test_a_run_can_be_stopped_and_carried_on(one_step_a_tick):
    experiment = lab.Experiment("dwala", games=6)
    panel = experiment.children[0]
    press(panel, "run")
    assert "1 of 6 games each" in text(panel)
    press(panel, "stop")
    assert panel._frame["tick"] is None
    assert "Stopped after 1 of 6" in text(panel)
    press(panel, "resume")
    tick_until_still(panel)
    assert experiment.results["Usual rules"].rows() == cardkit.simulate("dwala", games=6).rows()


def test_any_game_opens_on_a_table_and_labels_stay_text():
    label = "=<img src=x>"
    experiment = lab.Experiment("kowah", {"Plain": {}, label: {"players": 3}}, games=4)
    panel = run(experiment)
    assert "<img" not in panel._frame["html"]
    press(panel, "download")
    rows = list(csv.DictReader(io.StringIO(panel._frame["once"]["download"]["text"][1:])))
    assert [row["setting"] for row in rows] == ["Plain"] * 4 + [f"'{label}"] * 4
    for do, number, moves in [
        ("open", "2", int(rows[5]["moves"])),
        ("open", rows[6]["seed"], int(rows[6]["moves"])),
        ("longest", "", max(int(row["moves"]) for row in rows[4:])),
    ]:
        type_in(panel, {"number": number})
        press(panel, do, 1)
        assert f"Move 0 of {moves}." in text(experiment.children[1])
        assert f"of “{label}”" in text(experiment.children[1])
    type_in(panel, {"number": 5})
    press(panel, "open", 1)
    assert "from 1 to 4" in text(panel)


def test_a_changed_setting_loses_its_label_and_cancelling_loses_nothing():
    def mine(view, rng):
        return cardkit.bot("dwala", "basic")(view, rng)

    experiment = lab.Experiment("dwala", {"Mine": {"bots": [mine, "easy"]}, "Usual": {}}, games=3)
    panel = run(experiment)
    press(panel, "form")
    fill_in(experiment, {"A players": 3}, "cancel")
    assert len(experiment.results["Mine"]) == 3
    press(panel, "form")
    fill_in(experiment, {"A players": 3})
    assert list(experiment.results) == ["Setting A", "Usual"]
    assert "the mine bot, against easy, easy" in text(panel)


def test_a_failing_bot_stops_the_run_and_is_named():
    panel = run(lab.Experiment("dwala", {"Broken": {"bots": lambda view, rng: 1 / 0}}))
    assert "At move 1, the bot playing Player 1 failed" in text(panel)


def test_a_class_gets_smaller_runs(monkeypatch):
    monkeypatch.setenv("CARDKIT_CLASS", "1")
    experiment = lab.Experiment("dwala", games=5000)
    assert "500 games each" in repr(experiment)
    press(experiment.children[0], "form")
    assert "Games 100 500 Seed" in text(experiment.children[0])
    assert "100,000" not in text(lab.Frequency("dwala"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"settings": {}}, "1 to 4 settings"),
        ({"settings": {"A": {"bot": "easy"}}}, 'A: Unknown key "bot"'),
        ({"settings": {"A": {"players": 11}}}, "A: players must be"),
        ({"measure": "points"}, "Unknown measure"),
        ({"focus": 2}, "focus must be one of"),
        ({"games": 10**6}, "games must be"),
    ],
)
def test_bad_arguments_are_named(options, cause):
    with pytest.raises(cardkit.CardkitError, match=cause):
        lab.Experiment("dwala", **options)


def test_a_frequency_settles_on_the_exact_chance_however_it_is_dealt():
    whole, parts = lab.Frequency("dwala"), lab.Frequency("dwala")
    press(whole, "guess", "2 in 5")
    for panel, sizes in [(whole, [2000]), (parts, [1, 1999])]:
        for size in sizes:
            press(panel, "deal", size)
            tick_until_still(panel)
    assert repr(whole) == repr(parts)
    assert whole._tally.lucky / 2000 == pytest.approx(0.401, abs=0.03)
    assert "That is the nearest" in text(whole)


def test_a_replay_starts_at_an_event_and_steps_to_the_recorded_end():
    (game,) = played("kowah")
    replay = lab.Replay(game, start="checki")
    hello(replay)
    press(replay, "next")
    assert replay.game.moves[-1].checki
    assert replay._frame["tick"] is None
    while "Press Next" in text(replay):
        press(replay, "next")
        assert not re.search(r"\bYou\b", text(replay) + replay._frame["once"]["say"])
    assert replay.code == game.code()
    with pytest.raises(cardkit.CardkitError, match='no "stalemate" in this game'):
        lab.Replay(game, start="stalemate")
