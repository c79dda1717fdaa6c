"""Copy the notebooks to a folder of your own and open them in JupyterLab."""

import argparse
import os
from pathlib import Path

from cardkit.app import environment
from cardkit.authoring import material
from cardkit.formats.resources import folder
from cardkit.languages import choosing

LAB_OPTIONS = [
    "--ServerApp.kernel_spec_manager_class=cardkit.app.kernels.ThisPython",
    "--LabApp.default_url=/lab/tree/index.ipynb",
    # Each of these would otherwise call out to the internet.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def run(arguments: argparse.Namespace) -> None:
    environment.plain_python()  # before Jupyter is imported
    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    from cardkit.app.copies import copy_missing, translate
    from cardkit.app.hosted import FOR_PLAIN_PAGES, TEMPLATE, use_our_template

    directory = arguments.directory.expanduser().resolve()
    language = arguments.language and choosing.named(arguments.language)
    copied, kept = copy_missing(folder("notebooks"), directory)
    if not _has_own_notebook(directory):
        copied += copy_missing(folder("seeds") / "starter", directory)[0]
    print(f"Your notebooks are in {directory} ({copied} copied, {kept} kept as they were).")
    if language:
        print(f"Putting them into {language.name}…")
        if changed := translate(directory, language):
            print(f"These are left as they are, as they differ from ours: {', '.join(changed)}")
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
    return not all(map(material.is_a_copy, directory.glob("*.ipynb")))
