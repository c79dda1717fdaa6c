"""A program or a notebook written against the first release goes on working."""

import ast
import json
import linecache
import pickle
from copy import deepcopy
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

import cardkit
from tests.released.observing import fingerprint, signatures

RELEASE = json.loads((Path(__file__).parents[1] / "samples/release-1.json").read_text("utf-8"))


@pytest.mark.parametrize("name", RELEASE["names"])
def test_a_name_takes_the_arguments_that_it_took(name):
    then, now = RELEASE["names"][name], signatures()[name]
    assert [each for each in now if each in then] == then
    for _, kind, default in (each for each in now if each not in then):
        assert kind == "KEYWORD_ONLY" and default is not None


@pytest.mark.parametrize("stored", RELEASE["games"], ids=lambda each: str(each["setting"]))
def test_a_seed_gives_the_same_moves_events_views_refusals_and_code(stored):
    assert {"setting": stored["setting"], **fingerprint(stored["setting"])} == stored
    assert cardkit.loads(stored["code"]).code() == stored["code"]


@pytest.mark.parametrize("notebook", RELEASE["notebooks"])
def test_a_copy_of_a_notebook_runs_and_shows_what_it_makes(notebook, monkeypatch):
    names, shown = {}, []
    for number, source in enumerate(RELEASE["notebooks"][notebook]):
        file, lines = f"<{notebook} {number}>", source.splitlines(keepends=True)
        monkeypatch.setitem(linecache.cache, file, (len(source), None, lines, file))
        cell = ast.parse(source)
        last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
        exec(compile(cell, file, "exec"), names)
        if last and (value := eval(compile(ast.Expression(last.value), file, "eval"), names)):
            shown.append(DisplayFormatter().format(value)[0]["text/plain"])
    assert shown and not [text for text in shown if " at 0x" in text]


@pytest.mark.parametrize("duplicate", [deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
@pytest.mark.parametrize("name", ["dwala", "kowah"])
def test_games_and_results_can_be_copied_and_pickled(name, duplicate):
    result = cardkit.simulate(name, ["strong", "basic"], games=2)
    game = result.game()
    game.undo()
    twin = duplicate(game)
    assert (twin.code(), twin.view(0)) == (game.code(), game.view(0))
    twin.play(twin.legal_moves()[0])
    assert len(twin.moves) == len(game.moves) + 1
    assert duplicate(result).rows() == result.rows()
