"""`cardkit site`: what it publishes, what it refuses, and what it leaves alone."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from cardkit import CardkitError
from cardkit.app.site import npm, publishing
from tests.app.folders import teachers_folder, write_notebook
from tests.site.hosting import build, built, hosted

FIRST = {"v-1/site.js": b"one", "index.html": b"first", "gone.html": b"first"}
SECOND = {"v-2/site.js": b"two", "index.html": b"second"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def site_in(folder):
    return {name: data for name, data in contents(folder).items() if name != publishing.RECORD}


def test_a_new_build_replaces_the_last_whole_and_leaves_what_it_did_not_make(tmp_path):
    (tmp_path / ".git").mkdir()
    publishing.check(tmp_path)
    publishing.put(FIRST, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    publishing.check(tmp_path)
    publishing.put(SECOND, tmp_path)
    assert site_in(tmp_path) == SECOND | {"CNAME": b"mine"}
    assert (tmp_path / ".git").is_dir()
    assert not (tmp_path / "v-1").exists()


def test_somebody_elses_folder_or_file_is_refused(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(CardkitError, match=r"holds other things, such as index\.html"):
        publishing.check(tmp_path)
    with pytest.raises(CardkitError, match="is a file"):
        publishing.check(tmp_path / "index.html")
    with pytest.raises(CardkitError, match="is in the way"):
        publishing.put(FIRST, tmp_path)
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_a_record_that_names_a_file_outside_removes_nothing_there(tmp_path):
    (tmp_path / "precious").write_bytes(b"mine")
    publishing.put(FIRST, out := tmp_path / "out")
    (out / publishing.RECORD).write_text("index.html\n../precious")
    publishing.put(SECOND, out)
    assert (tmp_path / "precious").exists()


def test_a_full_disk_leaves_the_last_site_whole(tmp_path, monkeypatch):
    def write(path, data, original=Path.write_bytes):
        if data == b"second":
            raise OSError(28, "No space left on device")
        original(path, data)

    publishing.put(FIRST, tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(Path, "write_bytes", write)
    with pytest.raises(OSError, match="No space"):
        publishing.put(SECOND, tmp_path)
    assert contents(tmp_path) == before


@pytest.fixture
def settings(tmp_path, monkeypatch):
    """The user's .npmrc, in a world with no other."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("NPM_CONFIG_REGISTRY", raising=False)
    monkeypatch.setenv("npm_config_registry", "")
    monkeypatch.setenv("npm_config_userconfig", str(path := tmp_path / "users"))
    return path


def test_the_registry_is_chosen_as_npm_chooses_it(settings, monkeypatch):
    assert npm.registry("pyodide") == npm.USUAL_REGISTRY
    lines = '; registry=http://old.test\r\nregistry = "http://${WHO}.test/"\r\n@a:registry=http://a.test'
    settings.write_text(lines, "utf-8-sig")
    monkeypatch.setenv("WHO", "user")
    assert (npm.registry("pyodide"), npm.registry("@a/b")) == ("http://user.test", "http://a.test")
    Path(".npmrc").write_text("registry=http://here.test")
    assert npm.registry("pyodide") == "http://here.test"
    monkeypatch.setenv("npm_config_registry", "http://variable.test")
    assert npm.registry("pyodide") == "http://variable.test"


def test_a_package_that_is_missing_or_altered_is_named_and_not_kept(
    settings, tmp_path, monkeypatch
):
    monkeypatch.setattr(npm, "cache", lambda: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "*")
    name = f"{npm.pinned()['pyodide'].folder}.tgz"
    (folder := tmp_path / "registry/pyodide/-").mkdir(parents=True)
    with hosted(tmp_path / "registry") as host:
        settings.write_text(f"registry={host.url}")
        with pytest.raises(CardkitError, match=r"Cannot fetch pyodide from 127.*Not Found"):
            next(npm.files(None, print))
        with pytest.raises(CardkitError, match=r"is missing\. `npm pack pyodide@"):
            next(npm.files(folder, print))
        (folder / name).write_bytes(b"altered")
        for local in (None, folder):
            with pytest.raises(CardkitError, match="not have the right checksum"):
                next(npm.files(local, print))
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_only_what_the_teachers_pages_need_is_published(tmp_path):
    mine = teachers_folder(tmp_path / "mine")
    (mine / "helper.py").write_text("WORD = 'imported'")
    (mine / "private.py").write_text("SECRET")
    write_notebook(mine / "uses.ipynb", "[A](my%20sheet.pdf)", "import helper", "helper.WORD")
    files = contents(built(tmp_path / "out", mine))
    (packed,) = (data for name, data in files.items() if name.endswith("python.bin"))
    python = json.loads(gzip.decompress(packed))
    pages = b"".join(data for name, data in files.items() if name.endswith(".html")).decode()
    assert "SECRET" not in pages + "".join(python[name] for name in python if name[:4] == "own/")
    assert str(tmp_path) not in pages + json.dumps(python)
    assert b"imported" in files["uses.html"]
    assert {"Pêche 7B.html", "exercise-loose one.html", "my-lesson.html"} <= files.keys()

    # The same again, from a local copy, is the same site.
    copy = shutil.copytree(npm.cache(), tmp_path / "copy")
    again = build(tmp_path / "out", mine, "--packages", copy)
    assert (again.returncode, contents(tmp_path / "out")) == (0, files)
    assert re.findall("(.*), which is not", again.stdout) == ["uses.ipynb links to my sheet.pdf"]

    write_notebook(mine / "uses.ipynb", "# Uses", "import pandas")
    failed = build(tmp_path / "out", mine)
    assert failed.returncode == 1
    assert (
        "uses.ipynb, cell 2: ModuleNotFoundError: No module named 'pandas'. A site" in failed.stderr
    )
    assert contents(tmp_path / "out") == files
