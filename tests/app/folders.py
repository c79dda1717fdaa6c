"""A teacher's own folder, grown from the starter."""

import inspect
import shutil

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cardkit.engine.resources import folder
from tests.own_games import go_fish


def write_notebook(path, prose, *code):
    cells = [new_markdown_cell(prose), *map(new_code_cell, code)]
    nbformat.write(new_notebook(cells=cells), path)


def teachers_folder(path):
    shutil.copytree(folder("seeds") / "starter", path)
    burn = (path / "my-exercises/burn-it.toml").read_text("utf-8")
    (path / "loose one.toml").write_text(burn.replace("Burn the pile", "<b>Loose</b>"), "utf-16")
    game = inspect.getsource(go_fish), "cardkit.register(GoFish);"
    write_notebook(path / "Pêche 7B.ipynb", "Hello.\n\n# Go *fishing*", *game)
    (path / "marks.csv").write_text("SECRET")
    (path / "settings.toml").write_text('password = "SECRET"')
    write_notebook(path / ".draft.ipynb", "# SECRET")
    write_notebook(path / "my-exercises/answers.ipynb", "# SECRET")
    write_notebook(path.parent / "outside.ipynb", "# SECRET")
    (path / "linked.ipynb").symlink_to(path.parent / "outside.ipynb")
    return path
