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
from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename

from tests.app import servers
from tests.app.site.hosting import built
from tests.app.visitor import Visitor
from tests.sweeping import only

PROJECT = ["pyproject.toml", "README.md", ".gitignore", "binder", "cardkit", "notebooks", "seeds"]
LINUXES = ["manylinux1", "manylinux2010", "manylinux2014", *(f"manylinux_2_{n}" for n in range(29))]
SYSTEMS = {  # and the wheels that each can take: Debian 10, macOS 13 and Windows, or later
    **{("linux", cpu): [f"{each}_{cpu}" for each in LINUXES] for cpu in ("x86_64", "aarch64")},
    **{("darwin", cpu): list(tags.mac_platforms((13, 0), cpu)) for cpu in ("x86_64", "arm64")},
    ("win32", "AMD64"): ["win_amd64"],
    ("win32", "ARM64"): ["win_arm64"],
}


def run(*command, cwd, **environment):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=os.environ | environment,
        encoding="utf-8",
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
    as_on_binder = {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "HOME": str(prefix)}
    run("./binder/postBuild", cwd=clone, NB_PYTHON_PREFIX=str(prefix), **as_on_binder)
    [workspace] = prefix.glob(".jupyter/lab/workspaces/default-*")
    assert (clone / re.search(r'"path": "(\S+ipynb)"', workspace.read_text("utf-8"))[1]).exists()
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
    pinned = (servers.ROOT / "binder/requirements.txt").read_text("utf-8").splitlines()
    flags = ["--frozen", "--no-dev", "--no-hashes", "--no-editable", "--no-annotate", "--no-header"]
    exported = run(uv, "export", *flags, cwd=servers.ROOT).splitlines()
    assert pinned[2:] == exported, f"Out of date. Run: {pinned[1].strip('# ')}"


def readme_flags():
    """For each of the README's two commands, what it tells `uv run` about its environment."""
    readme = (servers.ROOT / "README.md").read_text("utf-8")
    found = re.findall(r"(?m)^pip install uv; uv run (.*?) ?(cardkit|pytest) ", readme)
    return {command: flags.split() for flags, command in found}


def installed_by(uv, command, **where):
    """The lock's packages that a command of the README would install on such a computer."""
    flags = ["--frozen", "--no-hashes", "--no-emit-project", "--no-annotate", "--no-header"]
    needed = map(Requirement, run(uv, "export", *flags, *command, cwd=servers.ROOT).splitlines())
    return [each for each in needed if not each.marker or each.marker.evaluate(where)]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["cardkit", "pytest"])
@pytest.mark.parametrize(("system", "machine"), SYSTEMS)
def test_the_readmes_commands_need_no_compiler(uv, command, system, machine):
    lock = tomllib.loads((servers.ROOT / "uv.lock").read_text("utf-8"))["package"]
    wheels = {(each["name"], each["version"]): each.get("wheels", []) for each in lock}
    to_be_built, platforms = set(), SYSTEMS[system, machine]
    for minor in range(11, 16):
        version = {"python_version": f"3.{minor}", "python_full_version": f"3.{minor}.7"}
        kind = {"sys_platform": system, "os_name": "nt" if system == "win32" else "posix"}
        fitting = {*tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms)}
        fitting |= {*tags.compatible_tags((3, minor), f"cp3{minor}", platforms)}
        flags = readme_flags()[command]
        for each in installed_by(uv, flags, platform_machine=machine, **version, **kind):
            files = (
                w["url"].rpartition("/")[2] for w in wheels[each.name, str(each.specifier)[2:]]
            )
            if not any(parse_wheel_filename(file)[-1] & fitting for file in files):
                to_be_built.add((each.name, minor))
    # No release of PyYAML has that wheel. With no compiler, it builds itself as pure Python.
    assert to_be_built == ({("pyyaml", 11)} if machine == "ARM64" else set())


def test_the_readmes_first_command_installs_only_what_the_app_needs(uv):
    bare = installed_by(uv, ["--no-default-groups"])
    assert installed_by(uv, readme_flags()["cardkit"]) == bare
    assert not {"pytest", "playwright", "numpy"} & {each.name for each in bare}


def test_whatever_is_imported_is_declared_and_has_a_lower_bound():
    project = tomllib.loads((servers.ROOT / "pyproject.toml").read_text("utf-8"))
    needed = project["project"]["dependencies"]
    tools = [each for group in project["dependency-groups"].values() for each in group]
    tools = [each for each in tools if isinstance(each, str)]  # and not another group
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
@pytest.mark.parametrize("source", only(["wheel"], ["wheel", "git"]))
def test_an_installed_cardkit_serves_the_whole_app(source, uv, prefix, clone, tmp_path):
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--out-dir", tmp_path, cwd=clone)  # by way of the sdist
        (requirement,) = tmp_path.glob("*.whl")
    install = ["install", "--python", prefix, "--reinstall-package", "cardkit", requirement]
    run(uv, "pip", *install, cwd=tmp_path)

    (installed,) = prefix.glob("lib/*/site-packages/cardkit")
    for name in ("notebooks", "seeds", "app/site", "ui"):
        source = clone / name if (clone / name).exists() else clone / "cardkit" / name
        assert visible_files(installed / name) == visible_files(source)
    with servers.running([prefix / "bin/cardkit", "--port", 0, "--no-browser"], tmp_path) as server:
        assert_a_table_answers(Visitor(server.url).open("play.ipynb"))
    if source == "git":
        site = built(tmp_path / "site", command=prefix / "bin/cardkit", cwd=tmp_path)
        assert "Your turn" in (site / "play.html").read_text("utf-8")


def visible_files(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder) for path in files}
