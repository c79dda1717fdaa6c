"""cardkit inside someone else's Jupyter Server, as on Binder and JupyterHub."""

import os
from pathlib import Path

from traitlets.config import Config

JUPYTER_DATA = Path(__file__).parent / "jupyter"


def use_our_template() -> None:
    """Let Voila find the template inside this package, so that it needs no installing."""
    paths = [str(JUPYTER_DATA), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))


def configure(config: Config, home: str = "index.ipynb") -> None:
    """Make a Jupyter Server open on the app. `home` is relative to the server's root folder."""
    use_our_template()
    config.VoilaConfiguration.template = "cardkit"
    config.ServerApp.kernel_spec_manager_class = "cardkit.app.kernels.ThisPython"
    # JupyterLab, when it is the one launched, overrides the server's landing page with its own.
    config.ServerApp.default_url = config.LabApp.default_url = f"/voila/render/{home}"
