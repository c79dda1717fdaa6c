"""Tiny notebooks, so that tests of the server do not depend on the lessons."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

BUTTONS = """
import ipywidgets

def button(name, action):
    widget = ipywidgets.Button(description=name)
    widget.on_click(lambda _: action())
    return widget

def count():
    counter.value += 1

def spin():
    while True:
        pass

counter = ipywidgets.IntText(description="Presses")
counter.on_msg(lambda _, content, __: counter.send(len(content["text"])))
ipywidgets.VBox([
    counter,
    button("Count", count),
    button("Spin", spin),
    button("Hoard", lambda: bytes(2 << 30)),
])
"""
FACTS = """
import os, sys
print(sys.executable, "class:", os.getenv("CARDKIT_CLASS"), "query:", os.getenv("QUERY_STRING"))
"""
PROSE = """# Two *games* & one pack

Go and [play](play.ipynb). The chance is $\\frac{1}{13}$.

> An aside.

| Card | What it does |
|---|---|
| 10 | Burns the pile |

<details><summary>Why?</summary>Because.</details>
"""
CONTROLS = """
from ipywidgets import *
VBox([
    HBox([Button(description=name, button_style="primary") for name in ("One", "Two", "Three")]),
    IntSlider(description="Players"),
    Dropdown(description="Game", options=["Dwala", "Kowah"]),
    Text(description="Name"),
    HTML(layout={"height": "2000px"}),
])
"""


def write_samples(folder: Path) -> Path:
    notebooks = {
        "index": [new_markdown_cell("# Home"), new_code_cell(BUTTONS), new_code_cell(FACTS)],
        "reading": [
            new_markdown_cell(PROSE),
            new_code_cell(CONTROLS),
            new_markdown_cell("## Far down\n\n" + "More.\n\n" * 40),
        ],
        "waiting": [
            new_code_cell("import os, time\nwhile not os.path.exists('go'): time.sleep(0.02)"),
            new_markdown_cell("Prose after a slow cell."),
        ],
        "plot": [new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()")],
        "frame": [new_code_cell("import pandas\npandas.DataFrame([[10**9] * 9] * 3)")],
        "broken": [new_code_cell("secret_name = 1 / 0"), new_code_cell("print('never')")],
    }
    folder.mkdir(exist_ok=True)
    # A kernel name that exists nowhere, as in a notebook saved on another computer.
    metadata = {"kernelspec": {"name": "elsewhere", "display_name": "", "language": "python"}}
    for name, cells in notebooks.items():
        nbformat.write(new_notebook(cells=cells, metadata=metadata), folder / f"{name}.ipynb")
    (folder / "private.png").write_text("not for visitors", "utf-8")
    return folder


def press(tab, name: str):
    return tab.tell(tab.find("description", name), {"event": "click"})


def presses(tab) -> int:
    return tab.widgets[tab.find("description", "Presses")]["value"]


def length_received(tab, text: str) -> int:
    """Send a text to the kernel, which answers with its length."""
    ((_, answer),) = tab.tell(tab.find("description", "Presses"), {"text": text})
    return answer["data"]["content"]
