"""`cardkit serve DIR` and `cardkit check DIR`."""

import shutil
import subprocess
import sys

import pytest

from cardkit.app.contents import read_notebook
from cardkit.authoring import material
from cardkit.formats.resources import folder
from cardkit.teaching import own
from tests.app.folders import teachers_folder, write_notebook
from tests.app.servers import CARDKIT, cardkit_serve, private_environment
from tests.app.visitor import Visitor
from tests.test_docs import examples


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setenv(material.FOLDER, str(path := teachers_folder(tmp_path / "mine")))
    return path


def test_notebooks_and_loose_exercises_are_listed_by_title_with_their_steps(mine):
    shutil.copy(folder("notebooks") / "play.ipynb", mine)
    assert [(each.title, each.steps) for each in own.lessons()] == [
        ("Go fishing", ()),
        ("My first lesson", ("own/my-exercises/burn-it", "own/my-exercises/how-likely")),
        ("<b>Loose</b>", ("own/loose one",)),
    ]
    assert own.warnings() == []


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_an_exercise_is_found_however_its_lines_end(mine, ending):
    (loose := mine / "loose one.toml").write_text(
        loose.read_text("utf-16"), "utf-8", newline=ending
    )
    assert own.lessons()[-1].steps == ("own/loose one",)


def test_the_teacher_is_told_of_a_broken_notebook_and_of_one_that_replaces_ours(mine):
    (mine / "broken.ipynb").write_text("{", "utf-8")
    write_notebook(mine / "play.ipynb", "# Mine")
    broken, replacing = own.warnings()
    assert "broken.ipynb is not a notebook" in broken
    assert replacing.endswith("replace them: play.ipynb")
    assert len(own.lessons()) == 3


def test_a_game_that_fails_to_register_is_named_and_spoils_no_other(mine, registered):
    write_notebook(mine / "A.ipynb", "# A", "import cardkit", "cardkit.register(Missing)")
    (slip,) = own.read_the_folder()
    assert "A.ipynb" in slip and "name 'Missing' is not defined" in slip
    assert "go-fish" in own.GAMES


def test_a_games_notebook_may_use_files_beside_it(mine, registered, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (mine / "my_titles.py").write_text("TITLE = open('marks.csv').read()", "utf-8")
    game = "class Mine(cardkit.Dwala): title = my_titles.TITLE"
    write_notebook(
        mine / "A.ipynb", "# A", "import cardkit, my_titles", game, "cardkit.register(Mine)"
    )
    assert own.read_the_folder() == [] and "secret" in own.GAMES


def test_no_file_is_passed_over_however_many_there_are(mine):
    before = len(material.notebooks()), len(own.exercises())
    for n in range(201):
        shutil.copy(mine / "my-lesson.ipynb", mine / f"{n}.ipynb")
        (mine / f"{n}.toml").write_text('task = "Broken"', "utf-8")
    assert (len(material.notebooks()) - 201, len(own.exercises()) - 201) == before


def test_a_notebook_may_start_with_a_byte_order_mark(mine):
    clean = read_notebook(path := mine / "my-lesson.ipynb")
    path.write_text(path.read_text("utf-8"), "utf-8-sig")
    assert read_notebook(path) == clean


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    home = tmp_path_factory.mktemp("own")
    with cardkit_serve(home, teachers_folder(home / "mine")) as server:
        yield Visitor(server.url)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("index.ipynb", "My first lesson"),
        ("my-lesson.ipynb", "leave the game."),
        ("exercise-loose one.ipynb", "&lt;b&gt;Loose"),
        ("Pêche 7B.ipynb", "fishing"),
        ("play.ipynb?new=go-fish", "Go Fish"),
        ("go-fish-game.ipynb", "ck-speech"),
    ],
)
def test_a_folders_pages_are_served_beside_ours(visitor, page, shown):
    (tab := visitor.open(page)).leave()
    assert shown in tab.html
    assert "SECRET" not in tab.html
    assert "<b>Loose" not in tab.html


@pytest.mark.slow
@pytest.mark.parametrize("route", ["", "files/", "voila/files/", "voila/render/"])
def test_other_files_are_not_served(visitor, route):
    for name in [
        *("marks.csv", "settings.toml", "my-exercises/burn-it.toml", "exercise-settings.ipynb"),
        *(".draft.ipynb", "linked.ipynb", "..%2Foutside.ipynb", "my-exercises%2Fanswers.ipynb"),
    ]:
        assert visitor.get(route + name).status_code == 404, name


def check(path):
    environment = private_environment(path.parent)
    done = subprocess.run(
        [CARDKIT, "check", path], capture_output=True, encoding="utf-8", env=environment
    )
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
def test_check_passes_the_starter_and_names_each_kind_of_mistake(tmp_path):
    status, said = check(mine := teachers_folder(tmp_path / "mine"))
    assert (status, said.count("OK: ")) == (0, 4), said
    assert "6 passed" in said
    burn = mine / "my-exercises/burn-it.toml"
    burn.write_text(burn.read_text("utf-8").replace("play 10H", "play KS"), "utf-8")
    write_notebook(mine / "sums.ipynb", "# Sums", "1 / 0")
    status, said = check(mine)
    assert status == 1
    assert "burn-it.toml" in said
    assert "ZeroDivisionError" in said


@pytest.mark.slow
def test_the_manuals_game_gets_a_course_that_passes_the_check(tmp_path):
    (mine := tmp_path / "mine").mkdir()
    (game := mine / "eights.py").write_text(examples("docs/own-game.md", "python")[0], "utf-8-sig")
    command = [CARDKIT, "course", game, "--language", "id"]
    subprocess.run(command, check=True, capture_output=True, env=private_environment(tmp_path))
    assert "Sekarang buat" in (mine / "crazy-eights/exercises/c1.toml").read_text("utf-8")
    assert '"text/html"' in (mine / "crazy-eights-1.ipynb").read_text("utf-8")
    assert check(mine)[0] == 0
