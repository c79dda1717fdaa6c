"""The kernel of a static site, as a build runs it."""

from importlib.metadata import distribution

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cardkit import CardkitError
from cardkit.app import chapters
from cardkit.app.site import bundle, npm, pages, rehearsal
from cardkit.worker.outputs import fault

pytestmark = pytest.mark.slow


def rehearsing():
    return rehearsal.rehearsal(bundle.gather(), dict(npm.files(None)), None)


@pytest.fixture(scope="module")
def python():
    with rehearsing() as started:
        yield started


def run(python, *sources, numbers=None, seed=0):
    numbered = zip(numbers or range(len(sources)), sources, strict=True)
    outputs = python.run("page", [{"number": n, "source": text} for n, text in numbered], seed)
    return [each.get("text") or each["data"]["text/plain"] for cell in outputs for each in cell]


def test_libraries_are_sent_lighter_but_with_every_notice_of_copyright():
    sent, notices = bundle.gather(), 0
    for library in bundle.LIBRARIES:
        files = {f"{bundle.LIB}/{each.as_posix()}": each for each in distribution(library).files}
        whole = {name: files[name].read_text("utf-8") for name in files.keys() & sent.keys()}
        assert sum(len(sent[name]) for name in whole) < sum(map(len, whole.values()))
        for name, text in whole.items():
            lines = [line for line in text.splitlines() if "Copyright (c)" in line]
            assert all(line in sent[name] for line in lines), name
            notices += len(lines)
    assert notices > len(bundle.LIBRARIES)


def test_a_cell_shows_what_it_prints_and_its_last_value(python):
    source = "def f(): pass\nimport inspect\nprint(inspect.getsource(f))\ndisplay(1)\n2"
    assert run(python, source, "3;", "None", "") == ["def f(): pass\n\n", "1", "2"]


def test_a_cell_that_is_run_again_forgets_what_it_and_later_cells_defined(python):
    names = "sorted({'a', 'b', 'c'} & set(globals()))"
    assert run(python, "a = 1", "b = 1", "c = 1", names, numbers=[0, 1, 2, 1]) == ["['a']"]


@pytest.mark.parametrize(
    ("last", "imports"),
    [("a = [2]\na", 1), ("a", None), ("lab.Frequency('dwala')", None)],
)
def test_boxes_run_alone_only_if_they_need_nothing_but_the_imports(python, last, imports):
    sources = ["import math\n\nfrom cardkit import lab", "a = [1]", last]
    cells = [new_code_cell(each, metadata={"tags": ["reading"]}) for each in sources]
    view = chapters.to_read(new_notebook(cells=cells), "mine")
    assert pages.rehearse("mine-read", view, python)["imports"] == imports


def test_a_page_finds_nothing_of_the_page_before(python):
    game = "import cardkit\nclass Mine(cardkit.Dwala): pass\ncardkit.register(Mine);"
    games = "list(cardkit.authoring.register.GAMES)"
    look = f"import cardkit\n{games}, cardkit.lab.Frequency('dwala')._keep_as"
    assert run(python, game, look) == ["(['dwala', 'kowah', 'mine'], 'frequency-1')"]
    assert run(python, look) == ["(['dwala', 'kowah'], 'frequency-1')"]


def test_a_seed_repeats_a_deal_and_no_seed_does_not(python):
    deals = "import cardkit\n[cardkit.Dwala().code() for _ in range(3)]"
    assert run(python, deals, seed=1) == run(python, deals, seed=1) != run(python, deals, seed=2)
    assert run(python, deals, seed=None) != run(python, deals, seed=None)


def test_only_pages_that_deal_at_once_share_a_first_deal(python):
    every = pages.notebooks()
    names = ["play", "dwala-check", "hand-in", "what-if"]
    assert [name for name in names if pages.rehearse(name, every[name], python)["isByChance"]] == [
        "play"
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import pandas", "No module named 'pandas'. A site has only"),
        ("import cgi", "No module named 'cgi'"),
        ("import tkinter", "tkinter"),
        ("def pressed():\n    from cgi import parse", "No module named 'cgi'"),
        ("from zoneinfo import ZoneInfo\nZoneInfo('Asia/Jakarta')", "no named time zones"),
        ("import concurrent.futures as f\nf.ThreadPoolExecutor().submit(int)", "has no threads"),
        ("import subprocess\nsubprocess.run('ls')", "cannot start another program"),
        (f"open({__file__!r})", "only the .py and .toml files"),
        ("len(range(2**40))", "OverflowError"),
        ("input()", "EOFError"),
        ("%matplotlib inline", "SyntaxError"),
    ],
)
def test_what_cannot_work_in_a_browser_is_named_with_its_cell(python, source, cause):
    notebook = new_notebook(cells=[new_markdown_cell("# Mine"), new_code_cell(source)])
    with pytest.raises(CardkitError, match=rf"(?s)^mine\.ipynb, cell 2: .*{cause}"):
        pages.rehearse("mine", notebook, python)


def test_an_import_that_is_optional_stops_no_build_and_a_helpers_own_does(python):
    source = "def plot():\n    try: import pandas\n    except ImportError: pass"
    assert pages.rehearse("mine", new_notebook(cells=[new_code_cell(source)]), python)["cells"]
    with pytest.raises(CardkitError, match=r"^helper\.py: .*'pandas'"):
        python.modules_in_use({"own/helper.py": "def plot(): import pandas"})


def test_exit_ends_a_cell_and_not_python(python):
    with pytest.raises(CardkitError, match=r"page\.ipynb, cell 0: SystemExit: 3"):
        run(python, "raise SystemExit(3)")
    assert run(python, "1") == ["1"]


def test_a_cell_that_never_ends_is_named(monkeypatch):
    with rehearsing() as python:
        monkeypatch.setattr(rehearsal, "PATIENCE", 1)
        with pytest.raises(CardkitError, match="cell 0 ended Python, or ran for over"):
            run(python, "while True: pass")


def test_a_fault_is_placed_at_the_visitors_own_line():
    import cardkit

    exec(compile("def bot(view, rng):\n    return 1 / 0", "box 1", "exec"), names := {})
    with pytest.raises(CardkitError) as caught:
        cardkit.simulate("dwala", [names["bot"], "basic"], games=1)
    words = "ZeroDivisionError: division by zero"
    assert fault(caught.value, {"box 1"}) == {"words": words, "box": "box 1", "line": 2}
