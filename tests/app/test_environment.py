"""Starting in a pupil's folder, on a computer that is set up for other work."""

import shutil

import pytest

from tests.app import servers
from tests.app.samples import write_samples
from tests.app.visitor import Visitor

pytestmark = pytest.mark.slow

SPOILER = "print('spoilt'); raise SystemExit('spoilt')"
HOMEWORK = ["random", "signal", "socket", "string", "cardkit", "matplotlib", "voila", "start"]


def clutter(home):
    """Fill a folder with things that must not be read. Return the variables that point at them."""
    files = {f"{name}.py": SPOILER for name in HOMEWORK} | {
        "ipython/profile_default/startup/first.py": SPOILER,
        "config/voila.py": SPOILER,
        "config/labconfig/page_config.json": '{"disabledExtensions": {"anywidget": true}}',
        "data/labextensions/anywidget/package.json": "spoilt",
        "matplotlibrc": "text.usetex: True\nspoilt",
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
    (temporary := home / ("long" * 30)).mkdir()
    return {
        "PYTHONPATH": ".",
        "PYTHONSTARTUP": str(home / "start.py"),
        "PYTHONWARNINGS": "error",
        "MPLBACKEND": "spoilt",
        "MATPLOTLIBRC": str(home),
        "JPY_PARENT_PID": "spoilt",
        "JUPYTER_PATH": str(home / "data"),
        "TMPDIR": str(temporary),
    }


def assert_unspoilt(server, notebook, sign):
    tab = Visitor(server.url).open(notebook)
    tab.leave()
    assert sign in tab.html
    assert '"name": "anywidget"' in tab.html
    assert "spoilt" not in tab.html + server.log.read_text("utf-8")


def test_the_command_serves_a_table_from_a_cluttered_folder(tmp_path):
    command = [servers.CARDKIT, "--port", 0, "--no-browser"]
    with servers.running(command, tmp_path, **clutter(tmp_path)) as server:
        assert_unspoilt(server, "play.ipynb", 'class="frame"')


@pytest.mark.parametrize("forking", [True, False])
def test_a_kernel_reads_none_of_the_clutter_and_shows_a_plot(forking, tmp_path):
    notebooks = write_samples(tmp_path / "notebooks")
    (notebooks / "random.py").write_text(SPOILER, "utf-8")
    setup = f"from cardkit.app import kernels; kernels.CAN_FORK &= {forking}"
    # Our test script is not the command, so it would not itself get past these two.
    variables = clutter(tmp_path) | {"PYTHONPATH": "", "PYTHONWARNINGS": ""}
    with servers.cardkit_serve(tmp_path, notebooks=notebooks, setup=setup, **variables) as server:
        assert_unspoilt(server, "plot.ipynb", "data:image/png")


def test_lab_runs_a_notebook_from_a_cluttered_folder(tmp_path):
    write_samples(tmp_path / "notebooks")
    variables = clutter(tmp_path)
    # Lab is meant to follow the user's Jupyter, IPython and matplotlib settings.
    theirs = dict.fromkeys(("MATPLOTLIBRC", "JUPYTER_PATH", "JPY_PARENT_PID"), "")
    for name in ("ipython", "config", "data"):
        shutil.rmtree(tmp_path / name)
    with servers.cardkit_lab(tmp_path, **variables | theirs) as server:
        assert_unspoilt(server, "plot.ipynb", "data:image/png")


@pytest.mark.parametrize(
    "damage",
    [
        "kernels.CAN_FORK = False; kernels.LAUNCHER[2] = 'no_such_module'",
        "kernels.CAN_FORK = False; kernels.LAUNCHER[0] = 'no-such-python'",
        "kernels.kernel_process.forked_main = print",
    ],
)
def test_a_server_that_cannot_start_a_kernel_says_so_and_is_never_announced(damage, tmp_path):
    setup = f"from cardkit.app import kernels; {damage}"
    with (
        pytest.raises(AssertionError, match="The server stopped"),
        servers.cardkit_serve(tmp_path, setup=setup),
    ):
        pass
    last_line = (tmp_path / "server.log").read_text("utf-8").splitlines()[-1]
    assert last_line.startswith("cardkit: Cannot start a kernel")
