"""Running a notebook to store its outputs, so that it reads well before anybody runs it."""

from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from cardkit.app.kernels import TRANSPORT, ThisPython

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def store_outputs(notebook: Any, directory: Path) -> None:
    """Doing it twice changes nothing."""
    with TemporaryDirectory(prefix="cardkit-") as scratch:
        kernel = AsyncKernelManager(
            kernel_spec_manager=ThisPython(),
            transport=TRANSPORT,
            connection_file=f"{scratch}/kernel.json",
        )
        client = NotebookClient(
            notebook, kernel, coalesce_streams=True, record_timing=False, store_widget_state=False
        )
        client.execute(cwd=directory, stderr=DEVNULL, cleanup_kc=True)
    notebook.metadata = nbformat.from_dict(METADATA)  # the kernel has added its version
    for number, cell in enumerate(notebook.cells, start=1):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):
            # A widget dies with its kernel. Without the view, Jupyter shows what is beside it.
            output.get("data", {}).pop(WIDGET_VIEW, None)
