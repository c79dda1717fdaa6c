"""Check a game, an exercise, a translation, or a folder of these with its notebooks."""

import argparse
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from cardkit import CardkitError
from cardkit.app import environment
from cardkit.authoring import material
from cardkit.authoring.checking import check
from cardkit.authoring.register import HOMES, game_in, is_python, kit_for, read_the_folder
from cardkit.engine import at
from cardkit.languages import choosing, faults
from cardkit.teaching import own
from cardkit.teaching.course import LIST, read_hers
from cardkit.teaching.exercise import load_exercise
from cardkit.teaching.questions import unasked
from cardkit.teaching.report import report
from cardkit.text import quote

NBVAL_SETTINGS = Path(__file__).with_name("nbval.cfg")
MOST_NAMED = 100  # mistakes in one translation


def run(arguments: argparse.Namespace) -> int:
    passes = [_any(each) for each in arguments.files]
    return int(not all(passes))


def _any(path: str) -> bool:
    if Path(path).is_dir():
        return _folder(path)
    if is_python(path):
        return _game(path)
    return _translation(path) if path.lower().endswith(".po") else _exercise(path)


def _complain(problem: object) -> bool:
    print(f"cardkit: {problem}", file=sys.stderr, flush=True)
    return False


def _game(name: str) -> bool:
    """Given its file, or its name."""
    try:
        kit = game_in(Path(name)) if is_python(name) else kit_for(name)
        print(f"OK: {check(kit.name)}", *unasked(kit), sep="\n  ")
        home = HOMES[kit.name] / kit.name
        steps = read_hers(home / LIST).exercises if (home / LIST).exists() else []
    except CardkitError as error:
        return _complain(error)
    files = (home / "exercises" / f"{step.partition('/')[2]}.toml" for step in steps)
    passes = [_exercise(str(file)) for file in files]
    return all(passes)


def _exercise(path: str) -> bool:
    _, course, folder, *_ = *Path(path).absolute().parents, Path(), Path()
    if (course / "exercises.toml").exists():  # its game lies beside its course
        os.environ.setdefault(material.FOLDER, str(folder.resolve()))
    try:
        exercise = load_exercise(path)
        with at(path):
            lines = report(exercise)
    except CardkitError as error:
        return _complain(error)
    print(f"OK: {exercise.title or path}", *lines, sep="\n  ")
    return True


def _translation(path: str) -> bool:
    try:
        found = faults.check(Path(path))
    except CardkitError as error:
        return _complain(f"{path}: {error}")
    for problem in found.broken[:MOST_NAMED]:
        _complain(f"{path}, {problem}")
    if more := found.broken[MOST_NAMED:]:
        _complain(f"{path} has {len(more):,} more mistakes.")
    done = found.total - len(found.missing)
    lines = [f"{done:,} of {found.total:,} messages are translated, not counting optional ones."]
    lines += ["The rest are shown in English."] * bool(found.missing)
    lines += ["Type each translation after msgstr, and leave its msgid as it is."] * (not done)
    lines += [f"Tags are shown as they are typed: {quote(text)}" for text in found.tagged[:5]]
    if found.outdated:
        lines += [f"Out of date, and not used: {len(found.outdated):,}. Run cardkit translate."]
    print(f"{'Not OK' if found.broken else 'OK'}: {found.language.name}", *lines, sep="\n  ")
    return not found.broken


def _folder(name: str) -> bool:
    environment.plain_python()
    os.environ[material.FOLDER] = str(directory := Path(name).resolve())
    passes = [_complain(problem) for problem in (*read_the_folder(), *choosing.strays())]
    passes += [_game(game) for game, home in list(HOMES.items()) if home == directory]
    passes += [_exercise(str(Path(name) / each.relative_to(directory))) for each in own.exercises()]
    passes += [_translation(str(Path(name) / each.name)) for each in own.catalogues()]
    notebooks = [path for path in material.notebooks() if not own.is_unchanged(path)]
    del os.environ[material.FOLDER]  # a notebook is run as JupyterLab ran it
    if notebooks:
        passes.append(_notebooks(directory, notebooks))
    if not passes:
        return _complain(f"{name} has no game, notebook, exercise or translation of your own.")
    return all(passes)


def _notebooks(directory: Path, notebooks: list[Path]) -> bool:
    if not find_spec("nbval"):
        return _complain(
            "To check notebooks, add nbval. In cardkit’s folder, use "
            '`uv run --extra check cardkit check`, or first `pip install ".[check]"`.'
        )
    nbval = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", NBVAL_SETTINGS]
    # Whatever project the folder lies in, none of its pytest settings are meant for this.
    alone = ["-c", os.devnull, "--rootdir", directory, "--noconftest", "-p", "no:cacheprovider"]
    paths = (f"./{path.name}" for path in notebooks)
    command = [sys.executable, "-Pm", "pytest", "-q", *nbval, *alone, *paths]
    if subprocess.run(list(map(str, command)), cwd=directory, check=False).returncode:
        return _complain("If a change of yours altered an output, run its notebook and save it.")
    return True
