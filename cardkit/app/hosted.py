"""cardkit inside someone else's Jupyter Server, as on Binder and JupyterHub."""

import os
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_data_dir
from traitlets.config import Config

from cardkit.app import viewer
from cardkit.app.class_line import open_the_class_file
from cardkit.ui.toolkit import assets
from cardkit.ui.toolkit.host import LAUNCH_TOKEN

JUPYTER_DATA = Path(__file__).parent / "jupyter"
# Widgets' messages are repetitive HTML. At this level a connection costs under 200 KiB.
SOCKET_COMPRESSION = {"mem_level": 6}


def use_our_template() -> None:
    """Let Voila find the template inside this package, so that it needs no installing."""
    paths = [str(JUPYTER_DATA), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    os.environ["CARDKIT_APP"] = "1"  # tells a page's kernel to leave the script to the template


def add_script_and_styles(
    page_config: dict[str, Any], is_pupil: bool = False, **_: object
) -> dict[str, Any]:
    ours = {"script": assets.page_script(is_pupil), "styles": assets.styles()}
    return page_config | {"cardkit": ours | {"viewer": viewer.of_this_request()}}


def _on_binder(page_config: dict[str, Any], settings: Any, **_: object) -> dict[str, Any]:
    """A launch's token is known only once it runs, and this comes before each kernel starts."""
    os.environ[LAUNCH_TOKEN] = settings["identity_provider"].token
    return add_script_and_styles(page_config)


def class_file() -> Path:
    return Path(jupyter_data_dir()) / "cardkit-class.sqlite"


TEMPLATE = {
    "template": "cardkit",
    "allow_template_override": "NO",
    "page_config_hook": add_script_and_styles,
    "prelaunch_hook": viewer.prepare_the_page,
}
FOR_PLAIN_PAGES = {"viewer_of_this_request": viewer.of_this_request}


def configure(config: Config, folder: str = "") -> None:
    """Make a Jupyter Server open on the app.

    `folder` is where the notebooks are below the server's root, such as "notebooks/".
    """
    use_our_template()
    config.VoilaConfiguration.update(TEMPLATE)
    if "BINDER_LAUNCH_HOST" in os.environ:  # on a hub, friends cannot reach each other's servers
        os.environ.update(open_the_class_file(class_file())[0])
        config.VoilaConfiguration.page_config_hook = _on_binder
    config.ServerApp.jinja_template_vars = FOR_PLAIN_PAGES | {"notebook_folder": folder}
    config.ServerApp.kernel_spec_manager_class = "cardkit.app.kernels.ThisPython"
    config.ServerApp.websocket_compression_options = SOCKET_COMPRESSION
    # Whichever of these is launched overrides the server's landing page with its own.
    for application in ("ServerApp", "LabApp", "JupyterNotebookApp"):
        config[application].default_url = f"/voila/render/{folder}index.ipynb"
