"""The copies of our notebooks that `cardkit lab` gives a teacher."""

import shutil

import nbformat
import pytest

from cardkit.app import cli, copies
from cardkit.app.contents import Contents
from cardkit.authoring import material
from cardkit.languages import choosing
from cardkit.text.language import ENGLISH
from tests.notebooks import FOLDER


@pytest.mark.slow
def test_unchanged_copies_follow_the_language_and_do_not_replace_ours(tmp_path, monkeypatch):
    chapter, edited = (shutil.copy(FOLDER / f"dwala-{n}.ipynb", tmp_path) for n in (1, 2))
    notebook = nbformat.read(edited, 4)
    notebook.cells[0].source += " My own words."
    nbformat.write(notebook, edited)

    assert copies.translate(tmp_path, choosing.named("id")) == ["dwala-2.ipynb"]
    assert nbformat.read(edited, 4) == notebook
    text = (tmp_path / "dwala-1.ipynb").read_text("utf-8")
    assert "Raja Dwala" in text and "Dwala King" not in text and "Ditolak" in text
    monkeypatch.setenv(material.FOLDER, str(tmp_path))
    served = Contents(ours=FOLDER).notebook_called
    assert [served(f"dwala-{n}.ipynb").parent for n in (1, 2)] == [FOLDER, tmp_path]

    copies.translate(tmp_path, ENGLISH)
    assert nbformat.read(chapter, 4) == nbformat.read(FOLDER / "dwala-1.ipynb", 4)


def test_an_unknown_language_is_refused_before_anything_is_copied(tmp_path, capsys):
    assert cli.main(["lab", str(tmp_path / "mine"), "--language", "xx"]) == 1
    assert "Choose from: en, id" in capsys.readouterr().err and not (tmp_path / "mine").exists()


def test_lab_copies_what_is_missing_and_keeps_edits(tmp_path):
    source, mine = tmp_path / "source", tmp_path / "mine"
    (source / ".ipynb_checkpoints").mkdir(parents=True)
    for name in ("a.ipynb", "b.ipynb", ".ipynb_checkpoints/a.ipynb"):
        (source / name).write_text("original", "utf-8")
        (source / name).chmod(0o444)
    assert copies.copy_missing(source, mine) == (2, 0)
    assert (mine / "a.ipynb").stat().st_mode & 0o200
    (mine / "a.ipynb").write_text("edited", "utf-8")
    (mine / "b.ipynb").unlink()
    assert copies.copy_missing(source, mine) == (1, 1)
    found = {path.name: path.read_text("utf-8") for path in mine.iterdir()}
    assert found == {"a.ipynb": "edited", "b.ipynb": "original"}


@pytest.mark.parametrize(("name", "cause"), [("file", "is a file"), ("file/x", "Cannot copy")])
def test_lab_needs_a_folder(name, cause, tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["lab", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err
