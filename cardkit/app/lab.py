"""Copy the notebooks to a folder of your own and open them in JupyterLab."""

import argparse
import os
import shutil
from pathlib import Path

from cardkit import CardkitError
from cardkit.app import environment
from cardkit.app.imports import IRI_CHECKER, leave_out
from cardkit.engine.resources import folder
from cardkit.teaching import own

LAB_OPTIONS = [
    "--ServerApp.kernel_spec_manager_class=cardkit.app.kernels.ThisPython",
    "--LabApp.default_url=/lab/tree/index.ipynb",
    # Each of these would otherwise call out to the internet.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "directory",
        nargs="?",
        type=Path,
        default=Path("cardkit-notebooks"),
        metavar="DIR",
        help="where your copies live (default: %(default)s); files already there are kept",
    )


def run(arguments: argparse.Namespace) -> None:
    environment.plain_python()
    leave_out(IRI_CHECKER)
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    from cardkit.app.hosted import FOR_PLAIN_PAGES, TEMPLATE, use_our_template

    directory = arguments.directory.expanduser().resolve()
    copied, kept = copy_missing(folder("notebooks"), directory)
    if not _has_own_notebook(directory):
        copied += copy_missing(folder("seeds") / "starter", directory)[0]
    print(f"Your notebooks are in {directory} ({copied} copied, {kept} kept as they were).")
    print(f'To add your own to the app: cardkit serve "{directory}"')
    use_our_template()
    os.chdir(directory)  # Voila runs any voila.py in the current folder
    LabApp.initialize_server(  # launch_instance would drop the config
        [f"--ServerApp.root_dir={directory}", *LAB_OPTIONS],
        config=Config(
            VoilaConfiguration=TEMPLATE, ServerApp={"jinja_template_vars": FOR_PLAIN_PAGES}
        ),
    ).start()


def _has_own_notebook(directory: Path) -> bool:
    """Then the starter is not wanted, and must not come back once it is renamed."""
    return not all(map(own.is_a_copy, directory.glob("*.ipynb")))


def copy_missing(source: Path, target: Path) -> tuple[int, int]:
    """Copy the files that `target` lacks. Return how many were copied and how many left alone."""
    names = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    names = [name for name in names if not any(part.startswith(".") for part in name.parts)]
    missing = [name for name in names if not (target / name).exists()]
    if target.is_file():
        raise CardkitError(f"{target} is a file: name a folder for the notebooks.")
    try:
        for name in missing:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            # Contents only: the installed files may be read-only, and the copies must not be.
            shutil.copyfile(source / name, target / name)
    except OSError as error:
        raise CardkitError(f"Cannot copy the notebooks to {target}: {error.strerror}.") from error
    return len(missing), len(names) - len(missing)
