import ast
import re

import pytest

import cardkit
from cardkit import lab
from cardkit.analysis.comparison import Comparison, Run
from cardkit.analysis.estimates import amount, percent
from cardkit.analysis.job import Job
from cardkit.analysis.measures import measures
from cardkit.analysis.question import on_offer
from cardkit.analysis.simulation import Record, plan
from cardkit.authoring import material
from cardkit.authoring.register import kit_for
from cardkit.engine.position import Outcome
from cardkit.formats.resources import folder
from cardkit.text.language import ENGLISH, speaking
from cardkit.ui.lab import sources
from tests import pseudo as made_up
from tests.pseudo import english_in, english_in_html
from tests.ui.pressing import APP, hello, press, reopened, text, tick_until_still, type_in

PAGE = "http://school.test/voila/render/what-if.ipynb"
PATTERNS = "what-if-*.ipynb", "*-strategy.ipynb"
NOTEBOOKS = sorted(path for each in PATTERNS for path in folder("notebooks").glob(each))
BOTS = {"Usual rules": {}, "Setting B": {"bots": ["random", "basic"]}}
TABLES = {f"{count} players": {"players": count} for count in (2, 3, 4)}


def check(panel):
    assert not panel._problem
    assert english_in_html(panel._frame["html"]) == []
    assert english_in(panel._frame["once"].get("say", "")) == []


def go(panel, do, arg=""):
    press(panel, do, arg)
    tick_until_still(panel)
    check(panel)


def panel_of(*arguments, games=3, **options):
    return lab.Experiment(*arguments, games=games, **options).children[0]


def editor():
    bench = lab.Editor()._bench
    hello(bench, url=PAGE, host=APP)
    return bench


@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_shows_its_labels_and_its_bots_in_the_language(notebook, pseudo):
    names, shown = {}, []
    for kind, source in material.cells(notebook):
        for statement in ast.parse(source).body if kind == "code" else ():
            run = eval if isinstance(statement, ast.Expr) else exec
            if (widget := run(ast.unparse(statement), names)) and hasattr(widget, "model_id"):
                shown.append(getattr(widget, "children", [widget])[0])
    assert shown
    for panel in shown:
        check(panel)


@pytest.mark.parametrize("game", ["dwala", "kowah"])
@pytest.mark.parametrize("settings", [{"Usual rules": {}}, BOTS, TABLES], ids=len)
def test_an_experiment_has_no_english_in_its_findings_or_charts(game, settings, pseudo):
    panel = panel_of(game, settings)
    check(panel)
    go(panel, "guess", next(iter(panel._guesses())))
    go(panel, "run")
    for measure in panel._measures:
        go(panel, "measure", measure)
    go(panel, "form")


@pytest.mark.parametrize("game", ["dwala", "kowah"])
def test_every_measure_asks_its_question_in_the_language(game, pseudo):
    panel = panel_of(game)
    for measure in on_offer(kit_for(game)):
        go(panel, "form")
        type_in(panel, {"form measure": measure})
        check(panel)
        go(panel, "apply")


@pytest.mark.parametrize("settings", [{"Usual rules": {}}, BOTS], ids=len)
@pytest.mark.parametrize(
    "asked",
    [
        {"split": "3 J A"},
        {"split": lambda hand: 0, "measure": "moves"},
        {"split": lambda hand: 2 + hand[0].rank.isdigit() * (hand[0].suit == "S")},
        {"measure": "pickup"},
        {"measure": "pickup", "focus": 1},
        {"measure": lambda game: len(game.moves)},
        {"measure": lambda game: False},
    ],
)
def test_splits_and_counts_have_no_english(settings, asked, pseudo):
    panel = panel_of("dwala", settings, games=6, **asked)
    check(panel)
    go(panel, "guess", "About the same")
    go(panel, "run")
    go(panel, "form")


def test_a_run_in_progress_and_its_games_have_no_english(pseudo, monkeypatch):
    work = Job.work
    monkeypatch.setattr(Job, "work", lambda job: work(job, 0))
    experiment = lab.Experiment("dwala", games=5)
    for panel, start in ((lab.Frequency("dwala"), "deal"), (experiment.children[0], "run")):
        press(panel, start, 10)
        assert panel._running
        check(panel)
        go(panel, "stop")
    go(panel, "longest", 1)
    for _ in range(6):
        go(experiment.children[1], "next")
    type_in(panel, {"number": "99"})
    press(panel, "open", 0)
    assert "99" in panel._problem
    assert english_in(panel._problem) == []


