"""cardkit away from its checkout: as Binder installs it, from a wheel, and from a git URL."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.app import servers
from tests.app.visitor import Visitor
from tests.site.hosting import built

PROJECT = ["pyproject.toml", "README.md", ".gitignore", "binder", "cardkit", "notebooks", "seeds"]


def run(*command, cwd, **environment):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=os.environ | environment,
        text=True,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def uv():
    return os.environ.get("UV") or shutil.which("uv") or servers.missing_tool("`pip install uv`")


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The project as it is now, committed to a repository of its own."""
    clone = tmp_path_factory.mktemp("clone")
    for name in PROJECT:
        copy = shutil.copytree if (servers.ROOT / name).is_dir() else shutil.copy
        copy(servers.ROOT / name, clone / name)
    identity = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        run("git", *command, cwd=clone)
    return clone


@pytest.fixture(scope="module")
def prefix(uv, clone, tmp_path_factory):
    """A clean environment, after the two steps that repo2docker takes for a binder/ folder."""
    prefix = tmp_path_factory.mktemp("prefix")
    run(uv, "venv", "--python", sys.executable, prefix, cwd=clone)
    run(uv, "pip", "install", "--python", prefix, "-r", "binder/requirements.txt", cwd=clone)
    run("./binder/postBuild", cwd=clone, NB_PYTHON_PREFIX=str(prefix))
    return prefix


def assert_a_table_answers(tab):
    table = tab.connect().find("_frame")
    tab.tell(table, {"do": "hello", "page": {}})
    assert tab.widgets[table]["_frame"]["greeted"]
    assert "ck-card" in tab.widgets[table]["_frame"]["html"]
    stylesheet = re.search(r'href="[^"]*?/(voila/[^"]*page\.css[^"]*)"', tab.html)[1]
    assert "--felt" in tab.visitor.get(stylesheet).text
    tab.leave()


def test_binder_pins_what_the_lock_file_pins(uv):
    pinned = (servers.ROOT / "binder/requirements.txt").read_text().splitlines()
    flags = ["--frozen", "--no-dev", "--no-hashes", "--no-editable", "--no-annotate", "--no-header"]
    exported = run(uv, "export", *flags, cwd=servers.ROOT).splitlines()
    assert pinned[2:] == exported, f"Out of date. Run: {pinned[1].strip('# ')}"


def test_whatever_is_imported_is_declared_and_has_a_lower_bound():
    project = tomllib.loads((servers.ROOT / "pyproject.toml").read_text("utf-8"))
    needed = project["project"]["dependencies"]
    tools = [each for group in project["dependency-groups"].values() for each in group]
    assert [each for each in needed + tools if ">=" not in each] == []

    imported = set()
    for path in (servers.ROOT / "cardkit").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    libraries = {
        providers.get(name, [name])[0].lower().replace("_", "-")
        for name in imported - sys.stdlib_module_names - {"cardkit", "pandas"}  # it is optional
    }
    assert libraries - {each.partition(">=")[0] for each in needed} == set()


@pytest.mark.slow
def test_a_plain_binder_launch_lands_on_the_app(prefix, clone, tmp_path):
    command = [  # what BinderHub runs, but on loopback
        prefix / "bin/jupyter-lab",
        *["--ip=127.0.0.1", f"--port={servers.free_port()}", "--no-browser", "--allow-root"],
        *["--ServerApp.base_url=/user/launch/", "--ServerApp.token=launch"],
        f"--ServerApp.root_dir={clone}",
    ]
    with servers.running(command, tmp_path, r"http://127[\d.:]+/user/launch/") as server:
        visitor = Visitor(server.url)
        landing = visitor.get("?token=launch")
        assert landing.url.startswith(f"{server.url}voila/render/notebooks/index.ipynb")
        assert "Something went wrong" not in landing.text
        assert_a_table_answers(visitor.open("notebooks/play.ipynb"))
        assert "/render/notebooks/index.ipynb" in visitor.get("voila/render/no.ipynb").text


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_cardkit_serves_the_whole_app(source, uv, prefix, clone, tmp_path):
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--out-dir", tmp_path, cwd=clone)  # by way of the sdist
        (requirement,) = tmp_path.glob("*.whl")
    install = ["install", "--python", prefix, "--reinstall-package", "cardkit", requirement]
    run(uv, "pip", *install, cwd=tmp_path)

    (installed,) = prefix.glob("lib/*/site-packages/cardkit")
    for name in ("notebooks", "seeds"):
        assert visible_files(installed / name) == visible_files(clone / name)
    with servers.running([prefix / "bin/cardkit", "--port", 0, "--no-browser"], tmp_path) as server:
        assert_a_table_answers(Visitor(server.url).open("play.ipynb"))
    if source == "wheel":
        site = built(tmp_path / "site", command=prefix / "bin/cardkit", cwd=tmp_path)
        assert "Your turn" in (site / "play.html").read_text("utf-8")


def visible_files(folder):
    return {path.relative_to(folder) for path in folder.rglob("[!.]*") if path.is_file()}
