"""`cardkit site`: what it publishes, what it refuses, and what it leaves alone."""

import gzip
import json
import re
import shutil
import ssl
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardkit import CardkitError
from cardkit.app import cli
from cardkit.app.site import npm, publishing
from tests.app.servers import running
from tests.app.site.hosting import build, contents, hosted
from tests.app.visitor import Visitor

FIRST = {"v-1/a/site.js": b"one", "index.html": b"first", "gone.html": b"first"}
SECOND = {"v-2/site.js": b"two", "index.html": b"second"}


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
    (out / publishing.RECORD).write_text("index.html\n../precious", "utf-8")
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


def git(folder, *words):
    done = subprocess.run(["git", "-C", folder, *words], capture_output=True, check=True)
    return done.stdout.decode()


@pytest.mark.parametrize("is_a_repository", [True, False])
@pytest.mark.parametrize(
    ("rule", "left_out"), [("*.html", "index.html"), ("v-*/", "v-2"), (".*", ".cardkit-site")]
)
def test_a_site_that_git_would_take_only_in_part_is_refused(
    tmp_path, is_a_repository, rule, left_out
):
    if is_a_repository:
        git(tmp_path, "init")
    (tmp_path / ".gitignore").write_text(f"# Mine\n{rule}\n!kept.html\n", "utf-8")
    with pytest.raises(CardkitError) as refusal:
        publishing.check_git([*SECOND, "kept.html"], tmp_path / "not made yet")
    assert f"leave {left_out} out of the site, because of “{rule}” in .gitignore, line 2" in str(
        refusal.value
    )


def test_a_folder_that_git_ignores_whole_is_only_remarked_on(tmp_path, capsys):
    (tmp_path / ".gitignore").write_text("/site\n", "utf-8")
    for name in ("site", "docs"):
        publishing.check_git(SECOND, tmp_path / name)
    said = capsys.readouterr().out.splitlines()
    assert [each.partition(". To")[0] for each in said] == [
        f"Git ignores all of {tmp_path / 'site'}"
    ]


@pytest.mark.slow
def test_git_takes_a_whole_site_past_the_usual_rules(site, tmp_path):
    rules = (
        "lib/ lib64/ build/ dist/ vendor/ packages/ *.bin *.zip *.wasm *.png LICENSE package.json"
    )
    (tmp_path / ".gitignore").write_text("\n".join(rules.split()), "utf-8")
    git(tmp_path, "init")
    publishing.check_git(files := contents(site), tmp_path)
    shutil.copytree(site, tmp_path, dirs_exist_ok=True)
    taken = git(tmp_path, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
    assert files.keys() - taken == set()


def test_a_python_with_no_certificates_of_its_own_still_trusts_the_usual_ones(monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    assert npm.trust().cert_store_stats()["x509_ca"] > 50


@pytest.mark.parametrize(
    ("system", "machine"),
    [
        *[("linux", "x86_64"), ("linux", "aarch64"), ("darwin", "x86_64")],
        *[("darwin", "arm64"), ("win32", "AMD64"), ("win32", "ARM64")],
    ],
)
def test_each_system_has_its_deno(monkeypatch, system, machine):
    monkeypatch.setattr(npm, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(npm.platform, "machine", lambda: machine)
    monkeypatch.setattr(npm.platform, "libc_ver", lambda: ("glibc" * (system == "linux"), ""))
    assert npm.pinned()[f"@deno/{npm.system()}"].files == ["deno" + ".exe" * (system == "win32")]


def test_any_other_system_is_asked_for_one(monkeypatch, tmp_path):
    monkeypatch.setattr(npm, "system", lambda: "linux-x64-musl")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CardkitError, match="on linux-x64-musl needs Deno"):
        npm.deno(tmp_path, None)


def test_a_preview_calls_a_script_a_script_whatever_the_system_does(tmp_path):
    (tmp_path / "offline.js").write_bytes(b"1")
    script = "import mimetypes, cardkit.app.cli as cli; mimetypes.add_type('text/plain', '.js')"
    words = ["preview", tmp_path, "--port", 0, "--no-browser"]
    with running([sys.executable, "-c", f"{script}; cli.main()", *words], tmp_path) as host:
        reply = Visitor(host.url).get("offline.js")
    assert (reply.text, reply.headers["Content-Type"]) == ("1", "text/javascript")


def test_a_preview_needs_a_site(tmp_path, capsys):
    assert cli.main(["preview", str(tmp_path)]) == 1
    assert "holds no site" in capsys.readouterr().err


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
    Path(".npmrc").write_text("registry=http://here.test", "utf-8")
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
        settings.write_text(f"registry={host.url}", "utf-8")
        with pytest.raises(CardkitError, match=r"Cannot fetch pyodide from 127.*Not Found"):
            next(npm.files(None))
        with pytest.raises(CardkitError, match=r"is missing\. `npm pack pyodide@"):
            next(npm.files(folder))
        (folder / name).write_bytes(b"altered")
        for local in (None, folder):
            with pytest.raises(CardkitError, match="not have the right checksum"):
                next(npm.files(local))
    assert not (tmp_path / "cache").exists()


@pytest.mark.slow
def test_only_what_the_teachers_pages_need_is_published(theirs, their_site):
    files = contents(their_site)
    (packed,) = (data for name, data in files.items() if name.endswith("python.bin"))
    python = json.loads(gzip.decompress(packed))
    pages = b"".join(data for name, data in files.items() if name.endswith(".html")).decode()
    assert "SECRET" not in pages + "".join(python[name] for name in python if name[:4] == "own/")
    assert str(theirs.parent) not in pages + json.dumps(python)
    assert b"imported" in files["uses.html"]
    assert {"Pêche 7B.html", "exercise-loose one.html", "my-lesson.html"} <= files.keys()


@pytest.mark.slow
def test_the_same_again_is_the_same_site_and_a_failure_changes_nothing(
    theirs, their_site, tmp_path
):
    mine, out = shutil.copytree(theirs, tmp_path / "mine", symlinks=True), tmp_path / "out"
    again = build(out, mine, "--packages", shutil.copytree(npm.cache(), tmp_path / "copy"))
    assert (again.returncode, contents(out)) == (0, contents(their_site))
    assert re.findall("(.*), which is not", again.stdout) == ["uses.ipynb links to my sheet.pdf"]

    # Only Python 3.15 and later read a table that is spread over lines.
    loose = mine / "loose one.toml"
    loose.write_text("rules = {\n}\n" + loose.read_text("utf-16"), "utf-8")
    failed = build(out, mine)
    assert failed.returncode == 1
    assert re.search(r"An exercise: .*loose one\.toml.*[Ll]ine 1", failed.stderr), failed.stderr
    assert contents(out) == contents(their_site)


@pytest.mark.slow
def test_markdown_stays_inside_the_html_round_it(site):
    page = (site / "what-if-bot.html").read_text("utf-8")
    assert re.search(r"after your run</summary>\s*<p>", page)
    assert re.search(r'<div class="ck-pages">\s*<p><a', page)