@pytest.mark.parametrize(
    ("winners", "verdict"),
    [
        ([0], "The gap between the top two, 100.0 percentage points"),
        ([0, 1], "“Player 1” and “Player 2” cannot be told apart"),
        ([0, 1, 2], "Even the widest gap"),
        ([None], "It never happened"),
    ],
)
def test_every_verdict_is_worded_in_both_languages(winners, verdict):
    three = plan("kowah", players=3)
    ended = (three.kit.contest.with_winners(Outcome("single", seat), 3) for seat in winners * 50)
    records = [Record(1, outcome) for outcome in ended]

    def meaning():
        runs = {"Usual rules": Run(three, records)}
        return Comparison(runs, measures(three.kit)["seats"], 0).meaning

    assert verdict in meaning()
    with speaking(made_up.language()):
        assert english_in(meaning()) == []


@pytest.mark.parametrize(("game", "guess"), [("dwala", "2 in 5"), ("kowah", "1 in 1,000")])
def test_a_frequency_has_no_english(game, guess, pseudo):
    panel = lab.Frequency(game)
    go(panel, "guess", guess)
    go(panel, "deal", 100)
    assert panel._guess == guess


@pytest.mark.parametrize("game", ["dwala", "kowah"])
def test_the_editor_has_no_english(game, pseudo):
    bench = editor()
    go(bench, "shelf", game)
    for title in sources.gallery(game):
        go(bench, "scenario", title)
        go(bench, "form")
        go(bench, "cancel")
    steps = "deal", "drawer share", "drawer open", "shuffle", "reveal", "rest", "select 0_hand/0"
    for step in (*steps, "put ?", "select 0_hand/0", "remove", "drawer share", "undo"):
        do, _, arg = step.partition(" ")
        go(bench, do, arg.replace("_", " "))


@pytest.mark.parametrize(
    ("settings", "guess"), [(None, "House rule"), ({"Usual rules": {}}, "Player 2")]
)
def test_an_experiment_is_kept_and_exported_alike_in_every_language(settings, guess):
    def worked():
        experiment = lab.Experiment("dwala", settings, games=3)
        panel = experiment.children[0]
        press(panel, "guess", guess)
        press(panel, "run")
        tick_until_still(panel)
        press(panel, "shortest", 0)
        files = panel.job.csv(), panel.job.events_csv(1), experiment.children[1].game.code()
        return panel, (panel._keep_as.split("-")[-1], panel._keep(), panel._form.typed, files)

    english, in_english = worked()
    with speaking(made_up.language()):
        foreign, kept = worked()
        assert kept == in_english
        assert text(reopened(english, panel_of("dwala", settings))) == text(foreign)
    again = reopened(foreign, panel_of("dwala", settings))
    assert f"You predicted “{guess}”." in text(again)
    assert text(again) == text(english)


def test_a_form_left_open_in_one_language_is_applied_in_another(pseudo):
    panel = panel_of("kowah", measure="endings")
    press(panel, "form")
    names = set(re.findall('name="(.*?)"', panel._frame["html"]))
    assert "form focus Ending" in names
    type_in(panel, {"form focus Ending": "triple", "form B 0": "easy"})
    with speaking(ENGLISH):
        again = reopened(panel, panel_of("kowah", measure="endings"))
        press(again, "apply")
        assert "Setting B Player 1 is the easy bot" in text(again)
        assert "the ending “Triple”" in text(again)


def test_a_draft_keeps_our_english_and_the_readers_own_words(pseudo):
    with speaking(ENGLISH):
        english = editor()
    bench = editor()
    press(bench, "form")
    press(bench, "apply")
    assert bench._keep() == english._keep()
    press(bench, "form")
    type_in(bench, {"form title": "Punyaku"})
    press(bench, "apply")
    with speaking(ENGLISH):
        again = reopened(bench, lab.Editor()._bench)
        assert "Dwala: Punyaku" in text(again)
        assert english.draft.keys["question"] in text(again)


def test_a_simulation_sums_itself_up_in_the_language(pseudo):
    summary = repr(cardkit.simulate("dwala", games=2))
    assert set(english_in(summary)) == {"basic", "dwala", "king"}  # as its rows have them


def test_numbers_are_written_with_the_languages_marks(indonesian):
    assert (percent(0.125), amount(1.5, "points")) == ("12,5%", "1,50 poin")
    panel = lab.Frequency("dwala")
    press(panel, "deal", 1000)
    tick_until_still(panel)
    assert ">1.000</text>" in panel._frame["html"]
    assert not re.search(r"\d\.\d%|\d,\d{3}\b", text(panel))


def test_a_seed_may_be_typed_with_the_languages_marks(indonesian):
    experiment = lab.Experiment("dwala", games=12)
    panel = experiment.children[0]
    press(panel, "run")
    tick_until_still(panel)
    for fraction in ("1,1", "1.1"):  # neither is game 11
        type_in(panel, {"number": fraction})
        press(panel, "open", 0)
        assert len(experiment.children) == 1
    seed = experiment.results["Usual rules"].rows()[1]["seed"]
    type_in(panel, {"number": f"{seed:,}".replace(",", ".")})
    press(panel, "open", 0)
    assert "Permainan 2 dari “Aturan biasa”" in text(experiment.children[1])
