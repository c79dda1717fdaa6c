"""A teacher's own folder, grown from the starter."""

import inspect
import shutil
from contextlib import suppress
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cardkit.formats.resources import folder
from tests import pseudo
from tests.own_games import go_fish

SAME_EVERYWHERE = """import cardkit
for name in ("dwala", "kowah"):
    games = cardkit.simulate(name, ["strong", "basic", "random"], games=3, seed=2**40)
    print(games.rows(), games.game().code(), cardkit.loads(games.game().code()).position())
print(cardkit.Dwala(4, seed=7), cardkit.Kowah(2, seed=7).code())"""


def write_notebook(path, prose, *code):
    cells = [new_markdown_cell(prose), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), path)


def game_file(path):
    """Under a name that cannot be imported."""
    return Path(shutil.copy(Path(go_fish.__file__).with_name("eights.py"), path / "my game.py"))


def teachers_folder(path):
    shutil.copytree(folder("seeds") / "starter", path)
    burn = (path / "my-exercises/burn-it.toml").read_text("utf-8")
    (path / "loose one.toml").write_text(burn.replace("Burn the pile", "<b>Loose</b>"), "utf-16")
    game = inspect.getsource(go_fish), "cardkit.register(GoFish);"
    write_notebook(path / "Pêche 7B.ipynb", "Hello.\n\n# Go *fishing*", *game)
    (path / "marks.csv").write_text("SECRET", "utf-8")
    (path / "settings.toml").write_text('password = "SECRET"', "utf-8")
    write_notebook(path / ".draft.ipynb", "# SECRET")
    write_notebook(path / "my-exercises/answers.ipynb", "# SECRET")
    write_notebook(path.parent / "outside.ipynb", "# SECRET")
    with suppress(OSError):  # Windows lets only some users make a link
        (path / "linked.ipynb").symlink_to(path.parent / "outside.ipynb")
    return path


def folder_for_a_site(path):
    """With all that the tests of a site need, as each build takes a while."""
    pseudo.write(teachers_folder(path))
    shutil.copytree(Path(__file__).parents[1] / "samples/course-1", path, dirs_exist_ok=True)
    game_file(path).rename(path / "eights.py")
    (path / "helper.py").write_text("WORD = 'imported'", "utf-8")
    (path / "private.py").write_text("SECRET", "utf-8")
    write_notebook(path / "uses.ipynb", "[A](my%20sheet.pdf)", "import helper", "helper.WORD")
    write_notebook(path / "same.ipynb", "# Same", "import sys\nsys.platform", SAME_EVERYWHERE)
    return path
