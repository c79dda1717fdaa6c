"""cardkit inside someone else's Jupyter Server, as on Binder and JupyterHub."""

import os
from pathlib import Path
from typing import Any

from traitlets.config import Config

from cardkit.ui.toolkit import assets

JUPYTER_DATA = Path(__file__).parent / "jupyter"
# Widgets' messages are repetitive HTML. At this level a connection costs under 200 KiB.
SOCKET_COMPRESSION = {"mem_level": 6}


def use_our_template() -> None:
    """Let Voila find the template inside this package, so that it needs no installing."""
    paths = [str(JUPYTER_DATA), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    os.environ["CARDKIT_APP"] = "1"  # tells a page's kernel to leave the script to the template


def add_script_and_styles(page_config: dict[str, Any], **_: object) -> dict[str, Any]:
    return page_config | {"cardkit": {"script": assets.PAGE_SCRIPT, "styles": assets.STYLES}}


TEMPLATE = {
    "template": "cardkit",
    "allow_template_override": "NO",
    "page_config_hook": add_script_and_styles,
}


def configure(config: Config, folder: str = "") -> None:
    """Make a Jupyter Server open on the app.

    `folder` is where the notebooks are below the server's root, such as "notebooks/".
    """
    use_our_template()
    config.VoilaConfiguration.update(TEMPLATE)
    config.ServerApp.jinja_template_vars = {"notebook_folder": folder}
    config.ServerApp.kernel_spec_manager_class = "cardkit.app.kernels.ThisPython"
    config.ServerApp.websocket_compression_options = SOCKET_COMPRESSION
    # Whichever of these is launched overrides the server's landing page with its own.
    for application in ("ServerApp", "LabApp", "JupyterNotebookApp"):
        config[application].default_url = f"/voila/render/{folder}index.ipynb"
